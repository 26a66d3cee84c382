import type { Board, BoundedBoard } from "./board.js";
import { BandBoard } from "./lanes/band-board.js";
import { LaneBoard } from "./lanes/lane-board.js";
import { LANES } from "./lanes/layout.js";
import { PlaneBoard } from "./plane-board.js";
import { WINDOW_COLS, fitsRibbons } from "./ribbons/layout.js";
import { RibbonBoard } from "./ribbons/ribbon-board.js";
import { formatRule } from "./rule.js";
import type { Space } from "./space.js";
import { PlaneTiles } from "./tiles/plane-tiles.js";

/** Beyond this, sixteen grids at once outgrow the processor's cache. */
const MOST_CELLS_IN_LANES = 512 * 512;
/** With fewer trials than this, the empty lanes cost more than ribbons do. */
const LEAST_TRIALS_IN_LANES = 8;
/** In a smaller grid, too much of each band would be its extra rows and its rim. */
const LEAST_BANDED = { rows: 512, cols: 256 };
/** For longer runs on the plane, a frame would be too much empty space to look through. */
const MOST_FRAMED_GENERATIONS = 1600;

type Layout = "lanes" | "bands" | "ribbons" | "plane";

function layoutFor({ rule, boundary, rows, cols }: Space, trials: number): Layout {
  if (boundary === "plane") return "plane";
  if (rule.kind === "line" || !fitsRibbons({ rows, cols })) return "lanes";
  if (rows >= LEAST_BANDED.rows && cols >= LEAST_BANDED.cols) return "bands";
  return rows * cols <= MOST_CELLS_IN_LANES && trials >= LEAST_TRIALS_IN_LANES
    ? "lanes"
    : "ribbons";
}

/** How many trials of a space are stepped together when there are plenty of them. */
export const lanesFor = (space: Space): number =>
  layoutFor(space, Infinity) === "lanes" ? LANES : 1;

let lastUsed: { key: string; board: BoundedBoard } | undefined;

/** The fastest board for so many trials. It is lent, and holds its cells until the next call. */
export function borrowBoundedBoard(space: Space, trials: number): BoundedBoard {
  const { rule, boundary, rows, cols } = space;
  const layout = layoutFor(space, trials);
  const key = [formatRule(rule), boundary, rows, cols, layout].join();
  if (lastUsed?.key === key) return lastUsed.board;
  const board =
    layout === "ribbons" && rule.kind === "grid"
      ? new RibbonBoard(rule, space)
      : new (layout === "bands" ? BandBoard : LaneBoard)(space);
  lastUsed = { key, board };
  return board;
}

/** The same for any boundary, and for trials that may be stepped for so many generations. */
export function borrowBoard(space: Space, trials: number, generations: number): Board {
  const { rule, boundary, cols } = space;
  if (boundary !== "plane" || rule.kind === "line") return borrowBoundedBoard(space, trials);
  return cols >= WINDOW_COLS && generations <= MOST_FRAMED_GENERATIONS
    ? new PlaneBoard(rule, space, generations)
    : new PlaneTiles(rule);
}
