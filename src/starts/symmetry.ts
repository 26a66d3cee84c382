// Symmetric soups, as docs/formats.md defines them. Part of an ordinary soup is kept, and its images
// fill the rest. To add a symmetry, add it to SYMMETRIES.
import { BitGrid } from "../cells/bit-grid.js";
import { InputError, quoted } from "../input/input-error.js";
import type { Size } from "../input/values.js";

type Image = (grid: BitGrid) => BitGrid;

interface SymmetryEntry {
  /** The columns that are kept in a row, from the first to just past the last. */
  readonly kept: (row: number, size: Size) => readonly [from: number, to: number];
  /** Each of these in turn adds an image of all the cells so far. */
  readonly images: readonly Image[];
  readonly mustBeSquare?: true;
}

const half = (side: number): number => Math.ceil(side / 2);
const mirror: Image = (grid) => reflect(grid, false, true);
const flip: Image = (grid) => reflect(grid, true, false);
const halfTurn: Image = (grid) => reflect(grid, true, true);
const quarterTurn: Image = (grid) => mirror(transpose(grid));

/** Of each set of cells that must be alike, the one that is kept is the first in reading order. */
export const SYMMETRIES = {
  none: { kept: (_, { cols }) => [0, cols], images: [] },
  C2: {
    kept: (row, { rows, cols }) => [
      0,
      2 * row + 1 < rows ? cols : row < half(rows) ? half(cols) : 0,
    ],
    images: [halfTurn],
  },
  C4: {
    kept: (row, { cols }) => [row, 2 * row + 1 === cols ? row + 1 : cols - 1 - row],
    images: [quarterTurn, halfTurn],
    mustBeSquare: true,
  },
  D2: { kept: (_, { cols }) => [0, half(cols)], images: [mirror] },
  D2x: { kept: (row, { cols }) => [row, cols], images: [transpose], mustBeSquare: true },
  D4: {
    kept: (row, { rows, cols }) => [0, row < half(rows) ? half(cols) : 0],
    images: [mirror, flip],
  },
  D4x: {
    kept: (row, { cols }) => [row, cols - row],
    images: [transpose, halfTurn],
    mustBeSquare: true,
  },
  D8: {
    kept: (row, { cols }) => [row, half(cols)],
    images: [transpose, mirror, flip],
    mustBeSquare: true,
  },
} as const satisfies Record<string, SymmetryEntry>;

export type Symmetry = keyof typeof SYMMETRIES;
export const SYMMETRY_NAMES = Object.keys(SYMMETRIES) as readonly Symmetry[];

export function parseSymmetry(text: string): Symmetry {
  const name = SYMMETRY_NAMES.find((each) => each.toLowerCase() === text.trim().toLowerCase());
  if (name) return name;
  throw new InputError(
    `${quoted(text)} is not a symmetry. Choose one of ${SYMMETRY_NAMES.join(", ")}. An odd size ` +
      "puts the centre on a cell, and an even size between cells.",
  );
}

export function checkSymmetry(symmetry: Symmetry, { rows, cols }: Size): void {
  if (rows === cols || !("mustBeSquare" in SYMMETRIES[symmetry])) return;
  throw new InputError(`symmetry ${symmetry} needs a square soup, not ${rows}x${cols}.`);
}

export function makeSymmetric(soup: BitGrid, symmetry: Symmetry): BitGrid {
  const { kept, images }: SymmetryEntry = SYMMETRIES[symmetry];
  if (images.length === 0) return soup;
  const cells = new BitGrid(soup.rows, soup.cols);
  for (let row = 0; row < soup.rows; row++) {
    const [from, to] = kept(row, soup);
    for (let col = from; col < to; col += 32) {
      cells.addRun(row, col, soup.getRun(row, col, Math.min(32, to - col)));
    }
  }
  for (const image of images) {
    const { words } = image(cells);
    for (let at = 0; at < words.length; at++) cells.words[at] |= words[at];
  }
  return cells;
}

function reflect(grid: BitGrid, swapsRows: boolean, swapsCols: boolean): BitGrid {
  const { rows, cols } = grid;
  const image = new BitGrid(rows, cols);
  grid.forEachRun((row, left, run) => {
    const length = Math.min(32, cols - left);
    const down = swapsRows ? rows - 1 - row : row;
    if (swapsCols) image.addRun(down, cols - left - length, reverseBits(run) >>> (32 - length));
    else image.addRun(down, left, run);
  });
  return image;
}

/** For each of 1, 2, 4, 8 and 16, a word in which so many bits are set and clear by turns. */
const STRIPES = [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff];

/** Swaps neighbouring bits, then pairs, and so on up to halves. */
function reverseBits(word: number): number {
  let bits = word;
  for (let level = 0; level < 5; level++) {
    bits = ((bits >>> (1 << level)) & STRIPES[level]) | ((bits & STRIPES[level]) << (1 << level));
  }
  return bits;
}

const square = new Int32Array(32);

/** Swaps rows and columns, 32 x 32 cells at a time (Warren, "Hacker's Delight", section 7-3). */
function transpose(grid: BitGrid): BitGrid {
  const side = grid.rows;
  const image = new BitGrid(side, side);
  for (let top = 0; top < side; top += 32) {
    for (let left = 0; left < side; left += 32) {
      const [rows, cols] = [Math.min(32, side - top), Math.min(32, side - left)];
      let anyLive = 0;
      for (let y = 0; y < 32; y++)
        anyLive |= square[y] = y < rows ? grid.getRun(top + y, left, cols) : 0;
      if (anyLive === 0) continue;
      // Each square of side 2, then 4, and so on swaps its top right quarter with its bottom left.
      for (let level = 0, half = 1; level < 5; level++, half *= 2) {
        for (let y = 0; y < 32; y = (y + half + 1) & ~half) {
          const swapped = ((square[y] >>> half) ^ square[y + half]) & STRIPES[level];
          square[y] ^= swapped << half;
          square[y + half] ^= swapped;
        }
      }
      for (let x = 0; x < cols; x++) image.addRun(left + x, top, square[x]);
    }
  }
  return image;
}
