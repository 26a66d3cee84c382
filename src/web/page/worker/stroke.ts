import { InputError, formatCount } from "../../../input/input-error.js";
import type { Place } from "../landscape/camera.js";
import type { Scene } from "./scene.js";

/** Each stroke ends by writing all the cells out as text, which is too slow past this many. */
const MOST_CELLS_TO_DRAW_AMONG = 2_000_000;
/** Far zoomed out, a stroke is dotted instead of holding millions of cells. */
const MOST_CELLS_A_SEGMENT = 4096;

/** A line being drawn. It goes on a copy of the cells, so that giving it up loses nothing. */
export class Stroke {
  private constructor(
    readonly scene: Scene,
    private readonly alive: boolean,
    private end: Place,
  ) {}

  /** The first cell is switched, and the rest match that one. Beside the grid, no stroke starts. */
  static from(start: Place, scene: Scene): Stroke | undefined {
    const first = scene.cellAt(start);
    if (!first) return undefined;
    if (scene.world.population > MOST_CELLS_TO_DRAW_AMONG) {
      throw new InputError(
        `Drawing is limited to ${formatCount(MOST_CELLS_TO_DRAW_AMONG)} live cells.`,
      );
    }
    return new Stroke(scene.clone(), !scene.world.cells.get(first.row, first.col), start);
  }

  extendTo(to: Place): void {
    const { scene, end: from } = this;
    const [down, across] = [to.row - from.row, to.col - from.col];
    const steps = Math.min(MOST_CELLS_A_SEGMENT, Math.max(1, Math.abs(down), Math.abs(across)));
    for (let step = 1; step <= steps; step++) {
      const row = from.row + Math.round((down * step) / steps);
      const cell = scene.cellAt({ row, col: from.col + Math.round((across * step) / steps) });
      if (cell) scene.world.cells.setState(cell.row, cell.col, Number(this.alive));
    }
    this.end = to;
  }
}
