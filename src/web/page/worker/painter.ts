import { overlapOf } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { fadeOf } from "../../../display/picture.js";
import { canShowCounts, neighborPositions } from "../../../rules/neighbors.js";
import { statesOf } from "../../../rules/rule.js";
import type { Space } from "../../../rules/space.js";
import { COUNTS_SCALE, cellUnder, offsetOf } from "../landscape/camera.js";
import type { Camera } from "../landscape/camera.js";
import type { Scene } from "./scene.js";
import { Specks } from "./specks.js";

export interface Viewport {
  readonly camera: Camera;
  /** In CSS pixels, each of which is `pixelRatio` of the screen's. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly counts: boolean;
  /** Each as # and six hex digits. */
  readonly colors: Readonly<
    Record<"alive" | "dying" | "dead" | "beyond" | "grid" | "muted", string>
  >;
}

const ROUND_SCALE = 5;
const GRID_LINES_SCALE = 7;
const RADIUS = 0.45;
/** Below this scale, blocks of cells share a pixel. */
const ONE_PIXEL_SCALE = 0.5;
/** A block with a single live cell still shows, at this opacity out of 255. */
const FAINTEST = 110;
/** Below this scale, a small object on its own is too small to notice. */
const SPECKS_SCALE = 0.8;

export const channelsOf = (color: string): number[] =>
  [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

const opacityOf = (state: number, { rule }: Space): number =>
  1 - 0.8 * fadeOf(state, statesOf(rule));

/** Paints frames off the page's own thread. The work follows the cells in view, not the grid. */
export class Painter {
  private readonly context: OffscreenCanvasRenderingContext2D;
  private readonly mask = new OffscreenCanvas(1, 1).getContext("2d")!;
  private image = new ImageData(1, 1);

  constructor(use: "to show" | "to read" = "to show") {
    const willReadFrequently = use === "to read";
    this.context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently })!;
  }

  /** Gives the context that holds the frame until the next call. */
  paint(scene: Scene, viewport: Viewport): OffscreenCanvasRenderingContext2D {
    const { context } = this;
    const { camera, width, height, pixelRatio, colors } = viewport;
    resize(context, Math.ceil(width * pixelRatio), Math.ceil(height * pixelRatio));
    context.fillStyle = colors.beyond;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    const visible = visibleCells(viewport, scene.area);
    if (visible.rows > 0 && visible.cols > 0) {
      // From here on a unit is a cell, counted from the first in view: far out on the plane, the
      // canvas's 32-bit numbers could not tell neighbours apart.
      const corner = offsetOf(camera, { row: visible.top, col: visible.left });
      context.scale(pixelRatio, pixelRatio);
      context.translate(width / 2 + corner.x, height / 2 + corner.y);
      context.scale(camera.scale, camera.scale);
      context.fillStyle = colors.dead;
      context.fillRect(0, 0, visible.cols, visible.rows);
      if (camera.scale >= GRID_LINES_SCALE) this.paintGridLines(visible, viewport);
      if (camera.scale >= ROUND_SCALE) this.paintRound(scene, visible, viewport);
      else this.paintPixels(scene, visible, viewport);
      if (viewport.counts && camera.scale >= COUNTS_SCALE && canShowCounts(scene.world.space.rule))
        this.paintCounts(scene, visible, viewport);
    }
    return context;
  }

  private paintGridLines({ rows, cols }: Rect, { camera, colors }: Viewport): void {
    const { context } = this;
    const thickness = 0.75 / camera.scale;
    context.fillStyle = colors.grid;
    for (let row = 1; row < rows; row++) context.fillRect(0, row, cols, thickness);
    for (let col = 1; col < cols; col++) context.fillRect(col, 0, thickness, rows);
  }

  private paintRound(scene: Scene, visible: Rect, { colors }: Viewport): void {
    const { context } = this;
    const { cells, space } = scene.world;
    const paintCell = (row: number, col: number): void => {
      context.beginPath();
      context.arc(col - visible.left + 0.5, row - visible.top + 0.5, RADIUS, 0, 2 * Math.PI);
      context.fill();
    };
    context.fillStyle = colors.dying;
    cells.forEachDying((row, col, state) => {
      context.globalAlpha = opacityOf(state, space);
      paintCell(row, col);
    }, visible);
    context.globalAlpha = 1;
    context.fillStyle = colors.alive;
    scene.forEachLive(paintCell, visible);
  }

  private paintPixels(scene: Scene, visible: Rect, { camera, pixelRatio, colors }: Viewport): void {
    const { context, mask } = this;
    const { top, left } = visible;
    const block = Math.ceil(ONE_PIXEL_SCALE / camera.scale);
    const [width, height] = [Math.ceil(visible.cols / block), Math.ceil(visible.rows / block)];
    if (this.image.width !== width || this.image.height !== height)
      this.image = new ImageData(width, height);
    const { data } = this.image;
    // Every pixel has the colour of a live cell. Its opacity grows with the live cells under it.
    data.set([...channelsOf(colors.alive), 0]);
    const pixels = new Uint32Array(data.buffer);
    pixels.fill(pixels[0]);
    const gain = Math.ceil((255 - FAINTEST) / block ** 2);
    const specks = camera.scale < SPECKS_SCALE ? new Specks(visible, camera.scale) : undefined;
    const pixelOf = (row: number, col: number): number =>
      4 * ((((row - top) / block) | 0) * width + (((col - left) / block) | 0));
    scene.forEachLive(
      (row, col) => {
        const alpha = pixelOf(row, col) + 3;
        if (data[alpha] === 0) specks?.add(row - top, col - left);
        data[alpha] = (data[alpha] || FAINTEST) + gain;
      },
      visible,
      block,
    );
    const [{ cells, space }, dying] = [scene.world, channelsOf(colors.dying)];
    cells.forEachDying((row, col, state) => {
      const pixel = pixelOf(row, col);
      if (data[pixel + 3] > 0) return;
      data.set(dying, pixel);
      data[pixel + 3] = 255 * opacityOf(state, space);
    }, visible);
    resize(mask, width, height);
    mask.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = camera.scale * pixelRatio < 2;
    context.drawImage(mask.canvas, 0, 0, width * block, height * block);
    context.fillStyle = colors.alive;
    specks?.paint(context);
  }

  private paintCounts({ world, presentRow }: Scene, visible: Rect, { colors }: Viewport): void {
    const { context } = this;
    const isLineRule = world.space.rule.kind === "line";
    // Browsers round tiny font sizes, so the text is set in tenths of a cell.
    context.scale(0.1, 0.1);
    context.font = "600 6px system-ui, sans-serif";
    context.textAlign = "center";
    for (let y = 0; y < visible.rows; y++) {
      const row = visible.top + y - presentRow;
      if (isLineRule && row !== 0) continue;
      for (let x = 0; x < visible.cols; x++) {
        const alive = world.cells.get(row, visible.left + x);
        const neighbors = neighborPositions(world.space, row, visible.left + x);
        const count = neighbors.filter((place) => world.cells.get(...place)).length;
        if (!alive && count === 0) continue;
        context.fillStyle = alive ? colors.dead : colors.muted;
        context.fillText(String(count), 10 * x + 5, 10 * y + 7.1, 9);
      }
    }
  }
}

function resize(context: OffscreenCanvasRenderingContext2D, width: number, height: number): void {
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.reset();
}

export function visibleCells({ camera, width, height }: Viewport, area?: Rect): Rect {
  const { row: top, col: left } = cellUnder(camera, { x: -width / 2, y: -height / 2 });
  const last = cellUnder(camera, { x: width / 2, y: height / 2 });
  const inView = { top, left, rows: last.row + 1 - top, cols: last.col + 1 - left };
  return area ? overlapOf(inView, area) : inView;
}
