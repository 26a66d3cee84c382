import { AXIS, isLine } from "../axes/axes.js";
import type { AxisName, Point } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import type { Statistic } from "../measures/measure.js";
import { evenlyChosen, isOrdered } from "./levels.js";
import type { Levels } from "./levels.js";

/** A part of a Vega-Lite spec. The tests draw whole specs, and fail on any warning. */
export type Fragment = Record<string, unknown>;

/** The palette of Okabe and Ito, less its yellow, which is faint on white. */
export const PALETTE = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#000000",
] as const;

/** A d3 number format. */
export const formatOf = ({ isShare }: Statistic): string => (isShare ? "~%" : ",~r");

const LEGEND_ENTRIES = 16;

/**
 * The field `series` as colour. A long list becomes a ramp, whose legend names some of its steps. A
 * value has the colour of its place in `whole`, so that it keeps it from chart to chart.
 */
export function colorEncoding(axis: AxisName, levels: Levels, whole: Levels = levels): Fragment {
  const [name, ordered] = [AXIS[axis].entry.title, isOrdered(axis)];
  const domain = levels[axis];
  const all =
    whole[axis].length <= PALETTE.length && domain.every((label) => whole[axis].includes(label))
      ? whole[axis]
      : domain;
  const colors =
    domain.length <= PALETTE.length
      ? { range: domain.map((label) => PALETTE[all.indexOf(label)]) }
      : { scheme: { name: "viridis", extent: [0, 0.92] } };
  const sampled = ordered && domain.length > LEGEND_ENTRIES;
  return {
    field: "series",
    type: "ordinal",
    title: sampled ? [name, `(${domain.length} values)`] : name,
    scale: { domain, ...colors },
    ...(sampled && { legend: { values: evenlyChosen(domain, 11) } }),
  };
}

