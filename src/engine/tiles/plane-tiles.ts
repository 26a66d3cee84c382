import { LIMITS } from "../../input/limits.js";
import { lowBits } from "../bit-grid.js";
import type { BitGrid } from "../bit-grid.js";
import type { Board, LaneSet } from "../board.js";
import type { GridRule } from "../rule.js";
import { ROUND } from "../windows/rounds.js";
import type { Rect } from "../world.js";
import { DIRECTIONS, TILE_COLS, TILE_ROWS, VOID } from "./layout.js";
import { cornerOf, keyOfCell } from "./places.js";
import { ALL_SIDES, TileMap, outOfReach } from "./tile-map.js";
import { CELL_WORDS } from "./tile-store.js";
import type { TileStore } from "./tile-store.js";

/** The tiles that hold live cells, each under the key of its place. */
export interface Snapshot {
  readonly keys: readonly number[];
  readonly cells: Int32Array;
}

/** The unbounded plane, in a single lane. Only the tiles that are awake cost any time. */
export class PlaneTiles implements Board {
  readonly lanes: number = 1;
  private readonly map: TileMap;
  private readonly store: TileStore;
  /** A comparison starts at the tile that differed last time, which most likely still does. */
  private readonly slots: { snapshot: Snapshot; suspect: number }[] = [];

  constructor(rule: GridRule, mostTiles: number = LIMITS.planeTiles) {
    this.map = new TileMap(rule, mostTiles);
    this.store = this.map.store;
  }

  load(_lane: number, grid: BitGrid): void {
    const { store } = this;
    this.map.clear();
    for (let top = 0; top < grid.rows; top += TILE_ROWS) {
      for (let left = 0; left < grid.cols; left += TILE_COLS) {
        let tile: number | undefined;
        for (let row = 0; row < Math.min(TILE_ROWS, grid.rows - top); row++) {
          const run = grid.getRun(top + row, left, Math.min(TILE_COLS, grid.cols - left));
          if (run !== 0) store.flip((tile ??= this.map.open(keyOfCell(top, left))), row, run);
        }
      }
    }
  }

  step(generations: number): void {
    this.map.step(generations);
  }

  population(): number {
    let total = 0;
    this.map.forEach((tile) => (total += this.store.population(tile)));
    return total;
  }

  get(row: number, col: number): boolean {
    if (Math.max(Math.abs(row), Math.abs(col)) > LIMITS.planeReach + 2 * TILE_ROWS) return false;
    const run = this.store.row(this.map.find(keyOfCell(row, col)), row & (TILE_ROWS - 1));
    return ((run >>> (col & (TILE_COLS - 1))) & 1) === 1;
  }

  /** Sets `length` cells of a row, from `col` on. */
  set(row: number, col: number, alive: boolean, length: number = 1): void {
    const end = col + length;
    if (Math.max(Math.abs(row), -col, end - 1) > LIMITS.planeReach) throw outOfReach();
    const y = row & (TILE_ROWS - 1);
    // A long run is refused at once, not after seconds of adding tiles.
    if (alive) this.map.checkRoomFor((length / TILE_COLS) * (sidesNear(y, 0) === 0 ? 1 : 2));
    for (let from = col; from < end; from = from - (from & (TILE_COLS - 1)) + TILE_COLS) {
      const [key, x] = [keyOfCell(row, from), from & (TILE_COLS - 1)];
      const before = this.store.row(this.map.find(key), y);
      const wanted = lowBits(Math.min(TILE_COLS - x, end - from)) << x;
      const flips = wanted & (alive ? ~before : before);
      if (flips !== 0) this.store.flip(this.map.open(key, sidesNear(y, flips)), y, flips);
    }
  }

  /** Visits the rows of tiles that hold live cells, as runs of 16 cells from `left`. */
  forEachRun(visit: (row: number, left: number, run: number) => void, near?: Rect): void {
    this.map.forEach((tile, key) => {
      const [top, left] = cornerOf(key);
      if (near && (top + TILE_ROWS <= near.top || top >= near.top + near.rows)) return;
      if (near && (left + TILE_COLS <= near.left || left >= near.left + near.cols)) return;
      if (this.store.isEmpty(tile)) return;
      for (let row = 0; row < TILE_ROWS; row++) {
        const run = this.store.row(tile, row);
        if (run !== 0) visit(top + row, left, run);
      }
    });
  }

  snapshot(): Snapshot {
    const { store } = this;
    const { tiles, keys } = this.occupied();
    const cells = new Int32Array(tiles.length * CELL_WORDS);
    tiles.forEach((tile, index) => {
      const from = store.cellsOf(tile);
      for (let word = 0; word < CELL_WORDS; word++)
        cells[index * CELL_WORDS + word] = store.words[from + word];
    });
    return { keys, cells };
  }

  loadSnapshot({ keys, cells }: Snapshot): void {
    this.map.clear();
    keys.forEach((key, index) => {
      const at = this.store.cellsOf(this.map.open(key));
      this.store.words.set(cells.subarray(index * CELL_WORDS, (index + 1) * CELL_WORDS), at);
    });
  }

  save(_lane: number, slot: number): void {
    this.keep(slot, this.snapshot());
  }

  keep(slot: number, snapshot: Snapshot): void {
    this.slots[slot] = { snapshot, suspect: 0 };
  }

  restore(_lane: number, slot: number): void {
    this.loadSnapshot(this.slots[slot].snapshot);
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    const saved = this.slots[slot];
    const { keys, cells } = saved.snapshot;
    for (let checked = 0; checked < keys.length; checked++) {
      const now = this.store.cellsOf(this.map.find(keys[saved.suspect]));
      if (!this.store.holds(now, cells, saved.suspect * CELL_WORDS)) return 0;
      saved.suspect = (saved.suspect + 1) % keys.length;
    }
    return this.occupied().keys.length === keys.length ? lanes : 0;
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    const { store } = this;
    if (generations === 2) return store.asleep ? lanes : 0;
    for (let tile = VOID + 1; tile < store.end; tile++) {
      if (!store.holds(store.cellsOf(tile), store.words, store.cellsOf(tile, 1))) return 0;
    }
    return lanes;
  }

  private occupied(): { tiles: number[]; keys: number[] } {
    const [tiles, keys]: number[][] = [[], []];
    this.map.forEach((tile, key) => {
      if (this.store.isEmpty(tile)) return;
      tiles.push(tile);
      keys.push(key);
    });
    return { tiles, keys };
  }
}

const sidesWhere = (down: number, across: number): number =>
  DIRECTIONS.reduce(
    (sides, [y, x], direction) => (y * down + x * across > 0 ? sides | (1 << direction) : sides),
    0,
  );
const [NORTH, SOUTH, WEST, EAST] = DIRECTIONS.map(([down, across]) => sidesWhere(down, across));

/** A bit for each direction in which some of a tile's row `y` lies in a neighbour's rim. */
function sidesNear(y: number, cells: number): number {
  let far = 0;
  if (y >= ROUND) far |= NORTH;
  if (y < TILE_ROWS - ROUND) far |= SOUTH;
  if ((cells & lowBits(ROUND)) === 0) far |= WEST;
  if (cells >>> (TILE_COLS - ROUND) === 0) far |= EAST;
  return ALL_SIDES & ~far;
}
