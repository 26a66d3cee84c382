import { LIMITS } from "../input/limits.js";
import { forEachRunOf } from "./bitmap.js";
import type { Bitmap } from "./bitmap.js";
import { countBitsIn, lowBits } from "./bits.js";
import { Cells } from "./cells.js";
import type { RunVisitor } from "./cells.js";
import { overlaps } from "./rect.js";
import type { Rect } from "./rect.js";
import { SIDE, boxOfTile, checkTileCount, keyOfCell, outOfReach, rowOfWord } from "./tiles.js";
import { wordOfRow } from "./tiles.js";

/** Allocating a typed array costs as much as some generations, so small ones are cut from a pool. */
const POOL_WORDS = 2 ** 15;
let pool = new ArrayBuffer(0);
let poolUsed = 0;

/** Dead cells for so many tiles. */
export function wordsForTiles(tiles: number): Int32Array {
  const words = tiles * SIDE;
  if (words > POOL_WORDS / 8) return new Int32Array(words);
  if (4 * (poolUsed + words) > pool.byteLength)
    [pool, poolUsed] = [new ArrayBuffer(4 * POOL_WORDS), 0];
  poolUsed += words;
  return new Int32Array(pool, 4 * (poolUsed - words), words);
}

/** Among this few keys, searching the list is quicker than building a Map. */
const FEW_KEYS = 64;

/** The cells of the plane: the key of each tile that may hold live ones, and 32 words for each. */
export class SparseCells extends Cells {
  #tileByKey: Map<number, number> | undefined;

  /** `words` may have spare room at its end, full of zeros. It is replaced when that runs out. */
  constructor(
    readonly keys: number[] = [],
    public words: Int32Array = wordsForTiles(keys.length),
  ) {
    super();
  }

  /** The same cells in tiles, which may be the very object that was given. */
  static from(cells: Cells): SparseCells {
    if (cells instanceof SparseCells) return cells;
    return cells.completing(SparseCells.moved(cells, 0, 0), (plane) => SparseCells.from(plane));
  }

  /** A copy of the live cells, so far down and across. */
  static moved(cells: Cells, down: number, across: number): SparseCells {
    const sparse = new SparseCells();
    cells.forEachRun((row, left, run) => {
      if (Math.max(Math.abs(row), Math.abs(left)) > LIMITS.planeReach + SIDE) throw outOfReach();
      sparse.toggleRun(row + down, left + across, run);
    });
    return sparse;
  }

  get population(): number {
    return countBitsIn(this.words);
  }

  /** The place of a key in `keys`, or -1. */
  tileOf(key: number): number {
    if (this.keys.length <= FEW_KEYS) return this.keys.indexOf(key);
    this.#tileByKey ??= new Map(this.keys.map((each, tile) => [each, tile]));
    return this.#tileByKey.get(key) ?? -1;
  }

  /** The same, but a tile that is missing is added. */
  addTile(key: number): number {
    const known = this.tileOf(key);
    if (known >= 0) return known;
    const tile = this.keys.length;
    checkTileCount(tile + 1);
    if (this.words.length === tile * SIDE) {
      const larger = wordsForTiles(2 * tile + 1);
      larger.set(this.words);
      this.words = larger;
    }
    this.keys.push(key);
    this.#tileByKey?.set(key, tile);
    return tile;
  }

  get(row: number, col: number): boolean {
    if (Math.max(Math.abs(row), Math.abs(col)) > LIMITS.planeReach + SIDE) return false;
    return ((this.wordAt(row, col) >>> col) & 1) === 1;
  }

  set(row: number, col: number, alive: boolean, length: number = 1): void {
    const end = col + length;
    if (Math.max(Math.abs(row), -col, end - 1) > LIMITS.planeReach) throw outOfReach();
    for (let from = col; from < end; from += SIDE - (from & (SIDE - 1))) {
      const wanted = lowBits(Math.min(SIDE, end - from)) << from;
      const before = this.wordAt(row, from);
      this.toggleWord(row, from, wanted & (alive ? ~before : before));
    }
  }

  forEachRun(visit: RunVisitor, near?: Rect): void {
    this.keys.forEach((key, tile) => {
      const box = boxOfTile(key);
      if (near && !overlaps(box, near)) return;
      for (let word = 0; word < SIDE; word++) {
        const run = this.words[tile * SIDE + word];
        if (run !== 0) visit(box.top + rowOfWord(word), box.left, run);
      }
    });
  }

  clone(): SparseCells {
    const copy = new SparseCells(this.keys.slice());
    copy.words.set(this.words.subarray(0, copy.words.length));
    return this.completing(copy, (plane) => plane.clone());
  }

  protected blank(): SparseCells {
    return new SparseCells();
  }

  /** Adds the cells of some bitmaps where they are dead, and erases them where they are alive. */
  toggle(bitmaps: readonly Bitmap[]): this {
    const toggleRun: RunVisitor = (row, left, run) => this.toggleRun(row, left, run);
    for (const bitmap of bitmaps) forEachRunOf(bitmap, toggleRun);
    return this;
  }

  /** Brings to life every cell that is alive in another. */
  add(other: SparseCells): this {
    other.keys.forEach((key, from) => {
      const to = this.addTile(key);
      for (let word = 0; word < SIDE; word++)
        this.words[to * SIDE + word] |= other.words[from * SIDE + word];
    });
    return this;
  }

  withoutEmptyTiles(): SparseCells {
    const keys: number[] = [];
    const words = wordsForTiles(this.keys.length);
    this.keys.forEach((key, tile) => {
      let anyLive = 0;
      for (let word = 0; word < SIDE; word++)
        anyLive |= words[keys.length * SIDE + word] = this.words[tile * SIDE + word];
      if (anyLive !== 0) keys.push(key);
    });
    return new SparseCells(keys, words);
  }

  /** Whether each tile of `part` is the same here. There may be other cells here besides. */
  holds(part: SparseCells): boolean {
    return part.keys.every((key, tile) => {
      const own = this.tileOf(key);
      for (let word = 0; word < SIDE; word++) {
        const expected = own < 0 ? 0 : this.words[own * SIDE + word];
        if (part.words[tile * SIDE + word] !== expected) return false;
      }
      return true;
    });
  }

  /** The row of the tile that holds a cell. */
  private wordAt(row: number, col: number): number {
    const tile = this.tileOf(keyOfCell(row, col));
    return tile < 0 ? 0 : this.words[tile * SIDE + wordOfRow(row)];
  }

  /** A run may lie across two tiles. */
  private toggleRun(row: number, left: number, run: number): void {
    this.toggleWord(row, left, run << left);
    // Two shifts, because JavaScript takes a shift of 32 to mean 0.
    this.toggleWord(row, left + SIDE, (run >>> 1) >>> ~left);
  }

  private toggleWord(row: number, col: number, bits: number): void {
    if (bits === 0) return;
    const tile = this.addTile(keyOfCell(row, col));
    this.words[tile * SIDE + wordOfRow(row)] ^= bits;
  }
}

/** How many cells are alive in one of two generations, but not in both. */
export const changesBetween = (a: SparseCells, b: SparseCells): number =>
  2 * a.clone().add(b).population - a.population - b.population;
