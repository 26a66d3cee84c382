import { bitmapOfCells, boxOfCells } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { lowBits, lowestBit } from "../cells/bits.js";
import { atOrigin, isWithin, liesWithin } from "../cells/rect.js";
import { SparseCells } from "../cells/sparse-cells.js";
import type { Surface } from "../cells/surface.js";
import { SIDE, cornerOf, keyOfCell, wordOfRow } from "../cells/tiles.js";
import { cutOpen } from "./seams.js";
import type { Seams } from "./seams.js";
import { SmallClusters } from "./small-clusters.js";

/** Cells this far apart, or nearer, have a neighbour in common, and so can affect each other. */
export const CLUSTER_REACH = 2;
/** Cells this far apart touch. */
export const ISLAND_REACH = 1;

/** A cluster with more cells than this, or a larger box, is counted but not kept. */
const LARGEST = { cells: 2 ** 18, area: 2 ** 20 };

export interface Search {
  /** Two cells belong together if their rows, and their columns, differ by this or less. */
  readonly reach: number;
  /** With this, clusters go on across the edges, and their bitmaps may stick out of the grid. */
  readonly seams?: Seams | undefined;
  /** With this, only clusters that have a cell in one of these tiles are looked for. */
  readonly keys?: readonly number[] | undefined;
  found(cluster: Bitmap): void;
  foundTooLarge?(population: number): void;
}

/**
 * Finds each cluster of live cells once, in no particular order. It erases them as it goes.
 */
export function takeClusters(plane: SparseCells, search: Search): void {
  const flood = new Flood(plane, search);
  for (const key of search.keys ?? plane.keys) flood.emptyTile(key);
}

/** The clusters of a bitmap. Any that is too large to keep is left out. */
export function clustersOf(bitmap: Bitmap, reach: number, seams?: Seams): Bitmap[] {
  const clusters: Bitmap[] = [];
  takeClusters(new SparseCells().toggle([bitmap]), {
    reach,
    seams,
    found: (each) => clusters.push(each),
  });
  return clusters;
}

/** The rows and columns of the cluster that is being gathered. It is shared, to save allocating. */
let queue = new Int32Array(1024);

/** A flood fill. Each cell is erased as it joins the queue, so that it is found only once. */
class Flood {
  private readonly cells: Int32Array;
  private readonly tileOf: (key: number) => number;
  private readonly small: SmallClusters | undefined;
  /** How many cells the queue holds, and how many of those have had their surroundings searched. */
  private queued = 0;
  private searched = 0;
  /** How many cells were dropped from the queue, because the cluster is too large to keep. */
  private dropped = 0;

  constructor(
    plane: SparseCells,
    private readonly search: Search,
  ) {
    this.cells = plane.words;
    this.tileOf = (key) => plane.tileOf(key);
    if (search.reach === CLUSTER_REACH)
      this.small = new SmallClusters(this.cells, this.tileOf, search.seams?.surface);
  }

  emptyTile(key: number): void {
    const tile = this.tileOf(key);
    if (tile < 0) return;
    const { cells } = this;
    const [top, left] = cornerOf(key);
    this.small?.moveTo(key, tile);
    for (let y = 0; y < SIDE; y++) {
      const at = tile * SIDE + wordOfRow(y);
      while (cells[at] !== 0) {
        const first = cells[at] & -cells[at];
        const small = this.small?.take(y, lowestBit(first));
        if (small) {
          this.search.found(small);
          continue;
        }
        this.queued = this.searched = this.dropped = 0;
        this.takeBits(at, first, top + y, left);
        this.gather(tile, top, left);
        this.report();
      }
    }
  }

