import type { Goal } from "../player.js";
import { findSettling } from "./find-settling.js";
import type { Course, PlayingTrial } from "./playing-trial.js";
import { skipCycles } from "./skip-cycles.js";

/** Repeats are looked for every 8 generations at best, too seldom to help a trial this short. */
const MOST_GENERATIONS_RUN_THROUGH = 8;

/**
 * The cheapest course that gives all that a goal asks for. Each begins with generation 0 loaded.
 */
export function chooseCourse({ generations, settle }: Goal): (trial: PlayingTrial) => Course {
  if (settle) return findSettling;
  const last = generations[generations.length - 1];
  return last <= MOST_GENERATIONS_RUN_THROUGH ? runThrough : skipCycles;
}

/**
 * Steps every generation. Alone among the courses, it does not rely on a repeat going on for ever.
 */
function* runThrough(trial: PlayingTrial): Course {
  while (trial.hasMoreToMeasure) {
    if (trial.measureAt > trial.generation) yield trial.measureAt - trial.generation;
    trial.measure();
  }
}
