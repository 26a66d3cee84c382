// Beside the curves of several sweeps, how far each lies from the first.
import { AXES, keyAlong } from "../axes/axes.js";
import { findStatistic } from "../measures/find-statistic.js";
import { forChart } from "../measures/mean.js";
import { figureOf } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { measuresIn } from "../measures/measures.js";
import { quantityOf } from "../measures/quantity.js";
import { interval95 } from "../stats/estimate.js";
import type { Interval } from "../stats/estimate.js";
import { differenceBetween } from "../store/compare.js";
import type { Comparison } from "../store/compare.js";
import { statisticToDraw, usualStatistics } from "./statistics.js";
import type { ChartOptions } from "./sweep-chart.js";

/** For a chart of figures that the summary does not hold. A row gets one from `withFigure`. */
export const computed = (label: string, axisTitle: string): Statistic => ({
  name: "computed",
  column: "value",
  gap: "a mean is unknown",
  label,
  axisTitle,
  interval(row) {
    const [low, high] = [figureOf(row, "low"), figureOf(row, "high")];
    return low === null || high === null ? undefined : [low, high];
  },
});

export const withFigure = (row: Row, { value, low, high }: Interval): Row =>
  Object.assign(
    { ...row, value: forChart(value) },
    low < high && { low: forChart(low), high: forChart(high) },
  );

export function withDifferences(
  { rows, labels: [base], trials }: Comparison,
  options: ChartOptions,
): { rows: Row[]; options: ChartOptions } {
  const measures = measuresIn(rows);
  const y = statisticToDraw(options.y ?? usualStatistics(rows).drawn[0], rows);
  const measure = findStatistic(y.name, measures)?.measure;
  const quantity = measure && quantityOf(measure, y);
  const known = rows.filter((row) => quantity?.at(row));
  const bases = new Map(
    known.filter(({ sweep }) => sweep === base).map((row) => [keyAlong(AXES, row), row]),
  );
  const matched = new Set(
    known.filter((row) => row.sweep !== base && bases.has(keyAlong(AXES, row))),
  );
  if (!quantity || matched.size === 0) {
    const note = quantity && `No other sweep has a point to compare with ${base}.`;
    return { rows, options: { ...options, y, note } };
  }
  const withDifference = (row: Row): Row => {
    if (row.sweep === base) return withFigure(row, { value: 0, low: 0, high: 0 });
    if (!matched.has(row)) return row;
    return withFigure(
      row,
      interval95(differenceBetween(row, bases.get(keyAlong(AXES, row))!, quantity, trials)),
    );
  };
  const label = "Difference from the first sweep";
  const beside = {
    ...computed(label, label),
    name: "difference",
    isShare: y.isShare,
    gap: "the first has no such point",
  };
  const note = `Differences are from ${base}${trials ? ", and are paired by soup" : ""}.`;
  return { rows: rows.map(withDifference), options: { ...options, y, beside, note } };
}
