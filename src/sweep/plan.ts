// Cuts the trials that are still to be computed into batches. Nothing here changes a result.
import { AXIS, BOARD_AXES, groupAlong } from "../axes/axes.js";
import type { Series } from "../axes/axes.js";
import { isBounded } from "../cells/surface.js";
import { isOwn } from "../measures/measures.js";
import { playerFor, slownessOf } from "../players/choose.js";
import { mayMixRules } from "../players/packed/packed-player.js";
import { lastOf } from "../players/player.js";
import { halvesOf } from "../rules/rule-sets.js";
import { isRandom } from "../rules/updates.js";
import { BlockColumns } from "../trials/block.js";
import type { Measurements } from "../trials/block.js";
import { spaceOf } from "../trials/recipe.js";
import type { Batch } from "../trials/scoresheet.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import type { Executor } from "./executor.js";

/** A core does roughly this many cell updates in a second. */
const UPDATES_A_SECOND = 6e10;
/** In seconds. Shorter batches would spend their time on messages and half-empty lanes. */
export const SHORTEST_BATCH = 0.008;
/** In seconds. A longer one would be late to take up kernels that have just been compiled. */
const LONGEST_BATCH = 0.25;
/** By then most soups have settled and cost nothing more, unless their updates are random. */
const TYPICAL_LIFETIME = 5000;

/** A rough guess at the seconds that one trial takes. */
function trialSeconds(series: Series, spec: Measurements): number {
  const { rows, cols } = series;
  const { generations, measures = [] } = spec;
  // A set may have so many rules that reading each would show.
  const isUsual = halvesOf(series.rule) && isBounded(series) && !isRandom(series);
  const steps =
    (isUsual ? 1 : slownessOf(spaceOf(series))) *
    Math.min(lastOf(spec), isRandom(series) ? Infinity : TYPICAL_LIFETIME);
  const cells = isBounded(series) ? rows * cols : (rows + 100) * (cols + 100);
  // A user's function gets a copy of the cells, and usually looks at each of them.
  const calls = generations.length * measures.filter(isOwn).length;
  const updates =
    cells * (steps + 100 + 4 * generations.length) + 1e5 + calls * (2e6 + 300 * cells);
  return updates / UPDATES_A_SECOND;
}

export const secondsFor = (ranges: readonly TrialRange[], spec: Measurements): number =>
  ranges.reduce((sum, { series, count }) => sum + count * trialSeconds(series, spec), 0);

/** With fewer rules than this, their own kernels cost too little to matter. */
const LEAST_MIXED_RULES = 8;
const GRID_AXES = BOARD_AXES.filter((axis) => axis !== AXIS.rule);

/** Ranges that differ only in their starts share a board, as do many rules with little work each. */
function groupByBoard(
  ranges: readonly TrialRange[],
  spec: Batch["spec"],
  secondsForOwnKernel: number,
): Batch[] {
  const boards = groupAlong(GRID_AXES, ranges, ({ series }) => series).flatMap((onGrid) => {
    const byRule = groupAlong([AXIS.rule], onGrid, ({ series }) => series);
    const mayMix = (group: TrialRange[]): boolean =>
      secondsFor(group, { ...spec, measures: [] }) <= secondsForOwnKernel &&
      mayMixRules(spaceOf(group[0].series));
    const mixable = new Set(byRule.filter(mayMix));
    if (mixable.size < LEAST_MIXED_RULES) mixable.clear();
    return [
      ...byRule
        .filter((group) => !mixable.has(group))
        .map((group) => ({ spec, ranges: group, mixesRules: false })),
      ...(mixable.size > 0 ? [{ spec, ranges: [...mixable].flat(), mixesRules: true }] : []),
    ];
  });
  const slowness = ({ ranges: [first] }: Batch): number => trialSeconds(first.series, spec);
  return boards.sort((a, b) => slowness(b) - slowness(a));
}

/**
 * The slowest trials come first. Each batch takes a fixed share of what is left, so they shrink
 * towards the end and the workers finish together. With it comes the time for its whole board.
 */
export function* planBatches(
  ranges: readonly TrialRange[],
  { generations, settle, measures, census, seed, patterns }: Spec,
  { workers, secondsForOwnKernel }: Executor,
  shortest: number,
): Generator<[batch: Batch, boardSeconds: number]> {
  const spec = { generations, settle, measures, census, seed, patterns };
  const { mostTrials } = BlockColumns.of(spec);
  let secondsLeft = secondsFor(ranges, spec);
  for (const board of groupByBoard(ranges, spec, secondsForOwnKernel)) {
    const space = spaceOf(board.ranges[0].series);
    const seconds = trialSeconds(board.ranges[0].series, spec);
    const boardSeconds = secondsFor(board.ranges, { ...spec, measures: [] });
    const lanes = playerFor(space).lanes?.(space) ?? 1;
    const nextSize = (): number => {
      const share = workers === 1 ? Infinity : secondsLeft / (3 * workers);
      const wanted = Math.min(Math.max(share, shortest), LONGEST_BATCH) / seconds;
      return lanes * Math.ceil(Math.min(wanted, mostTrials) / lanes);
    };

    let batch: TrialRange[] = [];
    let room = nextSize();
    for (const { series, first, count } of board.ranges) {
      for (let done = 0; done < count;) {
        const taken = Math.min(room, count - done);
        batch.push({ series, first: first + done, count: taken });
        [done, room, secondsLeft] = [done + taken, room - taken, secondsLeft - taken * seconds];
        if (room > 0) continue;
        yield [{ ...board, ranges: batch }, boardSeconds];
        [batch, room] = [[], nextSize()];
      }
    }
    if (batch.length > 0) yield [{ ...board, ranges: batch }, boardSeconds];
  }
}
