// The plane is cut into tiles, so that only those with live cells take any memory.
import { InputError, formatCount } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import type { Position, Rect } from "./rect.js";

/** A tile is 32 rows of 32 cells, one word a row. */
export const SIDE = 32;
/**
 * A tile's rows fill eight vectors: vector `v` holds rows v, v + 8, v + 16 and v + 24. The rows
 * above and below are then in the same place of the vectors before and after, with no shuffling.
 */
export const VECTORS = 8;

/** The word of a tile that holds one of its rows. */
export const wordOfRow = (row: number): number => (row & (VECTORS - 1)) * 4 + ((row & 31) >> 3);
export const rowOfWord = (word: number): number => (word >> 2) + VECTORS * (word & 3);

/** The eight tiles around one, in reading order. Opposite directions add up to 7. */
export const DIRECTIONS: readonly Position[] = [-1, 0, 1]
  .flatMap((down) => [-1, 0, 1].map((across): Position => [down, across]))
  .filter(([down, across]) => down !== 0 || across !== 0);

/**
 * A tile's row and column make one number, its key. This is the distance between the keys of two
 * rows. It has a little to spare, so that the neighbours of the furthest tiles get keys of their
 * own.
 */
const KEY_PITCH = (2 * LIMITS.planeReach) / SIDE + 8;

export const keyAt = (y: number, x: number): number => y * KEY_PITCH + x;
export const keyOfCell = (row: number, col: number): number =>
  keyAt(Math.floor(row / SIDE), Math.floor(col / SIDE));
export const KEY_STEPS: readonly number[] = DIRECTIONS.map(([down, across]) => keyAt(down, across));

export function cornerOf(key: number): [top: number, left: number] {
  const y = Math.round(key / KEY_PITCH);
  return [(y * SIDE) | 0, ((key - y * KEY_PITCH) * SIDE) | 0];
}

export function boxOfTile(key: number): Rect {
  const [top, left] = cornerOf(key);
  return { top, left, rows: SIDE, cols: SIDE };
}

/** The cells on the plane are too many, or too far apart, for what was asked of them. */
export class PlaneTooLarge extends InputError {}

export function checkTileCount(tiles: number, mostTiles: number = LIMITS.planeTiles): void {
  if (tiles <= mostTiles) return;
  throw new PlaneTooLarge(
    `the plane outgrew its memory limit of ${formatCount(mostTiles)} tiles of ${SIDE}x${SIDE} ` +
      "cells. Run fewer generations, or use boundary dead or torus.",
  );
}

export function checkReach(key: number): void {
  const [top, left] = cornerOf(key);
  if (Math.max(Math.abs(top), Math.abs(left)) > LIMITS.planeReach + SIDE) throw outOfReach();
}

export const outOfReach = (): InputError =>
  new PlaneTooLarge(
    `a cell lies over ${formatCount(LIMITS.planeReach)} cells from the origin. So far out, cells can only ` +
      "be counted, saved as a macrocell file (.mc), and advanced under a two-state rule of the 3x3 block.",
  );

export const isWithinReach = ({ top, left, rows, cols }: Rect): boolean =>
  Math.max(-top, -left, top + rows - 1, left + cols - 1) <= LIMITS.planeReach;
