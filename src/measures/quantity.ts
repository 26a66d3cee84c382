// From the rows of a summary to the means, with their uncertainty, that the statistics work on.
import type { Point } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import { meanOfTrials, scaled, withSkew } from "../stats/estimate.js";
import type { Estimate, Interval } from "../stats/estimate.js";
import { statisticAmong } from "./find-statistic.js";
import { isCertain, toCell } from "./mean.js";
import { figureOf, valuesBehind } from "./measure.js";
import type { Measure, Row, Statistic } from "./measure.js";
import { survivors } from "./survivors.js";

/** A mean or a share that the summary gives for each point. */
export interface Quantity {
  readonly measure: Measure;
  readonly statistic: Statistic;
  /** No mean can be lower. */
  readonly least: number;
  /** The same over the area, for a measure that has it. */
  readonly perCell?: Quantity | undefined;
  /** Undefined where it is unknown. After a single trial the variance is NaN. */
  readonly at: (row: Row) => Estimate | undefined;
  /** What a trial adds to it, given the measure's value in that trial. NaN is nothing. */
  readonly ofTrial: (value: number, point: Point) => number;
}

export function meanOf(measure: Measure): Quantity {
  const { mean, statistics, summaryColumns, perCell } = measure;
  const column = summaryColumns.find(({ name }) => name === mean.mean)!;
  const at = (row: Row): Estimate | undefined => {
    const [value, sd] = [figureOf(row, mean.mean), figureOf(row, mean.sd)];
    const count = valuesBehind(row, statistics[0]);
    // Without the count, the SD says nothing about the mean.
    return value === null
      ? undefined
      : withSkew(meanOfTrials(value, count === undefined ? NaN : (sd ?? NaN), count ?? 1));
  };
  const whole = {
    measure,
    statistic: statistics[0],
    least: column.least ?? -Infinity,
    at,
    ofTrial: (value: number) => value,
  };
  const overArea = (row: Row): Estimate | undefined => {
    const [total, share] = [at(row), figureOf(row, perCell!.column)];
    if (!total) return share === null ? undefined : meanOfTrials(share, NaN, 1);
    // Rows that are compared may have lost their size to their sweep's name.
    return scaled(total, 1 / (row.rows * row.cols || total.value / share! || 1));
  };
  return {
    ...whole,
    perCell: perCell && {
      ...whole,
      statistic: perCell,
      at: overArea,
      ofTrial: (value, { rows, cols }) => value / (rows * cols),
    },
  };
}

/** Undefined for a statistic that is neither a mean nor a share, such as a median. */
export function quantityOf(measure: Measure, statistic: Statistic): Quantity | undefined {
  const { counts, column } = statistic;
  const mean = meanOf(measure);
  if (!counts) return [mean, mean.perCell].find((each) => each?.statistic.column === column);
  const at = (row: Row): Estimate | undefined => {
    const [value, { trials = 1 }] = [figureOf(row, column), row];
    if (value === null) return undefined;
    // Two more trials of each kind keep a variance at none and at all (Agresti and Coull, 1998).
    const pulled = (value * trials + 2) / (trials + 4);
    const variance = trials === 1 ? NaN : isCertain(row) ? 0 : (pulled * (1 - pulled)) / trials;
    return { value, variance, degrees: trials - 1 };
  };
  return { measure, statistic, least: 0, at, ofTrial: (value) => Number(counts(value)) };
}

export const SURVIVORS: Quantity = meanOf(survivors);
export const DENSITY: Quantity = SURVIVORS.perCell!;

export function quantityNamed(typed: string, measures: readonly Measure[]): Quantity {
  const { measure, statistic } = statisticAmong(typed, measures, "");
  const quantity = quantityOf(measure, statistic);
  if (quantity) return quantity;
  throw new InputError(
    `${statistic.name} has no interval to work with. Use a mean or a share, such as ${measure.statistics[0].name}.`,
  );
}

/** An interval under the names that JSON output has. */
export const intervalCells = ({
  value,
  low,
  high,
}: Interval): { value: number; ci95_low: number | null; ci95_high: number | null } => ({
  value: toCell(value)!,
  ci95_low: toCell(low),
  ci95_high: toCell(high),
});
