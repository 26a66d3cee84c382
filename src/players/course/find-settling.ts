import { SLOTS } from "../board.js";
import { ANCHORS, TWO_AGO } from "./playing-trial.js";
import type { Course, PlayingTrial, Repeat } from "./playing-trial.js";
import { measureInCycle } from "./skip-cycles.js";

// docs/internals/engine.md follows one trial through this file, generation by generation.

/** The last slot holds generation 0. Those between it and the anchors hold checkpoints. */
const START_SLOT = SLOTS - 1;
const CHECKPOINTS = START_SLOT - ANCHORS;
/** After a repeat the checkpoints are not needed, so this slot and the next are used again. */
const FREE_SLOT = ANCHORS;
/** Earlier than when only skipping, because a late anchor leaves more generations to search. */
const FIRST_ANCHOR_AT = 24;

/**
 * Measures as `skipCycles` does, and also finds the cycle's least period and first generation.
 * Anchors find most cycles early. Two slots hold them alternately, so that the older anchor is
 * still there to search from.
 *
 * Anchors alone could miss a cycle that begins late or has a long period. So checkpoints are saved
 * at even distances back from the last generation, and the trial goes on for one more such
 * distance. If the cells had repeated by the last generation, they meet a checkpoint in that time,
 * whatever their period. This is the idea of Shanks's baby steps and giant steps.
 */
export function* findSettling(trial: PlayingTrial): Course {
  const last = trial.lastGeneration;
  const spacing = Math.ceil(last / CHECKPOINTS);
  let checkpointsLeft = last > 0 ? Math.ceil(last / spacing) : 0;
  let checkpointAt = last - (checkpointsLeft - 1) * spacing;
  let checkpoints = 0;
  let anchorAt = trial.firstComparedFrom(FIRST_ANCHOR_AT);
  let anchor = 0;
  let repeat: Repeat | undefined;
  trial.save(START_SLOT);
  trial.watching = 1 << TWO_AGO;

  while (!repeat) {
    const { generation } = trial;
    if (generation === trial.measureAt) trial.measure();
    if (generation === last + spacing) return;
    if (generation === anchorAt) {
      trial.watching &= ~(1 << anchor);
      anchor ^= 1;
      trial.watching |= trial.save(anchor);
      anchorAt = trial.firstComparedFrom(generation + Math.ceil(generation / 2));
    }
    if (generation === checkpointAt) {
      checkpoints |= trial.save(ANCHORS + --checkpointsLeft);
      // After the last checkpoint, this is the generation at which the proof is complete.
      checkpointAt += spacing;
    }
    if (generation === last) trial.watching |= checkpoints;

    yield Math.min(anchorAt, checkpointAt, trial.measureAt) - generation;
    repeat = trial.repeatFound();
  }

  const matchedAt = trial.generation;
  const knownInCycle = matchedAt - repeat.distance;
  const isShort = repeat.against === TWO_AGO;
  const period = isShort ? (trial.sameAsOneAgo() ? 1 : 2) : yield* leastPeriod(trial, repeat);
  yield* measureInCycle(trial, period);
  // Every generation was compared with two ago, so such a match is the first that there could be.
  let settledAt = knownInCycle;
  if (!isShort) {
    const before = lastSlotBeforeCycle(trial, period, matchedAt);
    settledAt = yield* firstInCycle(trial, period, before, knownInCycle);
  }
  if (settledAt + period <= last) trial.owner.settled?.({ settledAt, period });
}

/**
 * Times one cycle. Slots that are not anchors are compared at every generation, so this is exact.
 */
function* leastPeriod(trial: PlayingTrial, { distance }: Repeat): Course<number> {
  const from = trial.generation;
  trial.watching = trial.save(FREE_SLOT);
  yield distance;
  return trial.generation - from;
}

/**
 * The slot with the latest generation that is known to lie before the cycle, or else generation 0.
 * An anchor lies before the cycle if it was watched for long enough to match, and did not.
 */
function lastSlotBeforeCycle(trial: PlayingTrial, period: number, matchedAt: number): number {
  const { savedAt, compareEvery } = trial;
  let matchesAfter = period;
  while (matchesAfter % compareEvery !== 0) matchesAfter *= 2;
  let last = START_SLOT;
  for (let anchor = 0; anchor < ANCHORS; anchor++) {
    const [from, next] = [savedAt[anchor], savedAt[anchor ^ 1]];
    const watchedUntil = next > from ? next : matchedAt - 1;
    if (from + matchesAfter <= watchedUntil && from > savedAt[last]) last = anchor;
  }
  return last;
}

/**
 * The cycle's first generation. The lane is in the cycle now, the slot `before` is not past the
 * cycle's start, and generation `knownInCycle` is not before it.
 *
 * The test for a generation is to compute it twice: forwards from `before`, which gives its true
 * cells, and from a copy of the cycle, which gives what it would hold if it were in the cycle.
 */
function* firstInCycle(
  trial: PlayingTrial,
  period: number,
  before: number,
  knownInCycle: number,
): Course<number> {
  const { savedAt } = trial;
  let cycle = FREE_SLOT;
  let nextCycle = FREE_SLOT + 1;

  // Replaying meets the present cells less than one period after the cycle's start.
  trial.watching = trial.save(cycle);
  trial.restore(before);
  if (!trial.sameAsSaved(cycle)) yield knownInCycle + period - trial.generation;
  trial.watching = 0;
  let latest = trial.generation;
  let earliest = Math.max(savedAt[before], latest - period + 1);
  // The copy of the cycle stands for one period earlier too, and so can be stepped to any
  // candidate.
  savedAt[cycle] = latest - period;

  // The range is halved until one generation is left. The first try is not the middle but the
  // lowest generation that both slots can reach, which brings `before` close and makes later tries
  // short.
  let tried = Math.max(savedAt[before], savedAt[cycle]);
  for (; earliest < latest; tried = Math.floor((earliest + latest) / 2)) {
    trial.restore(cycle);
    if (tried > trial.generation) yield tried - trial.generation;
    trial.save(nextCycle);
    trial.restore(before);
    if (tried > trial.generation) yield tried - trial.generation;
    if (trial.sameAsSaved(nextCycle)) latest = tried;
    else {
      earliest = tried + 1;
      trial.save(before);
      [cycle, nextCycle] = [nextCycle, cycle];
    }
  }
  return earliest;
}
