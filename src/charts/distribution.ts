// What histograms and survival curves share: their layout, their x axis, and what they leave out.
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { counted } from "../input/input-error.js";
import type { Row } from "../measures/measure.js";
import { CHART_LIMITS, checkChoice, checkLimit, panelsOf } from "./layout.js";
import type { Grouping } from "./layout.js";
import { CHART_ORDER, FILE_ORDER, inOrderOf, levelsOf } from "./levels.js";
import { PALETTE, logTicks, nothingOnLogScale } from "./scales.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";
import { givenUpNote } from "./trial-spread.js";
import type { Ranking, TrialSpread } from "./trial-spread.js";

/** The trials of one point. */
export interface Distribution extends Ranking {
  readonly point: Row;
}

/** The ends of an x axis. */
export interface Span {
  readonly least: number;
  readonly most: number;
}

export interface Distributions {
  readonly layout: Grouping;
  readonly all: readonly Distribution[];
  readonly logX: boolean;
  /** Each panel has an x axis of its own, since one would squeeze some of them into a corner. */
  readonly ownX: boolean;
  readonly spanOf: (distribution: Distribution) => Span;
  readonly x: Fragment;
  readonly notes: readonly (string | false)[];
  readonly trials: readonly number[];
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
  const all = rows
    .toSorted(inOrderOf(CHART_ORDER))
    .map((point) => ({ point, ...spread.rankingAt(point) }));
  if (all.every(({ steps }) => steps.length === 0)) throw spread.nothingToDraw(rows);
  const cutOff = all.filter(({ cutOffAt }) => cutOffAt !== undefined);
  const logX = options.logX ?? (all.length === 1 ? all : cutOff).some(hasLongTail);
  const whole = spanAround(all, logX);
  if (!(whole.least <= whole.most)) throw nothingOnLogScale();

  const panelKey = ({ point }: Distribution): string =>
    layout.split.map((axis) => AXIS[axis].label(point)).join("\0");
  const spans = new Map(
    [...new Set(all.map(panelKey))].map((key) => {
      const together = all.filter((each) => panelKey(each) === key);
      return [key, spanAround(together, logX)];
    }),
  );
  const isCramped = ({ least, most }: Span): boolean =>
    most > least && (most - least) * SHARED_SCALE_RATIO < whole.most - whole.least;
  // Where trials were cut off, the end of the run is a mark that all panels share.
  const ownX =
    !logX && all.every(({ unsettled }) => unsettled === 0) && [...spans.values()].some(isCramped);

  const ticks = logX ? logTicks(whole.least, whole.most) : undefined;
  const { axisTitle } = spread.ofTrial;
  const x = {
    field: "x",
    type: "quantitative",
    title: logX ? `${axisTitle}, log scale` : axisTitle,
    scale: { nice: false, padding: 8, ...(logX ? { type: "log" } : { zero: false }) },
    axis: { format: ",~r", labelOverlap: true, ...(ticks ? { values: ticks } : { tickCount: 6 }) },
  };
  const total = (count: (each: Distribution) => number): number =>
    all.reduce((sum, each) => sum + count(each), 0);
  const withoutValue = total(({ point, trials }) => point.trials! - trials);
  const offScale = total(({ steps }) => steps.findLast(({ value }) => value <= 0)?.upTo ?? 0);
  const notes = [
    givenUpNote(rows),
    withoutValue > 0 && `Left out: ${counted(withoutValue, "trial")} without a value.`,
    logX &&
      offScale > 0 &&
      `Counted, but off the log scale: ${counted(offScale, "trial")} at 0 or less.`,
    ownX && "Horizontal scales differ by panel.",
  ];
  const spanOf = (each: Distribution): Span => (ownX ? spans.get(panelKey(each))! : whole);
  return { layout, all, logX, ownX, spanOf, x, notes, trials: rows.map((row) => row.trials!) };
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

function hasLongTail(distribution: Distribution): boolean {
  const { trials, unsettled, at } = distribution;
  const median = at((trials - unsettled - 1) / 2);
  return median > 0 && spanAround([distribution], true).most > LONG_TAIL * median;
}

/** A trial that did not settle lasted through the last generation at which it could have. */
function spanAround(distributions: readonly Distribution[], log: boolean): Span {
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
