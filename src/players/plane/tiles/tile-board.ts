import { forEachCellOf, readBitmap } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import type { Cells } from "../../../cells/cells.js";
import { boxAround, boxOfBits } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { SparseCells, wordsForTiles } from "../../../cells/sparse-cells.js";
import { SIDE, boxOfTile, cornerOf, keyOfCell, wordOfRow } from "../../../cells/tiles.js";
import { LIMITS } from "../../../input/limits.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GridSpace } from "../../../rules/space.js";
import type { Board, LaneSet, PlaneReader } from "../../board.js";
import { DEAD_TILE } from "./layout.js";
import { TileMap } from "./tile-map.js";
import type { TileStore } from "./tile-store.js";

const LAST_ROW = wordOfRow(SIDE - 1);

/** The unbounded plane, in a single lane. Only the tiles that are awake cost any time. */
export class TileBoard implements Board, PlaneReader {
  readonly lanes: number = 1;
  private readonly map: TileMap;
  private readonly store: TileStore;
  /** A comparison starts at the tile that differed last time, which most likely still does. */
  private readonly slots: { snapshot: SparseCells; lastDifference: number }[] = [];
  /** Until the board changes, these cells have a key for each of its live tiles, however they are edited. */
  private justRead: SparseCells | undefined;

  constructor({ rule }: GridSpace, kernels: Kernels, mostTiles: number = LIMITS.planeTiles) {
    this.map = new TileMap(rule, kernels, mostTiles);
    this.store = this.map.store;
  }

  /** Writes the tiles that differ. So a world that hands back what it has just read wakes only what it has edited. */
  load(_lane: number, cells: Cells): void {
    const { map, store } = this;
    const { keys, words } = SparseCells.from(cells);
    if (cells !== this.justRead) map.clear();
    // Each read goes through the empty tiles that ships leave behind.
    else if (map.size > 1.5 * keys.length) map.dropEmptyTiles();
    this.justRead = undefined;
    keys.forEach((key, index) => {
      const from = index * SIDE;
      const was = store.cellsOf(map.find(key));
      const before = store.words;
      let columns = 0;
      for (let word = 0; word < SIDE; word++) columns |= words[from + word] ^ before[was + word];
      if (columns === 0) return;
      const top = words[from] ^ before[was];
      const bottom = words[from + LAST_ROW] ^ before[was + LAST_ROW];
      const at = store.cellsOf(map.forWriting(key, sidesTouched(top, columns, bottom)));
      const target = store.words;
      for (let word = 0; word < SIDE; word++) target[at + word] = words[from + word];
    });
  }

  step(generations: number): void {
    this.justRead = undefined;
    for (let left = generations; left > 0; left--) this.map.step();
  }

  population(): number {
    return this.store.population();
  }

  activity(): number {
    let total = 0;
    this.map.forEach((tile) => (total += this.store.activity(tile)));
    return total;
  }

  awakeKeys(): number[] {
    return this.store.awakeTiles().map((tile) => this.map.keyOf(tile));
  }

  activeBox(): Rect | undefined {
    const tiles = this.awakeKeys().map(boxOfTile);
    return tiles.length > 0 ? boxAround(tiles) : undefined;
  }

  tileBoxes(): Rect[] {
    const { store } = this;
    const boxes: Rect[] = [];
    this.map.forEach((tile, key) => {
      const at = store.cellsOf(tile);
      let rows = 0;
      let cols = 0;
      for (let row = 0; row < SIDE; row++) {
        const run = store.words[at + wordOfRow(row)];
        // The top bit is set unless the run is empty. A test would be mispredicted.
        rows |= ((run | (0 - run)) >>> 31) << row;
        cols |= run;
      }
      if (cols !== 0) boxes.push(boxOfBits(...cornerOf(key), rows, cols));
    });
    return boxes;
  }

  cellsWithin(area: Rect): Bitmap {
    return readBitmap(area, (row, col) => this.getRun(row, col));
  }

