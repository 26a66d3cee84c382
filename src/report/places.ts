// Points of a sweep in words.
import { AXIS } from "../axes/axes.js";
import type { AxisName, Point } from "../axes/axes.js";
import { abridged } from "../axes/entries.js";
import { formatCount } from "../input/input-error.js";
import { RULE_NAMES } from "../rules/names.js";
import { listed } from "../stats/wording.js";

/** Such as "torus, 50 × 50 cells". */
export const describePoint = (point: Point, axes: readonly AxisName[]): string =>
  axes.map((axis) => AXIS[axis].phrase(point)).join(", ");

/** A value of an axis, as it reads in the middle of a sentence. */
export function valueAt(axis: AxisName, point: Point): string {
  const label = AXIS[axis].label(point);
  return AXIS[axis].entry.mention?.(label) ?? label;
}

/** The rule that others are held against. Among many, one without a name is only an example. */
export const yardstickInWords = (focus: Point): string =>
  valueAt("rule", focus) + (RULE_NAMES.has(focus.rule) ? "" : ", taken as an example,");

/** The word that goes before one value of an axis, or before several. */
export const nounOf = (axis: AxisName, several: boolean): string =>
  several ? AXIS[axis].option : axis.replace(/^generations$/, "generation");

const leadFor = (axis: AxisName, several: boolean): string =>
  AXIS[axis].entry.shapes === "grid" ? "on" : `at ${nounOf(axis, several)}`;

/** Such as "at chance 0.35" or "on 50 × 50". */
export const at = (axis: AxisName, point: Point): string =>
  `${leadFor(axis, false)} ${valueAt(axis, point)}`;

/** Such as "0.2 to 0.4 and 0.9", where a range stands for every one of the `swept` points in it. */
export function ranges(axis: AxisName, chosen: readonly Point[], swept: readonly Point[]): string {
  const isChosen = new Set(chosen);
  const parts: string[] = [];
  let from = 0;
  for (const [index, point] of swept.entries()) {
    if (!isChosen.has(point)) from = index + 1;
    else if (!isChosen.has(swept[index + 1])) {
      const ends = [...new Set([swept[from], point])].map((end) => valueAt(axis, end));
      parts.push(
        ...(index - from > 1
          ? [ends.join(" to ").replace(/^a line of (.*) a line of /, "lines of $1 ")]
          : ends),
      );
    }
  }
  return listed(parts);
}

/** Such as "at chances 0.2 to 0.4 and 0.9". */
export const atAll = (axis: AxisName, chosen: readonly Point[], swept: readonly Point[]): string =>
  `${leadFor(axis, chosen.length > 1)} ${ranges(axis, chosen, swept)}`;

/** Such as "between chances 0.05 and 0.1", with the lower first. */
export function between(axis: AxisName, a: Point, b: Point): string {
  const ends = [a, b].sort((x, y) => AXIS[axis].compare(x, y)).map((end) => valueAt(axis, end));
  return `between ${AXIS[axis].entry.shapes === "grid" ? "" : `${nounOf(axis, true)} `}${ends.join(" and ")}`;
}

/** A value as it stands in a table. */
export const cellOf = (axis: AxisName, point: Point): string => abridged(AXIS[axis].label(point));

/** Such as " at 2 of the 9 points", or nothing if there is only one. */
export const atPoints = (some: number, all: number): string =>
  all > 1 ? ` at ${formatCount(some)} of the ${formatCount(all)} points` : "";
