import type { Bitmap } from "../cells/bitmap.js";
import type { CellReader, Cells } from "../cells/cells.js";
import type { Rect } from "../cells/rect.js";
import type { SparseCells } from "../cells/sparse-cells.js";
import type { Rule } from "../rules/rule.js";
import type { View } from "./player.js";

/** A set of lanes: bit `n` stands for lane `n`. */
export type LaneSet = number;

/** Each lane has this many slots, in which it can save its cells to compare or restore later. */
export const SLOTS = 5;

/** What can be asked about the cells in a lane. Asking changes nothing. */
export interface BoardReader {
  /** A copy of the lane's cells. */
  read(lane: number): Cells;
  inPlace?(): CellReader | undefined;
  population(lane: number): number;
  /** How many of the lane's cells the next step would change. */
  activity(lane: number): number;
}

export class LaneView implements View {
  constructor(
    protected board: BoardReader,
    protected lane: number = 0,
  ) {}

  population(): number {
    return this.board.population(this.lane);
  }

  activity(): number {
    return this.board.activity(this.lane);
  }

  cells(): Cells {
    return this.board.read(this.lane);
  }

  inPlace(): CellReader | undefined {
    return this.board.inPlace?.();
  }
}

/**
 * The one interface over every layout. A board holds a grid in each of its lanes and steps them all
 * together. Comparisons look at the cells themselves, never at a hash.
 */
export interface Board extends BoardReader {
  readonly lanes: number;
  /**
   * Puts cells in a lane: a BitGrid, unless the board is for the plane. What the lane had saved in its
   * slots may be lost. Only a board that mixes rules heeds `rule`.
   */
  load(lane: number, cells: Cells, rule?: Rule): void;
  /** Steps every lane, by at least one generation. */
  step(generations: number): void;
  save(lane: number, slot: number): void;
  restore(lane: number, slot: number): void;
  /** Those of `lanes` that equal what they saved in `slot`. */
  sameAsSaved(lanes: LaneSet, slot: number): LaneSet;
  /**
   * Those of `lanes` that equal what they were so many generations ago. The answer means nothing
   * for a lane that has had fewer steps than that since it was loaded or restored.
   */
  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet;
}

/** What can be asked about the cells of the plane, whether they lie in a frame or in tiles. */
export interface PlaneReader {
  read(): SparseCells;
  /** The keys of tiles that between them hold some cell of each ship. A key may come twice. */
  awakeKeys(): number[];
  /**
   * A box from which all change spreads, if there is any. A cell that comes alive within the next
   * `n` generations lies within `n` rows and columns of it, or was alive in one of the last two.
   */
  activeBox(): Rect | undefined;
  /** For each tile with live cells, the smallest box around them. */
  tileBoxes(): Rect[];
  /** The live cells within an area that lies within the box around them all. */
  cellsWithin(area: Rect): Bitmap;
  /** The generation before the present, after at least one step. */
  readOneAgo(): SparseCells;
}

/** Moves trials from a board that steps every cell to one that steps only what is changing. */
export interface Handover {
  /**
   * Those of `lanes` that would go on faster on the other board. A step of this board costs the
   * same however many of its lanes are in use, so the fewer the `busyLanes`, the sooner moving
   * pays.
   */
  quiet(lanes: LaneSet, busyLanes: number): LaneSet;
  /** The other board, with the lane's cells, its past and the given slots in lane 0. */
  move(lane: number, slots: readonly number[]): Board;
}