  /** Grows the cluster from its first cell, which is in the given tile. */
  private gather(tile: number, top: number, left: number): void {
    const { reach, seams } = this.search;
    const width = 2 * reach + 1;
    const lastY = Math.min(SIDE, (seams?.surface.rows ?? Infinity) - top) - width;
    const lastX = Math.min(SIDE, (seams?.surface.cols ?? Infinity) - left) - width;
    while (this.searched < this.queued) {
      const row = queue[2 * this.searched] - reach;
      const col = queue[2 * this.searched++ + 1] - reach;
      const y = row - top;
      const x = col - left;
      if (y >= 0 && y <= lastY && x >= 0 && x <= lastX) {
        // Usually the cell's surroundings lie in the first tile, and no other has to be looked up.
        const wanted = lowBits(width) << x;
        for (let down = 0; down < width; down++) {
          this.takeBits(tile * SIDE + wordOfRow(y + down), wanted, row + down, left);
        }
      } else this.takeSquare(row, col, width);
    }
  }

  /** Takes the cells of a square in pieces, each of which ends with a tile. */
  private takeSquare(top: number, left: number, side: number): void {
    const surface = this.search.seams?.surface;
    if (surface && !liesWithin({ top, left, rows: side, cols: side }, atOrigin(surface))) {
      return this.takeAcrossSeam(top, left, side, surface);
    }
    for (let row = top, height; row < top + side; row += height) {
      height = Math.min(top + side - row, SIDE - (row & (SIDE - 1)));
      for (let col = left, width; col < left + side; col += width) {
        const x = col & (SIDE - 1);
        width = Math.min(left + side - col, SIDE - x);
        const tile = this.tileOf(keyOfCell(row, col));
        for (let down = 0; tile >= 0 && down < height; down++) {
          const at = tile * SIDE + wordOfRow(row + down);
          this.takeBits(at, lowBits(width) << x, row + down, col - x);
        }
      }
    }
  }

  /** The same, but cell by cell beyond the edges. Each joins the queue at its place in the square, and not on the grid. */
  private takeAcrossSeam(top: number, left: number, side: number, surface: Surface): void {
    const end = Math.min(left + side, surface.cols);
    for (let row = top; row < top + side; row++) {
      for (let col = left, width; col < left + side; col += width) {
        width = isWithin(surface, row, col) ? Math.min(end - col, SIDE - (col & (SIDE - 1))) : 1;
        const cell = surface.locate(row, col);
        const tile = cell ? this.tileOf(keyOfCell(cell[0], cell[1])) : -1;
        if (!cell || tile < 0) continue;
        const x = cell[1] & (SIDE - 1);
        this.takeBits(tile * SIDE + wordOfRow(cell[0]), lowBits(width) << x, row, col - x);
      }
    }
  }

  /** Moves the wanted cells of a word to the queue. Its lowest bit is at `row` and `left`. */
  private takeBits(at: number, wanted: number, row: number, left: number): void {
    let bits = this.cells[at] & wanted;
    if (bits === 0) return;
    this.cells[at] ^= bits;
    if (2 * (this.queued + SIDE) > queue.length) this.makeRoom();
    for (; bits !== 0; bits &= bits - 1) {
      queue[2 * this.queued] = row;
      queue[2 * this.queued++ + 1] = left + lowestBit(bits);
    }
  }

  private makeRoom(): void {
    if (this.queued > LARGEST.cells && 2 * this.searched > this.queued) {
      queue.copyWithin(0, 2 * this.searched, 2 * this.queued);
      this.dropped += this.searched;
      this.queued -= this.searched;
      this.searched = 0;
    } else {
      const longer = new Int32Array(2 * queue.length);
      longer.set(queue);
      queue = longer;
    }
  }

  private report(): void {
    const { search, queued } = this;
    const population = this.dropped + queued;
    if (population <= LARGEST.cells) {
      let box = boxOfCells(queue, queued);
      const { seams, reach } = search;
      if (
        seams &&
        (box.rows + reach > seams.surface.rows || box.cols + reach > seams.surface.cols)
      ) {
        cutOpen(queue, queued, seams);
        box = boxOfCells(queue, queued);
      }
      if (box.rows * box.cols <= LARGEST.area)
        return search.found(bitmapOfCells(queue, queued, box));
    }
    search.foundTooLarge?.(population);
  }
}
