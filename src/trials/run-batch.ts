// Plays a batch of trials and measures them. This needs nothing from Node, so it is the same code in a
// worker thread, in the browser and on the calling thread.
import { PlaneTooLarge } from "../cells/tiles.js";
import type { Kernels } from "../kernels/kernels.js";
import type { Observe } from "../measures/measure.js";
import { playTrials } from "../players/choose.js";
import { lastOf } from "../players/player.js";
import type { Job, Trial } from "../players/player.js";
import { spaceOf, startOfSeries } from "./recipe.js";
import { ScoredTrial, placedColumns } from "./scored-trial.js";
import type { PlacedColumn, RangeCensus } from "./scored-trial.js";
import type { Scoresheet } from "./scoresheet.js";
import { patternOf, trialsIn } from "./spec.js";
import { Counts } from "./sums.js";
import type { Sums } from "./sums.js";

/** A batch that proves slower than planned begins no trial after this, so that little can be lost. */
const DEADLINE_MS = 2000;
/** Trials in lanes all end together, so slow measures would hold back every one of them. */
const SLOW_TRIAL_MS = 20;

/**
 * Fills in a cleared scoresheet, and returns the census of the same trials if the spec asks for one.
 * `own` are the user's own measures, by name.
 */
export function runBatch(
  sheet: Scoresheet,
  kernels: Kernels,
  own: ReadonlyMap<string, Observe> = new Map(),
): Sums[] {
  const { spec, ranges, mixesRules } = sheet.batch;
  const { generations, settle } = spec;
  const job: Job = {
    space: spaceOf(ranges[0].series),
    generations,
    settle,
    kernels,
    mixesRules,
    expected: { trials: trialsIn(ranges), generations: lastOf(spec) },
    onSteps: (steps) => sheet.addSteps(steps),
  };
  const censuses: RangeCensus[] = [];
  const columns = placedColumns(sheet, own);
  const trials = trialsOf(sheet, kernels, columns, censuses);
  const deadline = Date.now() + DEADLINE_MS;
  const twins = columns.filter(({ twin }) => twin).length;
  let latest: Trial | undefined;
  let owed = 0;

  /** Returns whether there may be more. */
  const playUpTo = (most: number): boolean => {
    let [begun, hasMore] = [0, true];
    const next = (): Trial | undefined => {
      // A trial that has begun is finished only when its twin is.
      if (owed === 0 && begun++ >= most) return undefined;
      const trial = owed === 0 && latest && Date.now() > deadline ? undefined : trials.next().value;
      if (trial) owed = (owed || twins + 1) - 1;
      hasMore = trial !== undefined;
      latest = trial ?? latest;
      return trial;
    };
    try {
      playTrials(job, next);
    } catch (error) {
      if (!(error instanceof PlaneTooLarge) || sheet.measuring) throw error;
      // The plane plays one trial at a time, so this is the one that grew too large.
      latest!.givenUp!();
      latest!.ended!();
    }
    return hasMore;
  };

  for (let isQuick = own.size === 0, hasMore = true; hasMore;) {
    const startedAt = Date.now();
    hasMore = playUpTo(isQuick ? Infinity : 1);
    isQuick ||= generations.length === 1 || Date.now() - startedAt < SLOW_TRIAL_MS;
  }
  return censuses.map(({ counts, ...range }) => ({
    ...range,
    texts: counts.map((each) => each.toText()),
  }));
}

/** Each trial of a batch in turn, with its twins after it. Each range's census joins `censuses` as it begins. */
function* trialsOf(
  sheet: Scoresheet,
  kernels: Kernels,
  columns: readonly PlacedColumn[],
  censuses: RangeCensus[],
): Generator<Trial, undefined> {
  const { spec, ranges } = sheet.batch;
  let row = 0;
  for (const { series, first, count } of ranges) {
    const [space, start] = [spaceOf(series), startOfSeries(series, patternOf(spec, series))];
    const counts = spec.census && spec.generations.map(() => new Counts());
    const census = counts ? { series, first, count: 0, counts } : undefined;
    if (census) censuses.push(census);
    const range = { sheet, kernels, columns, series, space, start, census };
    for (let number = first; number < first + count; number++) {
      const trial = new ScoredTrial(range, row++, number);
      yield trial;
      for (const twin of trial.twins) yield twin;
    }
  }
}
