import { countBits, lowestBit } from "../../../cells/bits.js";
import { SIDE, wordOfRow } from "../../../cells/tiles.js";
import { allocate, growTo } from "../../../kernels/kernels.js";
import type { Kernels } from "../../../kernels/kernels.js";
import { formatRule } from "../../../rules/rule.js";
import type { GridRule } from "../../../rules/rule.js";
import { AWAKE, DEAD_TILE, FIELD, PAGE_TILES, TILE_WORDS } from "./layout.js";
import { tileKernel } from "./tile-kernel.js";
import type { TileKernel } from "./tile-kernel.js";

/**
 * A memory opens with seven bytes for each tile that it could ever hold, and V8 collects garbage for
 * those even if they are never touched. So the tiles start in a memory with room for few, and move
 * to larger ones, the last of which has room for the limit. That keeps a copy of the plane cheap.
 */
const CAPACITIES = [2 ** 10, 2 ** 17];

/** The list takes four bytes for each tile, the marks of each phase one, and the counts of pages less. */
const addressesFor = (capacity: number): { awakeAt: number[]; tilesAt: number } => ({
  awakeAt: [4 * capacity, 5 * capacity],
  tilesAt: 7 * capacity,
});
const countsAtFor = (capacity: number): number => 6 * capacity;

/** Holds a tile's last generation while `activity` looks at its next. */
const keptPhase = new Int32Array(SIDE);

/**
 * Numbered tiles and the kernel that steps them. A tile sleeps while it and its halo equal what they
 * were two generations before: its next generation is then already in its other phase.
 *
 * Memory holds a list of tiles, a wake-up byte for each tile in each phase, the population of each
 * page of tiles in each phase, then the tiles.
 */
export class TileStore {
  /** Replaced whenever memory grows. */
  words: Int32Array;
  /** One more than the highest tile number in use. */
  end: number = DEAD_TILE + 1;
  /** Whether the last step left every cell as it was two generations before. */
  asleep = false;
  private bytes: Uint8Array;
  private phase = 0;
  private memory: WebAssembly.Memory;
  private kernel: TileKernel;
  /** How many tiles the present memory can grow to hold. */
  private capacity: number;
  private readonly fullCapacity: number;
  private awakeAt: readonly number[];
  private tilesAt: number;

  constructor(
    private readonly rule: GridRule,
    private readonly kernels: Kernels,
    mostTiles: number,
  ) {
    this.fullCapacity = Math.ceil((DEAD_TILE + 1 + mostTiles) / 64) * 64;
    this.capacity = this.capacityNeeded();
    ({ awakeAt: this.awakeAt, tilesAt: this.tilesAt } = addressesFor(this.capacity));
    this.memory = allocate(this.bytesFor(this.end), this.bytesFor(this.capacity));
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
    this.kernel = this.startKernel();
  }

  /** Adds an empty tile, still to be linked. */
  append(): number {
    const tile = this.end++;
    if (this.end > this.capacity || this.bytesFor(this.end) > this.bytes.length) this.grow();
    return tile;
  }

  private grow(): void {
    if (this.end > this.capacity) this.moveToLargerMemory();
    growTo(this.memory, this.bytesFor(Math.min(Math.ceil(1.5 * this.end), this.capacity)));
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
  }

  private capacityNeeded(): number {
    return Math.min(this.fullCapacity, ...CAPACITIES.filter((tiles) => tiles >= this.end));
  }

  /**
   * The list at address 0 moves too, because tiles are added while the frontier is read from it.
   */
  private moveToLargerMemory(): void {
    const { bytes, capacity, awakeAt } = this;
    const tiles = bytes.subarray(this.tilesAt, this.bytesFor(capacity));
    this.capacity = this.capacityNeeded();
    ({ awakeAt: this.awakeAt, tilesAt: this.tilesAt } = addressesFor(this.capacity));
    this.memory = allocate(this.bytesFor(this.end), this.bytesFor(this.capacity));
    const target = new Uint8Array(this.memory.buffer);
    target.set(bytes.subarray(0, awakeAt[0]));
    awakeAt.forEach((at, phase) =>
      target.set(bytes.subarray(at, at + capacity), this.awakeAt[phase]),
    );
    target.set(tiles, this.tilesAt);
    this.kernel = this.startKernel();
  }

  private startKernel(): TileKernel {
    const { rule, memory, tilesAt } = this;
    return this.kernels.start(`tiles ${formatRule(rule)}`, () => tileKernel(rule), memory, {
      tilesAt,
      countsAt: countsAtFor(this.capacity),
    });
  }

  private bytesFor(tiles: number): number {
    return this.recordOf(tiles) * 4;
  }

