import type { BitGrid } from "../../../cells/bit-grid.js";
import { forEachCellOf, readBitmap } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import { lowestBit } from "../../../cells/bits.js";
import { boxOfBits } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { SparseCells } from "../../../cells/sparse-cells.js";
import { keyOfCell } from "../../../cells/tiles.js";
import type { Size } from "../../../input/values.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GridRule } from "../../../rules/rule.js";
import { SLOTS } from "../../board.js";
import type { PlaneReader } from "../../board.js";
import { CHUNK_LAYERS, CHUNK_SIDE, ENTRY_BYTES, HALO } from "../../packed/ribbons/layout.js";
import { LIST_AT, LIST_END_AT, MARK_COLS, WINDOW_COLS } from "../../packed/ribbons/layout.js";
import { placeOf, roundUp } from "../../packed/ribbons/layout.js";
import { RibbonBoard } from "../../packed/ribbons/ribbon-board.js";
import { ribbonTools } from "../../packed/ribbons/ribbon-tools.js";
import type { RibbonTools } from "../../packed/ribbons/ribbon-tools.js";
import { chunkTools } from "./frame-tools.js";
import type { ChunkTools } from "./frame-tools.js";
import { OUTLINE_WORDS } from "./tile-reading.js";

/** Most of a frame's windows hold a lone glider, so the lowest ribbons waste the least. */
const LAYERS = CHUNK_LAYERS;
const HEIGHT = CHUNK_SIDE;

const bitOfRow = (row: number): number => ((row & (HEIGHT - 1)) / LAYERS) | 0;

/** Gliders leave trails of empty chunks. These are dropped whenever the list has grown enough. */
const FIRST_PRUNE_AT = 24;
const PRUNE_GROWTH = 1.5;

/**
 * A soup in the middle of a wide frame of dead cells, which behaves as the plane does until
 * something reaches its edge. The sizes are rounded so that ribbons do not overlap and the soup
 * starts at the top of one. It can then be packed as if it were a small grid of its own.
 */
export class FramedRibbons extends RibbonBoard implements PlaneReader {
  /** The dead cells above the soup, and to its left. */
  private readonly margin: number;
  private readonly soupTools: RibbonTools;
  private readonly chunks: ChunkTools;
  readonly slotsInUse: Set<number> = new Set();
  private pruneAt = FIRST_PRUNE_AT;

  constructor(rule: GridRule, soup: Size, leastMargin: number, kernels: Kernels) {
    const margin = roundUp(leastMargin, HEIGHT);
    const rows = roundUp(soup.rows, HEIGHT) + 2 * margin;
    const cols = roundUp(soup.cols, MARK_COLS) + 2 * margin;
    super({ rule, boundary: "dead", rows, cols }, kernels, true);
    this.margin = margin;
    const constants = { ...this.layout, cols: soup.cols };
    this.soupTools = kernels.start("ribbon tools", ribbonTools, this.memory, constants);
    const { layerBytes } = this.layout;
    const key = `ribbon chunks ${layerBytes}`;
    this.chunks = kernels.start(key, () => chunkTools(layerBytes), this.memory, this.layout);
  }

  /** The soup must be of the size given, and at least a window wide. */
  override load(_lane: number, soup: BitGrid): void {
    const { layout, margin } = this;
    this.clear();
    // The soup's last ribbon may reach below it, and has to find dead cells there.
    this.plain.fill(0, soup.words.length, soup.words.length + soup.cols);
    this.plain.set(soup.words);
    const [first, end] = [margin / HEIGHT, layout.ribbons - margin / HEIGHT];
    const corner = placeOf(layout, first) + margin;
    this.soupTools.pack(this.now + corner - layout.origin, end - first);
    for (let ribbon = first; ribbon < end; ribbon++) {
      for (let col = 0; col < soup.cols; col += WINDOW_COLS) {
        this.chunks.wakeWindow(this.now, placeOf(layout, ribbon) + margin + col);
      }
    }
    this.renewList(HALO);
  }

  override read(): SparseCells {
    return this.snapshot("now");
  }

  readOneAgo(): SparseCells {
    return this.snapshot("oneAgo");
  }

  override population(): number {
    return this.chunks.population(this.now);
  }

  override activity(): number {
    const [ahead, listEnd] = [this.slotAt(SLOTS), this.words[LIST_END_AT / 4]];
    this.chunks.copy(this.oneAgo, ahead);
    if (listEnd > LIST_AT) this.kernel.step(this.now, ahead, LIST_AT, listEnd);
    return this.chunks.countDifferences(this.now, ahead);
  }

  override save(_lane: number, slot: number): void {
    this.slotsInUse.add(slot);
    this.chunks.copy(this.now, this.slotAt(slot));
    if (this.chunkCount < this.pruneAt) return;
    this.chunks.prune();
    this.pruneAt = PRUNE_GROWTH * this.chunkCount;
  }

  override restore(_lane: number, slot: number): void {
    this.chunks.copy(this.slotAt(slot), this.now);
    this.wakeLiveCells();
  }

  /** The part of the plane that the frame stands for. */
  get area(): Rect {
    const { margin, layout } = this;
    return { top: -margin, left: -margin, rows: layout.rows, cols: layout.cols };
  }

