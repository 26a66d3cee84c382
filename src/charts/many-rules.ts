// What the charts, the printed summary and the report share when they rank rules.
import { AXIS, axesAt, groupAlong } from "../axes/axes.js";
import type { Axis, AxisName, Point } from "../axes/axes.js";
import { figureOf } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { flashes } from "../rules/background.js";
import { parseRule } from "../rules/rule.js";

/** Up to this many rules can be read as a list. More are ranked. */
export const MOST_LISTED_RULES = 12;

export const countRules = (rows: readonly Point[]): number =>
  new Set(rows.map(({ rule }) => rule)).size;

export const hasManyRules = (rows: readonly Point[]): boolean =>
  countRules(rows) > MOST_LISTED_RULES;

export interface RuleSlice<R> {
  /** One for each rule. */
  readonly rows: readonly R[];
  /** The axes of which the sweep has other values too. */
  readonly held: readonly AxisName[];
}

/**
 * Rules are compared with all else held still: at the largest size, the last generation, the chance
 * nearest to one half, and for the rest the default if it was swept.
 */
export function sliceOfRules<R extends Point>(all: readonly R[]): RuleSlice<R> {
  const held: AxisName[] = [];
  let rows = all;
  for (const axis of axesAt(all[0]).filter((each) => each !== AXIS.rule)) {
    const groups = groupAlong([axis], rows, (row) => row);
    if (groups.length > 1) held.push(axis.name);
    // Line rules have sizes of their own, so the size that more rules have comes first.
    [rows] = groups.sort((a, b) => b.length - a.length || prefer(axis, a[0], b[0]));
  }
  return { rows, held };
}

function prefer(axis: Axis, a: Point, b: Point): number {
  const { shapes, fallback } = axis.entry;
  if (shapes === "grid" || shapes === "time") return axis.compare(b, a);
  const distance = (point: Point): number =>
    shapes === "soup"
      ? Number(Math.abs(point.chance - 0.5).toFixed(12))
      : Number(axis.spell(point) !== fallback);
  return distance(a) - distance(b) || axis.compare(a, b);
}

/** A caution for a ranking that has, at either end, a rule under which empty and full grids alternate. */
export function flashingNote(ends: readonly Point[]): string | false {
  const rules = ends.map(({ rule }) => parseRule(rule));
  return (
    rules.some(flashes) &&
    "With B0 and without S8, empty space flashes on and off, so odd and even generations differ."
  );
}

export interface Place<R> {
  readonly row: R;
  readonly value: number;
  /** From 1 for the highest. Equal values share a rank. */
  readonly rank: number;
}

/** Of the rows that have a value, the highest first. */
export function rankedBy<R extends Row>(rows: readonly R[], { column }: Statistic): Place<R>[] {
  const places = rows
    .filter((row) => figureOf(row, column) !== null)
    .map((row) => ({ row, value: figureOf(row, column)!, rank: 0 }))
    .sort((a, b) => b.value - a.value);
  places.forEach((place, index) => {
    place.rank = places[index - 1]?.value === place.value ? places[index - 1].rank : index + 1;
  });
  return places;
}
