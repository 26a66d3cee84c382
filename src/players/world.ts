import { BitGrid } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { SparseCells } from "../cells/sparse-cells.js";
import { isBounded } from "../cells/surface.js";
import { parseGenerations } from "../input/values.js";
import { WASM_KERNELS } from "../kernels/kernels.js";
import { emptyCells } from "../rules/space.js";
import type { Space } from "../rules/space.js";
import type { TrialKey } from "../rules/updates.js";
import { playTrials } from "./choose.js";
import { lastOf } from "./player.js";
import type { Goal, Settling, Trial, View } from "./player.js";

/** Cells that were given, and not drawn by chance, have this key unless they need coins. */
export const NO_KEY: TrialKey = { seed: 0, chance: 0, trial: 1 };

/** How far `World.settle` got, and what it found. */
export interface Outlook {
  readonly settling: Settling | undefined;
  /** Whether it stopped early, because the cells keep growing. */
  readonly isGivenUp: boolean;
  readonly steps: number;
}

/**
 * One grid, line or plane that can be read, edited and advanced. It keeps plain cells, and hands
 * them to the same players as a sweep does. A board has a WebAssembly memory of its own, so a
 * program could not hold very many worlds if each kept one.
 */
export class World {
  /** Is told how many more generations have been stepped, during a long run. */
  onSteps: Goal["onSteps"];

  /** The cells become the world's own. */
  constructor(
    readonly space: Space,
    public cells: Cells = emptyCells(space),
    readonly key: TrialKey = NO_KEY,
    public generation: number = 0,
  ) {
    if (!isBounded(space) && cells instanceof BitGrid) this.cells = SparseCells.from(cells);
  }

  get population(): number {
    return this.cells.population;
  }

  /** The key of a trial that starts with the present cells, and has the coins that are to come. */
  get keyFromNow(): TrialKey {
    const { seed, chance, trial, age = 0 } = this.key;
    return { seed, chance, trial, age: age + this.generation };
  }

  clone(): World {
    return new World(this.space, this.cells.clone(), this.key, this.generation);
  }

  /** Skips exactly through any cycle. If the plane outgrows its limits, the world stays as it was. */
  advance(generations: number): void {
    this.advanceThrough([parseGenerations(generations)], () => {});
  }

  /** Advances by one generation or more, and gives the population after each of them. */
  advanceCounting(generations: number): number[] {
    const populations: number[] = [];
    this.advanceThrough(
      Array.from({ length: generations }, (_, at) => at + 1),
      (view) => populations.push(view.population()),
    );
    return populations;
  }

  /** Advances by the last of some rising numbers of steps, and shows `look` the cells after each. */
  advanceThrough(steps: readonly number[], look: (view: View, steps: number) => void): void {
    this.play(steps, {
      measure: (view, index) => {
        look(view, steps[index]);
        if (index === steps.length - 1) this.moveOn(view, steps[index]);
      },
    });
  }

  /**
   * Advances, and finds the cycle that the cells fall into if `settledAt + period` is at most
   * `generations`. Both count from the generation at which the call began.
   */
  settle(generations: number): Outlook {
    return this.look(generations, (view, steps) => this.moveOn(view, steps));
  }

  /** The same, but the world stays as it is. */
  lookAhead(generations: number): Outlook {
    return this.look(generations, () => {});
  }

  private look(generations: number, atEnd: (view: View, steps: number) => void): Outlook {
    let steps = parseGenerations(generations);
    let [settling, isGivenUp]: [Settling | undefined, boolean] = [undefined, false];
    this.play([steps], {
      measure: (view) => atEnd(view, steps),
      settled: (found) => (settling = found),
      givenUp(where) {
        isGivenUp = true;
        atEnd(where!.view, (steps = where!.generation));
      },
    });
    return { settling, isGivenUp, steps };
  }

  private moveOn(view: View, steps: number): void {
    this.cells = view.cells();
    this.generation += steps;
  }

  private play(
    generations: readonly number[],
    { measure, settled, givenUp }: Pick<Trial, "measure" | "settled" | "givenUp">,
  ): void {
    const { space, cells, keyFromNow: key, onSteps } = this;
    const settle = settled !== undefined;
    const expected = { trials: 1, generations: lastOf({ generations }) };
    // Spreading objects into these would take longer than a step of a small grid.
    const job = { generations, settle, onSteps, space, expected, kernels: WASM_KERNELS };
    const waiting: Trial[] = [{ key, start: () => cells, measure, settled, givenUp }];
    playTrials(job, () => waiting.pop());
  }
}
