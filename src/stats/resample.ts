// A curve as it might have come out with other luck, many times over. The spread of any figure among
// those curves gives its interval. The seed is fixed, so the same data give the same intervals.
import { mixWord } from "../players/random/coin-kernel.js";
import type { CurvePoint } from "./curve.js";
import { ERROR_RATE, Z_95, halfWidth95, interval95, normalQuantile } from "./estimate.js";
import type { Interval } from "./estimate.js";

export const DRAWS = 1000;

type Draws = (draw: number) => number;

export interface Resampled {
  readonly xs: readonly number[];
  readonly values: readonly number[];
  /** For each point, its value in any draw. None if the uncertainty is unknown. */
  readonly draws: readonly Draws[];
}

/** Numbers from 0 up to 1, the same in every JavaScript engine. */
export function seededRandom(seed: number): () => number {
  let count = mixWord(seed + 1);
  return () => (mixWord((count = (count + 0x9e3779b9) | 0)) >>> 0) / 2 ** 32;
}

/** Every point takes the same normal quantiles, in an order of its own. All curves share those orders. */
const orders: Float64Array[] = [];
const normals: number[] = [];
const shuffler = seededRandom(1);

function nextOrder(): Float64Array {
  // The quantiles are slow to find, so that waits until the first order is needed.
  for (let at = normals.length / 2; at < DRAWS / 2; at++) {
    const z = normalQuantile((at + 0.5) / DRAWS) / Z_95;
    normals.push(z, -z);
  }
  const order = new Float64Array(DRAWS);
  for (let at = 0; at < DRAWS; at++) {
    const other = Math.floor(shuffler() * (at + 1));
    order[at] = order[other];
    order[other] = normals[at];
  }
  return order;
}

/** For points that are independent, and known only by their summaries. Each keeps its own 95% interval. */
export function fromEstimates(curve: readonly CurvePoint[]): Resampled {
  const drawsOf = ({ mean }: CurvePoint, at: number): Draws => {
    const { value, low, high } = interval95(mean);
    const order = (orders[at] ??= nextOrder());
    return (draw) => value + order[draw] * (order[draw] < 0 ? value - low : high - value);
  };
  const isKnown = curve.every(({ mean }) => !Number.isNaN(mean.variance));
  return {
    xs: curve.map(({ x }) => x),
    values: curve.map(({ mean }) => mean.value),
    draws: isKnown ? curve.map(drawsOf) : [],
  };
}

const MOST_BLOCKS = 200;

/**
 * The trials of one point, added up in blocks by their numbers. Whole blocks are resampled, and the same
 * ones at every point. That keeps together all that one soup gave, as at several generations.
 */
export class TrialBlocks {
  readonly sums: number[] = [];
  readonly counts: number[] = [];

  add(trial: number, value: number, count: number = 1): void {
    const block = (trial - 1) % MOST_BLOCKS;
    while (this.sums.length <= block) this.counts[this.sums.push(0) - 1] = 0;
    this.sums[block] += value;
    this.counts[block] += count;
  }
}

export function fromTrials(xs: readonly number[], points: readonly TrialBlocks[]): Resampled {
  const blocks = points.reduce((most, { sums }) => Math.max(most, sums.length), 0);
  const random = seededRandom(1);
  const weights = Array.from({ length: DRAWS }, () => {
    const times = new Uint8Array(blocks);
    for (let pick = 0; pick < blocks; pick++) times[Math.floor(random() * blocks)]++;
    return times;
  });
  const meanOf = ({ sums, counts }: TrialBlocks, times?: Uint8Array): number => {
    let [sum, count] = [0, 0];
    for (let block = 0; block < sums.length; block++) {
      sum += (times?.[block] ?? 1) * sums[block];
      count += (times?.[block] ?? 1) * counts[block];
    }
    return sum / count;
  };
  const values = points.map((point) => meanOf(point));
  const filled = points.map(({ counts }) => counts.filter(Boolean).length);
  const drawsOf = (point: TrialBlocks, at: number): Draws => {
    // With few trials, plain resampling is too narrow by just this factor (Hesterberg, 2015).
    const widening = halfWidth95(filled[at], filled[at]) / Math.sqrt(filled[at] - 1) / Z_95;
    const means = Float64Array.from(
      weights,
      (times) => values[at] + (widening * (meanOf(point, times) - values[at]) || 0),
    );
    return (draw) => means[draw];
  };
  return { xs, values, draws: filled.every((count) => count > 1) ? points.map(drawsOf) : [] };
}

export const partOf = ({ xs, values, draws }: Resampled, from: number, to: number): Resampled => ({
  xs: xs.slice(from, to),
  values: values.slice(from, to),
  draws: draws.slice(from, to),
});

/** Shows `visit` each of the drawn curves in turn, in one list that it must not keep. */
export function forEachDraw(
  { draws }: Resampled,
  visit: (values: readonly number[]) => void,
): void {
  const values = draws.map(() => NaN);
  for (let draw = 0; draw < DRAWS && draws.length > 0; draw++) {
    for (let at = 0; at < draws.length; at++) values[at] = draws[at](draw);
    visit(values);
  }
}

/** The middle 95% of the figures. Its ends are NaN if too many draws gave none. */
export function intervalAmong(value: number, figures: readonly number[]): Interval {
  const sorted = new Float64Array(figures.filter(Number.isFinite)).sort();
  if (sorted.length < 0.95 * DRAWS) return { value, low: NaN, high: NaN };
  const tail = Math.floor((ERROR_RATE / 2) * sorted.length);
  return {
    value,
    low: Math.min(value, sorted[tail]),
    high: Math.max(value, sorted[sorted.length - 1 - tail]),
  };
}
