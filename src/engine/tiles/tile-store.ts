import { countBits } from "../bit-grid.js";
import { formatRule } from "../rule.js";
import type { GridRule } from "../rule.js";
import { allocate, growTo, instantiate } from "../wasm/module.js";
import { AWAKE, CELL_BYTES, DIRECTIONS, FIELD, LINK_BYTES, RECORD_BITS } from "./layout.js";
import { LINES, RECORD_BYTES, VOID } from "./layout.js";
import { ROUND } from "../windows/rounds.js";
import { tileKernel } from "./tile-kernel.js";
import type { TileKernel } from "./tile-kernel.js";

export const CELL_WORDS: number = CELL_BYTES / 4;

/** Multiplying by these takes the lowest bits of four bytes to a word's top four, and four bits to bytes. */
const GATHER = 0x10204080;
const SCATTER = 0x00204081;
const IN_EVERY_BYTE = 0x01010101;

type Grow = (tile: number, direction: number) => void;

/**
 * Numbered tiles and the kernel that steps them. A tile sleeps for a round if it and its rim equal
 * what they were two generations before: each next generation is then already in its other phase.
 *
 * Memory holds a list of tiles, each tile's marks for this round and the next, then the records.
 */
export class TileStore {
  /** Replaced whenever memory grows. */
  words: Int32Array;
  /** One more than the highest tile number in use. */
  end: number = VOID + 1;
  /** Whether the last `step` left every cell as it was two generations before. */
  asleep = false;
  private bytes: Uint8Array;
  private phase = 0;
  private leftInRound = ROUND;
  /** Undefined while the list is out of date. */
  private listEnd: number | undefined;
  private marks: number;
  private nextMarks: number;
  private readonly memory: WebAssembly.Memory;
  private readonly kernel: TileKernel;
  private readonly tilesAt: number;

  constructor(
    rule: GridRule,
    private readonly mostTiles: number,
  ) {
    const room = Math.ceil((VOID + 1 + mostTiles) / RECORD_BYTES) * RECORD_BYTES;
    [this.marks, this.nextMarks, this.tilesAt] = [4 * room, 5 * room, 6 * room];
    this.memory = allocate(this.recordOf(this.end));
    this.words = new Int32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
    this.kernel = instantiate(`tiles ${formatRule(rule)}`, () => tileKernel(rule), this.memory, {
      tilesAt: this.tilesAt,
    });
    DIRECTIONS.forEach((_, direction) => this.link(VOID, direction, VOID));
  }

  /** Adds an empty tile with the void all round it. */
  append(): number {
    const [tile, record] = [this.end, this.recordOf(this.end++)];
    if (record + RECORD_BYTES > this.bytes.length) {
      growTo(this.memory, this.recordOf(Math.min(2 * tile, VOID + 1 + this.mostTiles)));
      this.words = new Int32Array(this.memory.buffer);
      this.bytes = new Uint8Array(this.memory.buffer);
    }
    this.bytes.copyWithin(record, this.recordOf(VOID), this.recordOf(VOID + 1));
    return tile;
  }

  removeAll(): void {
    for (const marks of [this.marks, this.nextMarks]) this.bytes.fill(0, marks, marks + this.end);
    this.leftInRound = ROUND;
    this.listEnd = undefined;
    this.end = VOID + 1;
  }

  neighbor(tile: number, direction: number): number {
    return this.tileAt(this.words[(this.recordOf(tile) + FIELD.links) / 4 + direction]);
  }

  link(tile: number, direction: number, neighbor: number): void {
    const link = ((this.recordOf(tile) + FIELD.links) >> 2) + direction;
    this.words[link] = this.recordOf(neighbor) + FIELD.cells;
    this.words[link + LINK_BYTES / 4] = this.recordOf(neighbor) + FIELD.cells + CELL_BYTES;
  }

