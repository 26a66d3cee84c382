import { joined } from "../axes/axes.js";
import { hasGivenUp } from "../measures/given-up.js";
import { hasOneCourse } from "../measures/mean.js";
import { figureOf, valuesBehind } from "../measures/measure.js";
import type { Measure, Row } from "../measures/measure.js";
import { measureNamed } from "../measures/measures.js";
import { survivors } from "../measures/survivors.js";
import { PointSummary } from "../store/summary.js";
import type { TrialStore } from "../store/trial-store.js";
import type { Spec, TrialRange } from "../trials/spec.js";

/** Until this many trials are above 0, a narrow interval may only mean that such trials are rare. */
const LEAST_TELLING_TRIALS = 20;
const LEAST_ROUND = 20;

/** The measure that a sweep's precision is about. */
export const watchedIn = ({ precisionOf }: Spec): Measure =>
  precisionOf === undefined ? survivors : measureNamed(precisionOf);

function isPrecise(row: Row, measure: Measure, precision: number): boolean {
  const [mean, high] = [figureOf(row, measure.mean.mean), figureOf(row, measure.mean.high)];
  // Every trial is the same, so there is nothing to estimate.
  if (hasOneCourse(row)) return mean !== null;
  if (mean === null || high === null || mean === 0) return false;
  const telling =
    measure.nonZeroTrials?.(row) ?? valuesBehind(row, measure.statistics[0]) ?? row.trials!;
  return telling >= LEAST_TELLING_TRIALS && high - mean <= precision * Math.abs(mean);
}

/** The points that did not reach the spec's precision, if it has one. */
export function shortOfPrecision<R extends Row>(rows: readonly R[], spec: Spec): R[] | undefined {
  const [{ precision }, watched] = [spec, watchedIn(spec)];
  if (precision === undefined) return undefined;
  return rows.filter((row) => !isPrecise(row, watched, precision));
}

/** More trials give no mean after one that did not settle or was given up, or where all are the same. */
export const isHopeless = (row: Row, measure: Measure): boolean =>
  (measure.censored === true || hasOneCourse(row) || hasGivenUp(row)) &&
  figureOf(row, measure.mean.mean) === null;

/**
 * Has `supply` put the wanted trials in the store, round by round, and returns all that the sweep
 * uses. It gives up if `supply` says that it could not. Each round adds a quarter to the series that
 * are not yet precise. That depends on nothing but earlier trials, so any workers, shards and
 * interruptions lead to the same rounds.
 */
export async function runRounds(
  firstRound: readonly TrialRange[],
  store: TrialStore,
  supply: (wanted: readonly TrialRange[]) => Promise<boolean> | boolean,
): Promise<TrialRange[]> {
  const [ranges, { spec }] = [[...firstRound], store];
  const { precision, maxTrials = spec.trials } = spec;
  const watched = watchedIn(spec);
  const measures = [...new Set([survivors, watched])];
  const needsMore = (range: TrialRange): boolean =>
    precision !== undefined &&
    range.count < maxTrials &&
    spec.generations.some((generations, index) => {
      const summary = new PointSummary(joined(range.series, { generations }), measures);
      for (const values of store.read(range, index, measures)) summary.addAll(values);
      const row = summary.row();
      return !isPrecise(row, watched, precision) && !isHopeless(row, watched);
    });

  for (let open = [...ranges.keys()]; open.length > 0;) {
    if (!(await supply(ranges))) break;
    open = open.filter((index) => needsMore(ranges[index]));
    for (const index of open) {
      const { count } = ranges[index];
      const grown = count + Math.max(LEAST_ROUND, Math.ceil(count / 4));
      ranges[index] = { ...ranges[index], count: Math.min(grown, maxTrials) };
    }
  }
  return ranges;
}
