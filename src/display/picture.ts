import type { Cells } from "../cells/cells.js";
import type { Rect } from "../cells/rect.js";
import { InputError, formatCount } from "../input/input-error.js";
import { parseWhole } from "../input/values.js";
import type { Size, Typed } from "../input/values.js";
import type { World } from "../players/world.js";
import { statesOf } from "../rules/rule.js";

/** docs/simulator.md lists these. */
const PICTURE_LIMITS = { scale: 256, side: 65_535, pixels: 2 ** 26 } as const;

/** A byte for each pixel, row by row from the top: an index into its palette. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  /** Its length is a power of two. */
  readonly palette: number[][];
}

const PAPER = [255, 255, 255];
const INK = [23, 42, 77];
const SHADES = 16;
const FULL_INK = SHADES - 1;

/** Even steps from paper to ink. The ones between smooth the rims of round cells. */
const PALETTE = shadesBetween(PAPER, INK);

/** Dying cells fade from orange to pale yellow. */
const DYING = shadesBetween([217, 72, 15], [250, 222, 150]);

function shadesBetween(first: readonly number[], last: readonly number[]): number[][] {
  return Array.from({ length: SHADES }, (_, shade) =>
    first.map((from, channel) => Math.round(from + ((last[channel] - from) * shade) / FULL_INK)),
  );
}

/** How far a dying cell has faded: 0 in its first state, and near 1 in its last. */
export const fadeOf = (state: number, states: number): number => (state - 2) / (states - 2);

const shadeOfDying = (state: number, states: number): number =>
  Math.floor(SHADES * fadeOf(state, states));

export const colorOfDying = (state: number, states: number): number[] =>
  DYING[shadeOfDying(state, states)];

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
export function drawCells(
  cells: Pick<Cells, "forEachCell">,
  frame: Rect,
  scale: number,
  states: number = 2,
): Picture {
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
  // A dying cell has no shades to spare for its rim.
  const dyingTile = (shade: number): Uint8Array =>
    live.map((ink) => (2 * ink > FULL_INK ? SHADES + shade : 0));
  const dying = states > 2 ? DYING.map((_, shade) => dyingTile(shade)) : [];
  cells.forEachCell((row, col, state) => {
    const tile = state === 1 ? live : dying[shadeOfDying(state, states)];
    stamp(tile, row - frame.top, col - frame.left);
  }, frame);
  return { width, height, pixels, palette: states > 2 ? [...PALETTE, ...DYING] : PALETTE };
}

export const drawWorld = ({ cells, space }: World, frame: Rect, scale: number): Picture =>
  drawCells(cells, frame, scale, statesOf(space.rule));

function dot(scale: number, { radius, shade }: typeof LIVE_DOT): Uint8Array {
  const middle = (scale - 1) / 2;
  return Uint8Array.from({ length: scale * scale }, (_, at) => {
    const [x, y] = [(at % scale) - middle, Math.floor(at / scale) - middle];
    const covered = radius * scale + 0.5 - Math.sqrt(x * x + y * y);
    return Math.round(shade * Math.max(0, Math.min(1, covered)));
  });
}
