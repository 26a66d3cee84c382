// How a link names a point: by its value along each axis, which no extension of the sweep changes.
import { axesAt } from "../../../axes/axes.js";
import type { Point } from "../../../axes/axes.js";
import type { SweepView } from "../../api.js";
import { formatAddress } from "../address.js";
import type { Address } from "../address.js";

/** An axis that the sweep lacks is left out, and so has its default. */
export const pointAddress = (point: Point): Record<string, string> =>
  Object.fromEntries(
    axesAt(point).map((axis) => [axis.name, axis.entry.format(axis.valueAt(point))]),
  );

/** The Landscape's address for a trial of a point. `atEnd` is what to compare or show there. */
export function replayLink(
  point: Point,
  { seed, patterns }: SweepView,
  trial: number,
  atEnd: Address = {},
): string {
  const { generations: until, ...setup } = pointAddress(point);
  const start = {
    pattern: undefined,
    cells: patterns?.find(({ name }) => name === point.pattern)?.rle,
  };
  return formatAddress({
    ...setup,
    ...start,
    seed: String(seed),
    trial: String(trial),
    until,
    ...atEnd,
  });
}
