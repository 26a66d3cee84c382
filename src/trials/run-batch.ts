// Plays a batch of trials and measures them. This needs nothing from Node, so it is the same code in a
// worker thread, in the browser and on the calling thread.
import type { Cells } from "../cells/cells.js";
import { PlaneTooLarge } from "../cells/tiles.js";
import { UNSETTLED } from "../census/apgcode.js";
import { censusOf } from "../census/census.js";
import type { Kernels } from "../kernels/kernels.js";
import type { Observe } from "../measures/measure.js";
import { measuresOf, trialColumnsOf } from "../measures/measures.js";
import { playTrials } from "../players/choose.js";
import { lastOf } from "../players/player.js";
import type { Job, Trial, View } from "../players/player.js";
import type { Space } from "../rules/space.js";
import { spaceOf, startOfSeries } from "./recipe.js";
import type { Scoresheet } from "./scoresheet.js";
import { patternOf, trialsIn } from "./spec.js";
import type { TrialRange } from "./spec.js";
import { Counts } from "./sums.js";
import type { Sums } from "./sums.js";
import { TwinTrial } from "./twin-trial.js";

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
  const trials = trialsOf(sheet, kernels, own, censuses);
  const deadline = Date.now() + DEADLINE_MS;
  const twins = trialColumnsOf(measuresOf(spec)).filter(({ twin }) => twin).length;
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

/** The objects at each generations value, in the trials of a range that have been begun. */
interface RangeCensus extends TrialRange {
  count: number;
  readonly counts: readonly Counts[];
}

/** Each trial of a batch in turn. It writes its own row of the sheet, and adds to its range's census. */
function* trialsOf(
  sheet: Scoresheet,
  kernels: Kernels,
  own: ReadonlyMap<string, Observe>,
  censuses: RangeCensus[],
): Generator<Trial, undefined> {
  const { spec, ranges } = sheet.batch;
  const { seed, generations } = spec;
  const columns = trialColumnsOf(measuresOf(spec)).map(
    ({ name, atStart, atEach, twin, whenSettled }) => ({
      twin: twin && { ...twin, compare: orElse((a: Cells, b: Cells) => twin.compare(a, b), NaN) },
      place: sheet.columns.placeOf(name),
      atStart,
      atEach: own.get(name) ?? (atEach && orElse(atEach, NaN)),
      whenSettled,
    }),
  );
  let rows = 0;
  for (const { series, first, count } of ranges) {
    const [space, start] = [spaceOf(series), startOfSeries(series, patternOf(spec, series))];
    const census = spec.census && {
      series,
      first,
      count: 0,
      counts: generations.map(() => new Counts()),
    };
    if (census) censuses.push(census);

    for (let trial = first; trial < first + count; trial++) {
      const [row, key] = [rows++, { seed, chance: series.chance, trial }];
      const startAgain = (): Cells => start.fill(key, kernels).clone();
      let measured = 0;
      if (census) census.count++;
      const twins = columns.flatMap(({ twin, place }) =>
        twin ? new TwinTrial(twin, (index, value) => sheet.set(row, place + index, value)) : [],
      );
      let playing = 1 + twins.length;
      const ended = (): void => {
        if (--playing === 0) sheet.finish(row);
      };
      yield {
        key,
        rule: space.rule,
        start() {
          const cells = start.fill(key, kernels);
          for (const { place, atStart } of columns)
            if (atStart) sheet.set(row, place, atStart(cells));
          return cells;
        },
        measure(view, index) {
          const facts = { series, space, key, generation: generations[index], start: startAgain };
          for (const { place, atEach } of columns)
            if (atEach) sheet.measure(row, place + index, atEach, view, facts);
          for (const twin of twins) twin.see(view, index);
          measured++;
          if (!census) return;
          const objects = objectsIn(view, space);
          objects.forEach((found, code) => census.counts[index].add(code, found, trial));
        },
        settled(settling) {
          for (const { place, whenSettled } of columns)
            if (whenSettled) sheet.set(row, place, whenSettled(settling));
        },
        // Its later values stay empty, and its cells count as one cluster that does not repeat.
        givenUp() {
          for (const counts of census?.counts.slice(measured) ?? [])
            counts.add(UNSETTLED, 1, trial);
        },
        ended,
      };
      for (const twin of twins)
        yield twin.trial({ key, rule: space.rule, start: startAgain, ended }, space);
    }
  }
}

/** HashLife can reach cells that are too many to list, or even to count. That must not end a sweep. */
function orElse<Given extends unknown[], Found>(
  find: (...given: Given) => Found,
  fallback: Found,
): (...given: Given) => Found {
  return (...given) => {
    try {
      return find(...given);
    } catch (error) {
      if (error instanceof PlaneTooLarge) return fallback;
      throw error;
    }
  };
}

const objectsIn = orElse(
  (view: View, space: Space) => censusOf(space, view.cellsWithinReach?.() ?? view.cells()),
  new Map([[UNSETTLED, 1]]),
);
