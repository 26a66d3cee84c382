import { fitsIn, middleOf, union } from "../cells/rect.js";
import type { Position } from "../cells/rect.js";
import { InputError } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import type { Pattern } from "./pattern.js";

/**
 * Where a pattern's cells go when it is put in the middle of a grid: how far down and across each
 * one moves. The file's dead margin is kept if there is room, so that a saved grid returns as it was.
 */
export function offsetToMiddle({ cells, box }: Pattern, grid: Size): Position {
  const live = cells.bounds();
  if (!live) return [0, 0];
  if (!fitsIn(live, grid)) {
    throw new InputError(
      `the pattern is ${live.rows}x${live.cols} (rows by columns) and does not fit on a ` +
        `${grid.rows}x${grid.cols} grid. ${grid.rows === 1 && live.rows > 1 ? "A line has one row." : "Give a larger size."}`,
    );
  }
  const extent = fitsIn(union(live, box), grid) ? union(live, box) : live;
  const middle = middleOf(grid, extent);
  return [middle.top - extent.top, middle.left - extent.left];
}
