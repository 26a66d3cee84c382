import type { Cells } from "../cells/cells.js";
import type { Rect } from "../cells/rect.js";
import { InputError, formatCount } from "../input/input-error.js";
import { parseWhole } from "../input/values.js";
import type { Size, Typed } from "../input/values.js";

/** docs/simulator.md lists these. */
export const PICTURE_LIMITS = { scale: 256, side: 65_535, pixels: 2 ** 26 } as const;

/** A byte for each pixel, row by row from the top: an index into PALETTE. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

const PAPER = [255, 255, 255];
const INK = [23, 42, 77];
const SHADES = 16;
const FULL_INK = SHADES - 1;

/** Even steps from paper to ink. The ones between smooth the rims of round cells. */
export const PALETTE: number[][] = Array.from({ length: SHADES }, (_, shade) =>
  PAPER.map((paper, channel) => Math.round(paper + ((INK[channel] - paper) * shade) / FULL_INK)),
);

const ROUND_FROM_SCALE = 6;
/** A dead cell shows as a faint dot, so that distances can be counted by eye. */
const DEAD_DOT = { radius: 0.1, shade: 3 };
const LIVE_DOT = { radius: 0.46, shade: FULL_INK };

export const parseScale = (value: Typed): number => parseWhole(value, 1, PICTURE_LIMITS.scale);

/** Pixels a cell that bring the longer side near `pixels`, without making cells huge. */
export function fittingScale({ rows, cols }: Size, pixels: number = 800): number {
  return Math.max(1, Math.min(20, Math.floor(pixels / Math.max(rows, cols))));
}

export function checkPictureSize({ rows, cols }: Size, scale: number): void {
  const [width, height] = [cols * scale, rows * scale];
  const { side, pixels } = PICTURE_LIMITS;
  if (Math.max(width, height) <= side && width * height <= pixels) return;
  throw new InputError(
    `a picture ${formatCount(width)} pixels wide and ${formatCount(height)} high is over the limit of ` +
      `${formatCount(side)} a side and ${formatCount(pixels)} in all. ` +
      (scale > 1 ? "Use a smaller scale." : "Use a smaller grid or fewer generations."),
  );
}

/** The cells of `frame` at `scale` pixels each: round where there is room, with rows running down. */
export function drawCells(cells: Pick<Cells, "forEachLive">, frame: Rect, scale: number): Picture {
  checkPictureSize(frame, scale);
  const [width, height] = [frame.cols * scale, frame.rows * scale];
  const pixels = new Uint8Array(width * height);
  const stamp = (tile: Uint8Array, row: number, col: number): void => {
    for (let y = 0, from = 0; y < scale; y++) {
      const start = (row * scale + y) * width + col * scale;
      for (let x = 0; x < scale; x++) pixels[start + x] = tile[from++];
    }
  };
  const round = scale >= ROUND_FROM_SCALE;
  if (round) {
    const dead = dot(scale, DEAD_DOT);
    for (let col = 0; col < frame.cols; col++) stamp(dead, 0, col);
    const band = width * scale;
    for (let row = 1; row < frame.rows; row++) pixels.copyWithin(row * band, 0, band);
  }
  const live = round ? dot(scale, LIVE_DOT) : new Uint8Array(scale * scale).fill(FULL_INK);
  cells.forEachLive((row, col) => stamp(live, row - frame.top, col - frame.left), frame);
  return { width, height, pixels };
}

function dot(scale: number, { radius, shade }: typeof LIVE_DOT): Uint8Array {
  const middle = (scale - 1) / 2;
  return Uint8Array.from({ length: scale * scale }, (_, at) => {
    const [x, y] = [(at % scale) - middle, Math.floor(at / scale) - middle];
    const covered = radius * scale + 0.5 - Math.sqrt(x * x + y * y);
    return Math.round(shade * Math.max(0, Math.min(1, covered)));
  });
}
