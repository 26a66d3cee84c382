import type { Rect } from "../../../cells/rect.js";

/** A place on the grid. Cell (0, 0) runs from 0 to 1 each way. */
export interface Place {
  readonly row: number;
  readonly col: number;
}

/** The place at the middle of the screen, and the CSS pixels a cell. */
export interface Camera extends Place {
  readonly scale: number;
}

/** CSS pixels right and down from the middle of the screen. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

/** From this scale up, a cell has room for its count of neighbours. */
export const COUNTS_SCALE = 14;

const SMALLEST_SCALE = 2 ** -44;
const LARGEST_SCALE = 64;
const FIT_MARGIN = 12;

const clampScale = (scale: number): number =>
  Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, scale));

export function fitted({ top, left, rows, cols }: Rect, width: number, height: number): Camera {
  const scale = Math.min((width - 2 * FIT_MARGIN) / cols, (height - 2 * FIT_MARGIN) / rows);
  return { row: top + rows / 2, col: left + cols / 2, scale: clampScale(scale) };
}

export function panned({ row, col, scale }: Camera, { x, y }: Offset): Camera {
  return { row: row - y / scale, col: col - x / scale, scale };
}

/** The place under `about` stays where it is. */
export function zoomed(camera: Camera, factor: number, about: Offset = { x: 0, y: 0 }): Camera {
  const { row, col } = panned(camera, { x: -about.x, y: -about.y });
  return panned({ row, col, scale: clampScale(camera.scale * factor) }, about);
}

export function cellUnder({ row, col, scale }: Camera, { x, y }: Offset): Place {
  return { row: Math.floor(row + y / scale), col: Math.floor(col + x / scale) };
}

export function offsetOf({ row, col, scale }: Camera, place: Place): Offset {
  return { x: (place.col - col) * scale, y: (place.row - row) * scale };
}
