import { commonTo, everyCellOf, forEachCellOf, readBitmap, spread } from "../cells/bitmap.js";
import { unionOf, without } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { CellReader, Cells } from "../cells/cells.js";
import { liesWithin, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { CLUSTER_REACH, clustersOf } from "../objects/clusters.js";
import { onGrid } from "../objects/seams.js";
import { cellsOf } from "./found.js";
import type { Group } from "./found.js";
import { LONGEST_PERIOD } from "./identify.js";
import type { Identifier, Named } from "./identify.js";

/** How far around a cluster the rest of its object is looked for, nearest first. */
const MARGINS: readonly number[] = [8, 16, 32, 64, 128];

/**
 * Finds the objects that are not one cluster each. In some phases a pentadecathlon is two halves,
 * and a queen bee is far from its blocks, so those clusters are not periodic on their own.
 */
export class ScatteredObjects {
  readonly found: Group[] = [];
  /** The clusters that are not periodic on their own, and still in no object. */
  private strays: readonly Bitmap[];

  /** The cells of each object that is found are erased from `rest`. */
  constructor(
    readonly rest: Cells,
    strays: readonly Bitmap[],
    private readonly identifier: Identifier,
  ) {
    // Sorted, so that the outcome does not depend on the order in which a layout lists its cells.
    this.strays = strays.toSorted(
      (a, b) =>
        a.top - b.top || a.left - b.left || a.words.join().localeCompare(b.words.join(), "en"),
    );
  }

  get isDone(): boolean {
    return this.strays.length === 0;
  }

  /** Finds the objects that a stray's own future shows. */
  findByParting(): void {
    this.strays = this.strays.filter(
      (stray) => !this.claim(stray, this.identifier.objectsToCome(stray)),
    );
  }

  /** Finds the oscillators that are back in place in `future`, which is `period` generations on. */
  findByReturn(future: CellReader, period: number, widestFirst: boolean = false): void {
    const isBack = (cluster: Bitmap): boolean => this.isBack(cluster, future);
    this.strays = this.strays.filter(
      (stray) => !(isBack(stray) && this.gatherAround(stray, period, isBack, widestFirst)),
    );
  }

  /**
   * Finds ships of several clusters. That is slow, and so only for a world known to be periodic.
   */
  findByNearness(period: number): void {
    this.strays = this.strays.filter((stray) => !this.gatherAround(stray, period, () => true));
  }

  /** Tries a stray together with more and more of the clusters near it that may belong to it. */
  private gatherAround(
    stray: Bitmap,
    period: number,
    mayBelong: (cluster: Bitmap) => boolean,
    widestFirst: boolean = false,
  ): boolean {
    if (!this.holds(this.rest, stray)) return true;
    // The stray alone has been tried already, unless the period is a long one.
    let tried = period > LONGEST_PERIOD ? 0 : 1;
    // What lies further off could not affect the stray within one period, or is the same grid again.
    const { space } = this.identifier;
    const furthest = Math.min(
      8 * period,
      isBounded(space) ? 2 * Math.max(space.rows, space.cols) : Infinity,
    );
    const margins = MARGINS.filter((margin, at) => at === 0 || margin <= furthest);
    for (const margin of widestFirst ? margins.toReversed() : margins) {
      const group = this.clustersAround(stray, margin).filter(mayBelong);
      if (group.length !== tried && group.length > 0) {
        const cells = unionOf(group);
        const objects = this.identifier.objectsOf(cells, Math.max(period, LONGEST_PERIOD));
        if (commonTo(cells, stray).rows > 0 && this.claim(cells, objects)) return true;
      }
      tried = group.length;
    }
    return false;
  }

  /** The clusters that lie wholly within a margin around a box. */
  private clustersAround(box: Rect, margin: number): Bitmap[] {
    const { grid, home } = this.identifier;
    const [down, across] = home.seams?.slides ?? [];
    const [inner, outer] = [widened(box, margin), widened(box, margin + CLUSTER_REACH)];
    // On a small torus the margin would meet itself. That side is then read once, and whole.
    const once = (area: Rect): Rect => ({
      ...area,
      ...(down &&
        outer.rows > grid.rows && {
          top: box.top - ((grid.rows - box.rows) >> 1),
          rows: grid.rows,
        }),
      ...(across &&
        outer.cols > grid.cols && {
          left: box.left - ((grid.cols - box.cols) >> 1),
          cols: grid.cols,
        }),
    });
    const [inside, all] = [inner, outer].map(once);
    const cells = readBitmap(all, (row, col) => {
      let run = 0;
      for (let bit = 0; bit < 32; bit++)
        run |= Number(this.isAlive(this.rest, row, col + bit)) << bit;
      return run;
    });
    return clustersOf(cells, CLUSTER_REACH).filter((cluster) => liesWithin(cluster, inside));
  }

  /** Takes some objects, measured from a corner, if all their cells are there to be taken. */
  private claim({ top, left }: Rect, objects: readonly Named[] | undefined): boolean {
    if (!objects) return false;
    const group = { top, left, objects };
    const placed = objects.map((object) => cellsOf(group, object));
    if (!placed.every((cells) => this.holds(this.rest, cells))) return false;
    for (const cells of placed) {
      const erase = (row: number, col: number): void => this.rest.set(row, col, false);
      forEachCellOf(onGrid(cells, this.identifier.home.seams), erase);
    }
    this.found.push(group);
    return true;
  }

  /** Whether a cluster is there in the future too, with dead cells all around it as before. */
  private isBack(cluster: Bitmap, future: CellReader): boolean {
    const isDead = (row: number, col: number): boolean => !future.get(row, col);
    const { seams } = this.identifier.home;
    return (
      this.holds(future, cluster) &&
      everyCellOf(without(onGrid(spread(spread(cluster)), seams), onGrid(cluster, seams)), isDead)
    );
  }

  private holds(all: CellReader, cells: Bitmap): boolean {
    return everyCellOf(cells, (row, col) => this.isAlive(all, row, col));
  }

  /** The place may lie across a seam. */
  private isAlive(all: CellReader, row: number, col: number): boolean {
    const cell = this.identifier.home.seams?.surface.locate(row, col);
    return cell ? all.get(cell[0], cell[1]) : all.get(row, col);
  }
}
