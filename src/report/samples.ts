// From the rows of a summary to the means, with their uncertainty, that the statistics work on.
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { isOrdered } from "../charts/levels.js";
import { figureOf, valuesBehind } from "../measures/measure.js";
import type { Measure, Statistic } from "../measures/measure.js";
import { survivors } from "../measures/survivors.js";
import type { CurvePoint } from "../stats/curve.js";
import { interval95, meanOfTrials, scaled } from "../stats/estimate.js";
import type { Estimate } from "../stats/estimate.js";
import type { SummaryRow } from "../store/rows.js";
import { withInterval } from "./wording.js";

/** A mean that the summary gives for each point. */
export interface Quantity {
  readonly measure: Measure;
  readonly statistic: Statistic;
  /** No mean can be lower. */
  readonly least: number;
  /** The same over the area, for a measure that has it. */
  readonly perCell?: Quantity;
  /** Undefined where it is unknown. After a single trial the variance is NaN. */
  readonly at: (row: SummaryRow) => Estimate | undefined;
}

export interface Sample extends CurvePoint {
  readonly row: SummaryRow;
}

export function meanOf(measure: Measure): Quantity {
  const { mean, statistics, summaryColumns } = measure;
  const column = summaryColumns.find(({ name }) => name === mean.mean)!;
  const at = (row: SummaryRow): Estimate | undefined => {
    const [value, sd] = [mean.mean, mean.sd].map((name) => figureOf(row, name));
    const count = valuesBehind(row, measure.statistics[0]);
    // Without the count, the SD says nothing about the mean.
    return value === null
      ? undefined
      : meanOfTrials(value, count === undefined ? NaN : (sd ?? NaN), count ?? row.trials);
  };
  const whole = { measure, statistic: statistics[0], least: column.least ?? -Infinity, at };
  const overArea = (row: SummaryRow): Estimate | undefined => {
    const total = at(row);
    return total && { ...scaled(total, 1 / (row.rows * row.cols)), degrees: total.degrees };
  };
  return {
    ...whole,
    perCell: measure.perCell && { ...whole, statistic: measure.perCell, at: overArea },
  };
}

export const SURVIVORS: Quantity = meanOf(survivors);
export const DENSITY: Quantity = SURVIVORS.perCell!;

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

export const rowsOf = (samples: readonly Sample[]): SummaryRow[] => samples.map(({ row }) => row);

/** Such as "83.7 (83.0 to 84.4)". */
export const shown = (mean: Estimate, { least }: Quantity): string =>
  withInterval(interval95(mean), least);
