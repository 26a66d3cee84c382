import type { Bitmap } from "../cells/bitmap.js";
import { lowestBit } from "../cells/bits.js";
import { KEY_STEPS, SIDE, cornerOf, wordOfRow } from "../cells/tiles.js";
import type { Size } from "../input/values.js";

/** A small cluster lies within so many rows and columns of its first cell, with a margin of two. */
const HALF = SIDE / 2;
const MARGIN = 2;
const MARGIN_COLUMNS = 0b11 | (0b11 << (SIDE - MARGIN));
const UNKNOWN = -2;

/** Rows of the square around the first cell: all the cells, and those of the cluster. */
const seen = new Int32Array(SIDE);
const taken = new Int32Array(SIDE + 2 * MARGIN);

/**
 * Takes clusters of reach 2 from the plane a row at a time, which is several times faster than
 * cell by cell.
 */
export class SmallClusters {
  private key = 0;
  private top = 0;
  private left = 0;
  /** The present tile and the eight around it, row by row. They are looked up when first needed. */
  private readonly tiles: number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0];

  constructor(
    private readonly cells: Int32Array,
    private readonly tileOf: (key: number) => number,
    private readonly grid: Size | undefined,
  ) {}

  moveTo(key: number, tile: number): void {
    this.key = key;
    [this.top, this.left] = cornerOf(key);
    for (let place = 0; place < 9; place++) this.tiles[place] = place === 4 ? tile : UNKNOWN;
  }

  /**
   * Erases and returns the cluster of a cell of the present tile. It gives up, with nothing
   * changed, if the cluster is not small or comes near the edge of a grid with seams.
   */
  take(y: number, x: number): Bitmap | undefined {
    const fromY = y - HALF;
    const fromX = x - HALF;
    // Row `i` of the square is `taken[i + MARGIN]`, so that there are always two rows on either side.
    for (let row = HALF - MARGIN; row <= HALF + MARGIN; row++)
      seen[row] = this.runAt(fromY + row, fromX);
    taken[HALF + MARGIN] = 1 << HALF;
    let first = HALF;
    let last = HALF;
    let columns = 1 << HALF;
    let isSmall = true;
    for (let hasGrown = true; hasGrown && isSmall;) {
      hasGrown = false;
      for (let i = first - MARGIN; i <= last + MARGIN; i++) {
        const near = taken[i] | taken[i + 1] | taken[i + 2] | taken[i + 3] | taken[i + 4];
        const row = seen[i] & (near | (near << 1) | (near << 2) | (near >>> 1) | (near >>> 2));
        if (row === taken[i + MARGIN]) continue;
        isSmall = i >= MARGIN && i < SIDE - MARGIN && (row & MARGIN_COLUMNS) === 0;
        if (!isSmall) break;
        taken[i + MARGIN] = row;
        columns |= row;
        hasGrown = true;
        for (; first > i; first--)
          seen[first - MARGIN - 1] = this.runAt(fromY + first - MARGIN - 1, fromX);
        for (; last < i; last++)
          seen[last + MARGIN + 1] = this.runAt(fromY + last + MARGIN + 1, fromX);
      }
    }
    const skipped = lowestBit(columns);
    const top = this.top + fromY + first;
    const left = this.left + fromX + skipped;
    const rows = last - first + 1;
    const cols = SIDE - Math.clz32(columns) - skipped;
    const { grid } = this;
    if (
      grid &&
      (Math.min(top, left) < MARGIN ||
        top + rows + MARGIN > grid.rows ||
        left + cols + MARGIN > grid.cols)
    ) {
      isSmall = false;
    }
    const words: number[] = [];
    for (let i = first; i <= last; i++) {
      if (isSmall) this.erase(fromY + i, fromX, taken[i + MARGIN]);
      words.push(taken[i + MARGIN] >>> skipped);
      taken[i + MARGIN] = 0;
    }
    return isSmall ? { top, left, rows, cols, words } : undefined;
  }

  /** The 32 cells of a row from column `x` on, both counted from the present tile's corner. */
  private runAt(y: number, x: number): number {
    const west = this.wordAt(y, x);
    const east = this.wordAt(y, x + SIDE);
    // Two shifts, because JavaScript takes a shift of 32 to mean 0.
    return (west < 0 ? 0 : this.cells[west] >>> x) | (east < 0 ? 0 : (this.cells[east] << 1) << ~x);
  }

  private erase(y: number, x: number, run: number): void {
    const west = run << x;
    const east = (run >>> 1) >>> ~x;
    if (west !== 0) this.cells[this.wordAt(y, x)] ^= west;
    if (east !== 0) this.cells[this.wordAt(y, x + SIDE)] ^= east;
  }

  /** The index of the word that holds a cell. It is negative if there is no tile there. */
  private wordAt(y: number, x: number): number {
    const place = 3 * (y >> 5) + (x >> 5) + 4;
    if (this.tiles[place] === UNKNOWN) {
      this.tiles[place] = this.tileOf(this.key + KEY_STEPS[place < 4 ? place : place - 1]);
    }
    return this.tiles[place] * SIDE + wordOfRow(y & (SIDE - 1));
  }
}
