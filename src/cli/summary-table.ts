// The parts of the tables that a sweep prints.
import { figureOf, valuesBehind } from "../measures/measure.js";
import type { Measure } from "../measures/measure.js";
import type { SummaryRow } from "../store/rows.js";

export const headingsOf = (measure: Measure): string[] => [
  "mean",
  "95%",
  ...(measure.perCell ? [measure.perCell.name] : []),
  ...(measure.statistics[0].count ? ["values"] : []),
];

export function figuresOf(row: SummaryRow, measure: Measure): string[] {
  const [mean, high] = [figureOf(row, measure.mean.mean), figureOf(row, measure.mean.high)];
  // Two decimals suit a count of cells. A user's measure may be far smaller or larger.
  const shown = (value: number): string =>
    measure.perCell || mean === 0 || (Math.abs(mean!) >= 1 && Math.abs(mean!) < 1e12)
      ? value.toFixed(2)
      : value.toPrecision(3);
  return [
    mean === null ? "" : shown(mean),
    mean === null || high === null ? "" : `±${shown(high - mean)}`,
    ...(measure.perCell ? [figureOf(row, measure.perCell.column)?.toFixed(4) ?? ""] : []),
    ...(measure.statistics[0].count
      ? [String(valuesBehind(row, measure.statistics[0]) ?? "")]
      : []),
  ];
}

/** The first line has a cell for every column. */
export function aligned(lines: readonly (readonly string[])[]): string[] {
  const widths = lines[0].map((_, column) =>
    Math.max(...lines.map((line) => line.at(column)?.length ?? 0)),
  );
  return lines.map((line) =>
    line.map((cell, column) => cell.padStart(widths[column] + 2)).join(""),
  );
}
