import type { Cells } from "../../cells/cells.js";
import { SparseCells } from "../../cells/sparse-cells.js";
import { KEY_STEPS, SIDE, checkReach, cornerOf, wordOfRow } from "../../cells/tiles.js";
import { LIMITS } from "../../input/limits.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { Space } from "../../rules/space.js";
import type { Coins, RandomBoard } from "./coins.js";
import { Stacks } from "./stacks.js";

const [, NORTH, , WEST, EAST, , SOUTH] = KEY_STEPS;
const LEAST_CAPACITY = 128;

/**
 * The plane, with a stack for each tile that has live cells and for the eight around it. Cells
 * spread by one a generation at most, so that is room enough for 32 generations. The stacks are
 * then laid out anew.
 */
export class RandomPlaneBoard implements RandomBoard {
  private stacks: Stacks;
  private tileKeys: number[] = [];

  private stepsLeft = 0;

  constructor(
    private readonly space: Space,
    private readonly kernels: Kernels,
  ) {
    this.stacks = new Stacks(space, LEAST_CAPACITY, SIDE, kernels);
  }

  get coins(): Coins {
    return this.stacks.coins;
  }

  load(_lane: number, cells: Cells): void {
    const tiles = SparseCells.from(cells).withoutEmptyTiles();
    for (const key of tiles.keys.slice()) for (const step of KEY_STEPS) tiles.addTile(key + step);
    if (tiles.keys.length > this.stacks.capacity) {
      const { trial } = this.coins;
      const capacity = Math.min(2 * tiles.keys.length, LIMITS.planeTiles);
      this.stacks = new Stacks(this.space, capacity, SIDE, this.kernels);
      this.coins.useTrial(trial);
    }
    const { stacks } = this;
    // A tile that is missing has the number -1, which is that of the dead stack.
    const find = (tileKey: number): number => tiles.tileOf(tileKey);
    tiles.keys.forEach((tileKey, stack) => {
      checkReach(tileKey);
      const [top, left] = cornerOf(tileKey);
      stacks.describe(stack, {
        west: find(tileKey + WEST),
        east: find(tileKey + EAST),
        north: find(tileKey + NORTH),
        south: find(tileKey + SOUTH),
        westLastBit: SIDE - 1,
        lastBit: SIDE - 1,
        row: top,
        run: left / SIDE,
      });
      const start = stacks.startOf(stack);
      for (let row = 0; row < SIDE; row++) {
        stacks.words[start + stacks.indexes[row]] = tiles.words[stack * SIDE + wordOfRow(row)];
      }
    });
    [stacks.count, this.tileKeys, this.stepsLeft] = [tiles.keys.length, tiles.keys, SIDE];
  }

  stepWithCoins(generation: number): boolean {
    this.makeRoom();
    this.stepsLeft--;
    return this.stacks.step(generation);
  }

  read(): SparseCells {
    const { stacks, tileKeys } = this;
    const cells = new SparseCells(tileKeys);
    for (let stack = 0; stack < tileKeys.length; stack++) {
      const start = stacks.startOf(stack);
      for (let row = 0; row < SIDE; row++)
        cells.words[stack * SIDE + wordOfRow(row)] = stacks.words[start + stacks.indexes[row]];
    }
    return cells.withoutEmptyTiles();
  }

  population(): number {
    return this.stacks.population();
  }

  activity(): number {
    this.makeRoom();
    return this.stacks.activity();
  }

  private makeRoom(): void {
    if (this.stepsLeft === 0) this.load(0, this.read());
  }
}
