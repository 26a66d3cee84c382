// From the rows of a summary to the means, with their uncertainty, that the statistics work on.
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { isOrdered } from "../charts/levels.js";
import type { Quantity } from "../measures/quantity.js";
import type { CurvePoint } from "../stats/curve.js";
import { interval95 } from "../stats/estimate.js";
import type { Estimate } from "../stats/estimate.js";
import { withInterval } from "../stats/wording.js";
import type { SummaryRow } from "../store/rows.js";

export interface Sample extends CurvePoint {
  readonly row: SummaryRow;
}

export const isTested = ({ mean }: CurvePoint): boolean => !Number.isNaN(mean.variance);

/** A size stands at its area. Names have no order, and all stand at 0. */
export function positionOf(axis: AxisName, row: SummaryRow): number {
  const value = AXIS[axis].valueAt(row);
  return typeof value === "object" ? value.rows * value.cols : isOrdered(axis) ? Number(value) : 0;
}

/** The known means. One that rests on a single value is left out, unless all of them do. */
export function samplesOf(rows: readonly SummaryRow[], axis: AxisName, { at }: Quantity): Sample[] {
  const known = rows.flatMap((row) => {
    const mean = at(row);
    return mean ? [{ row, x: positionOf(axis, row), mean }] : [];
  });
  return known.some(isTested) ? known.filter(isTested) : known;
}

export const rowsOf = (samples: readonly Pick<Sample, "row">[]): SummaryRow[] =>
  samples.map(({ row }) => row);

/** Such as "83.7 (83.0 to 84.4)". */
export const shown = (mean: Estimate, { least }: Quantity): string =>
  withInterval(interval95(mean), least);
