// What histograms and survival curves share: their layout, their axes, and what they leave out.
import type { TopLevelSpec } from "vega-lite";
import type { AxisName } from "../axes/axes.js";
import { counted } from "../input/input-error.js";
import type { Row } from "../measures/measure.js";
import { assemble, plotSize } from "./figure.js";
import type { Figure } from "./figure.js";
import { CHART_LIMITS, checkChoice, checkLimit, panelsOf, placeOf } from "./layout.js";
import type { Grouping } from "./layout.js";
import { FILE_ORDER, levelsOf } from "./levels.js";
import { PALETTE, colorEncoding, logTicks, nothingOnLogScale } from "./scales.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";
import { countUnsettled, notesOnTrials } from "./trial-spread.js";
import type { Ranking, TrialSpread } from "./trial-spread.js";

/** The trials of one point, with its place in the layout and the x axis that it is drawn on. */
export interface Distribution extends Ranking {
  readonly place: Fragment;
  readonly span: Span;
}

/** The ends of an x axis. */
export interface Span {
  readonly least: number;
  readonly most: number;
}

interface Distributions {
  readonly layout: Grouping;
  readonly all: readonly Distribution[];
  readonly logX: boolean;
  /** Each panel has an x axis of its own, since one would squeeze some of them into a corner. */
  readonly ownX: boolean;
  readonly x: Fragment;
  /** The number of trials at each point, and of those in all that did not settle. */
  readonly trials: readonly number[];
  readonly unsettled: number;
}

/** Unless told, x is logarithmic where the highest value is this many times the median. */
const LONG_TAIL = 50;
const SHARED_SCALE_RATIO = 5;

/** Each point gets a panel, or past `mostPanels` a colour within one. */
export function distributionsOf(
  rows: readonly Row[],
  spread: TrialSpread,
  options: ChartOptions,
  mostPanels: number,
): Distributions {
  checkLimit(rows.length, CHART_LIMITS.distributions, "points");
  const layout = groupingOf(rows, options.by, mostPanels);
  const ranked = spread
    .rankingsAt(rows)
    .map((each) => ({ ...each, place: placeOf(each.point, layout) }));
  const cutOff = ranked.filter(({ cutOffAt }) => cutOffAt !== undefined);
  const logX = options.logX ?? (ranked.length === 1 ? ranked : cutOff).some(hasLongTail);
  const whole = spanAround(ranked, logX);
  if (!(whole.least <= whole.most)) throw nothingOnLogScale();

  const spansOfPanels = ranked.map(({ place }) => {
    const together = ranked.filter((each) => each.place.panel === place.panel);
    return spanAround(together, logX);
  });
  const isCramped = ({ least, most }: Span): boolean =>
    most > least && (most - least) * SHARED_SCALE_RATIO < whole.most - whole.least;
  const unsettled = countUnsettled(ranked);
  // Where trials were cut off, the end of the run is a mark that all panels share.
  const ownX = !logX && unsettled === 0 && spansOfPanels.some(isCramped);
  const all = ranked.map((each, at) => ({ ...each, span: ownX ? spansOfPanels[at] : whole }));

  const ticks = logX ? logTicks(whole.least, whole.most) : undefined;
  const { axisTitle } = spread.ofTrial;
  const x = {
    field: "x",
    type: "quantitative",
    title: logX ? `${axisTitle}, log scale` : axisTitle,
    scale: { nice: false, padding: 8, ...(logX ? { type: "log" } : { zero: false }) },
    axis: { format: ",~r", labelOverlap: true, ...(ticks ? { values: ticks } : { tickCount: 6 }) },
  };
  return { layout, all, logX, ownX, x, trials: rows.map((row) => row.trials!), unsettled };
}

/** What a histogram or a survival chart decides for itself. */
interface Drawing extends Pick<Figure, "data" | "title" | "notes"> {
  readonly y: Fragment;
  readonly layer: readonly Fragment[];
}

export function assembleDistributions(
  { layout, all, logX, ownX, x, trials }: Distributions,
  { data, title, notes: own, y, layer }: Drawing,
  options: ChartOptions,
): TopLevelSpec {
  const encoding = { x, y, ...(layout.by && { color: colorEncoding(layout.by, layout.levels) }) };
  const plots = [{ ...plotSize(layout, 1, options.room), spec: { encoding, layer }, ownX }];
  const offScale = all.reduce(
    (sum, { steps }) => sum + (steps.findLast(({ value }) => value <= 0)?.upTo ?? 0),
    0,
  );
  const notes = [
    ...own,
    ...notesOnTrials(all),
    logX &&
      offScale > 0 &&
      `Counted, but off the log scale: ${counted(offScale, "trial")} at 0 or less.`,
    ownX && "Horizontal scales differ by panel.",
  ];
  return assemble({ layout, data, plots, title, notes, trials }, options);
}

export function groupingOf(
  rows: readonly Row[],
  by: AxisName | undefined,
  mostPanels: number,
): Grouping {
  const levels = levelsOf(rows);
  checkChoice(levels, { by });
  const varied = FILE_ORDER.filter((axis) => levels[axis].length > 1);
  const [longest] = varied.toSorted((a, b) => levels[b].length - levels[a].length);
  const colour = by ?? (rows.length > mostPanels ? longest : undefined);
  const split = varied.filter((axis) => axis !== colour);
  return { levels, by: colour, split, panels: panelsOf(rows, split) };
}

function hasLongTail(distribution: Ranking): boolean {
  const { trials, unsettled, at } = distribution;
  const median = at((trials - unsettled - 1) / 2);
  return median > 0 && spanAround([distribution], true).most > LONG_TAIL * median;
}

/** A trial that did not settle lasted through the last generation at which it could have. */
function spanAround(distributions: readonly Ranking[], log: boolean): Span {
  const ends = distributions.flatMap(({ steps, cutOffAt }) => [
    steps.find(({ value }) => !log || value > 0)?.value,
    steps.at(-1)?.value,
    cutOffAt === undefined ? undefined : cutOffAt - 1,
  ]);
  const placed = ends.filter((end): end is number => end !== undefined && (!log || end > 0));
  return { least: Math.min(...placed), most: Math.max(...placed) };
}

/** The y axis of a share of trials. A log scale reaches down to half of one trial. */
export function shareAxis(
  title: string,
  log: boolean,
  trials: readonly number[],
): { y: Fragment; floor: number } {
  const floor = log ? 0.5 / Math.max(...trials) : 0;
  const ticks = log ? logTicks(floor, 1) : undefined;
  const y = {
    field: "share",
    type: "quantitative",
    title: log ? [title, "log scale"] : title,
    scale: log ? { type: "log", domainMin: floor, nice: false } : { zero: true },
    axis: { format: ".2~p", ...(ticks && { values: ticks }) },
  };
  return { y, floor };
}

export const plainColor = ({ by }: Grouping): Fragment => (by ? {} : { color: PALETTE[0] });
