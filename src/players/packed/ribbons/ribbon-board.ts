import { BitGrid } from "../../../cells/bit-grid.js";
import type { Cells } from "../../../cells/cells.js";
import { edgesOf } from "../../../cells/surface.js";
import { allocate } from "../../../kernels/kernels.js";
import type { Kernels } from "../../../kernels/kernels.js";
import { formatRule } from "../../../rules/rule.js";
import type { GridSpace } from "../../../rules/space.js";
import { SLOTS } from "../../board.js";
import type { Board, LaneSet } from "../../board.js";
import { HALO, LIST_AT, LIST_END_AT, MARK_WORD_BYTES, RECORD_BYTES } from "./layout.js";
import { ribbonLayout, ribbonRecord } from "./layout.js";
import type { RibbonLayout } from "./layout.js";
import { ribbonKernel } from "./ribbon-kernel.js";
import type { RibbonKernel } from "./ribbon-kernel.js";
import { ribbonTools } from "./ribbon-tools.js";
import type { RibbonTools } from "./ribbon-tools.js";

/** One grid with dead edges or on a torus, stepped only in windows around what is changing. */
export class RibbonBoard implements Board {
  readonly lanes: number = 1;
  protected readonly memory: WebAssembly.Memory;
  protected readonly layout: RibbonLayout;
  protected readonly kernel: RibbonKernel;
  private readonly tools: RibbonTools;
  protected readonly bytes: Uint8Array;
  protected readonly words: Int32Array;
  protected readonly plain: Int32Array;
  protected now: number;
  protected oneAgo: number;
  private listLasts = HALO;
  private asleep = false;
  /**
   * For each slot, where the last comparison found a difference. The next most likely finds one
   * there.
   */
  private readonly lastDifferences = new Int32Array(SLOTS);

  constructor(space: GridSpace, kernels: Kernels, isFrame: boolean = false) {
    const { rule } = space;
    const layout = (this.layout = ribbonLayout(space, kernels.processor, isFrame));
    const { layers, layerBytes, windowCols } = layout;
    const shape = { layers, layerBytes, windowCols, wraps: edgesOf(space) === "torus", isFrame };
    const memory = (this.memory = allocate(layout.memoryBytes));
    const key = ["ribbons", formatRule(rule), ...Object.values(shape)].join();
    this.kernel = kernels.start(key, () => ribbonKernel(rule, shape), memory, layout, windowCols);
    this.tools = kernels.start("ribbon tools", ribbonTools, memory, layout);
    this.bytes = new Uint8Array(memory.buffer);
    this.words = new Int32Array(memory.buffer);
    this.plain = new Int32Array(memory.buffer, layout.plainAt, BitGrid.wordsFor(space));
    this.now = layout.buffersAt;
    this.oneAgo = this.now + layout.bufferBytes;
    for (let ribbon = 0; ribbon < layout.ribbons; ribbon++) {
      const at = layout.recordsAt + ribbon * RECORD_BYTES;
      this.words.set(ribbonRecord(layout, shape.wraps, ribbon), at / 4);
    }
  }

  load(_lane: number, grid: BitGrid): void {
    this.plain.set(grid.words);
    this.tools.pack(this.now, this.layout.ribbons);
    this.kernel.fillGhosts(this.now);
    this.wakeAll();
  }

  read(): Cells {
    const grid = new BitGrid(this.layout.rows, this.layout.cols);
    this.plain.fill(0);
    this.tools.unpack(this.now, this.layout.ribbons);
    grid.words.set(this.plain);
    return grid;
  }

  step(generations: number): void {
    const { now, oneAgo, listLasts } = this;
    this.asleep = this.kernel.advance(now, oneAgo, generations, listLasts) === 0;
    this.listLasts = HALO - ((HALO - listLasts + generations) % HALO);
    if (generations % 2 === 0) return;
    this.now = oneAgo;
    this.oneAgo = now;
  }

  population(): number {
    return this.tools.population(this.now, this.layout.ribbons);
  }

  /**
   * Steps the listed windows into a copy of the last generation. Outside them the cells are asleep,
   * so there the last generation is also the next.
   */
  activity(): number {
    const { now, oneAgo, layout } = this;
    const [ahead, listEnd] = [this.slotAt(SLOTS), this.words[LIST_END_AT / 4]];
    this.bytes.copyWithin(ahead, oneAgo, oneAgo + layout.bufferBytes);
    if (listEnd > LIST_AT) this.kernel.step(now, ahead, LIST_AT, listEnd);
    return this.tools.countDifferences(now, layout.ribbons, ahead);
  }

  save(_lane: number, slot: number): void {
    this.bytes.copyWithin(this.slotAt(slot), this.now, this.now + this.layout.bufferBytes);
  }

  restore(_lane: number, slot: number): void {
    this.bytes.copyWithin(this.now, this.slotAt(slot), this.slotAt(slot + 1));
    this.wakeAll();
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    const { now, tools, layout } = this;
    let at = tools.difference(now, this.slotAt(slot), this.lastDifferences[slot]);
    if (at === layout.bufferBytes) at = tools.difference(now, this.slotAt(slot), 0);
    if (at === layout.bufferBytes) return lanes;
    this.lastDifferences[slot] = at;
    return 0;
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    if (generations === 2) return this.asleep ? lanes : 0;
    return this.tools.difference(this.now, this.oneAgo, 0) === this.layout.bufferBytes ? lanes : 0;
  }

  /** Lists every window, but only for the two generations that it takes to see which can sleep. */
  private wakeAll(): void {
    const { marksAt, flagsAt, markWords } = this.layout;
    this.bytes.fill(0xff, marksAt, marksAt + markWords * MARK_WORD_BYTES);
    this.bytes.fill(1, flagsAt, flagsAt + markWords);
    this.renewList(2);
  }

  protected renewList(generations: number): void {
    this.kernel.list();
    this.listLasts = generations;
  }

  protected slotAt(slot: number): number {
    return this.layout.buffersAt + (2 + slot) * this.layout.bufferBytes;
  }
}