  /** Switches the cells of some bitmaps, which lie within the frame. */
  toggle(bitmaps: readonly Bitmap[]): void {
    let listed = 0;
    const toggleCell = (row: number, col: number): void => {
      const place = this.placeOfCell(row & -HEIGHT, col & -CHUNK_SIDE);
      if (place !== listed) this.chunks.listChunk((listed = place));
      this.bytes[this.now + this.placeOfCell(row, col)] ^= 1 << bitOfRow(row);
    };
    for (const bitmap of bitmaps) forEachCellOf(bitmap, toggleCell);
    this.wakeLiveCells();
  }

  cellsWithin(area: Rect): Bitmap {
    return readBitmap(area, (row, left) => {
      const at = this.now + this.placeOfCell(row, left);
      const bit = bitOfRow(row);
      let run = 0;
      for (let x = Math.min(32, area.left + area.cols - left) - 1; x >= 0; x--) {
        run = (run << 1) | ((this.bytes[at + x] >> bit) & 1);
      }
      return run;
    });
  }

  private placeOfCell(row: number, col: number): number {
    const ribbon = ((row & -HEIGHT) + this.margin) / HEIGHT;
    return placeOf(this.layout, ribbon, row & (LAYERS - 1)) + this.margin + col;
  }

  tileBoxes(): Rect[] {
    const { plain, margin } = this;
    const end = OUTLINE_WORDS * this.chunks.outline(this.now, this.layout.plainAt);
    const boxes: Rect[] = [];
    for (let at = 0; at < end; at += OUTLINE_WORDS) {
      boxes.push(
        boxOfBits(plain[at] - margin, plain[at + 1] - margin, plain[at + 2], plain[at + 3]),
      );
    }
    return boxes;
  }

  /** The box around all live cells. It is asked for too often to be made from `tileBoxes`. */
  activeBox(): Rect | undefined {
    const { plain, margin, layout } = this;
    const end = OUTLINE_WORDS * this.chunks.outline(this.now, layout.plainAt);
    if (end === 0) return undefined;
    let top = layout.rows;
    let left = layout.cols;
    let bottom = 0;
    let right = 0;
    for (let at = 0; at < end; at += OUTLINE_WORDS) {
      top = Math.min(top, plain[at] + lowestBit(plain[at + 2]));
      left = Math.min(left, plain[at + 1] + lowestBit(plain[at + 3]));
      bottom = Math.max(bottom, plain[at] + CHUNK_SIDE - Math.clz32(plain[at + 2]));
      right = Math.max(right, plain[at + 1] + CHUNK_SIDE - Math.clz32(plain[at + 3]));
    }
    return { top: top - margin, left: left - margin, rows: bottom - top, cols: right - left };
  }

  /**
   * Everything sleeps but the live cells, and those for the two generations that it takes to tell.
   */
  private wakeLiveCells(): void {
    this.clearMarks();
    this.chunks.clear(this.oneAgo);
    this.chunks.wake(this.now);
    this.renewList(2);
  }

  /**
   * For how many generations no change can reach the outermost cells. Every change lies in a listed
   * window, and spreads by a cell a generation at most.
   */
  generationsFromEdge(): number {
    const { origin, layerBytes, ribbons, cols, windowCols } = this.layout;
    let distance = cols;
    for (let entry = LIST_AT; entry < this.words[LIST_END_AT / 4]; entry += ENTRY_BYTES) {
      const place = this.words[entry / 4] - origin;
      const [ribbon, col] = [Math.floor(place / (LAYERS * layerBytes)), place % layerBytes];
      const down = Math.min(ribbon, ribbons - 1 - ribbon) * HEIGHT;
      distance = Math.min(distance, down, col, cols - windowCols - col);
    }
    return distance - 1;
  }

  /**
   * The cells at their places on the plane: as they are, a generation ago, or as a slot has them.
   */
  snapshot(which: "now" | "oneAgo" | number): SparseCells {
    const buffer = typeof which === "number" ? this.slotAt(which) : this[which];
    // The buffer after the slots is free between calls, as is the room for a plain grid.
    const [tilesAt, placesAt] = [this.slotAt(SLOTS), this.layout.plainAt];
    const count = this.chunks.toTiles(buffer, tilesAt, placesAt);
    const keys: number[] = [];
    for (let tile = 0; tile < count; tile++) keys.push(this.keyAt(this.plain[tile]));
    const cells = new SparseCells(keys);
    cells.words.set(this.words.subarray(tilesAt / 4, tilesAt / 4 + cells.words.length));
    return cells;
  }

  /** The tiles in which the listed windows begin and end. */
  awakeKeys(): number[] {
    const keys: number[] = [];
    for (let entry = LIST_AT; entry < this.words[LIST_END_AT / 4]; entry += ENTRY_BYTES) {
      const place = this.words[entry / 4];
      keys.push(this.keyAt(place), this.keyAt(place + this.layout.windowCols - 1));
    }
    return keys;
  }

  private keyAt(place: number): number {
    const { origin, layerBytes } = this.layout;
    const row = Math.floor((place - origin) / (LAYERS * layerBytes)) * HEIGHT;
    return keyOfCell(row - this.margin, ((place - origin) % layerBytes) - this.margin);
  }

  private get chunkCount(): number {
    return this.words[this.layout.chunksAt / 4];
  }

  private clear(): void {
    this.clearMarks();
    this.chunks.clear(this.now);
    this.chunks.clear(this.oneAgo);
    for (const slot of this.slotsInUse) this.chunks.clear(this.slotAt(slot));
    this.slotsInUse.clear();
    this.chunks.forget();
    this.pruneAt = FIRST_PRUNE_AT;
  }

  /** Listing once more is the cheapest way. */
  private clearMarks(): void {
    this.kernel.list();
  }
}
