import { Cells } from "../../cells/cells.js";
import { SparseCells } from "../../cells/sparse-cells.js";
import { TreeCells } from "../../cells/tree-cells.js";
import type { GridSpace, Space } from "../../rules/space.js";
import { plainPlayer } from "../plain/plain-player.js";
import { planePlayer } from "../plane/plane-player.js";
import type { Job, Player, Trial, View } from "../player.js";
import { HashLife } from "./hashlife.js";

/** The player that goes a generation at a time. */
const stepperOf = (space: Space): Player =>
  planePlayer.accepts(space) ? planePlayer : plainPlayer;

export const slownessOfStepping = (space: Space): number => stepperOf(space).slowness?.(space) ?? 1;

/** One trial that HashLife and a stepping player take turns at. Whichever first reaches a generation measures it. */
export class Relay {
  private measured = 0;

  constructor(
    readonly job: Job & { readonly space: GridSpace },
    readonly trial: Trial,
  ) {}

  /** How many times as long as the plane player's its stepping takes. */
  get slowness(): number {
    return slownessOfStepping(this.job.space);
  }

  /** The next generation to measure, or Infinity after the last. */
  get wanted(): number {
    return this.job.generations.at(this.measured) ?? Infinity;
  }

  measureTree(tree: TreeCells): void {
    const view: View = {
      population: () => tree.population,
      activity: () => {
        const next = new HashLife(this.job.space.rule);
        next.load(tree);
        next.advanceTo(1);
        return tree.differencesFrom(next.cells());
      },
      cells: () => tree.inBestForm(),
      cellsWithinReach: () => SparseCells.from(tree),
    };
    this.trial.measure(view, this.measured++);
  }

  /** Has the stepping player go on from the cells of some generation, to the end or until it is interrupted. */
  step(cells: Cells, from: number, interrupt: Trial["interrupt"]): void {
    const { job, trial, measured: first } = this;
    const generations = job.generations.slice(first).map((generation) => generation - from);
    const leg: Trial = {
      key: trial.key,
      start: () => cells,
      measure: (view, index) => {
        if (first + index === this.measured) trial.measure(view, this.measured++);
      },
      settled: (settling) => trial.settled?.(settling),
      interrupt,
    };
    const waiting = [leg];
    stepperOf(job.space).play({ ...job, generations }, () => waiting.pop());
  }
}
