import { forEachCellOf, populationOf } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import { modulo } from "../../../cells/rect.js";
import { changesBetween } from "../../../cells/sparse-cells.js";
import type { SparseCells } from "../../../cells/sparse-cells.js";
import { isWithinReach } from "../../../cells/tiles.js";
import { TreeCells } from "../../../cells/tree-cells.js";
import { leastCommonMultiple, phaseAt } from "../../../objects/cycle.js";
import type { Cycle } from "../../../objects/cycle.js";
import type { Step } from "../../../objects/step.js";
import type { View } from "../../player.js";
import { Collisions } from "./collisions.js";
import type { LiftingBoard } from "./lifting-board.js";
import type { StationaryAsh } from "./stationary.js";

/** So long after their last approach, ships are too far from the rest for any count to change. */
const LONG_GONE = 2 ** 20;

/**
 * The plane as stationary ash that repeats in place, and ships that fly straight on. That gives any
 * generation without stepping to it. Generations count from the one at which it was taken apart.
 */
export class Ash {
  readonly collisions: Collisions;
  /** The least common multiple of the periods of all its objects. */
  readonly period: number;
  private readonly shipPopulations: readonly (readonly number[])[];

  constructor(
    private readonly stationary: StationaryAsh,
    private readonly ships: readonly Cycle[],
    step: Step,
  ) {
    this.collisions = new Collisions(ships, stationary, step);
    this.period = leastCommonMultiple(stationary.period, this.collisions.period);
    this.shipPopulations = ships.map(({ phases }) => phases.map(populationOf));
  }

  populationAt(generation: number): number {
    let total = this.stationary.populationAt(generation);
    for (const each of this.shipPopulations) total += each[modulo(generation, each.length)];
    return total;
  }

  /** Whether a board holds just what the ash has at a generation, which may be before 0. */
  isOn(board: LiftingBoard, generation: number): boolean {
    if (board.population() !== this.populationAt(generation)) return false;
    // With the same population, the board cannot lack a cell unless it has another too many.
    return this.stationary.holdsAt(generation, board.cells().toggle(this.shipsAt(generation)));
  }

  viewAt(generation: number): View {
    return {
      population: () => this.populationAt(generation),
      activity: () => {
        const alike = this.alikeWithinReach(generation);
        return changesBetween(this.cellsAt(alike), this.cellsAt(alike + 1));
      },
      cells: () =>
        this.isWithinReach(generation) ? this.cellsAt(generation) : this.treeAt(generation),
      cellsWithinReach: () => this.cellsAt(this.alikeWithinReach(generation)),
    };
  }

  private shipsAt(generation: number): Bitmap[] {
    return this.ships.map((ship) => phaseAt(ship, generation));
  }

  private isWithinReach(generation: number): boolean {
    return this.shipsAt(generation).every(isWithinReach);
  }

  private cellsAt(generation: number): SparseCells {
    return this.stationary.cellsAt(generation).clone().toggle(this.shipsAt(generation));
  }

  private treeAt(generation: number): TreeCells {
    const tree = TreeCells.from(this.stationary.cellsAt(generation));
    for (const ship of this.shipsAt(generation))
      forEachCellOf(ship, (row, col) => tree.set(row, col, true));
    return tree;
  }

  /** Once a ship is out of reach, an earlier generation in the same phase stands in. */
  private alikeWithinReach(generation: number): number {
    if (this.isWithinReach(generation + 1)) return generation;
    const gone = this.collisions.clearAt + LONG_GONE;
    return Math.min(generation, gone + modulo(generation - gone, this.period));
  }
}
