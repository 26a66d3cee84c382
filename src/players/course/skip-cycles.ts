import { TWO_AGO } from "./playing-trial.js";
import type { Course, PlayingTrial } from "./playing-trial.js";

const ANCHOR_SLOT = 0;
/**
 * Saving an anchor costs as much as a few steps, and few trials repeat early. A trial that may move
 * to another board nearly always does so before it repeats, and would leave its anchor behind.
 */
const FIRST_ANCHOR_AT = { staying: 96, moving: 768 };

/**
 * Steps and measures until the cells repeat, and from then on skips whole cycles.
 *
 * Periods 1 and 2 show against two generations ago. Longer ones show against an anchor, which is
 * saved again whenever the generation has doubled, so that sooner or later it lies in the cycle and
 * is kept for a whole period (Brent's method).
 */
export function* skipCycles(trial: PlayingTrial): Course {
  let anchorAt = trial.firstComparedFrom(FIRST_ANCHOR_AT[trial.mayMove ? "moving" : "staying"]);
  trial.watching = 1 << TWO_AGO;
  for (;;) {
    const { generation } = trial;
    if (generation === trial.measureAt) trial.measure();
    if (!trial.hasMoreToMeasure) return;
    if (generation === anchorAt) {
      trial.watching |= trial.save(ANCHOR_SLOT);
      anchorAt = trial.firstComparedFrom(2 * generation);
    }
    yield Math.min(anchorAt, trial.measureAt) - generation;
    const repeat = trial.repeatFound();
    if (repeat) return yield* measureInCycle(trial, repeat.distance);
  }
}

/**
 * Takes the remaining measurements of cells that come back every `length` generations. So many
 * steps change nothing, so only the remainder is stepped on the way to each measurement.
 */
export function* measureInCycle(trial: PlayingTrial, length: number): Course {
  trial.watching = 0;
  while (trial.hasMoreToMeasure) {
    const remainder = (trial.measureAt % length) - (trial.generation % length);
    if (remainder !== 0) yield remainder < 0 ? remainder + length : remainder;
    trial.generation = trial.measureAt;
    trial.measure();
  }
}
