import jStat from "jstat";

/** The share of 95% intervals and tests that may be wrong. */
export const ERROR_RATE = 0.05;

/** A figure computed from trials, with its variance and the degrees of freedom of that variance. */
export interface Estimate {
  readonly value: number;
  readonly variance: number;
  readonly degrees: number;
}

export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** jStat's quantiles of Student's t go wrong somewhat past this many degrees of freedom. */
const MOST_DEGREES_FOR_JSTAT = 1e7;

/** With very many degrees, t is the normal quantile and one small correction (Fisher's expansion). */
export function studentQuantile(probability: number, degrees: number): number {
  if (degrees <= MOST_DEGREES_FOR_JSTAT) return jStat.studentt.inv(probability, degrees);
  const normal = jStat.normal.inv(probability, 0, 1);
  return normal + (normal * normal * normal + normal) / (4 * degrees);
}

const quantilesByCount = new Map<number, number>();

/** Half the width of Student's 95% interval for the mean of two or more values. */
export function halfWidth95(sd: number, count: number): number {
  const quantile = quantilesByCount.get(count) ?? studentQuantile(0.975, count - 1);
  quantilesByCount.set(count, quantile);
  return (quantile * sd) / Math.sqrt(count);
}

export function meanOfTrials(mean: number, sd: number, trials: number): Estimate {
  return { value: mean, variance: (sd * sd) / trials, degrees: trials - 1 };
}

/** A weighted sum of independent estimates, with Welch and Satterthwaite's degrees of freedom. */
export function weightedSum(terms: readonly (readonly [number, Estimate])[]): Estimate {
  let [value, variance, squares] = [0, 0, 0];
  for (const [weight, term] of terms) {
    const share = weight * weight * term.variance;
    value += weight * term.value;
    variance += share;
    squares += (share * share) / term.degrees;
  }
  return { value, variance, degrees: squares > 0 ? (variance * variance) / squares : Infinity };
}

export const scaled = (estimate: Estimate, factor: number): Estimate =>
  weightedSum([[factor, estimate]]);

export const average = (estimates: readonly Estimate[]): Estimate =>
  weightedSum(estimates.map((each) => [1 / estimates.length, each]));

export const difference = (from: Estimate, subtracted: Estimate): Estimate =>
  weightedSum([
    [1, from],
    [-1, subtracted],
  ]);

/** By the delta method, which holds while the value is well above its error. */
export function logarithm({ value, variance, degrees }: Estimate): Estimate {
  return { value: Math.log(value), variance: variance / (value * value), degrees };
}

/** Student's 95% interval, widened by Bonferroni's rule so that `comparisons` of them all hold. A single
 * trial has no variance, and its interval no width. */
export function interval95(estimate: Estimate, comparisons: number = 1): Interval {
  const { value, variance, degrees } = estimate;
  if (!(variance > 0)) return { value, low: value, high: value };
  const tail = ERROR_RATE / 2 / comparisons;
  const halfWidth = Math.sqrt(variance) * studentQuantile(1 - tail, degrees);
  return { value, low: value - halfWidth, high: value + halfWidth };
}

/** Whether that interval lies wholly above 0. Most cases are decided without the costly quantile. */
export function isClearlyPositive(estimate: Estimate, comparisons: number = 1): boolean {
  const { value, variance } = estimate;
  return value > Z_95 * Math.sqrt(variance) && interval95(estimate, comparisons).low > 0;
}

export const pairsAmong = (count: number): number => (count * (count - 1)) / 2;

const Z_95 = jStat.normal.inv(1 - ERROR_RATE / 2, 0, 1);

/** Wilson's 95% interval for a share of trials, which keeps a width at none and at all. */
export function shareInterval95(share: number, trials: number): Interval {
  const pull = (Z_95 * Z_95) / trials;
  const middle = (share + pull / 2) / (1 + pull);
  const halfWidth = Math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
  return {
    value: share,
    low: Math.max(0, middle - halfWidth),
    high: Math.min(1, middle + halfWidth),
  };
}
