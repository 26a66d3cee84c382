import type { Rect } from "../../../cells/rect.js";
import { byId } from "../elements.js";
import type { Viewport } from "../worker/painter.js";
import type { Frame } from "../worker/simulation.js";
import { COUNTS_SCALE, cellUnder, offsetOf, panned } from "./camera.js";
import type { Camera, Offset, Place } from "./camera.js";
import type { EngineLink } from "./engine-link.js";

/**
 * The canvas. The worker paints each frame, and this only copies it, shifted and scaled if the
 * camera has moved since, so that panning stays smooth however busy the engine is.
 */
export class Screen {
  readonly canvas = byId<HTMLCanvasElement>("screen");
  camera: Camera = { row: 0, col: 0, scale: 1 };
  /** The keyboard's place on the grid. */
  cursor: Place | undefined;
  /** The box around an object that was asked for, which holds for one generation. */
  marked: Rect | undefined;
  private readonly context = this.canvas.getContext("2d")!;
  private shown: { frame: Frame; viewport: Viewport } | undefined;
  private painting: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;

  constructor(
    private readonly engine: EngineLink,
    private readonly onFrame: (frame: Frame) => void,
  ) {}

  get viewport(): Viewport {
    const style = getComputedStyle(this.canvas);
    const color = (name: string): string => style.getPropertyValue(`--${name}`).trim();
    return {
      camera: this.camera,
      width: this.canvas.clientWidth,
      height: this.canvas.clientHeight,
      pixelRatio: devicePixelRatio,
      counts: byId<HTMLInputElement>("counts").checked,
      colors: {
        alive: color("alive"),
        dead: color("dead"),
        beyond: color("beyond"),
        grid: color("grid"),
        dying: color("dying"),
        muted: color("muted"),
      },
    };
  }

  /** Whether the middle of the screen is near enough to a place to show it. */
  shows(place: Place, camera: Camera = this.camera): boolean {
    const { x, y } = offsetOf(camera, place);
    return Math.abs(x) < this.canvas.clientWidth / 2 && Math.abs(y) < this.canvas.clientHeight / 2;
  }

  /** Shows the cells as they are now. Requests that pile up behind a slow frame become one. */
  refresh(): Promise<void> {
    const paint = (): Promise<void> => {
      this.queued = undefined;
      return (this.painting = this.paint());
    };
    return (this.queued ??= this.painting.then(paint, paint));
  }

  look(camera: Camera): Promise<void> {
    this.camera = camera;
    this.copyFrame();
    return this.refresh();
  }

  /** Moves the cursor by whole cells, and the camera with it when it nears an edge. */
  moveCursor({ x, y }: Offset): Promise<void> {
    const { camera } = this;
    const inView = ({ row, col }: Place): boolean => this.shows({ row: row + 0.5, col: col + 0.5 });
    const from =
      this.cursor && inView(this.cursor) ? this.cursor : cellUnder(camera, { x: 0, y: 0 });
    this.cursor = { row: from.row + y, col: from.col + x };
    const back = { x: -x * camera.scale, y: -y * camera.scale };
    return this.look(inView(this.cursor) ? camera : panned(camera, back));
  }

  private async paint(): Promise<void> {
    const { viewport } = this;
    if (viewport.width === 0 || viewport.height === 0) return;
    const frame = await this.engine.call("frame", viewport);
    if (!frame) return;
    if (frame.generation !== this.shown?.frame.generation) this.marked = undefined;
    byId("counts-hidden").hidden = !viewport.counts || viewport.camera.scale >= COUNTS_SCALE;
    this.shown?.frame.picture.close();
    this.shown = { frame, viewport };
    this.copyFrame();
    this.onFrame(frame);
  }

  private copyFrame(): void {
    if (!this.shown) return;
    const { canvas, context, camera, cursor, marked } = this;
    const { picture } = this.shown.frame;
    const { camera: then, width, height } = this.shown.viewport;
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      [canvas.width, canvas.height] = [picture.width, picture.height];
    }
    context.reset();
    context.scale(picture.width / width, picture.height / height);
    context.translate(width / 2, height / 2);
    const { x, y } = offsetOf(camera, then);
    const [across, down] = [width, height].map((side) => (side * camera.scale) / then.scale);
    context.drawImage(picture, x - across / 2, y - down / 2, across, down);
    if (cursor) this.outline({ top: cursor.row, left: cursor.col, rows: 1, cols: 1 }, 1, "text");
    if (marked) this.outline(marked, 6, "mark");
  }

  private outline({ top, left, rows, cols }: Rect, gap: number, color: string): void {
    const { context, camera } = this;
    const { x, y } = offsetOf(camera, { row: top, col: left });
    context.strokeStyle = getComputedStyle(this.canvas).getPropertyValue(`--${color}`);
    context.lineWidth = 2;
    context.strokeRect(
      x - gap,
      y - gap,
      cols * camera.scale + 2 * gap,
      rows * camera.scale + 2 * gap,
    );
  }
}
