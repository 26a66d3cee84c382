import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import { counted } from "../input/input-error.js";
import { hasGivenUp } from "../measures/given-up.js";
import type { Row } from "../measures/measure.js";
import { assemble, plotSize, titleOf, tooltip } from "./figure.js";
import { placeOf, planLayout } from "./layout.js";
import { PALETTE, belowLogScale, labelledPosition, nothingOnLogScale } from "./scales.js";
import { placeable, roomFor, vertical } from "./scales.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";
import { countUnsettled, notesOnTrials } from "./trial-spread.js";
import type { Ranking, TrialSpread } from "./trial-spread.js";

const MOST_DOTS_A_BOX = 100;
const MOST_DOTS = 12_000;
const SLICES_A_DOT = 0.75;

/** Steps of this share of the width never fall on one another, so equal trials stand side by side. */
const GOLDEN_STEP = 0.618;

/** A dot for each trial and a box for the middle half, with a panel for all that is not on x. */
export function spreadChart(
  rows: readonly Row[],
  spread: TrialSpread,
  options: ChartOptions = {},
): TopLevelSpec {
  const { logY: log = false } = options;
  const layout = planLayout(rows, "spread", options);
  const rankings = spread.rankingsAt(rows);
  const { x, levels } = layout;
  const perBox = Math.min(MOST_DOTS_A_BOX, Math.floor(MOST_DOTS / rankings.length));
  const wanted = Math.min(levels[x].length * 70, layout.panels.length > 0 ? 480 : 720);
  const usual = options.room ? plotSize(layout, 1, options.room).width : Math.max(240, wanted);
  const width = roomFor(x, levels, usual);
  const boxWidth = Math.min(40, (0.7 * width) / levels[x].length);
  const shown = (value: number): number | null =>
    Number.isFinite(value) ? placeable(value, log) : null;

  const boxes: Fragment[] = [];
  const dots: Fragment[] = [];
  for (const ranking of rankings) {
    const { point, trials, at } = ranking;
    const place: Fragment = { ...placeOf(point, layout), x: AXIS[x].label(point) };
    // A soup that was given up could have ended anywhere, and moved any of these.
    const [lower, median, upper] = [1, 2, 3].map((part) =>
      hasGivenUp(point) ? null : shown(at(((trials - 1) * part) / 4)),
    );
    const middleHalf = lower !== null && upper !== null && { lower, upper };
    boxes.push({ ...place, trials, median, ...middleHalf });
    for (const [dot, value] of dotsOf(ranking, perBox, log).entries()) {
      const shift = Math.round((((0.5 + dot * GOLDEN_STEP) % 1) - 0.5) * boxWidth * 8) / 10;
      dots.push({ x: place.x, panel: place.panel, value, shift });
    }
  }
  if (dots.length === 0) throw nothingOnLogScale();

  const { label, axisTitle } = spread.ofTrial;
  const { encoding: y, ownScales } = vertical(dots, "value", axisTitle, ",~r", log);
  const figures = [
    { field: "upper", title: "Upper quartile" },
    { field: "median", title: "Median" },
    { field: "lower", title: "Lower quartile" },
  ];
  const box = {
    mark: { type: "bar", size: boxWidth, fill: "#e4e4e4", stroke: "#777777", strokeWidth: 0.75 },
    encoding: {
      y: { ...y, field: "lower" },
      y2: { field: "upper" },
      tooltip: tooltip(layout, figures),
    },
  };
  const [size, xOffset] = [boxWidth > 20 ? 16 : 8, { expr: "datum.shift" }];
  const dot = {
    mark: { type: "circle", size, opacity: 0.55, color: PALETTE[0], xOffset },
    encoding: { y },
  };
  const median = {
    mark: { type: "tick", size: boxWidth, thickness: 2, color: "black", opacity: 1 },
    encoding: { y: { ...y, field: "median" } },
  };
  const spec = {
    encoding: { x: labelledPosition("x", x, levels, width) },
    layer: [
      ...(boxes.some((each) => "lower" in each) ? [box] : []),
      dot,
      ...(boxes.some((each) => each.median !== null) ? [median] : []),
    ],
  };
  const trials = rows.map((row) => row.trials!);
  const unsettled = countUnsettled(rankings);
  const lowest = rankings.map(({ at }) => at(0));
  const notes = [
    trials.some((count) => count > perBox)
      ? `Dots are ${perBox} trials a point, evenly spaced in rank, and more in the tails: a gap holds no trial.`
      : "Each dot is a trial.",
    "Boxes hold the middle half, with a bar at the median.",
    unsettled > 0 &&
      `${counted(unsettled, "trial")} ${spread.censored ? "did not settle" : "kept growing"}: ranked last and not drawn.`,
    ...notesOnTrials(rankings),
    log &&
      lowest.some((value) => value <= 0) &&
      `Values of ${belowLogScale(lowest)} are left out of the log scale.`,
  ];
  const plots = [{ width, height: layout.panels.length > 0 ? 240 : 340, spec, ownScales }];
  const title = titleOf(`${label} of single trials`, layout);
  return assemble({ layout, data: [...boxes, ...dots], plots, title, notes, trials }, options);
}

/**
 * Dots that are evenly spaced in rank would draw a long tail as one outlier above an empty stretch.
 * So the range is also cut into slices, and any slice that holds trials gets a dot.
 */
function dotsOf({ trials, at, steps }: Ranking, most: number, log: boolean): number[] {
  const drawable = (value: number): boolean => Number.isFinite(value) && (!log || value > 0);
  const count = Math.min(trials, most);
  const dots = Array.from({ length: count }, (_, dot) =>
    at(Math.round((dot * (trials - 1)) / (count - 1 || 1))),
  ).filter(drawable);
  const values = steps.map(({ value }) => value).filter(drawable);
  const height = log ? Math.log : (value: number): number => value;
  const [bottom, top] = [height(values[0]), height(values[values.length - 1])];
  const sliceOf = (value: number): number =>
    Math.floor((SLICES_A_DOT * most * (height(value) - bottom)) / (top - bottom || 1));
  const filled = new Set(dots.map(sliceOf));
  for (const value of values) {
    if (!filled.has(sliceOf(value))) dots.push(value);
    filled.add(sliceOf(value));
  }
  return dots;
}
