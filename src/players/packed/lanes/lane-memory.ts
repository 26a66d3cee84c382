import { BitGrid } from "../../../cells/bit-grid.js";
import { lowBits } from "../../../cells/bits.js";
import { edgesOf } from "../../../cells/surface.js";
import type { Size } from "../../../input/values.js";
import { MASKS } from "../../../kernels/circuits/mask-circuit.js";
import { routines } from "../../../kernels/code.js";
import { allocate } from "../../../kernels/kernels.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GridRule } from "../../../rules/grid-rule.js";
import { isElementary } from "../../../rules/line-rule.js";
import type { LineRule } from "../../../rules/line-rule.js";
import { formatRule } from "../../../rules/rule.js";
import type { Space } from "../../../rules/space.js";
import { SLOTS } from "../../board.js";
import type { LaneSet } from "../../board.js";
import { gridStep } from "./grid-kernel.js";
import { joinTable } from "./joins.js";
import { laneTools } from "./lane-tools.js";
import type { LaneTools } from "./lane-tools.js";
import { COLUMN_ENTRY_BYTES, LaneShape, laneLayout } from "./layout.js";
import type { LaneLayout } from "./layout.js";
import { lineStep } from "./line-kernel.js";
import { PLAIN_SLACK, packing, packingVectorBytes } from "./packing.js";
import type { Packing } from "./packing.js";

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** The buffers start on a boundary of the processor's cache. */
const ALIGNMENT = 64;
const ROUTES_BYTES = 1024;
/**
 * To estimate how much of a grid could sleep, it is looked at in samples of about this many cells,
 * which is the size of a ribbon's window with its halo.
 */
const SAMPLE_CELLS = 800;
const WIDEST_SAMPLE = 32;
/** Changed samples are counted in bytes, each of which adds up eight strips. */
const MOST_SAMPLES = Math.floor(0xff / 8);

export interface Extras {
  /** Whether each lane has a rule of its own. */
  readonly hasMasks?: boolean;
  /** How many sets of buffers there are. The kernel steps only the first. */
  readonly planes?: number;
}

/**
 * What lane boards and band boards share: the lanes, and the kernel that steps them all.
 *
 * Memory holds, in order: the column table, the buffers, a count for each lane, the route tables of
 * a band board, any masks or joins, and room for one plain grid on its way in or out. A buffer holds one
 * generation of all lanes, and is known by its origin, the address of its first real cell.
 */
export abstract class LaneMemory {
  /** How many vectors it computes for one generation of all its lanes. */
  readonly vectors: number;
  protected readonly shape: LaneShape;
  protected readonly allLanes: LaneSet;
  protected readonly layout: LaneLayout;
  protected readonly memory: WebAssembly.Memory;
  protected readonly tools: LaneTools;
  protected readonly packing: Packing;
  /** The rows of a lane as the tools see it. */
  protected readonly toolRows: number;
  protected readonly routeTablesAt: number;
  protected readonly masksAt: number;
  protected readonly plainAt: number;
  /** From a buffer to the same one of the next plane. */
  protected readonly planeBytes: number;
  protected readonly slots: readonly number[];
  protected now: number;
  protected oneAgo: number;
  protected twoAgo: number;
  protected readonly bytes: Uint8Array;
  /** A buffer for the next generation, and the lanes for which it is up to date. */
  private readonly ahead: number;
  protected lanesKnownAhead: LaneSet = 0;
  private readonly stepsInPlace: boolean;
  private readonly countsAt: number;
  private readonly shares: Float64Array;
  protected readonly plain: BitGrid;
  protected kernel: (from: number, to: number) => void;

