// What differs in the census when the square grid stands for one of hexagons.
import { bitmapOfCells, boxOfCells, forEachCellOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { Position } from "../cells/rect.js";
import type { Seams } from "../objects/seams.js";
import { neighborhoodOf } from "../rules/grid-rule.js";
import type { GridRule } from "../rules/grid-rule.js";
import { HEXAGONAL, offsetsOf } from "../rules/neighborhoods.js";

export const isHexagonal = (rule: GridRule): boolean => neighborhoodOf(rule) === HEXAGONAL;

/** Turned, a long row becomes a diagonal. In a box larger than this it is too long to spell. */
const LARGEST_TURNED_BOX = 2 ** 22;

/** A bitmap as it is, and turned by a sixth and a third of a circle. */
export function turnsOfHexagons(bitmap: Bitmap): Bitmap[] {
  if (bitmap.rows === 0) return [bitmap];
  const [bySixth, byThird]: number[][] = [[], []];
  forEachCellOf(bitmap, (row, col) => {
    bySixth.push(col, col - row);
    byThird.push(col - row, -row);
  });
  const turned = [bySixth, byThird].flatMap((places) => {
    const { rows, cols } = boxOfCells(places, places.length / 2);
    return rows * cols <= LARGEST_TURNED_BOX ? bitmapOfCells(places) : [];
  });
  return [bitmap, ...turned];
}

const NEIGHBORS = offsetsOf(HEXAGONAL);

/** The sets of cells that touch as hexagons, which those along a rising diagonal do not. */
export function islandsOfHexagons(bitmap: Bitmap, seams?: Seams): Bitmap[] {
  const isLeft = new Set<number>();
  // With a spare column, no row runs on into the next.
  const keyOf = (row: number, col: number): number =>
    row * ((seams?.surface ?? bitmap).cols + 1) + col;
  const place = (row: number, col: number): Position =>
    seams?.surface.locate(row, col) ?? [row, col];
  forEachCellOf(bitmap, (row, col) => isLeft.add(keyOf(...place(row, col))));

  const islands: Bitmap[] = [];
  forEachCellOf(bitmap, (firstRow, firstCol) => {
    const island: number[] = [];
    const take = (row: number, col: number): void => {
      if (isLeft.delete(keyOf(...place(row, col)))) island.push(...place(row, col));
    };
    take(firstRow, firstCol);
    for (let at = 0; at < island.length; at += 2) {
      for (const [down, across] of NEIGHBORS) take(island[at] + down, island[at + 1] + across);
    }
    if (island.length > 0) islands.push(bitmapOfCells(island));
  });
  return islands;
}