  /** The index in `words` of a tile's cells, as they are or as they were a generation ago. */
  cellsOf(tile: number, ago: 0 | 1 = 0): number {
    return (this.recordOf(tile) + FIELD.cells + (this.phase ^ ago) * CELL_BYTES) >> 2;
  }

  /** A row's cells, with the first in the lowest bit. */
  row(tile: number, row: number): number {
    const line = this.cellsOf(tile) + (row % LINES) * 4;
    let run = 0;
    for (let word = 0; word < 4; word++) {
      const cells = (this.words[line + word] >> (row / LINES)) & IN_EVERY_BYTE;
      run |= (Math.imul(cells, GATHER) >>> 28) << (4 * word);
    }
    return run;
  }

  /** Turns over those of a row's cells that are set in `run`. */
  flip(tile: number, row: number, run: number): void {
    const line = this.cellsOf(tile) + (row % LINES) * 4;
    for (let word = 0; word < 4; word++) {
      const cells = (((run >> (4 * word)) & 0xf) * SCATTER) & IN_EVERY_BYTE;
      this.words[line + word] ^= cells << (row / LINES);
    }
  }

  /**
   * For a tile within reach of cells that were set from outside. A round ends by comparing with two
   * generations before, which says nothing of cells set since: those wake it for the next round too.
   */
  wake(tile: number): void {
    if (tile === VOID) return;
    this.bytes[this.marks + tile] = AWAKE;
    if (this.leftInRound < 2) this.bytes[this.nextMarks + tile] = AWAKE;
    this.listEnd = undefined;
  }

  isAwake(tile: number): boolean {
    return (this.bytes[this.marks + tile] | this.bytes[this.nextMarks + tile]) !== 0;
  }

  isEmpty(tile: number, ago: 0 | 1 = 0): boolean {
    return this.holds(this.cellsOf(tile, ago), this.words, this.cellsOf(VOID));
  }

  /** Whether the cells at an index of `words` equal those at `at` in `other`. */
  holds(cells: number, other: Int32Array, at: number): boolean {
    for (let word = 0; word < CELL_WORDS; word++) {
      if (this.words[cells + word] !== other[at + word]) return false;
    }
    return true;
  }

  population(tile: number): number {
    const cells = this.cellsOf(tile);
    let total = 0;
    for (let word = 0; word < CELL_WORDS; word++) total += countBits(this.words[cells + word]);
    return total;
  }

  /** After each round, `grow` is given the tiles that woke the void, and the direction. */
  step(generations: number, grow: Grow): void {
    const { kernel } = this;
    for (let left = generations; left > 0;) {
      const listEnd = (this.listEnd ??= kernel.list(this.marks, this.end));
      const run = Math.min(left, this.leftInRound);
      this.leftInRound -= run;
      const endsRound = this.leftInRound === 0;
      this.asleep =
        kernel.advance(this.phase, this.phase ^ 1, listEnd, run, Number(endsRound)) === 0;
      this.phase ^= run & 1;
      left -= run;
      if (endsRound) this.endRound(listEnd, grow);
    }
  }

  private endRound(listEnd: number, grow: Grow): void {
    const { marks, nextMarks } = this;
    const frontierEnd = this.kernel.wake(marks, nextMarks, listEnd);
    this.marks = nextMarks;
    this.nextMarks = marks;
    this.leftInRound = ROUND;
    this.listEnd = undefined;
    for (let entry = 0; entry < frontierEnd >> 2; entry++) {
      const tile = this.words[entry];
      const woken = (this.recordOf(tile) + FIELD.woken) >> 2;
      for (let direction = 0; direction < DIRECTIONS.length; direction++) {
        if (this.words[woken + direction] === VOID) grow(tile, direction);
      }
    }
  }

  private recordOf(tile: number): number {
    return this.tilesAt + (tile << RECORD_BITS);
  }

  private tileAt(address: number): number {
    return (address - this.tilesAt) >> RECORD_BITS;
  }
}
