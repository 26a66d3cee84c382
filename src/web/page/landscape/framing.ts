import { widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { COUNTS_SCALE, fitted } from "./camera.js";
import type { Camera } from "./camera.js";
import type { EngineLink } from "./engine-link.js";
import type { Screen } from "./screen.js";

/** Pixels a cell that make the counts easy to read, and an empty grid easy to draw on. */
const CLOSE_SCALE = 1.5 * COUNTS_SCALE;
const LEAST_SCALE_TO_DRAW = 8;
/** An object is shown with this many cells of its surroundings. */
const OBJECT_MARGIN = 10;

/** Chooses where the camera looks, so that there is always something to see. */
export class Framing {
  /** Where Fit last put the camera. While it is there, the user has not chosen a view. */
  private lastFit: Camera | undefined;

  constructor(
    private readonly engine: EngineLink,
    private readonly screen: Screen,
  ) {}

  async fit(): Promise<void> {
    const extent = await this.engine.call("extent");
    this.screen.cursor = undefined;
    return this.screen.look((this.lastFit = this.around(extent)));
  }

  /** The first view of new cells. */
  async open(): Promise<void> {
    await this.fit();
    const { camera } = this.screen;
    if (camera.scale < LEAST_SCALE_TO_DRAW && !(await this.engine.call("nearestLive", camera))) {
      await this.screen.look({ ...camera, scale: CLOSE_SCALE });
    }
    await this.zoomForCounts();
  }

  /** For other cells in the same place: keeps a view that the user chose, unless it is blank. */
  async keep(): Promise<void> {
    const { screen } = this;
    const nearest = await this.engine.call("nearestLive", screen.camera);
    const isBlank = nearest !== undefined && !screen.shows(nearest);
    return isBlank ? this.open() : screen.camera === this.lastFit ? this.fit() : screen.refresh();
  }

  /** Zooms in until the counts show, and moves to a live cell if none would be in view. */
  async zoomForCounts(): Promise<void> {
    const { screen } = this;
    if (!screen.viewport.counts || screen.camera.scale >= COUNTS_SCALE) return screen.refresh();
    const close = { ...screen.camera, scale: CLOSE_SCALE };
    const nearest = await this.engine.call("nearestLive", close);
    // Judged at twice the scale, a cell at the very rim of the screen does not count as in view.
    const isNear = !nearest || screen.shows(nearest, { ...close, scale: 2 * CLOSE_SCALE });
    return screen.look(isNear ? close : { ...close, ...nearest });
  }

  /** Goes to one of the objects with this code, and marks it. */
  async showObject(object: string, turn: number = 0): Promise<void> {
    const box = await this.engine.call("placeOf", object, turn);
    if (!box) throw new Error(`This generation has no ${object.slice(0, 40)} that can be shown.`);
    await this.screen.refresh();
    this.screen.marked = box;
    this.screen.canvas.scrollIntoView({ block: "nearest" });
    return this.screen.look(this.around(widened(box, OBJECT_MARGIN)));
  }

  private around(area: Rect): Camera {
    const { clientWidth, clientHeight } = this.screen.canvas;
    return fitted(area, clientWidth, clientHeight);
  }
}
