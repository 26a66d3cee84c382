// The report of several sweeps or tables: how each differs from the first.
import { AXES, keyAlong } from "../axes/axes.js";
import { usualStatistics } from "../charts/statistics.js";
import { InputError, counted } from "../input/input-error.js";
import { measuresIn } from "../measures/measures.js";
import { meanOf } from "../measures/quantity.js";
import { listed, sentences } from "../stats/wording.js";
import { compare, comparedOf } from "../store/compare.js";
import { readFor } from "../store/read/results.js";
import type { SummaryRow } from "../store/rows.js";
import { tableOf } from "../store/source.js";
import type { Source } from "../store/source.js";
import type { WriteUp } from "../store/write-up.js";
import { heading, paragraph } from "./document.js";
import { outlineOf } from "./evidence.js";
import type { Evidence } from "./evidence.js";
import { contrastFinding } from "./findings/contrast.js";
import { axisToFollow } from "./findings/difference.js";
import { chartOf } from "./findings/finding.js";
import { conclusion, hypothesis } from "./sections/authors-words.js";
import { findings, statisticalMethod } from "./sections/findings.js";
import { editedWarning } from "./sections/opening.js";
import type { Written } from "./sections/sections.js";
import { focusOf, groupedBy, slicesOf } from "./selection.js";

export async function comparisonOf(sources: readonly Source[], asked: WriteUp): Promise<Written> {
  const parts = sources.map((source) =>
    comparedOf(source, readFor(undefined, tableOf(source, "summary"), source).rows),
  );
  const joint = compare(await Promise.all(parts));
  const rows = joint.rows as SummaryRow[];
  const isFirst = ({ sweep }: SummaryRow): boolean => sweep === joint.labels[0];
  const others = new Set(rows.filter((row) => !isFirst(row)).map((row) => keyAlong(AXES, row)));
  const shared = rows.filter((row) => isFirst(row) && others.has(keyAlong(AXES, row)));
  if (shared.length === 0)
    throw new InputError(
      `no other sweep has a point that ${joint.labels[0]} has, so there is nothing to compare. Draw them with lifesweep chart.`,
    );
  const keys = new Set(shared.map((row) => keyAlong(AXES, row)));
  const matched = rows.filter((row) => keys.has(keyAlong(AXES, row)));
  const sweep: Evidence = {
    ...outlineOf(matched, focusOf(shared)),
    trials: joint.trials,
    seed: undefined,
    writeUp: asked,
  };
  const found = measuresIn(rows)
    .map((measure) => meanOf(measure))
    .map((mean) => (shared.some(mean.at) ? mean : (mean.perCell ?? mean)))
    .map((quantity) => contrastFinding(sweep, "sweep", quantity))
    .filter(({ statements }) => statements.length > 0);
  const report = { sweep, findings: found };
  const edited: string[] = [];
  for (const { name, manifest, tables } of sources)
    if (manifest && !(await tables.summary!.isIntact())) edited.push(name);
  const curves = slicesOf(matched, sweep.focus, {
    along: ["sweep", axisToFollow(sweep)],
    most: 3,
    limits: { generations: 1 },
  });
  const origins = sources.map(({ manifest }, at) => ({
    lead: joint.labels[at],
    text: manifest?.command ?? "A table from another program.",
  }));
  const passages = [
    heading(1, asked.title?.trim() || `${listed(sources.map(({ name }) => name))} compared`),
    ...(asked.author ? [paragraph(asked.author, "byline")] : []),
    ...edited.map((name) => paragraph(editedWarning(name), "warning")),
    heading(2, "Summary"),
    paragraph(
      sentences(...found.map(({ headline, atFocus }) => headline ?? atFocus?.[0]?.text)),
      "answer",
    ),
    ...chartOf(
      sweep,
      curves.flatMap((curve) => groupedBy(curve, "sweep")),
      { y: usualStatistics(matched).drawn[0], x: axisToFollow(sweep) },
    ),
    ...hypothesis(report),
    heading(2, "What is compared"),
    { kind: "list", items: origins } as const,
    paragraph(
      `Sweep ${joint.labels[0]} has ${counted(shared.length, "point")} in common with the rest. Only those are compared.`,
    ),
    ...findings(report, null),
    ...conclusion(report),
    ...statisticalMethod(report),
  ];
  return { passages, findings: found, edited };
}