/** A field of a statistic as colour, with a bar for its legend. `scale` says whether it is a log scale. */
export function colorBar(
  field: string,
  statistic: Statistic,
  [least, most]: readonly [number, number],
  scale: Fragment,
): Fragment {
  const log = scale.type === "log";
  return {
    field,
    type: "quantitative",
    title: [...statistic.axisTitle.split(/ (?=\()|(?<=trials) /), ...(log ? ["log scale"] : [])],
    scale: { scheme: "viridis", ...scale },
    legend: {
      format: formatOf(statistic),
      gradientLength: 160,
      ...(log && { values: logTicks(least, most) }),
    },
  };
}

const LABEL_PITCH = 15;

/** An axis without an order cannot skip labels, and may need more than the `wanted` pixels. */
export const roomFor = (axis: AxisName, levels: Levels, wanted: number): number =>
  isOrdered(axis) ? wanted : Math.max(wanted, levels[axis].length * LABEL_PITCH);

/** A field of labels as evenly spaced positions, with as many labels as fit in `length` pixels. */
export function labelledPosition(
  channel: "x" | "y",
  axis: AxisName,
  levels: Levels,
  length: number,
): Fragment {
  const [{ axisTitle }, ordered] = [AXIS[axis].entry, isOrdered(axis)];
  const domain = levels[axis];
  const every = ordered ? Math.ceil((domain.length * LABEL_PITCH) / length) : 1;
  const shown = domain.filter((_, index) => index % every === 0);
  const widest = shown.reduce((most, label) => Math.max(most, label.length), 0);
  const slanted = channel === "x" && (widest + 1) * 7 * shown.length > length;
  return {
    field: channel === "x" ? "x" : "series",
    type: "ordinal",
    title: axisTitle,
    scale: { domain, ...(channel === "y" && { reverse: ordered }) },
    axis: {
      labelAngle: slanted ? (shown.length * 20 > length ? -90 : -45) : 0,
      ...(every > 1 && { values: shown }),
    },
  };
}

export interface Horizontal {
  readonly continuous: boolean;
  /** The field `x` of a point; null if a log scale has no place for it. */
  readonly position: (point: Point) => string | number | null;
  readonly encoding: Fragment;
}

/** The bottom axis of a line chart. Unless `log` says, it is logarithmic where the values are. */
export function horizontal(
  points: readonly Point[],
  axis: AxisName,
  levels: Levels,
  width: number,
  log: boolean | undefined,
): Horizontal {
  const numeric = numericAxis(points, axis);
  if (!numeric || levels[axis].length === 1) {
    const encoding = labelledPosition("x", axis, levels, width);
    return { continuous: false, position: (point) => AXIS[axis].label(point), encoding };
  }
  const { value, title } = numeric;
  const values = [...new Set(points.map(value))].sort((a, b) => a - b);
  const [least, most] = [values[0], values[values.length - 1]];
  const { scale: kind } = AXIS[axis].entry;
  const whole = kind === "whole";
  const encoding = (scale: Fragment, ticks: Fragment): Fragment => ({
    field: "x",
    type: "quantitative",
    title: scale.type ? `${title}, log scale` : title,
    scale: { nice: false, padding: 8, ...scale },
    axis: { format: most >= 1e7 ? "~s" : ",~r", ...ticks },
  });
  if (!(log ?? (kind !== "share" && crowdsAtStart(values)))) {
    const ticks = {
      tickCount: most >= 1e4 || width < 300 ? 5 : 10,
      ...(whole && { tickMinStep: 1 }),
    };
    return { continuous: true, position: value, encoding: encoding({ zero: false }, ticks) };
  }
  // Unless a true log scale was asked for, 0 keeps a place on one that is linear below a unit.
  const keepsZero = !log && least === 0;
  const unit = whole ? 1 : Number(`1e${Math.floor(Math.log10(least || values[1]))}`);
  const ticks = logTicks(keepsZero ? unit : least || values[1], most);
  const powers = unit < 1e-3 && { labelExpr: "datum.value && format(datum.value, '~e')" };
  return {
    continuous: true,
    position: (point) => (keepsZero ? value(point) : value(point) || null),
    encoding: encoding(
      { type: keepsZero ? "symlog" : "log", ...(keepsZero && !whole && { constant: unit / 10 }) },
      { values: keepsZero ? [0, ...ticks] : ticks, ...powers },
    ),
  };
}

/** Sizes lie on a number line only where one number tells them apart. */
function numericAxis(
  points: readonly Point[],
  axis: AxisName,
): { value: (point: Point) => number; title: string } | undefined {
  if (!isOrdered(axis)) return undefined;
  if (axis !== "size") {
    const title = AXIS[axis].entry.axisTitle;
    return { value: (point) => AXIS[axis].valueAt(point) as number, title };
  }
  const value = ({ cols }: Point): number => cols;
  if (points.every(isLine)) return { value, title: "Length of the line (cells)" };
  const square = points.every(({ rows, cols }) => rows === cols);
  return square ? { value, title: "Side of the grid (cells)" } : undefined;
}

/** Whether a linear scale would squeeze half of the sorted values into its first eighth. */
function crowdsAtStart(values: readonly number[]): boolean {
  const offset = (index: number): number => values[index] - values[0];
  return values.length > 3 && offset(values.length >> 1) < offset(values.length - 1) / 8;
}

/** The first digits of the ticks in each decade, by how many decades an axis spans at most. */
const TICK_DIGITS: readonly (readonly [decades: number, digits: readonly number[]])[] = [
  [0.4, [1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9]],
  [1, [1, 1.5, 2, 3, 4, 5, 7]],
  [2.5, [1, 2, 5]],
  [Infinity, [1]],
];
/** The share of a log axis that may lie beyond its outermost label. */
const MOST_UNLABELLED = 0.12;

/** Round values between two positive ends, with one near each end. Left to itself, Vega labels too few. */
export function logTicks(least: number, most: number): number[] {
  const decades = Math.log10(most / least);
  const lowest = Math.floor(Math.log10(least));
  const powers = Array.from({ length: Math.ceil(decades) + 1 }, (_, step) => lowest + step);
  const within = (digits: readonly number[]): number[] =>
    powers
      .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
      .filter((tick) => tick >= least && tick <= most);
  const ticks = within(TICK_DIGITS.find(([widest]) => decades <= widest)![1]);
  if (ticks.length < 2) return [...new Set([least, most].map((end) => Number(end.toPrecision(4))))];
  const finer = within(TICK_DIGITS[decades <= 1 ? 0 : 1][1]);
  const isBare = (end: number, tick: number): boolean =>
    Math.abs(Math.log10(end / tick)) > MOST_UNLABELLED * decades;
  if (isBare(most, ticks.at(-1)!)) ticks.push(finer.at(-1)!);
  if (isBare(least, ticks[0])) ticks.unshift(finer[0]);
  return [...new Set(ticks)];
}

/** A log scale has no place for 0 or less. A null leaves the value out of the chart. */
export const placeable = (value: number | null, log: boolean): number | null =>
  value !== null && (value > 0 || !log) ? value : null;

export const nothingOnLogScale = (): InputError =>
  new InputError("every value is 0 or less, which a log scale cannot show.");

/** Where the values lie that a log scale left out. */
export const belowLogScale = (values: readonly (number | null)[]): string =>
  values.some((value) => value !== null && value < 0) ? "0 or less" : "0";

/** Panels share a y scale, so that they can be compared, until one peaks this many times lower. */
const SHARED_SCALE_RATIO = 5;

/** Where values can be negative, the side of 0 on which they lie is what a reader looks for. */
const ZERO_LINE = { condition: { test: "datum.value === 0", value: "#555555" }, value: "#e8e8e8" };

/** The y axis for a numeric field of the data. `bands` are other fields that are drawn on it. */
export function vertical(
  data: readonly Fragment[],
  field: string,
  title: string,
  format: string,
  log: boolean,
  bands: readonly string[] = [],
): { encoding: Fragment; ownScales: boolean } {
  const peaks = new Map<unknown, number>();
  let least = Infinity;
  for (const { panel, [field]: value } of data) {
    if (typeof value !== "number") continue;
    peaks.set(panel, Math.max(Math.abs(value), peaks.get(panel) ?? 0));
    least = Math.min(least, value);
  }
  const most = Math.max(...peaks.values());
  // Values that are all 0 would float halfway up an axis of their own, which has no range.
  const lowestPeak = Math.min(...peaks.values());
  const ownScales = !log && lowestPeak > 0 && most > lowestPeak * SHARED_SCALE_RATIO;
  const drawn = data
    .flatMap((datum) => [field, ...bands].map((each) => datum[each]))
    .filter((each) => typeof each === "number");
  const ticks = log
    ? logTicks(
        drawn.reduce((a, b) => Math.min(a, b)),
        drawn.reduce((a, b) => Math.max(a, b)),
      )
    : undefined;
  const encoding = {
    field,
    type: "quantitative",
    title: log ? [title, "log scale"] : title,
    ...(log && { scale: { type: "log", nice: false, padding: 10 } }),
    ...(most === 0 && { scale: { domain: [0, 1] } }),
    axis: { format, ...(ticks && { values: ticks }), ...(least < 0 && { gridColor: ZERO_LINE }) },
  };
  return { encoding, ownScales };
}
