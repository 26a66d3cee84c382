import { lowestBit } from "./bits.js";
import type { Rect } from "./rect.js";

/** Is given a run: up to 32 cells of a row as the bits of a word, with column `left` in the lowest. */
export type RunVisitor = (row: number, left: number, run: number) => void;

export type CellReader = Pick<Cells, "get">;

export type StateVisitor = (row: number, col: number, state: number) => void;

const NO_PLANES: readonly Cells[] = [];

/**
 * One generation of a whole grid or plane: a `BitGrid`, or `SparseCells`. Rows run down and columns
 * right. This is plain data, which players copy into their own layouts to step it.
 */
export abstract class Cells {
  /**
   * Under a rule with more than two states: the age of each dying cell, which is its state less 1, as
   * a plane of cells for each binary digit, the lowest first. All else here is about the live cells.
   */
  dying: readonly Cells[] = NO_PLANES;

  /** On the plane under B0: whether the cells that count as live are dead ones in a live background. */
  hasLiveBackground = false;

  abstract get population(): number;

  /** A place outside a grid reads as dead. */
  abstract get(row: number, col: number): boolean;

  /** Sets a cell, or `length` cells along its row. Throws an InputError where there is no room. */
  abstract set(row: number, col: number, alive: boolean, length?: number): void;

  /**
   * Visits the runs that hold a live cell. Those that do not touch `near` may be left out. For a picture
   * from afar, one cell may stand for all those in a square as wide as `grain`.
   */
  abstract forEachRun(visit: RunVisitor, near?: Rect, grain?: number): void;

  abstract clone(): Cells;

  /** Dead cells, with room for the same places. */
  protected abstract blank(): Cells;

  /** 0 is dead, 1 alive, and the rest are dying. */
  stateAt(row: number, col: number): number {
    if (this.get(row, col)) return 1;
    const age = this.dying.reduce(
      (sum, plane, digit) => sum + (Number(plane.get(row, col)) << digit),
      0,
    );
    return age === 0 ? 0 : age + 1;
  }

  setState(row: number, col: number, state: number, length: number = 1): void {
    const age = Math.max(0, state - 1);
    this.set(row, col, state === 1, length);
    while (age >> this.dying.length > 0) this.dying = [...this.dying, this.blank()];
    this.dying.forEach((plane, digit) => plane.set(row, col, ((age >> digit) & 1) === 1, length));
  }

  forEachDying(visit: StateVisitor, within?: Rect): void {
    this.dying.forEach((plane, digit) =>
      plane.forEachLive((row, col) => {
        const state = this.stateAt(row, col);
        if (lowestBit(state - 1) === digit) visit(row, col, state);
      }, within),
    );
  }

  /** Visits the live cells, and then the dying ones. */
  forEachCell(visit: StateVisitor, within?: Rect, grain?: number): void {
    this.forEachLive((row, col) => visit(row, col, 1), within, grain);
    this.forEachDying(visit, within);
  }

  countDying(): number {
    let count = 0;
    this.forEachDying(() => count++);
    return count;
  }

  /** Gives a copy of the live cells all that goes with them. `copy` makes each plane's. */
  completing<Copy extends Cells>(live: Copy, copy: (plane: Cells) => Cells): Copy {
    if (this.dying.length > 0) live.dying = this.dying.map(copy);
    live.hasLiveBackground = this.hasLiveBackground;
    return live;
  }

  /** Visits each live cell once, in no particular order; with `within`, only those inside it. */
  forEachLive(visit: (row: number, col: number) => void, within?: Rect, grain?: number): void {
    this.forEachRun(
      (row, left, run) => {
        if (within && (row < within.top || row >= within.top + within.rows)) return;
        for (let rest = run; rest !== 0; rest &= rest - 1) {
          const col = left + lowestBit(rest);
          if (!within || (col >= within.left && col < within.left + within.cols)) visit(row, col);
        }
      },
      within,
      grain,
    );
  }

  /** The number of cells that are not as in another generation of the same space. */
  differencesFrom(other: Cells): number {
    let count = this.liveDifferencesFrom(other);
    this.forEachDying((row, col, state) => {
      if (![1, state].includes(other.stateAt(row, col))) count++;
    });
    other.forEachDying((row, col) => (count += Number(this.stateAt(row, col) === 0)));
    return count;
  }

  protected liveDifferencesFrom(other: Cells): number {
    let shared = 0;
    this.forEachLive((row, col) => (shared += Number(other.get(row, col))));
    return this.population + other.population - 2 * shared;
  }

  /** The bounding box of the live and dying cells, if there are any. */
  bounds(): Rect | undefined {
    let [top, left, bottom, right] = [Infinity, Infinity, -Infinity, -Infinity];
    const widen: RunVisitor = (row, first, run) => {
      top = Math.min(top, row);
      bottom = Math.max(bottom, row);
      left = Math.min(left, first + lowestBit(run));
      right = Math.max(right, first + 31 - Math.clz32(run));
    };
    for (const plane of [this, ...this.dying]) plane.forEachRun(widen);
    return top > bottom ? undefined : { top, left, rows: bottom - top + 1, cols: right - left + 1 };
  }
}
