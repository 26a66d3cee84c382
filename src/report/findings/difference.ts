// Differences between points, and between curves, whose trials began from the same soups.
import { AXIS, keyAlong } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isOrdered } from "../../charts/levels.js";
import type { Quantity } from "../../measures/quantity.js";
import { interval95 } from "../../stats/estimate.js";
import type { Estimate, Interval } from "../../stats/estimate.js";
import { differenceBetween } from "../../store/compare.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { rowsOf, samplesOf } from "../samples.js";

export const pairingNote = ({ trials }: Evidence): string =>
  trials
    ? "Such differences are paired by trial, as trials of the same number begin from the same soup wherever its size and chance are the same."
    : "The single trials were not at hand, or began from other soups, so such differences are not paired " +
      "by soup. Their intervals are Welch's, which are usually a little wider.";

/** How far one curve lies above another at one point. */
export interface Gap extends Interval {
  readonly row: SummaryRow;
  readonly estimate: Estimate;
}

/** The axis along which two values are compared. If none varies, it has a single value. */
export const axisToFollow = ({ varied }: Evidence): AxisName =>
  varied.includes("chance") ? "chance" : (varied.findLast(isOrdered) ?? "chance");

/** Wherever both curves have a mean. The intervals allow for `pairs` such pairs of curves. */
export function gapsBetween(
  sweep: Evidence,
  [a, b]: readonly (readonly SummaryRow[])[],
  quantity: Quantity,
  pairs: number,
): Gap[] {
  const along = axisToFollow(sweep);
  const keyOf = (row: SummaryRow): string => keyAlong([AXIS[along]], row);
  const others = new Map(rowsOf(samplesOf(b, along, quantity)).map((row) => [keyOf(row), row]));
  const shared = rowsOf(samplesOf(a, along, quantity)).filter((row) => others.has(keyOf(row)));
  return shared.map((row) => {
    const estimate = differenceBetween(row, others.get(keyOf(row))!, quantity, sweep.trials);
    return { row, estimate, ...interval95(estimate, pairs * shared.length) };
  });
}
