// Fits a model to each curve of a sweep.
import { CHART_AXES, numberAt, pointWithout } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { levelsOf } from "../charts/levels.js";
import { OptionError, counted } from "../input/input-error.js";
import { forChart, toCell } from "../measures/mean.js";
import type { Row } from "../measures/measure.js";
import { intervalCells } from "../measures/quantity.js";
import { crossingsOf } from "../stats/crossing.js";
import { highest, lowest } from "../stats/curve.js";
import { POWER, exponential, fitModel, tail } from "../stats/models.js";
import type { Fitted, Model } from "../stats/models.js";
import { TrialBlocks, fromTrials, partOf } from "../stats/resample.js";
import type { Resampled } from "../stats/resample.js";
import { sumOf } from "../stats/tally.js";
import { plain, sentences } from "../stats/wording.js";
import type { Curve, Curves } from "./curves.js";
import type { FitRequest } from "./request.js";

export interface Ranged {
  /** The range of the points that were used. */
  readonly from: number;
  readonly to: number;
  /** The exponent, the time constant or the crossing. */
  readonly value: number;
  /** Null where the results do not say how uncertain they are. */
  readonly ci95_low: number | null;
  readonly ci95_high: number | null;
}

/** One fit, with the point of its curve. */
export interface Fit extends Partial<Point>, Ranged {
  /** Of a crossing. */
  readonly direction?: "rising" | "falling";
  /** Of a power law: y = factor * x ** value. */
  readonly factor?: number;
  /** Of an approach: y = level + gap * exp((from - x) / value). */
  readonly level?: number;
  readonly gap?: number;
  /** The chance of data so far from the model, if it held, and whether that is 1 in 100 or more. */
  readonly p?: number | null;
  readonly holds?: boolean;
  /** The same fit over parts of the range. */
  readonly ranges?: readonly Ranged[];
}

/** What became of one curve: its fits and its rows for a chart, or why it has none. */
export interface CurveFit {
  readonly subject: string;
  readonly fits: readonly Fit[];
  readonly drawn: readonly Row[];
  readonly remark?: string | undefined;
}

export function fitCurves(all: Curves, request: FitRequest): CurveFit[] {
  const { axis, curves } = all;
  const levels = levelsOf(curves.flatMap(({ rows }) => rows));
  const others = CHART_AXES.filter((each) => each !== axis && levels[each.name].length > 1);
  const fitOne = { power: fitLaw, exponential: fitLaw, crossing: fitCrossing, tail: fitTail }[
    request.model
  ];
  return curves.map((curve) => {
    const { fits, ...rest } = fitOne(curve, all, request);
    const point = pointWithout(axis, curve.rows[0]);
    return {
      ...rest,
      subject: others.map((each) => each.phrase(curve.rows[0])).join(", "),
      fits: fits.map((fit) => ({ ...point, ...fit })),
    };
  });
}

type Outcome = Omit<CurveFit, "subject">;

const unfitted = (remark: string): Outcome => ({ fits: [], drawn: [], remark });

function fitLaw(
  { rows, used: inRange }: Curve,
  { axis, quantity, dataOf }: Curves,
  { model: name, level }: FitRequest,
): Outcome {
  const model = name === "power" ? POWER : exponential(level);
  const used = inRange.filter(
    (row) => name !== "power" || (numberAt(axis!, row) > 0 && quantity.at(row)!.value > 0),
  );
  const data = dataOf(used);
  const fitted = fitModel(model, data);
  const predicted = new Map(used.map((row, at) => [row, fitted?.predicted[at]]));
  // The start of a decay would dwarf the part that is fitted.
  const drawn = (name === "power" ? rows : used).map((row) => ({
    ...row,
    fitted: predicted.get(row) ?? null,
  }));
  const dropped =
    used.length < inRange.length
      ? `Left out: ${counted(inRange.length - used.length, "point")} at 0 or less, where a power law cannot go.`
      : undefined;
  if (fitted) return { fits: [describeFit(model, data, fitted)], drawn, remark: dropped };
  const reason =
    used.length < model.leastPoints
      ? `The range has ${counted(used.length, "point")} to fit, and this model needs ${model.leastPoints}. Sweep more ${axis!.entry.plural}, or widen the range.`
      : "The curve shows no approach to a level in this range.";
  return { fits: [], drawn, remark: sentences(dropped, reason) };
}

