import { joined } from "../axes/axes.js";
import { hasGivenUp } from "../measures/given-up.js";
import { hasOneCourse } from "../measures/mean.js";
import { figureOf, valuesBehind } from "../measures/measure.js";
import type { Measure, Row } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import { meanOf } from "../measures/quantity.js";
import { survivors } from "../measures/survivors.js";
import { interval95 } from "../stats/estimate.js";
import { PointSummary } from "../store/summary.js";
import type { TrialStore } from "../store/trial-store.js";
import { inOrderOfSeries } from "../trials/spec.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import { curvesOf, nextRound } from "./find.js";

/** Until this many trials are above 0, a narrow interval may only mean that such trials are rare. */
const LEAST_TELLING_TRIALS = 20;
const LEAST_ROUND = 20;

/** The measure that a sweep's precision is about. */
export const watchedIn = (spec: Spec): Measure =>
  measuresOf(spec).find(({ name }) => name === spec.precisionOf) ?? survivors;

function isPrecise(row: Row, measure: Measure, precision: number): boolean {
  const mean = meanOf(measure).at(row);
  // Every trial is the same, so there is nothing to estimate.
  if (hasOneCourse(row)) return mean !== undefined;
  if (!mean || Number.isNaN(mean.variance) || mean.value === 0) return false;
  const { value, low, high } = interval95(mean);
  const telling =
    measure.nonZeroTrials?.(row) ?? valuesBehind(row, measure.statistics[0]) ?? row.trials!;
  return telling >= LEAST_TELLING_TRIALS && (high - low) / 2 <= precision * Math.abs(value);
}

/** The points that did not reach the spec's precision, if it has one. */
export function shortOfPrecision<R extends Row>(rows: readonly R[], spec: Spec): R[] | undefined {
  const [{ precision }, watched] = [spec, watchedIn(spec)];
  if (precision === undefined || spec.find) return undefined;
  return rows.filter((row) => !isPrecise(row, watched, precision));
}

/** More trials give no mean after one that did not settle or was given up, or where all are the same. */
export const isHopeless = (row: Row, measure: Measure): boolean =>
  (measure.censored === true || hasOneCourse(row) || hasGivenUp(row)) &&
  figureOf(row, measure.mean.mean) === null;

/** Whether the spec's precision, if it has one, asks for another round at a point. */
export function needsMoreTrials(row: Row, spec: Spec): boolean {
  if (spec.precision === undefined || spec.find || row.trials! >= spec.maxTrials!) return false;
  const watched = watchedIn(spec);
  return !isPrecise(row, watched, spec.precision) && !isHopeless(row, watched);
}

/**
 * Has `supply` put the wanted trials in the store, round by round, and returns all that the sweep uses. It
 * gives up if `supply` says that it could not. A round depends on nothing but earlier trials, so any
 * workers, shards and interruptions lead to the same rounds.
 */
export async function runRounds(
  firstRound: readonly TrialRange[],
  store: TrialStore,
  supply: (wanted: readonly TrialRange[]) => Promise<boolean> | boolean,
): Promise<TrialRange[]> {
  const { spec } = store;
  if (spec.precision === undefined) {
    await supply(firstRound);
    return [...firstRound];
  }
  const measures = spec.find ? measuresOf(spec) : [...new Set([survivors, watchedIn(spec)])];
  const rowAt = (range: TrialRange, index: number): Row => {
    const summary = new PointSummary(
      joined(range.series, { generations: spec.generations[index] }),
      measures,
    );
    for (const values of store.read(range, index, measures)) summary.addAll(values);
    return summary.row();
  };
  const grow = (group: readonly TrialRange[]): TrialRange[] | undefined =>
    spec.find
      ? nextRound(group, spec, (range) => rowAt(range, spec.generations.length - 1))
      : withMoreTrials(group[0], spec, rowAt);

  const groups = spec.find
    ? curvesOf(firstRound, spec, ({ series }) => series)
    : firstRound.map((range) => [range]);
  for (let open = [...groups.keys()]; open.length > 0 && (await supply(groups.flat()));) {
    open = open.filter((index) => {
      const grown = grow(groups[index]);
      return grown && (groups[index] = grown);
    });
  }
  return spec.find ? groups.flat().sort(inOrderOfSeries) : groups.flat();
}

/** A series that is not yet precise gains a quarter. */
function withMoreTrials(
  range: TrialRange,
  spec: Spec,
  rowAt: (range: TrialRange, index: number) => Row,
): TrialRange[] | undefined {
  const { count } = range;
  if (!spec.generations.some((_, index) => needsMoreTrials(rowAt(range, index), spec)))
    return undefined;
  const more = Math.max(LEAST_ROUND, Math.ceil(count / 4));
  return [{ ...range, count: Math.min(count + more, spec.maxTrials!) }];
}
