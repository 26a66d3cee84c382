import { LIMITS } from "../input/limits.js";
import type { Size } from "../input/values.js";

import { lowestBit } from "./bits.js";

export interface Rect extends Size {
  readonly top: number;
  readonly left: number;
}

export type Position = readonly [row: number, col: number];

/**
 * The same whole number, but held as an integer if it fits. V8 keeps a field of all boxes as an
 * integer only until one box is given a float, even a whole one or a negative zero. From then on it
 * allocates that field separately for every box, and a census makes millions.
 */
export const asInteger = (value: number): number => (value === (value | 0) ? value | 0 : value);

/** The smallest rectangle around some others, of which there is at least one. */
export function boxAround(boxes: readonly Rect[]): Rect {
  let { top, left } = boxes[0];
  let bottom = top;
  let right = left;
  for (const box of boxes) {
    top = Math.min(top, box.top);
    left = Math.min(left, box.left);
    bottom = Math.max(bottom, box.top + box.rows);
    right = Math.max(right, box.left + box.cols);
  }
  return { top, left, rows: bottom - top, cols: right - left };
}

/** The box from the first to the last of some rows and columns, given as bits from a corner. */
export function boxOfBits(top: number, left: number, rows: number, cols: number): Rect {
  const y = lowestBit(rows);
  const x = lowestBit(cols);
  return {
    top: top + y,
    left: left + x,
    rows: 32 - Math.clz32(rows) - y,
    cols: 32 - Math.clz32(cols) - x,
  };
}

export const widened = ({ top, left, rows, cols }: Rect, margin: number): Rect => ({
  top: top - margin,
  left: left - margin,
  rows: rows + 2 * margin,
  cols: cols + 2 * margin,
});

/** Has no rows or no columns if the two do not overlap. */
export function overlapOf(a: Rect, b: Rect): Rect {
  const top = Math.max(a.top, b.top);
  const left = Math.max(a.left, b.left);
  const rows = Math.max(0, Math.min(a.top + a.rows, b.top + b.rows) - top);
  const cols = Math.max(0, Math.min(a.left + a.cols, b.left + b.cols) - left);
  return { top, left, rows, cols };
}

export const overlaps = (a: Rect, b: Rect): boolean =>
  a.top < b.top + b.rows &&
  b.top < a.top + a.rows &&
  a.left < b.left + b.cols &&
  b.left < a.left + a.cols;

export const liesWithin = (inner: Rect, outer: Rect): boolean =>
  inner.top >= outer.top &&
  inner.left >= outer.left &&
  inner.top + inner.rows <= outer.top + outer.rows &&
  inner.left + inner.cols <= outer.left + outer.cols;

/** The remainder that is never negative: a place on a torus, or a phase of a cycle. */
export const modulo = (value: number, length: number): number =>
  value - length * Math.floor(value / length);

export const isWithin = ({ rows, cols }: Size, row: number, col: number): boolean =>
  row >= 0 && row < rows && col >= 0 && col < cols;

export const atOrigin = ({ rows, cols }: Size): Rect => ({ top: 0, left: 0, rows, cols });

/** A rectangle with its middle cell at the origin, as Golly places a bounded grid. */
export function aroundOrigin({ rows, cols }: Size): Rect {
  return { top: 0 - Math.floor(rows / 2), left: 0 - Math.floor(cols / 2), rows, cols };
}

/** The same as `boxAround`, for one rectangle and perhaps another. */
export const union = (a: Rect, b: Rect = a): Rect => boxAround([a, b]);

export const fitsIn = (inner: Size, outer: Size): boolean =>
  inner.rows <= outer.rows && inner.cols <= outer.cols;

/** Whether the engine can hold a bounded grid of this size. */
export const isGridSize = ({ rows, cols }: Size): boolean =>
  Math.max(rows, cols) <= LIMITS.side && rows * cols <= LIMITS.cells;

/** Where something of one size lies in the middle of a grid, with its middle cell on the grid's. */
export function middleOf(grid: Size, { rows, cols }: Size): Rect {
  const [top, left] = [(grid.rows >> 1) - (rows >> 1), (grid.cols >> 1) - (cols >> 1)];
  return { top, left, rows, cols };
}