  removeAll(): void {
    this.words.fill(0, this.recordOf(DEAD_TILE), this.recordOf(this.end));
    for (const at of this.awakeAt) this.bytes.fill(0, at, at + this.end);
    for (let tile = 0; tile < this.end; tile += PAGE_TILES) this.forgetPopulation(tile);
    this.end = DEAD_TILE + 1;
  }

  /** Has a tile's page counted afresh. It goes with any change that the kernel does not make. */
  forgetPopulation(tile: number): void {
    const at = (countsAtFor(this.capacity) >> 2) + 2 * Math.floor(tile / PAGE_TILES);
    this.words[at] = this.words[at + 1] = 0;
  }

  /** The index in `words` of a tile's record. */
  private recordOf(tile: number): number {
    return (this.tilesAt >> 2) + tile * TILE_WORDS;
  }

  /** The index in `words` of a tile's cells, as they are or as they were a generation ago. */
  cellsOf(tile: number, ago: 0 | 1 = 0): number {
    return this.recordOf(tile) + (this.phase ^ ago) * SIDE;
  }

  /** The index in `words` of a row's cells, the first of which is the lowest bit. */
  rowOf(tile: number, row: number): number {
    return this.cellsOf(tile) + wordOfRow(row);
  }

  neighbor(tile: number, direction: number): number {
    return this.words[this.recordOf(tile) + FIELD.links + direction];
  }

  link(tile: number, direction: number, neighbor: number): void {
    this.words[this.recordOf(tile) + FIELD.links + direction] = neighbor;
  }

  /**
   * Wakes a tile for two steps. Cells that were set by hand do not follow from the generation
   * before, so neither phase can be trusted until both have been computed again.
   */
  wake(tile: number): void {
    this.bytes[this.awakeAt[0] + tile] = this.bytes[this.awakeAt[1] + tile] =
      tile === DEAD_TILE ? 0 : AWAKE;
  }

  isAwake(tile: number): boolean {
    return (this.bytes[this.awakeAt[0] + tile] | this.bytes[this.awakeAt[1] + tile]) !== 0;
  }

  /** The tiles that are awake. Their marks are read four at a time, since most tiles may sleep. */
  awakeTiles(): number[] {
    const { words, end } = this;
    const [even, odd] = [this.awakeAt[0] >> 2, this.awakeAt[1] >> 2];
    const tiles: number[] = [];
    for (let word = 0; 4 * word < end; word++) {
      for (let marks = words[even + word] | words[odd + word]; marks !== 0; marks &= marks - 1) {
        const tile = 4 * word + (lowestBit(marks) >> 3);
        if (tile > DEAD_TILE) tiles.push(tile);
      }
    }
    return tiles;
  }

  isEmpty(tile: number, ago: 0 | 1 = 0): boolean {
    return this.sameCells(this.cellsOf(tile, ago), this.words, this.recordOf(DEAD_TILE));
  }

  /** Whether the cells at an index of `words` equal those at `at` in `other`. */
  sameCells(cells: number, other: Int32Array, at: number): boolean {
    for (let word = 0; word < SIDE; word++) {
      if (this.words[cells + word] !== other[at + word]) return false;
    }
    return true;
  }

  population(): number {
    // The kernel's integers have a sign, which a full plane would set.
    return this.kernel.population(this.phase, this.end) >>> 0;
  }

  /**
   * How many of a tile's cells the next step would change. A sleeping tile has its next generation
   * in its other phase already. One that is awake is stepped into that phase, which is then put
   * back.
   */
  activity(tile: number): number {
    const { words, phase } = this;
    const [cells, other] = [this.cellsOf(tile), this.cellsOf(tile, 1)];
    const awake = this.bytes[this.awakeAt[phase] + tile] !== 0;
    if (awake) {
      for (let word = 0; word < SIDE; word++) keptPhase[word] = words[other + word];
      this.kernel.stepTile(this.recordOf(tile) * 4, phase * SIDE * 4);
    }
    let total = 0;
    for (let word = 0; word < SIDE; word++)
      total += countBits(words[cells + word] ^ words[other + word]);
    if (awake) words.set(keptPhase, other);
    return total;
  }

  step(): void {
    const { phase, awakeAt } = this;
    this.asleep = this.kernel.step(phase, awakeAt[phase], awakeAt[phase ^ 1], this.end) === 0;
    this.phase ^= 1;
  }

  /**
   * Visits the frontier: the tiles that the last step changed on a side where there is no tile yet.
   * `sides` has a bit for each direction in which the tile changed.
   */
  forEachAtFrontier(visit: (tile: number, sides: number) => void): void {
    for (let entry = this.words[0]; entry > 0; entry--) {
      visit(this.words[entry] >>> 8, this.words[entry] & 0xff);
    }
  }
}
