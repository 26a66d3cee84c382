import type { TopLevelSpec } from "vega-lite";
import { counted } from "../input/input-error.js";
import { forChart } from "../measures/mean.js";
import type { Row } from "../measures/measure.js";
import { assembleDistributions, distributionsOf, plainColor, shareAxis } from "./distribution.js";
import type { Distribution, Span } from "./distribution.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";
import type { TrialSpread } from "./trial-spread.js";

const MOST_PANELS = 12;
const BINS = { fewest: 12, most: 50 };
const UNSETTLED_COLOR = "#999999";

/** The share of each point's trials in each bin. Points that share a panel are drawn as outlines. */
export function histogram(
  rows: readonly Row[],
  spread: TrialSpread,
  options: ChartOptions = {},
): TopLevelSpec {
  const found = distributionsOf(rows, spread, options, MOST_PANELS);
  const { layout, all, logX, trials, unsettled } = found;
  const { logY = false } = options;
  // The Rice rule: twice the cube root of the number of values.
  const bins = Math.min(BINS.most, Math.max(BINS.fewest, 2 * Math.cbrt(Math.max(...trials))));
  const whole = all.every(({ steps }) => steps.every(({ value }) => Number.isInteger(value)));
  const { y, floor } = shareAxis("Share of trials", logY, trials);

  const data = all.flatMap((each): Fragment[] => {
    const { place, span } = each;
    if (!(span.least <= span.most)) return [];
    const edges = logX ? logEdges(span, bins, whole) : evenEdges(span, bins, whole);
    const bar = (x: number, end: number, count: number): Fragment => {
      const share = Math.max(floor, forChart(count / (each.trials || 1)));
      return { ...place, x, end, count, share };
    };
    const bars = countsBetween(edges, each).map((count, at) =>
      bar(edges[at], edges[at + 1], count),
    );
    const [before, last] = edges.slice(-2);
    const beyond = logX ? (last * last) / before : 2 * last - before;
    return [
      // An outline needs a last point to end its last step.
      ...(layout.by ? [...bars, bar(last, last, 0)] : bars.filter(({ count }) => count !== 0)),
      ...(each.unsettled > 0 ? [{ ...bar(last, beyond, each.unsettled), unsettled: true }] : []),
    ];
  });

  const tooltip = [
    { field: "x", type: "quantitative", title: "From" },
    { field: "end", type: "quantitative", title: "To under" },
    { field: "count", type: "quantitative", title: "Trials" },
  ];
  const bars = (mark: Fragment): Fragment => ({
    mark: { type: "rect", x2Offset: -0.75, ...mark },
    encoding: { x2: { field: "end" }, y2: { datum: floor }, tooltip },
  });
  const outline = { mark: { type: "line", interpolate: "step-after", strokeWidth: 1.25 } };
  const cross = { mark: { type: "point", shape: "cross", filled: true, size: 50 } };
  const ofUnsettled = {
    transform: [{ filter: "datum.unsettled" }],
    ...(layout.by ? cross : bars({ color: UNSETTLED_COLOR })),
  };
  const [fate, why] = spread.censored
    ? ["not settled", "had not settled when last seen"]
    : ["given up", "kept growing"];
  const caption = {
    transform: ofUnsettled.transform,
    mark: { type: "text", align: "right", dy: -7, fontSize: 11 },
    encoding: { x: { ...found.x, field: "end" }, text: { value: fate } },
  };
  const layer = [
    {
      transform: [{ filter: "!datum.unsettled" }],
      ...(layout.by ? outline : bars(plainColor(layout))),
    },
    ...(unsettled > 0 ? [ofUnsettled] : []),
    ...(unsettled > 0 && !layout.by ? [caption] : []),
  ];
  const notes = [
    logX && "Bins widen with their values.",
    unsettled > 0 &&
      `${layout.by ? "Crosses" : "Grey"}, at the right: ${counted(unsettled, "trial")} that ${why}.`,
  ];
  const title = `${spread.ofTrial.label} of single trials`;
  return assembleDistributions(found, { data, title, notes, y, layer }, options);
}

/** Bins of a round width, which for whole numbers is whole too, so that each holds equally many. */
function evenEdges({ least, most }: Span, bins: number, whole: boolean): number[] {
  const rough = Math.max((most - least) / bins, whole ? 1 : 0) || Math.abs(most) / bins;
  const power = 10 ** Math.floor(Math.log10(rough));
  const width = [1, 2, 5, 10].find((digit) => digit * power >= rough)! * power;
  // One bin more on each side allows for rounding in the divisions.
  const [first, last] = [Math.floor(least / width) - 1, Math.floor(most / width) + 2];
  const edges = Array.from({ length: last - first + 1 }, (_, step) =>
    Number(((first + step) * width).toPrecision(15)),
  );
  return edges.filter((_, at) => !(edges[at + 1] <= least) && !(edges[at - 1] > most));
}

function logEdges({ least, most }: Span, bins: number, whole: boolean): number[] {
  const count = Math.round(bins);
  const end = whole ? most + 1 : most * 1.01;
  const inner = Array.from({ length: count - 1 }, (_, step) => {
    const edge = least * (end / least) ** ((step + 1) / count);
    return whole ? Math.round(edge) : forChart(edge);
  });
  return [...new Set([least, ...inner, end])];
}

/** A bin holds its lower edge, and not its upper one. */
function countsBetween(edges: readonly number[], { steps }: Distribution): number[] {
  const under = edges.map((edge) => steps.findLast(({ value }) => value < edge)?.upTo ?? 0);
  return under.slice(1).map((count, at) => count - under[at]);
}
