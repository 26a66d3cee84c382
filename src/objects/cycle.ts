import { modulo } from "../cells/rect.js";
import { moved, sameCells, sameShape } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { Step } from "./step.js";

/** The life of a still life, an oscillator or a spaceship: a bitmap that comes back to its shape. */
export interface Cycle {
  /** One for each generation of the period, from generation 0. */
  readonly phases: readonly Bitmap[];
  /** How far it moves in one period. */
  readonly down: number;
  readonly across: number;
}

/** A bitmap that has grown by this many rows or columns is taken not to come back. */
const MOST_GROWTH = 64;

export const isShip = ({ down, across }: Cycle): boolean => down !== 0 || across !== 0;

/** The cells at any generation, also one before 0. */
export function phaseAt({ phases, down, across }: Cycle, generation: number): Bitmap {
  const periods = Math.floor(generation / phases.length);
  return moved(phases[modulo(generation, phases.length)], periods * down, periods * across);
}

/** The same cycle, with its generation `start` as generation 0. */
export const startingAt = (cycle: Cycle, start: number): Cycle => ({
  phases: cycle.phases.map((_, age) => phaseAt(cycle, start + age)),
  down: cycle.down,
  across: cycle.across,
});

export const movedCycle = (cycle: Cycle, down: number, across: number): Cycle => ({
  phases: cycle.phases.map((phase) => moved(phase, down, across)),
  down: cycle.down,
  across: cycle.across,
});

/** What became of a bitmap that was left alone. */
export interface Fate {
  /** Its generations from 0, as far as it was followed. */
  readonly history: readonly Bitmap[];
  readonly cycle?: Cycle;
}

/**
 * Follows a bitmap until it comes back to its shape, for `longest` generations at most. Periods are
 * multiples of `stride`, which is 2 where the background blinks.
 */
export function follow(
  start: Bitmap,
  step: Step,
  longest: number,
  stride: number = 1,
  isBack: (now: Bitmap, start: Bitmap) => boolean = sameShape,
): Fate {
  const history = [start];
  for (let age = 1; age <= longest; age++) {
    const bitmap = step(history[age - 1], age - 1);
    if (age % stride === 0 && isBack(bitmap, start)) {
      const [down, across] = [bitmap.top - start.top, bitmap.left - start.left];
      return { history, cycle: { phases: history, down, across } };
    }
    history.push(bitmap);
    const hasBecomeSomethingElse = age > 2 && sameCells(bitmap, history[age - 2]);
    const growth = Math.max(bitmap.rows - start.rows, bitmap.cols - start.cols);
    if (hasBecomeSomethingElse || growth > MOST_GROWTH) break;
  }
  return { history };
}

export function leastCommonMultiple(a: number, b: number): number {
  let [divisor, rest] = [a, b];
  while (rest !== 0) [divisor, rest] = [rest, divisor % rest];
  return (a / divisor) * b;
}
