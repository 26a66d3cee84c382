// The hypothesis and the conclusion. The report judges neither: that is the author's part.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isOrdered } from "../../charts/levels.js";
import type { Measure } from "../../measures/measure.js";
import { survivors } from "../../measures/survivors.js";
import { heading, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import { isAdded } from "../findings/finding.js";
import type { Finding } from "../findings/finding.js";
import type { Report } from "./section.js";

const MOST_COMPARISONS = 3;

/** The beginnings of words by which people speak of an axis or a measure, besides its own names. */
const OTHER_WORDS: Readonly<Record<string, string>> = {
  boundary: "edge border wrap wall",
  size: "area large small big length side proportion",
  chance: "probabilit dense sparse crowded full",
  generations: "time decay thin forget",
  settling: "settl lifespan lifetime longe stabili lasts",
  survivors: "surviv alive living population densit",
};

export function hypothesis(report: Report): Passage[] {
  const text = report.sweep.manifest.hypothesis?.trim();
  if (!text) return [];
  const items = bearingOn(text, report).flatMap(({ heading: topic, atFocus }) =>
    atFocus.map(({ subject, text: said }) => ({
      lead: subject ? `${topic}; ${subject}` : topic,
      text: said,
    })),
  );
  return [
    heading(2, "Hypothesis"),
    paragraph(text, "hypothesis"),
    paragraph("To hold against it, with 95% confidence intervals in brackets:"),
    { kind: "list", items },
  ];
}

/** The findings whose axis and measure the text names, or else the weightiest. */
function bearingOn(text: string, { sweep, findings }: Report): readonly Finding[] {
  const words = wordsOf(text);
  const mentions = (key: string, names: readonly string[]): boolean =>
    [...names, Object.hasOwn(OTHER_WORDS, key) ? OTHER_WORDS[key] : ""]
      .flatMap(wordsOf)
      .some((name) => name.length > 2 && words.some((word) => word.startsWith(name)));
  const namesAxis = (axis: AxisName): boolean =>
    mentions(axis, [
      axis,
      AXIS[axis].option,
      ...(isOrdered(axis) ? [] : sweep.levels[axis].slice(0, 100)),
    ]);
  const namesMeasure = ({ name }: Measure): boolean => mentions(name, [name]);

  const measures = new Set(findings.map(({ measure }) => measure).filter(namesMeasure));
  if (measures.size === 0) measures.add(survivors);
  // "The chances with most survivors take longest" is about settling, though it names survivors too.
  const candidates = findings
    .filter(({ measure }) => measures.has(measure))
    .toSorted((a, b) => Number(isAdded(b)) - Number(isAdded(a)));
  const named = candidates.filter(({ axis }) => axis && namesAxis(axis));
  if (named.length > 0) return named.slice(0, MOST_COMPARISONS);
  const compared = candidates.filter(({ axis }) => axis);
  return compared.length > 0 ? compared.slice(0, MOST_COMPARISONS) : candidates.slice(0, 1);
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? [];

export function conclusion({ sweep }: Report): Passage[] {
  const text = sweep.manifest.conclusion?.trim();
  return text ? [heading(2, "Conclusion"), paragraph(text, "conclusion")] : [];
}
