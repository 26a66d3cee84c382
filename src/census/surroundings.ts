import { bitmapOfCells, forEachCellOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { isBounded } from "../cells/surface.js";
import { CLUSTER_REACH, ISLAND_REACH, clustersOf } from "../objects/clusters.js";
import { cutOpen, onGrid, seamsOf } from "../objects/seams.js";
import type { Seams } from "../objects/seams.js";
import { stepOnGrid, stepOnPlane } from "../objects/step.js";
import type { Step } from "../objects/step.js";
import { fillsEmptySpace } from "../rules/grid-rule.js";
import type { GridSpace } from "../rules/space.js";
import { isHexagonal, islandsOfHexagons } from "./hexagons.js";

/** The empty space in which a cluster is left alone, to see what it does. */
export interface Surroundings {
  readonly step: Step;
  /** Every period is a multiple of this. It is 2 where the empty plane blinks, under B0. */
  readonly stride: number;
  readonly seams: Seams | undefined;
  readonly islandsOf: (bitmap: Bitmap) => Bitmap[];
}

export function surroundingsOf(space: GridSpace): Surroundings {
  const [{ rule }, seams] = [space, seamsOf(space)];
  return {
    step: isBounded(space) ? stepOnGrid(space) : stepOnPlane(rule),
    stride: !isBounded(space) && fillsEmptySpace(rule) ? 2 : 1,
    seams,
    islandsOf: (bitmap) =>
      isHexagonal(rule)
        ? islandsOfHexagons(bitmap, seams)
        : clustersOf(bitmap, ISLAND_REACH, seams).map((island) => onGrid(island, seams)),
  };
}

/** Joins up an object that lies across a seam, so that it sticks out of the grid instead. */
export function inOnePiece(bitmap: Bitmap, { seams }: Surroundings): Bitmap {
  if (!seams || bitmap.rows === 0) return bitmap;
  const clusters = seams.slides.every(Boolean) ? [] : clustersOf(bitmap, CLUSTER_REACH, seams);
  if (clusters.length === 1) return clusters[0];
  const places: number[] = [];
  forEachCellOf(bitmap, (row, col) => places.push(row, col));
  cutOpen(places, places.length / 2, seams);
  return bitmapOfCells(places);
}
