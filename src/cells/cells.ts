import { lowestBit } from "./bits.js";
import type { Rect } from "./rect.js";

/** Is given a run: up to 32 cells of a row as the bits of a word, with column `left` in the lowest. */
export type RunVisitor = (row: number, left: number, run: number) => void;

/**
 * One generation of a whole grid or plane: a `BitGrid`, or `SparseCells`. Rows run down and columns
 * right. This is plain data, which players copy into their own layouts to step it.
 */
export abstract class Cells {
  abstract get population(): number;

  /** A place outside a grid reads as dead. */
  abstract get(row: number, col: number): boolean;

  /** Sets a cell, or `length` cells along its row. Throws an InputError where there is no room. */
  abstract set(row: number, col: number, alive: boolean, length?: number): void;

  /** Visits the runs that hold a live cell. Those that do not touch `near` may be left out. */
  abstract forEachRun(visit: RunVisitor, near?: Rect): void;

  abstract clone(): Cells;

  /** Visits each live cell once, in no particular order; with `within`, only those inside it. */
  forEachLive(visit: (row: number, col: number) => void, within?: Rect): void {
    this.forEachRun((row, left, run) => {
      if (within && (row < within.top || row >= within.top + within.rows)) return;
      for (let rest = run; rest !== 0; rest &= rest - 1) {
        const col = left + lowestBit(rest);
        if (!within || (col >= within.left && col < within.left + within.cols)) visit(row, col);
      }
    }, within);
  }

  /** The number of cells that are not as in another generation of the same space. */
  differencesFrom(other: Cells): number {
    let shared = 0;
    this.forEachLive((row, col) => (shared += Number(other.get(row, col))));
    return this.population + other.population - 2 * shared;
  }

  /** The bounding box of the live cells, if there are any. */
  bounds(): Rect | undefined {
    let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
    this.forEachRun((row, first, run) => {
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      left = Math.min(left, first + lowestBit(run));
      right = Math.max(right, first + 31 - Math.clz32(run));
    });
    return top > bottom ? undefined : { top, left, rows: bottom - top + 1, cols: right - left + 1 };
  }
}
