import { isBounded } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { InputError } from "../input/input-error.js";

/** How chance disturbs a rule. Without either value, every cell follows the rule exactly. */
export interface Updates {
  /** The chance that a cell follows the rule in a generation. Otherwise it keeps its state. */
  readonly synchrony?: number | undefined;
  /** The chance that a cell flips after that. */
  readonly noise?: number | undefined;
}

/** A step under random updates takes about as long as this many without. */
export const RANDOM_STEP = 10;

export const isRandom = ({ synchrony = 1, noise = 0 }: Updates): boolean =>
  synchrony < 1 || noise > 0;

/** With a grid's size, these pick a trial's soup and its coins. Given cells have chance 0. */
export interface TrialKey {
  readonly seed: number;
  readonly chance: number;
  readonly trial: number;
  /** For a run that goes on from a saved file: how many generations of coins it has behind it. */
  readonly age?: number;
}

export function checkNoise(space: Updates & Pick<Grid, "boundary">): void {
  if (space.noise && !isBounded(space)) {
    throw new InputError(
      "noise would flip infinitely many cells of the plane in every generation. " +
        "Use a grid: give a size, and boundary dead or torus.",
    );
  }
}

export function checkCanSettle({ noise = 0 }: Updates): void {
  if (noise > 0) {
    throw new InputError(
      "nothing ever settles under noise, which keeps flipping cells. Leave out either the noise " +
        "or the settling.",
    );
  }
}
