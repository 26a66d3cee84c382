// The values that occur along each axis, and the orders in which charts show them.
import { AXIS, CHART_AXES, axesAt, groupAlong } from "../axes/axes.js";
import type { AxisName, Point } from "../axes/axes.js";

/** As in the columns of a CSV file, and so in headings and tooltips. */
export const FILE_ORDER: readonly AxisName[] = CHART_AXES.map(({ name }) => name);

/** Every axis, with these first. */
export const startingWith = (...first: AxisName[]): AxisName[] => [
  ...new Set([...first, ...FILE_ORDER]),
];

/** The order of a chart's data, and of lists of axes for people to choose from. */
export const CHART_ORDER: readonly AxisName[] = startingWith("chance", "size", "generations");

/** Whether the values run from less to more. */
export const isOrdered = (axis: AxisName): boolean => AXIS[axis].entry.scale !== "names";

/** The labels of the values that occur along each axis, in order. None if the points lack it. */
export type Levels = Readonly<Record<AxisName, string[]>>;

export function levelsOf(points: readonly Point[]): Levels {
  const present = axesAt(points[0] ?? {});
  const entries = CHART_AXES.map((axis) => {
    if (!present.includes(axis)) return [axis.name, []];
    // Under a line rule a size has another label, so the rules are kept apart too.
    const apart = axis.entry.under ? [AXIS.rule, axis] : [axis];
    const groups = groupAlong(apart, points, (point) => point);
    const examples = new Map(groups.map(([point]) => [axis.label(point), point]));
    const sorted = [...examples].sort(([, a], [, b]) => axis.compare(a, b));
    return [axis.name, sorted.map(([label]) => label)];
  });
  return Object.fromEntries(entries) as Levels;
}

/** Orders points by one axis after another. */
export const inOrderOf =
  (axes: readonly AxisName[]) =>
  (a: Point, b: Point): number =>
    axes.reduce((order, axis) => order || AXIS[axis].compare(a, b), 0);

/** At most `count` of the items, evenly spaced, with the first and the last among them. */
export function evenlyChosen<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)]);
}
