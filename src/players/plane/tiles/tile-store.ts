import { countBits, lowestBit } from "../../../cells/bits.js";
import { SIDE, wordOfRow } from "../../../cells/tiles.js";
import { allocate, growTo } from "../../../kernels/kernels.js";
import type { Kernels } from "../../../kernels/kernels.js";
import { formatRule } from "../../../rules/rule.js";
import type { GridRule } from "../../../rules/rule.js";
import { AWAKE, DEAD_TILE, FIELD, PAGE_TILES, TILE_WORDS } from "./layout.js";
import { tileKernel } from "./tile-kernel.js";
import type { TileKernel } from "./tile-kernel.js";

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
  private readonly memory: WebAssembly.Memory;
  private readonly kernel: TileKernel;
  private readonly capacity: number;
  private readonly awakeAt: readonly number[];
  private readonly countsAt: number;
  private readonly tilesAt: number;

  constructor(rule: GridRule, kernels: Kernels, mostTiles: number) {
    const capacity = (this.capacity = Math.ceil((DEAD_TILE + 1 + mostTiles) / 64) * 64);
    // The list takes four bytes for each tile, the marks of each phase one, and the counts of pages less.
    this.awakeAt = [4 * capacity, 5 * capacity];
    [this.countsAt, this.tilesAt] = [6 * capacity, 7 * capacity];
    this.memory = allocate(this.bytesFor(this.end), this.bytesFor(capacity));
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
    const { tilesAt, countsAt } = this;
    this.kernel = kernels.start(`tiles ${formatRule(rule)}`, () => tileKernel(rule), this.memory, {
      tilesAt,
      countsAt,
    });
  }

  /** Adds an empty tile, still to be linked. */
  append(): number {
    const tile = this.end++;
    if (this.bytesFor(this.end) > this.bytes.length) this.grow();
    return tile;
  }

  private grow(): void {
    growTo(this.memory, this.bytesFor(Math.min(Math.ceil(1.5 * this.end), this.capacity)));
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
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
    const at = (this.countsAt >> 2) + 2 * Math.floor(tile / PAGE_TILES);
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
