import jStat from "jstat";

/** The share of 95% intervals and tests that may be wrong. */
export const ERROR_RATE = 0.05;

/** A figure computed from trials, with its variance and the degrees of freedom of that variance. */
export interface Estimate {
  readonly value: number;
  readonly variance: number;
  readonly degrees: number;
  /** Its third central moment, if it may be skewed. */
  readonly skew?: number;
}

export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** jStat's quantiles of Student's t go wrong somewhat past this many degrees of freedom. */
const MOST_DEGREES_FOR_JSTAT = 1e7;

/** Each takes a long search, and the same few are asked for again and again. */
const quantiles = new Map<string, number>();
const MOST_QUANTILES = 1000;

/** With very many degrees, t is the normal quantile and one small correction (Fisher's expansion). */
function studentQuantile(probability: number, degrees: number): number {
  if (degrees > MOST_DEGREES_FOR_JSTAT) {
    const normal = normalQuantile(probability);
    return normal + (normal * normal * normal + normal) / (4 * degrees);
  }
  const key = `${probability} ${degrees}`;
  if (quantiles.size > MOST_QUANTILES) quantiles.clear();
  if (!quantiles.has(key)) quantiles.set(key, jStat.studentt.inv(probability, degrees));
  return quantiles.get(key)!;
}

/** Half the width of Student's 95% interval for the mean of two or more values. */
export const halfWidth95 = (sd: number, count: number): number =>
  (studentQuantile(0.975, count - 1) * sd) / Math.sqrt(count);

export function meanOfTrials(mean: number, sd: number, trials: number): Estimate {
  return { value: mean, variance: (sd * sd) / trials, degrees: trials - 1 };
}

/**
 * A few trials of a long-tailed measure mostly miss the tail, and then neither their mean nor their own
 * skewness shows it. So the values are taken to be as skewed as a log-normal with their mean and SD.
 */
export function withSkew(mean: Estimate): Estimate {
  const { value, variance, degrees } = mean;
  const trials = degrees + 1;
  const spread = Math.sqrt(variance * trials) / Math.abs(value);
  // No sample is more skewed than the square root of its size.
  const skewness = Math.min(1, (3 * spread + spread ** 3) / Math.sqrt(trials));
  return { value, variance, degrees, skew: Math.sign(value) * skewness * variance ** 1.5 || 0 };
}

/** A weighted sum of independent estimates, with Welch and Satterthwaite's degrees of freedom. */
function weightedSum(terms: readonly (readonly [number, Estimate])[]): Estimate {
  let [value, variance, squares, skew] = [0, 0, 0, 0];
  for (const [weight, term] of terms) {
    const share = weight * weight * term.variance;
    value += weight * term.value;
    variance += share;
    skew += weight ** 3 * (term.skew ?? 0);
    squares += (share * share) / term.degrees;
  }
  return {
    value,
    variance,
    skew,
    degrees: squares > 0 ? (variance * variance) / squares : Infinity,
  };
}

export const scaled = (estimate: Estimate, factor: number): Estimate => ({
  ...weightedSum([[factor, estimate]]),
  degrees: estimate.degrees,
});

export const average = (estimates: readonly Estimate[]): Estimate =>
  weightedSum(estimates.map((each) => [1 / estimates.length, each]));

export const difference = (from: Estimate, subtracted: Estimate): Estimate =>
  weightedSum([
    [1, from],
    [-1, subtracted],
  ]);

/**
 * Student's 95% interval, widened by Bonferroni's rule so that `comparisons` of them all hold, and on
 * the side of any skew by Johnson's correction (1978). A single trial has no variance, and its interval
 * no width.
 */
export function interval95(estimate: Estimate, comparisons: number = 1): Interval {
  const { value, variance, degrees, skew = 0 } = estimate;
  if (!(variance > 0)) return { value, low: value, high: value };
  const tail = ERROR_RATE / 2 / comparisons;
  const quantile = studentQuantile(1 - tail, degrees);
  const halfWidth = Math.sqrt(variance) * quantile;
  // The correction is for moderate quantiles, and would run away with the large ones of very few trials.
  const lean = ((skew / variance) * (2 * Math.min(quantile, 3) ** 2 + 1)) / 6;
  return {
    value,
    low: value - halfWidth + Math.min(0, lean),
    high: value + halfWidth + Math.max(0, lean),
  };
}

/** Whether that interval lies wholly above 0. Most cases are decided without the costly quantile. */
export function isClearlyPositive(estimate: Estimate, comparisons: number = 1): boolean {
  const { value, variance } = estimate;
  return value > Z_95 * Math.sqrt(variance) && interval95(estimate, comparisons).low > 0;
}

export const pairsAmong = (count: number): number => (count * (count - 1)) / 2;

export const normalQuantile = (probability: number): number => jStat.normal.inv(probability, 0, 1);

export const Z_95: number = normalQuantile(1 - ERROR_RATE / 2);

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
