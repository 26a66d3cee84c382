import { BitGrid } from "../../cells/bit-grid.js";
import { modulo } from "../../cells/rect.js";
import { edgesOf } from "../../cells/surface.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { Space } from "../../rules/space.js";
import type { Coins, RandomBoard } from "./coins.js";
import { DEAD_STACK } from "./layout.js";
import { Stacks } from "./stacks.js";

/** A grid has a stack for each 32 columns. A line has one stack, with all its runs. */
export class RandomGridBoard implements RandomBoard {
  readonly coins: Coins;
  private readonly stacks: Stacks;
  private readonly isLine: boolean;

  constructor(
    private readonly space: Space,
    kernels: Kernels,
  ) {
    const { rule, rows, cols } = space;
    const runs = Math.ceil(cols / 32);
    this.isLine = rule.kind === "line";
    const [count, height] = this.isLine ? [1, runs] : [runs, rows];
    this.stacks = new Stacks(space, count, height, kernels);
    this.stacks.count = count;
    this.coins = this.stacks.coins;
    const beyondEdge = (opposite: number): number =>
      edgesOf(space) === "torus" ? opposite : DEAD_STACK;
    const lastBitOf = (run: number): number => (this.isLine ? 31 : this.lengthOf(run) - 1);
    for (let run = 0; run < count; run++) {
      this.stacks.describe(run, {
        west: run > 0 ? run - 1 : beyondEdge(count - 1),
        east: run < count - 1 ? run + 1 : beyondEdge(0),
        north: beyondEdge(run),
        south: beyondEdge(run),
        westLastBit: lastBitOf((run + count - 1) % count),
        lastBit: lastBitOf(run),
        row: 0,
        run,
      });
    }
  }

  load(_lane: number, grid: BitGrid): void {
    const { words } = this.stacks;
    this.forEachRun((word, row, col, length) => (words[word] = grid.getRun(row, col, length)));
  }

  stepWithCoins(generation: number): boolean {
    const isActive = this.withEndsJoined(() => this.stacks.step(generation));
    this.coins.forEachRareFlip(generation, this.flip);
    return isActive;
  }

  read(): BitGrid {
    const grid = new BitGrid(this.space.rows, this.space.cols);
    this.forEachRun((word, row, col) => grid.addRun(row, col, this.stacks.words[word]));
    return grid;
  }

  population(): number {
    return this.stacks.population();
  }

  activity(): number {
    return this.withEndsJoined(() => this.stacks.activity());
  }

  /** For the time of one step, the places beyond a ring's ends show the cells at its other end. */
  private withEndsJoined<Result>(step: () => Result): Result {
    const { rule, cols } = this.space;
    if (rule.kind !== "line" || edgesOf(this.space) !== "torus") return step();
    const { words } = this.stacks;
    const showEnds = (mask: 0 | 1): void => {
      for (let col = -rule.left; col < cols + rule.right; col++) {
        if (col === 0) col = cols;
        const [word, source] = [this.wordOf(0, col >> 5), modulo(col, cols)];
        const cell = (words[this.wordOf(0, source >> 5)] >>> source) & mask;
        words[word] = (words[word] & ~(1 << col)) | (cell << col);
      }
    };
    showEnds(1);
    const result = step();
    showEnds(0);
    return result;
  }

  private readonly flip = (cell: number): void => {
    const row = (cell / this.space.cols) | 0;
    const col = cell - row * this.space.cols;
    this.stacks.words[this.wordOf(row, col >> 5)] ^= 1 << col;
  };

  private wordOf(row: number, run: number): number {
    const { stacks } = this;
    return this.isLine ? stacks.startOf(0) + run : stacks.startOf(run) + stacks.indexes[row];
  }

  private lengthOf(run: number): number {
    return Math.min(32, this.space.cols - 32 * run);
  }

  private forEachRun(
    visit: (word: number, row: number, col: number, length: number) => void,
  ): void {
    const { rows, cols } = this.space;
    for (let run = 0; 32 * run < cols; run++) {
      const length = this.lengthOf(run);
      for (let row = 0; row < rows; row++) visit(this.wordOf(row, run), row, 32 * run, length);
    }
  }
}
