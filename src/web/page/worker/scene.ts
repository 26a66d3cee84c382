import type { Cells } from "../../../cells/cells.js";
import { atOrigin, isWithin, widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { isBounded } from "../../../cells/surface.js";
import type { World } from "../../../players/world.js";
import type { Place } from "../landscape/camera.js";

type Visitor = (row: number, col: number) => void;

/** What is drawn of a world: its cells, or for a line rule their history too. */
export interface Scene {
  readonly world: World;
  /** Where there are cells, dead or alive. The plane has no edges. */
  readonly area: Rect | undefined;
  /** What a fitted view holds. */
  readonly extent: Rect;
  /** The row on which the world's row 0 is drawn. */
  readonly presentRow: number;
  forEachLive(visit: Visitor, within?: Rect, grain?: number): void;
  advance(generations: number): void;
  /** Also gives the population after each of the generations. */
  advanceCounting(generations: number): number[];
  clone(): Scene;
  /** The world's cell that is drawn at a place, if there is one. */
  cellAt(place: Place): Place | undefined;
}

export const sceneOf = (world: World): Scene =>
  world.space.rule.kind === "line" ? new SpaceTimeScene(world) : new GridScene(world);

/** A pattern on the plane is shown with at least this many cells a side, as room to grow. */
const LEAST_EXTENT = 40;

class GridScene implements Scene {
  readonly presentRow = 0;
  readonly area: Rect | undefined;

  constructor(readonly world: World) {
    this.area = isBounded(world.space) ? atOrigin(world.space) : undefined;
  }

  get extent(): Rect {
    if (this.area) return this.area;
    const live = this.world.cells.bounds() ?? atOrigin({ rows: 0, cols: 0 });
    const [long, short] = [Math.max(live.rows, live.cols), Math.min(live.rows, live.cols)];
    return widened(live, Math.max(long / 8, (LEAST_EXTENT - short) / 2));
  }

  forEachLive(visit: Visitor, within?: Rect, grain?: number): void {
    this.world.cells.forEachLive(visit, within, grain);
  }

  advance(generations: number): void {
    this.world.advance(generations);
  }

  advanceCounting(generations: number): number[] {
    return this.world.advanceCounting(generations);
  }

  clone(): Scene {
    return new GridScene(this.world.clone());
  }

  cellAt(place: Place): Place | undefined {
    return !this.area || isWithin(this.area, place.row, place.col) ? place : undefined;
  }
}

/** The oldest generations are dropped once the history passes either of these. */
const MOST_HISTORY = { rows: 4096, cells: 2 ** 26 };
/** How tall a fitted view of the history is. */
const FITTED = { leastRows: 24, rowsPerColumn: 2 / 3 };

/** One-dimensional Life, with a row for each generation. Once the view is full, it scrolls up. */
class SpaceTimeScene implements Scene {
  readonly extent: Rect;
  private readonly mostRows: number;

  /** `past` holds the generations before the present one, oldest first. */
  constructor(
    readonly world: World,
    private past: Cells[] = [],
  ) {
    const { cols } = world.space;
    this.mostRows = Math.min(MOST_HISTORY.rows, Math.floor(MOST_HISTORY.cells / cols));
    const rows = Math.max(FITTED.leastRows, Math.ceil(cols * FITTED.rowsPerColumn));
    this.extent = atOrigin({ rows: Math.min(rows, this.mostRows), cols });
  }

  get presentRow(): number {
    return Math.min(this.past.length, this.extent.rows - 1);
  }

  get area(): Rect {
    const { length } = this.past;
    return { top: this.presentRow - length, left: 0, rows: length + 1, cols: this.extent.cols };
  }

  forEachLive(visit: Visitor, within: Rect = this.area): void {
    const { area, presentRow } = this;
    const end = Math.min(presentRow, within.top + within.rows - 1);
    for (let row = Math.max(area.top, within.top); row <= end; row++) {
      (this.past[row - area.top] ?? this.world.cells).forEachLive((_, col) => {
        if (col >= within.left && col < within.left + within.cols) visit(row, col);
      });
    }
  }

  advance(generations: number): void {
    const { world, mostRows } = this;
    // Generations that would be dropped at once are skipped in one call.
    const unseen = Math.max(0, generations - mostRows);
    if (unseen > 0) world.advance(unseen);
    this.advanceCounting(generations - unseen);
  }

  advanceCounting(generations: number): number[] {
    const { world, mostRows } = this;
    const populations = Array.from({ length: generations }, () => {
      this.past.push(world.cells.clone());
      world.advance(1);
      return world.population;
    });
    this.past = this.past.slice(1 - mostRows);
    return populations;
  }

  clone(): Scene {
    return new SpaceTimeScene(this.world.clone(), [...this.past]);
  }

  /** Only the present can be changed, so any height in a column will do. */
  cellAt({ col }: Place): Place | undefined {
    return col >= 0 && col < this.extent.cols ? { row: 0, col } : undefined;
  }
}
