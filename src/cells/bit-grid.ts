import { InputError } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { countBits, countBitsIn, lowBits, lowestBit } from "./bits.js";
import { Cells } from "./cells.js";
import type { RunVisitor } from "./cells.js";
import { atOrigin, isWithin } from "./rect.js";
import type { Rect } from "./rect.js";

/**
 * The cells of a bounded grid, in reading order. The cell at `index = row * cols + col` is bit
 * `index % 32` of word `index / 32`.
 */
export class BitGrid extends Cells implements Size {
  /** One spare word at the end lets a run of cells be read without a test for the last word. */
  constructor(
    readonly rows: number,
    readonly cols: number,
    readonly words: Int32Array = new Int32Array(BitGrid.wordsFor({ rows, cols })),
  ) {
    super();
  }

  static wordsFor({ rows, cols }: Size): number {
    return Math.ceil((rows * cols) / 32) + 1;
  }

  get(row: number, col: number): boolean {
    return isWithin(this, row, col) && this.getRun(row, col, 1) === 1;
  }

  set(row: number, col: number, alive: boolean, length: number = 1): void {
    const { rows, cols, words } = this;
    if (!isWithin(this, row, col) || col + length > cols) {
      throw new InputError(`row ${row}, column ${col} is outside the ${rows}x${cols} grid.`);
    }
    for (let index = row * cols + col, end = index + length; index < end; index++) {
      if (alive) words[index >>> 5] |= 1 << index;
      else words[index >>> 5] &= ~(1 << index);
    }
  }

  /** Up to 32 cells of a row as one word, with the cell at `col` in the lowest bit. */
  getRun(row: number, col: number, length: number): number {
    const index = row * this.cols + col;
    const low = this.words[index >>> 5] >>> index;
    // Two shifts, because JavaScript takes a shift of 32 to mean 0.
    const high = (this.words[(index >>> 5) + 1] << 1) << ~index;
    return (low | high) & lowBits(length);
  }

  /** Brings the live cells of such a word to life. They must all lie within the row. */
  addRun(row: number, col: number, run: number): void {
    const index = row * this.cols + col;
    this.words[index >>> 5] |= run << index;
    this.words[(index >>> 5) + 1] |= (run >>> 1) >>> ~index;
  }

  /** Lays other cells over these, so far down and across. They must all lie within the grid. */
  add(cells: Cells, down: number, across: number): this {
    cells.forEachRun((row, left, run) => {
      // A run may begin with dead cells that would lie outside the grid.
      const first = lowestBit(run);
      this.addRun(row + down, left + across + first, run >>> first);
    });
    cells.forEachDying((row, col, state) => this.setState(row + down, col + across, state));
    return this;
  }

  get population(): number {
    return countBitsIn(this.words);
  }

  forEachRun(visit: RunVisitor, near: Rect = atOrigin(this)): void {
    const bottom = Math.min(this.rows, near.top + near.rows);
    const right = Math.min(this.cols, near.left + near.cols);
    for (let row = Math.max(0, near.top); row < bottom; row++) {
      for (let left = Math.max(0, near.left); left < right; left += 32) {
        const run = this.getRun(row, left, Math.min(32, right - left));
        if (run !== 0) visit(row, left, run);
      }
    }
  }

  protected override liveDifferencesFrom(other: Cells): number {
    const { words } = other as BitGrid;
    let count = 0;
    for (let at = 0; at < words.length; at++) count += countBits(words[at] ^ this.words[at]);
    return count;
  }

  clone(): BitGrid {
    const live = new BitGrid(this.rows, this.cols, this.words.slice());
    return this.completing(live, (plane) => plane.clone());
  }

  protected blank(): BitGrid {
    return new BitGrid(this.rows, this.cols);
  }
}

/** Live cells for dead ones, and dead for live. */
export function inverted(cells: Cells, { rows, cols }: Size): BitGrid {
  const grid = new BitGrid(rows, cols);
  for (let row = 0; row < rows; row++) grid.set(row, 0, true, cols);
  cells.forEachLive((row, col) => grid.set(row, col, false));
  return grid;
}
