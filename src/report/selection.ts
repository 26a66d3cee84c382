// Which parts of a sweep the report speaks of, when there are too many to speak of all.
import { AXIS, cellAt, groupAlong } from "../axes/axes.js";
import type { AxisName, Point } from "../axes/axes.js";
import { FILE_ORDER, evenlyChosen, inOrderOf } from "../charts/levels.js";
import { MOST_LISTED_RULES, hasManyRules, rankedBy, sliceOfRules } from "../charts/many-rules.js";
import { hasGivenUp } from "../measures/given-up.js";
import { isCertain } from "../measures/mean.js";
import { figureOf } from "../measures/measure.js";
import { SURVIVORS } from "../measures/quantity.js";
import { RULE_NAMES } from "../rules/names.js";
import { topPoints } from "../stats/plateau.js";
import type { SummaryRow } from "../store/rows.js";
import { rowsOf, samplesOf } from "./samples.js";

/** Every finding cuts the same rows up again, and there may be a million of them. */
const groupings = new WeakMap<readonly Point[], Partial<Record<AxisName, Point[][]>>>();

/** The rows that agree along an axis, in the order of its values. */
export function groupedBy<Row extends Point>(rows: readonly Row[], axis: AxisName): Row[][] {
  const known = groupings.get(rows) ?? {};
  groupings.set(rows, known);
  known[axis] ??= groupAlong([AXIS[axis]], rows, (row) => row).sort(([a], [b]) =>
    AXIS[axis].compare(a, b),
  );
  return [...known[axis]] as Row[][];
}

export const agreeAlong = (axes: readonly AxisName[], a: Point, b: Point): boolean =>
  axes.every((axis) =>
    AXIS[axis].columns.every((column) => cellAt(a, column) === cellAt(b, column)),
  );

export const otherAxes = (...axes: AxisName[]): AxisName[] =>
  FILE_ORDER.filter((axis) => !axes.includes(axis));

/** The rows that differ from a point only along these axes. */
export function through(
  rows: readonly SummaryRow[],
  point: Point,
  ...axes: AxisName[]
): SummaryRow[] {
  const held = otherAxes(...axes);
  return rows.filter((row) => agreeAlong(held, row, point));
}

export const withoutTime = (axes: readonly AxisName[]): AxisName[] =>
  axes.filter((axis) => AXIS[axis].entry.shapes !== "time");

/** Without the empty and the full grid, unless there is nothing else. */
export function randomSoups(rows: readonly SummaryRow[]): readonly SummaryRow[] {
  const random = rows.filter((row) => !isCertain(row));
  return random.length > 0 ? random : rows;
}

/**
 * Of rows that differ only in chance, those at the top of the curve of survivors. Where soups were
 * given up, the curve is higher than anywhere else.
 */
export function topChances(curve: readonly SummaryRow[]): SummaryRow[] {
  const soups = randomSoups(curve);
  if (soups.some(hasGivenUp)) return soups.filter(hasGivenUp);
  return rowsOf(topPoints(samplesOf(soups, "chance", SURVIVORS)));
}

/** The largest size and the last generation. For the rest, the default if it was swept. */
function usualOf(groups: readonly Point[][], axis: AxisName): number {
  const { shapes, fallback } = AXIS[axis].entry;
  if (shapes === "grid" || shapes === "time") return groups.length - 1;
  // A sweep that counts dying cells is about a rule that has some.
  const hasDying =
    axis === "rule"
      ? groups.findIndex((rows) => rows.some((row) => figureOf(row, "mean_dying")))
      : -1;
  if (hasDying >= 0) return hasDying;
  return Math.max(
    0,
    groups.findIndex(([row]) => AXIS[axis].spell(row) === fallback),
  );
}

/** The point to which the report holds whatever a sentence does not vary. */
export function focusOf(rows: readonly SummaryRow[]): SummaryRow {
  if (hasManyRules(rows)) return yardstickAmong(sliceOfRules(rows).rows);
  const curve = otherAxes("chance")
    .filter((axis) => AXIS[axis].columns[0] in rows[0])
    .reduce((left, axis) => {
      const groups = groupedBy(left, axis);
      return groups[usualOf(groups, axis)];
    }, rows);
  const top = topChances(curve);
  return top[Math.floor((top.length - 1) / 2)];
}

/** Life, or else another rule with a name, or else the one in the middle of the ranking. */
function yardstickAmong(rules: readonly SummaryRow[]): SummaryRow {
  const named = rules.filter(({ rule }) => RULE_NAMES.has(rule));
  if (named.length > 0)
    return named.find(({ rule }) => rule === AXIS.rule.entry.fallback) ?? named[0];
  const ranked = rankedBy(rules, SURVIVORS.statistic);
  return ranked.at(ranked.length >> 1)?.row ?? rules[0];
}

export interface Choice {
  /** The axes that vary within a slice, and are kept whole. */
  readonly along: readonly AxisName[];
  readonly most: number;
  /** The most values to take of single axes. */
  readonly limits?: Partial<Record<AxisName, number>>;
}

/**
 * Cuts the rows into slices, each with one value of every other axis. Past `most` slices, values are
 * dropped evenly, from the longest axis first. Those of the focus always stay.
 */
export function slicesOf(
  rows: readonly SummaryRow[],
  focus: Point,
  { along, most, limits = {} }: Choice,
): SummaryRow[][] {
  const axes = otherAxes(...along).filter((axis) => AXIS[axis].columns[0] in focus);
  const counts = axes.map((axis) => {
    const values = groupedBy(rows, axis).length;
    // Many rules are ranked. Curves of a few of them, picked by their spelling, would say nothing.
    const isRanked = axis === "rule" && along.length > 0 && values > MOST_LISTED_RULES;
    return isRanked ? 1 : Math.min(most, limits[axis] ?? most, values);
  });
  while (counts.reduce((product, count) => product * count, 1) > most) {
    counts[counts.lastIndexOf(Math.max(...counts))]--;
  }
  const slices = axes.reduce(
    (parts, axis, index) => parts.flatMap((part) => someValues(part, axis, counts[index], focus)),
    [rows],
  );
  return slices.map((slice) => slice.toSorted(inOrderOf(along)));
}

function someValues(
  rows: readonly SummaryRow[],
  axis: AxisName,
  count: number,
  focus: Point,
): SummaryRow[][] {
  const groups = groupedBy(rows, axis);
  if (groups.length === 1) return [rows as SummaryRow[]];
  const atFocus = groups.findIndex(([row]) => agreeAlong([axis], row, focus));
  const kept = atFocus >= 0 ? atFocus : usualOf(groups, axis);
  const spread = count === 1 ? [kept] : evenlyChosen([...groups.keys()], count);
  const [nearest] = spread.toSorted((a, b) => Math.abs(a - kept) - Math.abs(b - kept));
  return spread.map((index) => groups[index === nearest ? kept : index]);
}
