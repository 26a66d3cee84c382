import type { TopLevelSpec } from "vega-lite";
import { counted } from "../input/input-error.js";
import { forChart } from "../measures/mean.js";
import type { Row } from "../measures/measure.js";
import { assembleDistributions, distributionsOf, plainColor, shareAxis } from "./distribution.js";
import type { Distribution } from "./distribution.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";
import type { TrialSpread } from "./trial-spread.js";

/** A curve takes a step once its share has fallen by this part of itself, which keeps the tail whole. */
const FINEST_STEP = 0.005;
const CURVES_AT_FINEST = 20;

/**
 * For each value, the share of trials that exceed it. All unsettled trials of a point were stopped
 * at the same generation, so this share is also the estimate of Kaplan and Meier.
 */
export function survivalChart(
  rows: readonly Row[],
  spread: TrialSpread,
  options: ChartOptions = {},
): TopLevelSpec {
  const found = distributionsOf(rows, spread, options, 1);
  const { layout, all, logX, trials, unsettled } = found;
  const { logY = false } = options;
  const step = FINEST_STEP * Math.max(1, all.length / CURVES_AT_FINEST);
  const data = all.flatMap((each) => {
    const { series, panel } = each.place;
    return cornersOf(each, step, logY)
      .filter(({ x }) => Number.isFinite(x) && (!logX || x > 0))
      .map((corner, order): Fragment => ({ series, panel, order, ...corner }));
  });

  const { label } = spread.ofTrial;
  const meaning = spread.censored ? "Share of trials not yet settled" : "Share of trials with more";
  const { y } = shareAxis(meaning, logY, trials);
  const line = {
    mark: { type: "line", interpolate: "step-after", strokeWidth: 1.5, ...plainColor(layout) },
    encoding: { order: { field: "order", type: "quantitative" } },
  };
  const crosses = {
    transform: [{ filter: "datum.unsettled" }],
    mark: { type: "point", shape: "cross", filled: true, size: 50, ...plainColor(layout) },
  };
  const layer = [line, ...(data.some((corner) => corner.unsettled) ? [crosses] : [])];
  const notes = [
    unsettled > 0 &&
      (spread.censored
        ? `Counted up to the cross where the run ended: ${counted(unsettled, "trial")} that had not settled.`
        : `Counted as exceeding every value: ${counted(unsettled, "trial")} that kept growing.`),
  ];
  const title = `${label}: the share of trials that exceed each value`;
  return assembleDistributions(found, { data, title, notes, y, layer }, options);
}

interface Corner {
  readonly x: number;
  readonly share: number;
  readonly unsettled?: true;
}

function cornersOf(distribution: Distribution, step: number, logY: boolean): Corner[] {
  const { steps, trials, unsettled, cutOffAt, span } = distribution;
  const { least: start, most } = span;
  if (trials === 0) return [];
  const shareOver = (count: number): number => forChart(1 - count / trials);
  const before = steps.findLast(({ value }) => value < start)?.upTo ?? 0;
  const corners: Corner[] = [{ x: start, share: shareOver(before) }];
  for (const [at, { value, upTo }] of steps.entries()) {
    const [share, drawn] = [shareOver(upTo), corners.at(-1)!.share];
    if (value < start || (share > drawn * (1 - step) && at < steps.length - 1)) continue;
    // A log scale has no 0 to fall to, so the curve just ends at the highest value.
    corners.push({ x: value, share: logY && share === 0 ? drawn : share });
  }
  if (unsettled > 0) {
    const share = forChart(unsettled / trials);
    corners.push(
      cutOffAt === undefined ? { x: most, share } : { x: cutOffAt, share, unsettled: true },
    );
  }
  return corners.filter(({ share }) => !logY || share > 0);
}
