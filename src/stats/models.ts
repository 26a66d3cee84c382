// The laws that can be fitted to a curve. Points count alike, so that what is estimated does not shift with
// the number of trials at each.
import { highestBy } from "./curve.js";
import type { Interval } from "./estimate.js";
import { intervalAmong, overDraws, sdOf } from "./resample.js";
import type { Resampled } from "./resample.js";

export interface Solution {
  /** The figure that the law is fitted for. */
  readonly value: number;
  /** Its other figures, by name. */
  readonly others: Readonly<Record<string, number>>;
  /** At each of the points. */
  readonly predicted: readonly number[];
}

export interface Model {
  /** One more than the figures that it fits, so that it can fail. */
  readonly leastPoints: number;
  /** `near` is the value for data like these, if that is known. Undefined if there is no solution. */
  solve(xs: readonly number[], ys: readonly number[], near?: number): Solution | undefined;
}

const sumOf = (
  values: readonly number[],
  term: (value: number, at: number) => number = (value) => value,
): number => values.reduce((sum, value, at) => sum + term(value, at), 0);

function lineThrough(
  xs: readonly number[],
  ys: readonly number[],
): { slope: number; intercept: number } {
  const [meanX, meanY] = [sumOf(xs) / xs.length, sumOf(ys) / ys.length];
  const slope =
    sumOf(xs, (x, at) => (x - meanX) * (ys[at] - meanY)) / sumOf(xs, (x) => (x - meanX) ** 2);
  return { slope, intercept: meanY - slope * meanX };
}

/** y = factor * x ** value, by least squares of the logarithms. */
export const POWER: Model = {
  leastPoints: 3,
  solve(xs, ys) {
    const { slope, intercept } = lineThrough(xs.map(Math.log), ys.map(Math.log));
    const factor = Math.exp(intercept);
    return Number.isFinite(slope)
      ? { value: slope, others: { factor }, predicted: xs.map((x) => factor * x ** slope) }
      : undefined;
  },
};

/** Where a function is lowest between two ends, by golden sections. It must have one valley there. */
function lowestBetween(cost: (x: number) => number, from: number, to: number): number {
  const part = (Math.sqrt(5) - 1) / 2;
  let [outer, inner, other] = [from, from + part * (to - from), to];
  for (let least = cost(inner); Math.abs(other - outer) > 1e-5;) {
    const probe = inner + (1 - part) * (outer - inner);
    const found = cost(probe);
    if (found < least) [other, inner, least] = [inner, probe, found];
    else [outer, other] = [other, probe];
  }
  return inner;
}

/** y = level + gap * exp(-(x - first x) / value), by least squares. The level may be given. */
export const exponential = (known?: number): Model => ({
  leastPoints: known === undefined ? 4 : 3,
  solve(xs, ys, near) {
    const withTime = (time: number): Solution => {
      const decay = xs.map((x) => Math.exp((xs[0] - x) / time));
      const { slope: gap, intercept: level } =
        known === undefined
          ? lineThrough(decay, ys)
          : {
              slope:
                sumOf(decay, (part, at) => part * (ys[at] - known)) /
                sumOf(decay, (part) => part * part),
              intercept: known,
            };
      return {
        value: time,
        others: { level, gap },
        predicted: decay.map((part) => level + gap * part),
      };
    };
    const cost = (log: number): number =>
      sumOf(withTime(Math.exp(log)).predicted, (y, at) => (y - ys[at]) ** 2);
    // Outside these, the curve is a step or a straight line, and shows no time.
    const [least, most] = [Math.log((xs[1] - xs[0]) / 5), Math.log(50 * (xs.at(-1)! - xs[0]))];
    const tries = Array.from({ length: 41 }, (_, step) => least + (step * (most - least)) / 40);
    const start = near === undefined ? highestBy(tries, (log) => -cost(log)) : Math.log(near);
    const best = lowestBetween(cost, start - 2, start + 2);
    return near !== undefined || (best > least && best < most)
      ? withTime(Math.exp(best))
      : undefined;
  },
});

/** Past this, a sum over whole numbers is as good as the integral around them. */
const MOST_SUMMED = 100;

/**
 * The chance of a value goes as its power -value. Each x is the lower end of a bin, and each y the share of
 * trials in it. The exponent is the likeliest for those shares (Virkar and Clauset, 2014).
 */
export const tail = (endOfBin: (x: number) => number, isWhole: boolean): Model => ({
  leastPoints: 3,
  solve(xs, ys) {
    const weightOf = (from: number, exponent: number): number => {
      let [x, sum] = [from, 0];
      for (; isWhole && x < Math.min(endOfBin(from), MOST_SUMMED); x++)
        sum += (x / xs[0]) ** -exponent;
      const [low, high] = [x, endOfBin(from)].map((end) => (end - (isWhole ? 0.5 : 0)) / xs[0]);
      const power = 1 - exponent || 1e-9;
      return sum + (xs[0] * (high ** power - low ** power)) / power;
    };
    const sharesWith = (exponent: number): number[] => {
      const weights = xs.map((x) => weightOf(x, exponent));
      const scale = sumOf(ys) / sumOf(weights);
      return weights.map((weight) => scale * weight);
    };
    const value = lowestBetween(
      (exponent) => -sumOf(sharesWith(exponent), (share, at) => ys[at] * Math.log(share)),
      -3,
      12,
    );
    return sumOf(ys) > 0 && value > -2.99 && value < 11.99
      ? { value, others: {}, predicted: sharesWith(value) }
      : undefined;
  },
});

/** A model is said not to fit if data so far from it would come by luck less often than this. */
const MISFIT = 0.01;

export interface Fitted extends Solution, Interval {
  /** The chance of data so far from the model, if it held. NaN if their uncertainty is unknown. */
  readonly p: number;
  readonly isRuledOut: boolean;
}

export function fitModel(model: Model, data: Resampled): Fitted | undefined {
  const { xs, values } = data;
  const best = new Set(xs).size >= model.leastPoints ? model.solve(xs, values) : undefined;
  if (!best) return undefined;
  const gapsOf = (ys: readonly number[], { predicted }: Solution): number[] =>
    ys.map((y, at) => y - predicted[at]);
  const gaps = gapsOf(values, best);
  const draws = overDraws(data, (ys) => {
    const solution = model.solve(xs, ys, best.value);
    return solution ? { value: solution.value, gaps: gapsOf(ys, solution) } : [];
  }).flat();
  // If the model held, the gaps would be only as large as their changes from draw to draw.
  const rounding = 1e-7 * values.reduce((most, y) => Math.max(most, Math.abs(y)), 0);
  const scales = gaps.map((_, at) => Math.max(rounding, sdOf(draws.map((draw) => draw.gaps[at]))));
  const sizeOf = (each: readonly number[]): number =>
    sumOf(each, (gap, at) => (gap / scales[at]) ** 2);
  const size = sizeOf(gaps) - 0.01;
  const p =
    draws.filter((draw) => sizeOf(draw.gaps.map((gap, at) => gap - gaps[at])) >= size).length /
    draws.length;
  return {
    ...best,
    ...intervalAmong(
      best.value,
      draws.map(({ value }) => value),
    ),
    p,
    isRuledOut: p < MISFIT,
  };
}