  /** `laneSpace` is what one lane holds. `gridSize` is that of the grids loaded and read. */
  constructor(
    laneSpace: Space,
    gridSize: Size,
    kernels: Kernels,
    { hasMasks = false, planes = 1 }: Extras = {},
  ) {
    const rule = laneSpace.rule as GridRule | LineRule;
    const edges = edgesOf(laneSpace);
    const shape = (this.shape = new LaneShape(kernels.processor));
    const { vectorBytes } = shape;
    this.allLanes = lowBits(shape.lanes) | 0;
    this.shares = new Float64Array(shape.lanes);
    const layout = (this.layout = laneLayout(laneSpace, shape));
    const tableBytes = Math.ceil((layout.width * COLUMN_ENTRY_BYTES) / ALIGNMENT) * ALIGNMENT;
    const originOf = (buffer: number): number =>
      tableBytes + buffer * layout.bufferBytes + layout.origin;
    [this.now, this.oneAgo, this.twoAgo] = [0, 1, 2].map(originOf);
    this.slots = Array.from({ length: SLOTS }, (_, slot) => originOf(3 + slot));
    this.ahead = originOf(3 + SLOTS);
    this.planeBytes = (4 + SLOTS) * layout.bufferBytes;
    this.countsAt = originOf(planes * (4 + SLOTS));
    this.routeTablesAt = this.countsAt + vectorBytes;
    this.masksAt = this.routeTablesAt + ROUTES_BYTES;
    const joins = joinTable(laneSpace, layout, shape);
    const joinsAt = this.masksAt + (hasMasks ? MASKS * vectorBytes : 0);
    const joinsEnd = (this.plainAt = joinsAt + 4 * joins.length);

    const plainWords = BitGrid.wordsFor(gridSize);
    const memory = (this.memory = allocate(this.plainAt + plainWords * 4 + PLAIN_SLACK));
    this.bytes = new Uint8Array(memory.buffer);
    this.plain = new BitGrid(
      gridSize.rows,
      gridSize.cols,
      new Int32Array(memory.buffer, this.plainAt, plainWords),
    );
    // A line's packed columns follow each other directly and hold no stray bits, so to the tools
    // they can be the rows of a single column, which is faster.
    const asColumn = { rows: layout.width, width: 1, lastColumn: 0, lastBit: shape.strips - 1 };
    const toolLayout = rule.kind === "line" ? { ...layout, ...asColumn } : layout;
    new Int32Array(memory.buffer).set(columnTable(toolLayout));
    new Int32Array(memory.buffer).set(joins, joinsAt / 4);
    this.toolRows = toolLayout.rows;
    this.tools = kernels.start(
      "lane tools",
      () => laneTools(shape),
      memory,
      toolLayout,
      vectorBytes,
    );
    this.packing = kernels.start(
      "packing",
      () => packing(shape),
      memory,
      layout,
      packingVectorBytes(shape),
    );
    const { unrolledRows } = layout;
    const step =
      rule.kind === "line"
        ? lineStep(rule, edges, shape)
        : gridStep({ rule, edges, shape, unrolledRows, hasMasks });
    // All elementary rules share a kernel, which reads the rule's number.
    const number = rule.kind === "line" && isElementary(rule) ? rule.number : undefined;
    const name = hasMasks ? "any rule" : number === undefined ? formatRule(rule) : "elementary";
    this.kernel = kernels.start<{ step: (from: number, to: number) => void }>(
      `lanes ${name} ${edges} ${unrolledRows}`,
      () => routines({ step }),
      memory,
      { ...layout, masksAt: this.masksAt, joinsAt, joinsEnd, number: number ?? 0 },
      vectorBytes,
    ).step;
    this.stepsInPlace = rule.kind === "grid" && planes === 1;
    this.vectors = layout.width * layout.rows;
  }

  /**
   * Stepping in place is easier on the cache. Only the last two steps go to other buffers, because
   * those are the only generations that anyone can ask to compare with.
   */
  step(generations: number): void {
    this.lanesKnownAhead = 0;
    let left = generations;
    if (this.stepsInPlace) for (; left > 2; left--) this.stepWithinBuffer();
    for (; left > 0; left--) {
      const next = this.twoAgo;
      this.stepInto(next);
      this.twoAgo = this.oneAgo;
      this.oneAgo = this.now;
      this.now = next;
    }
  }

