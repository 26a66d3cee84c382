// A player takes trials from their first generation to their last. choose.ts picks one for a space.
import type { CellReader, Cells } from "../cells/cells.js";
import type { Kernels } from "../kernels/kernels.js";
import type { Rule } from "../rules/rule.js";
import type { Space } from "../rules/space.js";
import type { TrialKey } from "../rules/updates.js";

export interface Player {
  accepts(space: Space): boolean;
  /** Plays trials until `next` has no more. It may play several at once, and end them in any order. */
  play(job: Job, next: NextTrial): void;
  /** The most trials that it plays at once. Without this, one. */
  lanes?(space: Space): number;

  /** Roughly how many times as long as in lanes a step takes. Without this, as long. */
  slowness?(space: Space): number;
}

export type NextTrial = () => Trial | undefined;

/** What is wanted of every trial that is played together. */
export interface Goal {
  /** The generations at which to measure, in rising order. */
  readonly generations: readonly number[];
  /** Whether to find the generation at which each trial enters its final cycle. */
  readonly settle: boolean;
  /** Is told now and then how many more generations have been stepped, in all trials together. */
  readonly onSteps?: ((generations: number) => void) | undefined;
}

export const lastOf = ({ generations }: Pick<Goal, "generations">): number =>
  generations[generations.length - 1];

export interface Job extends Goal {
  readonly space: Space;
  readonly kernels: Kernels;
  /** How many trials to expect, and how long. These guide the choice of layout, and never a result. */
  readonly expected: { readonly trials: number; readonly generations: number };
  /** Whether each trial brings a B/S rule of its own, in place of the space's. */
  readonly mixesRules?: boolean;
}

/** One trial, as its owner hands it to a player. */
export interface Trial {
  readonly key: TrialKey;
  /** Only in a job that mixes rules. */
  readonly rule?: Rule;

  /** Gives its first cells. They are copied at once, so the next trial may reuse them. */
  start(): Cells;
  /** Called for each of the goal's generations in turn, with its index in that list. */
  measure(view: View, index: number): void;
  /** Called next, if the goal is to settle and `settledAt + period` is within the last generation. */
  settled?(settling: Settling): void;
  /** Called if it keeps growing: see growth.ts. Without this, a trial is never given up. */
  givenUp?(where?: { readonly view: View; readonly generation: number }): void;
  /**
   * Called on the plane at each sample before the last generation. If it returns true, the
   * trial is played no further.
   */
  interrupt?(view: View, generation: number, population: number): boolean;

  /** Called last, whatever became of it. */
  ended?(): void;
}

/** A trial's cells, wherever a player keeps them. It is valid only during the call that gets it. */
export interface View {
  population(): number;
  /** How many cells one step of the rule would change. */
  activity(): number;
  /** A copy that is the caller's to keep. */
  cells(): Cells;
  /** The same, but within the reach of tiles: ships beyond that are brought nearer, or else it throws. */
  cellsWithinReach?(): Cells;
  /** The cells where they lie, if they can be read there. For a few of them, that is quicker than a copy. */
  inPlace?(): CellReader | undefined;
}

/**
 * The first generation of a grid's final cycle, and the least length of that cycle. On the plane,
 * ships may fly on meanwhile, as long as they never meet anything.
 */
export interface Settling {
  readonly settledAt: number;
  readonly period: number;
}
