import { BitGrid } from "../cells/bit-grid.js";
import { atOrigin } from "../cells/rect.js";
import type { World } from "../players/world.js";
import { checkPictureSize, drawCells, fittingScale } from "./picture.js";
import type { Picture } from "./picture.js";

/** So many generations of a line, one under another, the present at the top. */
export function drawSpaceTime(line: World, generations: number, scale?: number): Picture {
  const frame = atOrigin({ rows: generations, cols: line.space.cols });
  checkPictureSize(frame, scale ?? 1);
  const history = new BitGrid(frame.rows, frame.cols);
  const future = line.clone();
  for (let row = 0; row < generations; row++) {
    future.cells.forEachLive((_, col) => history.set(row, col, true));
    future.advance(1);
  }
  return drawCells(history, frame, scale ?? fittingScale(frame));
}