  /** A buffer's cells are either where they were at first, or have drifted west from there. */
  private stepWithinBuffer(): void {
    const { bufferBytes, drift } = this.layout;
    const hasDrifted = (this.ahead - this.now) % bufferBytes !== 0;
    const next = this.now + (hasDrifted ? drift : -drift);
    this.stepInto(next);
    this.now = next;
  }

  read(lane: number): BitGrid {
    return this.readBuffer(this.now, lane).clone();
  }

  /** This and `readSaved` return the same grid every time, so each call overwrites the last one's cells. */
  readTwoAgo(lane: number): BitGrid {
    return this.readBuffer(this.twoAgo, lane);
  }

  readSaved(lane: number, slot: number): BitGrid {
    return this.readBuffer(this.slots[slot], lane);
  }

  save(lane: number, slot: number): void {
    this.copy(lane, this.now, this.slots[slot]);
  }

  restore(lane: number, slot: number): void {
    this.lanesKnownAhead &= ~(1 << lane);
    this.copy(lane, this.slots[slot], this.now);
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    return this.sameAs(lanes, this.slots[slot]);
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    return this.sameAs(lanes, generations === 1 ? this.oneAgo : this.twoAgo);
  }

  /**
   * For each lane, an estimate of the share of its grid that could not sleep. That is the share of
   * samples, from every strip, that differ from two generations ago.
   */
  awakeShares(): ArrayLike<number> {
    const { rows, width } = this.layout;
    const columns = Math.min(width, WIDEST_SAMPLE);
    const samplesDown = Math.ceil((rows * columns) / SAMPLE_CELLS);
    const samples = Math.min(samplesDown, MOST_SAMPLES);
    const { now, twoAgo, countsAt, shares } = this;
    const height = Math.floor(rows / samplesDown);
    this.tools.countChanged(now, twoAgo, columns, height, samples, countsAt);
    const { vectorBytes, laneBytes, strips } = this.shape;
    shares.fill(0);
    for (let byte = 0; byte < vectorBytes; byte++) {
      shares[Math.floor(byte / laneBytes)] += this.bytes[countsAt + byte] / (samples * strips);
    }
    return shares;
  }

  /**
   * Gives a buffer that holds the next generation of some lanes, and leaves their present and past
   * alone. The kernel steps them all, so lanes that ask at the same generation share one step.
   */
  protected lookAhead(lanes: LaneSet): number {
    if ((lanes & ~this.lanesKnownAhead) !== 0) {
      this.kernel(this.now, this.ahead);
      this.lanesKnownAhead = this.allLanes;
    }
    return this.ahead;
  }

  /** The address of a lane's first real cell in a buffer. */
  protected laneIn(buffer: number, lane: number): number {
    return buffer + lane * this.shape.laneBytes;
  }

  protected stepInto(buffer: number): void {
    this.kernel(this.now, buffer);
  }

  protected abstract unpack(buffer: number, lane: number): void;
  protected abstract copy(lane: number, from: number, to: number): void;
  /** Those of `lanes` whose present cells are in a buffer too. */
  protected abstract sameAs(lanes: LaneSet, buffer: number): LaneSet;

  /** Returns the same grid every time, so its cells last only until the next load or read. */
  protected readBuffer(buffer: number, lane: number): BitGrid {
    this.plain.words.fill(0);
    this.unpack(buffer, lane);
    return this.plain;
  }
}

/**
 * Lists the packed columns in a scattered order. A comparison stops at the first difference, and
 * changes cluster, so it meets one sooner this way than by going from left to right.
 */
function columnTable({ width, stride, lastColumn, lastBit }: LaneLayout): number[] {
  const scatter = (column: number): number => (column * GOLDEN_RATIO) % 1;
  return Array.from({ length: width }, (_, column) => column)
    .sort((a, b) => scatter(a) - scatter(b))
    .flatMap((column) => {
      const strips = column * stride <= lastColumn ? lastBit + 1 : lastBit;
      return [column * stride, strips === 0 ? 0 : lowBits(strips)];
    });
}