/** `endOf` gives the upper end of a range whose last point has that index. */
function describeFit(
  model: Model,
  data: Resampled,
  fitted: Fitted,
  endOf = (last: number): number => data.xs[last],
): Fit {
  const { length } = data.xs;
  const [half, most] = [1 / 2, 3 / 4].map((share) =>
    Math.max(model.leastPoints, Math.ceil(share * length)),
  );
  const sizes = [...new Set([half, most])].filter((size) => size < length);
  const parts = [
    ...sizes.map((size) => [0, size]),
    ...sizes.toReversed().map((size) => [length - size, length]),
  ];
  const ranges = parts.flatMap(([from, to]) => {
    const found = fitModel(model, partOf(data, from, to));
    return found ? { from: data.xs[from], to: endOf(to - 1), ...intervalCells(found) } : [];
  });
  const others = Object.fromEntries(
    Object.entries(fitted.others).map(([name, value]) => [name, toCell(value)]),
  );
  return {
    from: data.xs[0],
    to: endOf(length - 1),
    ...intervalCells(fitted),
    ...others,
    p: toCell(fitted.p),
    holds: !fitted.isRuledOut,
    ranges,
  };
}

function fitCrossing(
  { rows, used }: Curve,
  { axis, quantity, dataOf }: Curves,
  request: FitRequest,
): Outcome {
  const { isShare, label } = quantity.statistic;
  const level = request.level ?? (isShare ? 0.5 : undefined);
  if (level === undefined)
    throw new OptionError("level", "a crossing needs the level that is crossed.");
  const curve = used.map((row) => ({ x: numberAt(axis!, row), mean: quantity.at(row)! }));
  const crossings = crossingsOf(curve, level, (from, to) => dataOf(used.slice(from, to)));
  const places = new Map(crossings.map(({ after, value }) => [used[after], value]));
  const drawn = rows.map((row) => ({ ...row, fitted: level, crossing: places.get(row) ?? null }));
  const fits = crossings.map((each): Fit => ({
    from: curve[0].x,
    to: curve.at(-1)!.x,
    ...intervalCells(each),
    direction: each.rises ? "rising" : "falling",
  }));
  if (fits.length > 0) return { fits, drawn };
  if (curve.length < 2)
    return {
      fits,
      drawn,
      remark: `The range has ${counted(curve.length, "point")}, and a crossing needs 2. Widen it.`,
    };
  const [least, most] = [lowest(curve), highest(curve)].map(({ mean }) => mean.value);
  const advice =
    level > least && level < most
      ? "but is not clearly on both sides of it. Sweep more trials."
      : "so sweep further, or choose another level.";
  return {
    fits,
    drawn,
    remark: `There is no crossing of ${level}. ${label} lay between ${plain(least)} and ${plain(most)}, ${advice}`,
  };
}

/** So many bins lose next to nothing of what the single values say of the exponent. */
const BINS = 30;
const LEAST_TAIL = 30;

function fitTail({ rows: [row] }: Curve, { valuesAt }: Curves, { from, to }: FitRequest): Outcome {
  const all = valuesAt(row);
  const values = all.filter((value) => value > 0 && value >= from && value <= to);
  if (values.length < LEAST_TAIL)
    return unfitted(
      `The range has ${counted(values.length, "value")} above 0, and a tail needs ${LEAST_TAIL}. Sweep more trials, or widen the range.`,
    );
  const isWhole = values.every(Number.isInteger);
  const least = from > 0 ? from : values.reduce((a, b) => Math.min(a, b));
  const most = to < Infinity ? to : values.reduce((a, b) => Math.max(a, b));
  const [start, end] = isWhole ? [Math.ceil(least), Math.floor(most) + 1] : [least, most];
  const spaced = Array.from({ length: BINS }, (_, step) => start * (end / start) ** (step / BINS));
  const xs = [...new Set(isWhole ? spaced.map(Math.floor) : spaced)];
  const ends = new Map(xs.map((x, at) => [x, xs[at + 1] ?? end]));
  const bins = xs.map(() => new TrialBlocks());
  const trials = new TrialBlocks();
  values.forEach((value, at) => {
    bins[xs.findLastIndex((x) => x <= value)].add(at + 1, 1, 0);
    trials.add(at + 1, 0);
  });
  for (const bin of bins) trials.counts.forEach((count, block) => bin.add(block + 1, 0, count));
  const [model, data] = [tail((x) => ends.get(x)!, isWhole), fromTrials(xs, bins)];
  const fitted = fitModel(model, data);
  if (!fitted)
    return unfitted("The values are too alike, or fall off too steeply, for any power law.");
  const drawn = xs.map((x, at) => ({
    ...row,
    x,
    share: sumOf(data.values.slice(at)) || null,
    fitted: sumOf(fitted.predicted.slice(at)),
  }));
  return {
    fits: [
      describeFit(model, data, fitted, (last) => forChart(ends.get(xs[last])! - Number(isWhole))),
    ],
    drawn,
  };
}
