// What a finding is, and the steps that all of them take: from slices of the sweep to statements and a chart.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { abridged } from "../../axes/entries.js";
import { FILE_ORDER, evenlyChosen, levelsOf } from "../../charts/levels.js";
import { sweepChart } from "../../charts/sweep-chart.js";
import type { ChartOptions } from "../../charts/sweep-chart.js";
import { formatCount } from "../../input/input-error.js";
import { figureOf } from "../../measures/measure.js";
import type { Measure, Row, Statistic } from "../../measures/measure.js";
import { capitalised, inBrackets, listed } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { chart, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";
import { describePoint } from "../places.js";
import { agreeAlong, otherAxes } from "../selection.js";

export interface Statement {
  /** The part of the sweep that it is about; empty for the whole. */
  readonly subject: string;
  readonly text: string;
}

export interface Finding {
  readonly heading: string;
  /** How it was computed, for the appendix. */
  readonly method: string;
  readonly measure: Measure;
  /** The axis along which it compares, if it does. */
  readonly axis?: AxisName;
  readonly statements: readonly Statement[];
  /** Those of the statements that are about the sweep's focus, unless all are. */
  readonly atFocus?: readonly Statement[];
  /** One plain sentence for the opening. */
  readonly headline?: string;
  /** The headline is what the sweep was run for, or limits what all the others say. */
  readonly isFirst?: boolean;
  /** Another, which the opening takes if it has room. */
  readonly aside?: string;

  /** Charts, tables and notes, which follow the statements. */
  readonly figures: readonly Passage[];
}

/** Whether it is about a measure that had to be asked for. */
export const isAdded = ({ measure }: Finding): boolean => measure.flag !== undefined;

/** What there is to say of one slice. The headline has no full stop, since a subject may follow it. */
export interface Said {
  readonly headline?: string;
  readonly text: string;
}

/** A headline that needs no longer form. */
export const said = (headline: string): Required<Said> => ({ headline, text: `${headline}.` });

type Statements = Required<Pick<Finding, "statements" | "atFocus">> & Pick<Finding, "headline">;

/** Says something of each slice, under the values that set it apart from the rest of the sweep. */
export function statementsAbout(
  { varied, focus, isBrief }: Evidence,
  slices: readonly SummaryRow[][],
  along: readonly AxisName[],
  say: (slice: SummaryRow[]) => Said | readonly Said[] | undefined,
): Statements {
  const held = otherAxes(...along).filter((axis) => varied.includes(axis));
  const atFocus = isBrief ? slices.filter(([row]) => agreeAlong(held, row, focus)) : [];
  const all = (atFocus.length > 0 ? atFocus : slices).flatMap((slice) =>
    [say(slice) ?? []].flat().map((each) => ({
      ...each,
      subject: describePoint(slice[0], held),
      isFocus: agreeAlong(held, slice[0], focus),
    })),
  );
  const main = all.find(({ isFocus }) => isFocus) ?? all.at(-1);
  const ofMain = all.filter(({ subject }) => subject === main?.subject);
  const headline = ofMain.flatMap((each) => each.headline ?? []).join("; ");
  const where = main?.subject && inBrackets(main.subject);
  const bare = ({ subject, text }: Statement): Statement => ({ subject, text });
  return {
    statements: all.map(bare),
    atFocus: ofMain.map(bare),
    headline: headline ? `${capitalised(headline)}${where}.` : undefined,
  };
}

/** Warns that the statements speak of only some of the sweep's slices. */
export function partNote(
  { rows, levels, isBrief }: Evidence,
  slices: readonly (readonly SummaryRow[])[],
): Passage[] {
  const covered = slices.flat();
  if (isBrief || covered.length === rows.length || covered.length === 0) return [];
  const shown = levelsOf(covered);
  const parts = FILE_ORDER.filter((axis) => shown[axis].length < levels[axis].length).map(
    (axis) =>
      `${formatCount(shown[axis].length)} of the ${formatCount(levels[axis].length)} ${AXIS[axis].entry.plural} (${listed(shown[axis].map(abridged), 8)})`,
  );
  return [
    paragraph(
      `This finding looks at only ${listed(parts) || `${formatCount(covered.length)} of the ${formatCount(rows.length)} points`}.`,
      "aside",
    ),
  ];
}

/** Keeps the file small, and is more than a printed chart can show. */
const MOST_ALONG_X = 101;

/** A line for each curve, or nothing if no point has a value. */
export function chartOf(
  { seed, levels, isBrief }: Evidence,
  curves: readonly (readonly Row[])[],
  options: ChartOptions & { readonly y: Statistic },
): Passage[] {
  const rows = curves.flatMap((curve) => evenlyChosen(curve, MOST_ALONG_X));
  if (isBrief || rows.every((row) => figureOf(row, options.y.column) === null)) return [];
  return [chart(sweepChart(rows, { seed, levels, ...options }))];
}
