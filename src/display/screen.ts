import type { Rect } from "../cells/rect.js";
import type { Size } from "../input/values.js";
import type { World } from "../players/world.js";
import { statesOf } from "../rules/rule.js";
import { colorOfDying } from "./picture.js";

/** A way to draw dots with characters. Each keeps dots about square. */
interface Glyphs {
  /** The dots that one glyph shows, and the characters that it takes. */
  readonly rows: number;
  readonly cols: number;
  readonly width: number;
  /** The bit for each dot, row by row. */
  readonly bits: readonly number[];
  draw(bits: number): string;
}

const BLOCKS: Glyphs = { rows: 1, cols: 1, width: 2, bits: [1], draw: (on) => (on ? "██" : "· ") };
const HALF_BLOCKS: Glyphs = { rows: 2, cols: 1, width: 1, bits: [1, 2], draw: (on) => " ▀▄█"[on] };
const BRAILLE: Glyphs = {
  rows: 4,
  cols: 2,
  width: 1,
  // Unicode numbers the upper six dots down the columns, and then the lowest two.
  bits: [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80],
  draw: (on) => (on ? String.fromCharCode(0x2800 + on) : " "),
};

export interface Screen {
  readonly lines: string[];
  /** Above 1, a dot stands for a square of so many cells a side, and shows if any is alive. */
  readonly zoom: number;
}

/** The whole of `frame` in a window of characters, with the largest cells that fit. */
export function drawScreen(world: World, frame: Rect, window: Size): Screen {
  const zoomFor = ({ rows, cols, width }: Glyphs): number =>
    Math.max(
      Math.ceil(frame.rows / (window.rows * rows)),
      Math.ceil(frame.cols / (Math.floor(window.cols / width) * cols)),
    );
  const glyphs = [BLOCKS, HALF_BLOCKS].find((each) => zoomFor(each) === 1) ?? BRAILLE;
  const zoom = zoomFor(glyphs);
  const height = Math.ceil(frame.rows / (zoom * glyphs.rows));
  const width = Math.ceil(frame.cols / (zoom * glyphs.cols));
  // A glyph has one colour. It shows its live cells if it has any, and else its dying ones.
  const [dots, youngest] = [0, 1].map(() =>
    Array.from({ length: height }, () => new Uint8Array(width)),
  );
  world.cells.forEachCell(
    (row, col, state) => {
      const y = Math.floor((row - frame.top) / zoom);
      const x = Math.floor((col - frame.left) / zoom);
      const [line, place] = [Math.floor(y / glyphs.rows), Math.floor(x / glyphs.cols)];
      youngest[line][place] = Math.min(state, youngest[line][place] || state);
      if (state === 1 || youngest[line][place] > 1)
        dots[line][place] |= glyphs.bits[(y % glyphs.rows) * glyphs.cols + (x % glyphs.cols)];
    },
    frame,
    zoom,
  );
  const colored = (glyph: string, state: number): string =>
    state > 1
      ? `\x1b[38;5;${terminalColor(colorOfDying(state, statesOf(world.space.rule)))}m${glyph}\x1b[39m`
      : glyph;
  const lines = dots.map((row, line) =>
    Array.from(row, (on, place) => colored(glyphs.draw(on), youngest[line][place])).join(""),
  );
  return { lines, zoom };
}

/** Of a terminal's 256 colours, those from 16 on are six levels of red, green and blue. */
const terminalColor = (channels: readonly number[]): number =>
  16 + channels.reduce((index, level) => 6 * index + Math.floor((6 * level) / 256), 0);
