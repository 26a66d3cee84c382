// The census of a world, with where its objects lie.
import { forEachCellOf, moved } from "../../../cells/bitmap.js";
import type { Bitmap } from "../../../cells/bitmap.js";
import { atOrigin, liesWithin, overlaps } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { censusList, forEachObject } from "../../../census/census.js";
import type { CensusEntry } from "../../../census/census.js";
import type { Size } from "../../../input/values.js";
import { seamsOf } from "../../../objects/seams.js";
import type { Seams } from "../../../objects/seams.js";
import type { World } from "../../../players/world.js";

export interface Census {
  readonly generation: number;
  readonly objects: readonly CensusEntry[];
}

/** One generation's objects, kept so that a move of the view need not separate them again. */
export class FoundObjects {
  readonly census: Census;
  readonly places: ReadonlyMap<string, readonly Rect[]>;

  /** Of each object, rectangles that hold its cells. One that lies across a seam needs several. */
  private readonly parts = new Map<string, Rect[][]>();

  constructor(world: World) {
    const [counts, places] = [new Map<string, number>(), new Map<string, Rect[]>()];
    const seams = seamsOf(world.space);
    forEachObject(world.space, world.cells, (code, cells, from) => {
      counts.set(code, (counts.get(code) ?? 0) + 1);
      // A cluster that is too large to keep has no box.
      if (!cells) return;
      const placed = moved(cells, from?.top ?? 0, from?.left ?? 0);
      const [box, parts] = [onSideOfMiddle(placed, seams), partsOf(placed, world.space, seams)];
      if (!places.get(code)?.push(box)) places.set(code, [box]);
      if (!this.parts.get(code)?.push(parts)) this.parts.set(code, [parts]);
    });
    this.census = { generation: world.generation, objects: censusList(world.space, counts) };
    this.places = places;
  }

  /** For each of the census's entries, how many lie in the view, wholly or in part. */
  countWithin(view: Rect): number[] {
    return this.census.objects.map(({ object, count }) => {
      const unseen =
        this.parts.get(object)?.filter((parts) => !parts.some((part) => overlaps(part, view))) ??
        [];
      return count - unseen.length;
    });
  }
}

function partsOf(cells: Bitmap, grid: Size, seams: Seams | undefined): Rect[] {
  if (!seams || liesWithin(cells, atOrigin(grid))) return [cells];
  const parts: Rect[] = [];
  forEachCellOf(cells, (row, col) => {
    const [top, left] = seams.surface.locate(row, col) ?? [row, col];
    parts.push({ top, left, rows: 1, cols: 1 });
  });
  return parts;
}

/** An object that lies across a seam is put on the side that holds its middle. */
function onSideOfMiddle({ top, left, rows, cols }: Rect, seams: Seams | undefined): Rect {
  const middle = [top + (rows >> 1), left + (cols >> 1)] as const;
  const [row, col] = seams?.surface.locate(...middle) ?? middle;
  return { top: row - (rows >> 1), left: col - (cols >> 1), rows, cols };
}
