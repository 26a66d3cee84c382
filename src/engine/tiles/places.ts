import { LIMITS } from "../../input/limits.js";
import { DIRECTIONS, SIDE } from "./layout.js";

/** A tile's place is one number, its key. The margin keeps the neighbours of the furthest distinct. */
const KEY_PITCH = (2 * LIMITS.planeReach) / SIDE + 8;

const keyAt = (y: number, x: number): number => y * KEY_PITCH + x;
export const keyOfCell = (row: number, col: number): number =>
  keyAt(Math.floor(row / SIDE), Math.floor(col / SIDE));
export const KEY_STEPS: readonly number[] = DIRECTIONS.map(([down, across]) => keyAt(down, across));

export function cornerOf(key: number): [top: number, left: number] {
  // Adding 0 turns a negative zero into a plain one.
  const y = Math.round(key / KEY_PITCH) + 0;
  return [y * SIDE, (key - y * KEY_PITCH) * SIDE];
}