  toggle(bitmaps: readonly Bitmap[]): void {
    this.justRead = undefined;
    const toggleCell = (row: number, col: number): void => {
      const [y, cell] = [row & (SIDE - 1), 1 << col];
      const sides = sidesTouched(y === 0 ? cell : 0, cell, y === SIDE - 1 ? cell : 0);
      const at = this.store.rowOf(this.map.forWriting(keyOfCell(row, col), sides), y);
      this.store.words[at] ^= cell;
    };
    for (const bitmap of bitmaps) forEachCellOf(bitmap, toggleCell);
  }

  get(row: number, col: number): boolean {
    return ((this.wordAt(row, col) >>> col) & 1) === 1;
  }

  /** The 32 cells of a row from `col` on, with the first in the lowest bit. */
  private getRun(row: number, col: number): number {
    return (this.wordAt(row, col) >>> col) | ((this.wordAt(row, col + SIDE) << 1) << ~col);
  }

  /** The row of the tile that holds a cell. */
  private wordAt(row: number, col: number): number {
    return this.store.words[this.store.rowOf(this.map.find(keyOfCell(row, col)), row & (SIDE - 1))];
  }

  /** Whether each tile of some cells is the same here. The board may have other cells besides. */
  holds({ keys, words: cells }: SparseCells): boolean {
    const { store, map } = this;
    return keys.every((key, tile) =>
      store.sameCells(store.cellsOf(map.find(key)), cells, tile * SIDE),
    );
  }

  read(): SparseCells {
    return (this.justRead = this.snapshot(0));
  }

  readOneAgo(): SparseCells {
    return this.snapshot(1);
  }

  private snapshot(ago: 0 | 1): SparseCells {
    const { store } = this;
    const { tiles, keys } = this.occupied(ago);
    const cells = wordsForTiles(tiles.length);
    tiles.forEach((tile, index) => {
      const from = store.cellsOf(tile, ago);
      cells.set(store.words.subarray(from, from + SIDE), index * SIDE);
    });
    return new SparseCells(keys, cells);
  }

  save(_lane: number, slot: number): void {
    this.slots[slot] = { snapshot: this.snapshot(0), lastDifference: 0 };
  }

  restore(_lane: number, slot: number): void {
    this.load(0, this.slots[slot].snapshot);
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    const saved = this.slots[slot];
    const { keys, words: cells } = saved.snapshot;
    for (let checked = 0; checked < keys.length; checked++) {
      const now = this.store.cellsOf(this.map.find(keys[saved.lastDifference]));
      if (!this.store.sameCells(now, cells, saved.lastDifference * SIDE)) return 0;
      saved.lastDifference = (saved.lastDifference + 1) % keys.length;
    }
    return this.occupied().keys.length === keys.length ? lanes : 0;
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    const { store } = this;
    if (generations === 2) return store.asleep ? lanes : 0;
    for (let tile = DEAD_TILE + 1; tile < store.end; tile++) {
      if (!store.sameCells(store.cellsOf(tile), store.words, store.cellsOf(tile, 1))) return 0;
    }
    return lanes;
  }

  private occupied(ago: 0 | 1 = 0): { tiles: number[]; keys: number[] } {
    const [tiles, keys]: number[][] = [[], []];
    this.map.forEach((tile, key) => {
      if (this.store.isEmpty(tile, ago)) return;
      tiles.push(tile);
      keys.push(key);
    });
    return { tiles, keys };
  }
}

/**
 * A bit for each of DIRECTIONS in which some cells of a tile touch its neighbour. The cells are
 * given as those of its top row, all its rows ORed together, and its bottom row.
 */
function sidesTouched(top: number, columns: number, bottom: number): number {
  const along = (row: number): number => (row & 1) | (Number(row !== 0) << 1) | ((row >>> 31) << 2);
  return along(top) | ((columns & 1) << 3) | ((columns >>> 31) << 4) | (along(bottom) << 5);
}
