import type { Rect } from "../../../cells/rect.js";

/** The four ways out of a box: north, south, west and east. A side's opposite is `side ^ 1`. */
export type Side = number;
export const SIDES: readonly Side[] = [0, 1, 2, 3];

// Subtracting from 0 never gives a negative zero, which V8 could not keep as an integer.

/** How far from the origin a box ends, going out by a side. */
export function farEdge(side: Side, { top, left, rows, cols }: Rect): number {
  return side === 0 ? 0 - top : side === 1 ? top + rows : side === 2 ? 0 - left : left + cols;
}

/** The same for where it begins. */
export const nearEdge = (side: Side, box: Rect): number => 0 - farEdge(side ^ 1, box);

/** How much of a movement goes out by a side. */
export const towards = (side: Side, down: number, across: number): number =>
  side === 0 ? 0 - down : side === 1 ? down : side === 2 ? 0 - across : across;
