// The laws that can be fitted to a curve. Points count alike, so that what is estimated does not shift with
// the number of trials at each.
import { highestBy } from "./curve.js";
import type { Interval } from "./estimate.js";
import { forEachDraw, intervalAmong } from "./resample.js";
import type { Resampled } from "./resample.js";
import { RunningMean, sumOf } from "./tally.js";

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

/** By least squares. The line passes through the centre of the points, unless its intercept is known. */
function lineThrough(
  xs: readonly number[],
  ys: readonly number[],
  intercept?: number,
): { slope: number; intercept: number } {
  const pivotX = intercept === undefined ? sumOf(xs) / xs.length : 0;
  const pivotY = intercept ?? sumOf(ys) / ys.length;
  // A plain loop, since a fit does this for every draw, and mostly before it is optimised.
  let products = 0;
  let squares = 0;
  for (let at = 0; at < xs.length; at++) {
    const x = xs[at] - pivotX;
    products += x * (ys[at] - pivotY);
    squares += x * x;
  }
  const slope = products / squares;
  return { slope, intercept: pivotY - slope * pivotX };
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
      const { slope: gap, intercept: level } = lineThrough(decay, ys, known);
      return {
        value: time,
        others: { level, gap },
        predicted: decay.map((part) => level + gap * part),
      };
    };
    const cost = (log: number): number =>
      sumOf(withTime(Math.exp(log)).predicted.map((y, at) => (y - ys[at]) ** 2));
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
    // The search runs for every draw, so all that does not depend on the exponent is found before it.
    const logOf = (x: number): number => Math.log(x / xs[0]);
    const half = isWhole ? 0.5 : 0;
    const bins = xs.map((from) => {
      const summed: number[] = [];
      let x = from;
      while (isWhole && x < Math.min(endOfBin(from), MOST_SUMMED)) summed.push(logOf(x++));
      return { summed, low: logOf(x - half), high: logOf(endOfBin(from) - half) };
    });
    const weightOf = (at: number, exponent: number): number => {
      const { summed, low, high } = bins[at];
      const power = 1 - exponent || 1e-9;
      let sum = (xs[0] * (Math.exp(power * high) - Math.exp(power * low))) / power;
      for (const log of summed) sum += Math.exp(-exponent * log);
      return sum;
    };
    const total = sumOf(ys);
    const cost = (exponent: number): number => {
      let weights = 0;
      let logs = 0;
      for (let at = 0; at < bins.length; at++) {
        const weight = weightOf(at, exponent);
        weights += weight;
        if (ys[at] !== 0) logs += ys[at] * Math.log(weight);
      }
      return total * Math.log(weights) - logs;
    };
    const value = lowestBetween(cost, -3, 12);
    const weights = bins.map((_, at) => weightOf(at, value));
    const scale = total / sumOf(weights);
    return total > 0 && value > -2.99 && value < 11.99
      ? { value, others: {}, predicted: weights.map((weight) => scale * weight) }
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
  const gaps = values.map((y, at) => y - best.predicted[at]);
  const figures: number[] = [];
  const changes: number[][] = [];
  const spreads = xs.map(() => new RunningMean());
  forEachDraw(data, (ys) => {
    const solution = model.solve(xs, ys, best.value);
    if (!solution) return;
    const change = ys.map((y, at) => y - solution.predicted[at] - gaps[at]);
    for (let at = 0; at < xs.length; at++) spreads[at].add(change[at]);
    changes.push(change);
    figures.push(solution.value);
  });
  // If the model held, the gaps would be only as large as their changes from draw to draw.
  const rounding = 1e-7 * values.reduce((most, y) => Math.max(most, Math.abs(y)), 0);
  const scales = spreads.map((spread) => Math.max(rounding, spread.describe().sd));
  const sizeOf = (each: readonly number[]): number =>
    each.reduce((sum, gap, at) => sum + (gap / scales[at]) ** 2, 0);
  const size = sizeOf(gaps) - 0.01;
  const p = changes.filter((change) => sizeOf(change) >= size).length / changes.length;
  return { ...best, ...intervalAmong(best.value, figures), p, isRuledOut: p < MISFIT };
}
