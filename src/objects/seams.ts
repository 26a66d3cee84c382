// A seam is where two edges of a grid are joined. An object that lies across one is handled in one
// piece, by letting it stick out of the grid: `Surface.locate` says which cell each place stands for.
import { EMPTY_BITMAP, bitmapOfCells, forEachCellOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { atOrigin, liesWithin, modulo } from "../cells/rect.js";
import { haloOf, isBounded, surfaceOf } from "../cells/surface.js";
import type { Grid, Surface } from "../cells/surface.js";

export interface Seams {
  readonly surface: Surface;
  /** Whether all cells can be moved along by a row, and by a column, without changing what they do. */
  readonly slides: readonly [down: boolean, across: boolean];
}

/** The plane has none, and nor does a grid with dead edges. */
export function seamsOf(grid: Grid): Seams | undefined {
  const halo = isBounded(grid) ? haloOf(grid) : [];
  if (halo.length === 0) return undefined;
  const surface = surfaceOf(grid);
  const slides = (down: number, across: number): boolean =>
    surface.locate(-down, -across) !== undefined &&
    halo.every(({ place: [row, col], source }) => {
      const next = surface.locate(row + down, col + across);
      return (
        next?.[0] === (source[0] + down) % grid.rows && next[1] === (source[1] + across) % grid.cols
      );
    });
  return { surface, slides: [slides(1, 0), slides(0, 1)] };
}

/** The cells of the grid that a bitmap stands for. Places that are always dead are left out. */
export function onGrid(bitmap: Bitmap, seams: Seams | undefined): Bitmap {
  if (!seams || liesWithin(bitmap, atOrigin(seams.surface))) return bitmap;
  const places: number[] = [];
  forEachCellOf(bitmap, (row, col) => {
    const cell = seams.surface.locate(row, col);
    if (cell) places.push(cell[0], cell[1]);
  });
  return places.length > 0 ? bitmapOfCells(places) : EMPTY_BITMAP;
}

/**
 * Cells that reach round a torus have no natural first row or column. Along each side that slides,
 * this makes them begin after their widest gap. Their rows and columns take turns in `places`.
 */
export function cutOpen(places: number[] | Int32Array, count: number, seams: Seams): void {
  const { surface, slides } = seams;
  for (let at = 0; at < 2 * count; at += 2) {
    [places[at], places[at + 1]] = surface.locate(places[at], places[at + 1])!;
  }
  [surface.rows, surface.cols].forEach((side, axis) => {
    if (!slides[axis]) return;
    const isUsed = new Uint8Array(side);
    for (let at = axis; at < 2 * count; at += 2) isUsed[places[at]] = 1;
    let [start, widest] = [0, 0];
    for (let place = 0, gap = 0; place < 2 * side; place++) {
      if (isUsed[place % side] && gap > widest) [start, widest] = [place % side, gap];
      gap = isUsed[place % side] ? 0 : gap + 1;
    }
    for (let at = axis; at < 2 * count; at += 2)
      places[at] = start + modulo(places[at] - start, side);
  });
}

/** Whether a pattern that crosses a seam may come out mirrored, turned or shifted. */
export const isTwisted = (seams: Seams | undefined): boolean =>
  seams?.slides.some(Boolean) === false;
