// Whether some means could be those of trials like ours. Survivors are skewed, and a mean may be of a single
// trial, so each is ranked among means that are drawn from our own trials.
import jStat from "jstat";
import { normalQuantile } from "./estimate.js";
import { DRAWS } from "./resample.js";
import { RunningMean, sumOf } from "./tally.js";

export interface ClaimedMean {
  /** The mean lies between these, since it may have been rounded or cut off. */
  readonly least: number;
  readonly most: number;
  readonly trials: number;
}

/** The mean of more values than this is drawn as that of so many, and then brought nearer to the middle. */
const MOST_DRAWN = 100;
/** With fewer trials than this apart from the commonest value, ours say little of how far the rare ones go. */
const FEW = 10;

/** Means of so many trials like these, allowing for the error in our own. */
export function meansLike(
  values: readonly number[],
  trials: number,
  random: () => number,
): number[] {
  const mean = sumOf(values) / values.length;
  // Another trial may well go beyond the highest of ours.
  const pool = [...values, 2 * values.reduce((a, b) => Math.max(a, b)) - mean];
  const centre = (mean * values.length + pool.at(-1)!) / pool.length;
  const errorOf = (count: number): number => {
    const drawn = Math.min(count, MOST_DRAWN);
    let sum = 0;
    for (let left = drawn; left > 0; left--) sum += pool[Math.floor(random() * pool.length)];
    return (sum / drawn - centre) * Math.sqrt(drawn / count);
  };
  return Array.from({ length: DRAWS }, () => mean + errorOf(trials) - errorOf(values.length));
}

/**
 * How far a claim lies from some trials, as the quantile of a normal distribution that is as rare. `reach` gives
 * the most that a trial unlike any of these might leave.
 */
export function scoreOf(
  { least, most, trials }: ClaimedMean,
  values: readonly number[],
  random: () => number,
  reach: () => number,
): number {
  const mean = sumOf(values) / values.length;
  const commonest = values.toSorted((a, b) => a - b)[values.length >> 1];
  const isSparse = values.filter((value) => value !== commonest).length < FEW;
  const draws = meansLike(values, trials, random);
  const shareOf = (test: (draw: number) => boolean): number =>
    (draws.filter(test).length + 0.5) / (DRAWS + 1);
  // The chance that enough of the claim's trials lie beyond all of ours to make up a gap, each by a step at most.
  const unseen = (gap: number, step: () => number): number =>
    isSparse
      ? (trials / (trials + values.length)) ** (gap > 0 ? Math.ceil((trials * gap) / step()) : 1)
      : 0;
  const [above, below] = [
    shareOf((draw) => draw >= least) + unseen(least - mean, reach),
    shareOf((draw) => draw <= most) + (commonest > 0 ? unseen(mean - most, () => commonest) : 0),
  ];
  const rarity = Math.min(0.5, above, below);
  // Beyond all the draws their ranks say no more, but the distance still does.
  const spread = new RunningMean();
  for (const draw of draws) spread.add(draw);
  const beyond = Math.max(least - mean, mean - most);
  const distance = rarity < 1 / DRAWS ? beyond / spread.describe().sd / 2 : 0;
  return Math.max(-normalQuantile(rarity), distance) * (above < below ? 1 : -1);
}

/** The chance of scores so large, or so much to one side, if they were all down to luck. */
export function chanceOfScores(scores: readonly number[]): number {
  if (!scores.every(Number.isFinite)) return 0;
  if (scores.length === 0) return 1;
  const large = 1 - jStat.chisquare.cdf(sumOf(scores.map((score) => score ** 2)), scores.length);
  const aside = 1 - jStat.chisquare.cdf(sumOf(scores) ** 2 / scores.length, 1);
  return Math.max(0, Math.min(1, 2 * large, 2 * aside));
}
