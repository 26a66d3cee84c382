// The distribution of a measure over the trials of some points, where the trials file is at hand.
import { histogram } from "../../charts/histogram.js";
import { survivalChart } from "../../charts/survival-chart.js";
import { TrialSpread } from "../../charts/trial-spread.js";
import type { Measure } from "../../measures/measure.js";
import type { SummaryRow } from "../../store/rows.js";
import { chart } from "../document.js";
import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";

export function spreadAt(
  { trials }: Evidence,
  measure: Measure,
  points: readonly SummaryRow[],
): TrialSpread {
  const spread = new TrialSpread([measure], measure.statistics[0]);
  for (const point of points) {
    for (const values of trials?.trialsAt(point, [measure.summarised]) ?? [])
      spread.add(point, values);
  }
  return spread;
}

/** Nothing if the trials are not at hand, or show no more than one value. */
export function distributionCharts(
  sweep: Evidence,
  measure: Measure,
  points: readonly SummaryRow[],
  kind: "histogram" | "survival",
): Passage[] {
  const spread = spreadAt(sweep, measure, points);
  if (points.every((point) => spread.rankingAt(point).steps.length < 2)) return [];
  const { seed } = sweep;
  if (kind === "histogram") return [chart(histogram(points, spread, { seed }))];
  return [chart(survivalChart(points, spread, { seed, logY: true }))];
}
