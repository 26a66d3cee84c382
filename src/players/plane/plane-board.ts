import { BitGrid } from "../../cells/bit-grid.js";
import type { Bitmap } from "../../cells/bitmap.js";
import type { CellReader, Cells } from "../../cells/cells.js";
import { liesWithin } from "../../cells/rect.js";
import type { SparseCells } from "../../cells/sparse-cells.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { GridSpace } from "../../rules/space.js";
import type { Board, LaneSet, PlaneReader } from "../board.js";
import { WINDOW_COLS } from "../packed/ribbons/layout.js";
import { FramedRibbons } from "./frame/framed-ribbons.js";
import { TileBoard } from "./tiles/tile-board.js";

/** A frame grows with the generations, up to this many. The few soups that go on move to tiles. */
const MOST_GENERATIONS_IN_FRAME = 6400;

/**
 * The frame is wide enough for gliders, which move a cell in four generations. Faster ships are
 * rare in Life, and under rules that grow faster a soup just moves to tiles sooner.
 */
const GLIDER_SPEED = 1 / 4;
/** A window that follows a glider may reach this far ahead of it. */
const WINDOW_MARGIN = 64;
/** A soup this close to the edge moves, or its distance would be measured at every few steps. */
const LEAST_ROOM = 8;

/**
 * The board for the plane. A soup starts in the middle of a large grid of ribbons, which are faster
 * than tiles. If anything comes near the edge of that grid, the soup moves to tiles, which have no
 * edge.
 */
export class PlaneBoard implements Board {
  readonly lanes: number = 1;
  private ribbons: FramedRibbons | undefined;
  private tiles: TileBoard | undefined;
  private current!: FramedRibbons | TileBoard;
  /** The dead cells that the frame has around a soup. */
  private margin = 0;
  /** For how many more generations nothing in the ribbons can reach their edge. */
  private room = 0;

  constructor(
    private readonly space: GridSpace,
    private readonly kernels: Kernels,
  ) {}

  /** Sizes the frame for soups that are followed for so many generations. */
  expect(generations: number): void {
    const margin = Math.min(generations, MOST_GENERATIONS_IN_FRAME) * GLIDER_SPEED + WINDOW_MARGIN;
    if (margin !== this.margin) [this.margin, this.ribbons] = [margin, undefined];
  }

  /** Cells that are in tiles already stay in tiles, as does a soup that is narrower than a window. */
  load(lane: number, cells: Cells): void {
    const { space, margin, kernels } = this;
    this.current =
      cells instanceof BitGrid && cells.cols >= WINDOW_COLS
        ? (this.ribbons ??= new FramedRibbons(space.rule, space, margin, kernels))
        : (this.tiles ??= new TileBoard(space, kernels));
    this.current.load(lane, cells as BitGrid);
    this.checkRoom();
  }

  step(generations: number): void {
    let left = generations;
    while (this.current === this.ribbons && left > this.room) {
      if (this.room > 0) this.ribbons.step(this.room);
      left -= this.room;
      this.room = this.ribbons.generationsFromEdge();
      // The tiles begin a generation earlier, so that they have a past to compare with.
      if (this.room < LEAST_ROOM) this.moveToTiles(this.ribbons, "oneAgo").step(1);
    }
    this.current.step(left);
    this.room -= left;
  }

  read(): SparseCells {
    return this.current.read();
  }

  inPlace(): CellReader | undefined {
    return this.current === this.tiles ? this.tiles : undefined;
  }

  /** It is good only until the next step or edit, which may move the cells to tiles. */
  get reader(): PlaneReader {
    return this.current;
  }

  /** Switches the cells of some bitmaps, which lie apart. It forgets the past, as `restore` does. */
  toggle(bitmaps: readonly Bitmap[]): void {
    const { ribbons } = this;
    if (this.current === ribbons && !bitmaps.every((each) => liesWithin(each, ribbons.area))) {
      this.moveToTiles(ribbons, "now");
    }
    this.current.toggle(bitmaps);
    this.checkRoom();
  }

  activity(): number {
    return this.current.activity();
  }

  population(): number {
    return this.current.population();
  }

  save(lane: number, slot: number): void {
    this.current.save(lane, slot);
  }

  restore(lane: number, slot: number): void {
    this.current.restore(lane, slot);
    this.checkRoom();
  }

  sameAsSaved(lanes: LaneSet, slot: number): LaneSet {
    return this.current.sameAsSaved(lanes, slot);
  }

  sameAsAgo(lanes: LaneSet, generations: 1 | 2): LaneSet {
    return this.current.sameAsAgo(lanes, generations);
  }

  /** For after the cells have been replaced or edited. */
  private checkRoom(): void {
    if (this.current !== this.ribbons) return;
    this.room = this.ribbons.generationsFromEdge();
    if (this.room < LEAST_ROOM) this.moveToTiles(this.ribbons, "now");
  }

  private moveToTiles(ribbons: FramedRibbons, generation: "now" | "oneAgo"): TileBoard {
    const tiles = (this.current = this.tiles ??= new TileBoard(this.space, this.kernels));
    for (const slot of ribbons.slotsInUse) {
      tiles.load(0, ribbons.snapshot(slot));
      tiles.save(0, slot);
    }
    tiles.load(0, ribbons.snapshot(generation));
    return tiles;
  }
}
