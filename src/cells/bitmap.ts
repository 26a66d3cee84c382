import { countBitsIn, lowBits, lowestBit } from "./bits.js";
import type { RunVisitor } from "./cells.js";
import { asInteger, boxAround, overlapOf, widened } from "./rect.js";
import type { Rect } from "./rect.js";

/**
 * A few live cells at their place on the plane, such as one object. The rectangle is the smallest
 * around them, and each of its rows starts a new word. A bitmap never changes, so a moved one shares
 * its words.
 */
export interface Bitmap extends Rect {
  readonly words: readonly number[];
}

export const EMPTY_BITMAP: Bitmap = { top: 0, left: 0, rows: 0, cols: 0, words: [] };

export const wordsAcross = (cols: number): number => (cols + 31) >> 5;

/** Pushing keeps the array in the form that V8 reads fastest, and is quicker than `Array.from`. */
export function deadWords(count: number): number[] {
  const words: number[] = [];
  while (words.length < count) words.push(0);
  return words;
}

/** The 32 cells of a row from `col` on, with the first in the lowest bit. Any place may be read. */
export function runOf(bitmap: Bitmap, row: number, col: number): number {
  const y = row - bitmap.top;
  const x = col - bitmap.left;
  if (y < 0 || y >= bitmap.rows || x <= -32 || x >= bitmap.cols) return 0;
  const across = wordsAcross(bitmap.cols);
  const word = x >> 5;
  const low = word < 0 ? 0 : bitmap.words[y * across + word] >>> x;
  // Two shifts, because JavaScript takes a shift of 32 to mean 0.
  const high = word + 1 < across ? (bitmap.words[y * across + word + 1] << 1) << ~x : 0;
  return low | high;
}

/** The live cells within a rectangle, as `read` gives them in runs of 32. */
export function readBitmap(
  { top, left, rows, cols }: Rect,
  read: (row: number, col: number) => number,
): Bitmap {
  const words: number[] = [];
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < cols; x += 32) {
      words.push(read(top + y, left + x) & lowBits(Math.min(32, cols - x)));
    }
  }
  return trimmed({ top, left, rows, cols, words });
}

/** Cuts away the dead rows and columns around some words. */
export function trimmed(loose: Bitmap): Bitmap {
  const across = wordsAcross(loose.cols);
  let top = -1;
  let bottom = -1;
  let left = loose.cols;
  let right = 0;
  for (let x = 0; x < across; x++) {
    let columns = 0;
    for (let y = 0; y < loose.rows; y++) {
      const word = loose.words[y * across + x];
      if (word === 0) continue;
      columns |= word;
      if (top < 0 || y < top) top = y;
      if (y > bottom) bottom = y;
    }
    if (columns === 0) continue;
    left = Math.min(left, 32 * x + lowestBit(columns));
    right = 32 * x + 32 - Math.clz32(columns);
  }
  if (top < 0) return EMPTY_BITMAP;
  const rows = bottom - top + 1;
  const cols = right - left;
  const words: number[] = [];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x < right; x += 32) words.push(runOf(loose, loose.top + y, loose.left + x));
  }
  return { top: loose.top + top, left: loose.left + left, rows, cols, words };
}

/** The bitmap of `count` cells, at least one, whose rows and columns take turns in `places`. */
export function bitmapOfCells(
  places: ArrayLike<number>,
  count: number = places.length / 2,
  { top, left, rows, cols }: Rect = boxOfCells(places, count),
): Bitmap {
  const across = wordsAcross(cols);
  const words = deadWords(rows * across);
  for (let at = 0; at < 2 * count; at += 2) {
    const x = places[at + 1] - left;
    words[(places[at] - top) * across + (x >> 5)] |= 1 << x;
  }
  return { top, left, rows, cols, words };
}

export function boxOfCells(places: ArrayLike<number>, count: number): Rect {
  let top = places[0];
  let left = places[1];
  let bottom = top;
  let right = left;
  for (let at = 2; at < 2 * count; at += 2) {
    top = Math.min(top, places[at]);
    bottom = Math.max(bottom, places[at]);
    left = Math.min(left, places[at + 1]);
    right = Math.max(right, places[at + 1]);
  }
  return { top, left, rows: bottom - top + 1, cols: right - left + 1 };
}

/** Visits the runs of 32 cells that hold a live one. */
export function forEachRunOf({ top, left, rows, cols, words }: Bitmap, visit: RunVisitor): void {
  for (let y = 0, at = 0; y < rows; y++) {
    for (let x = 0; x < cols; x += 32, at++) {
      if (words[at] !== 0) visit(top + y, left + x, words[at]);
    }
  }
}

export function forEachCellOf(bitmap: Bitmap, visit: (row: number, col: number) => void): void {
  forEachRunOf(bitmap, (row, left, run) => {
    for (let rest = run; rest !== 0; rest &= rest - 1) visit(row, left + lowestBit(rest));
  });
}

export function everyCellOf(
  { top, left, rows, cols, words }: Bitmap,
  passes: (row: number, col: number) => boolean,
): boolean {
  for (let y = 0, at = 0; y < rows; y++) {
    for (let x = 0; x < cols; x += 32, at++) {
      for (let rest = words[at]; rest !== 0; rest &= rest - 1) {
        if (!passes(top + y, left + x + lowestBit(rest))) return false;
      }
    }
  }
  return true;
}

export const populationOf = ({ words }: Bitmap): number => countBitsIn(words);

export function moved(bitmap: Bitmap, down: number, across: number): Bitmap {
  const { top, left, rows, cols, words } = bitmap;
  return { top: asInteger(top + down), left: asInteger(left + across), rows, cols, words };
}

/** Whether two bitmaps would be the same if one were moved. */
export function sameShape(a: Bitmap, b: Bitmap): boolean {
  if (a.rows !== b.rows || a.cols !== b.cols) return false;
  for (let at = 0; at < a.words.length; at++) if (a.words[at] !== b.words[at]) return false;
  return true;
}

export const sameCells = (a: Bitmap, b: Bitmap): boolean =>
  sameShape(a, b) && (a.rows === 0 || (a.top === b.top && a.left === b.left));

export function unionOf(bitmaps: readonly Bitmap[]): Bitmap {
  const filled = bitmaps.filter(({ rows }) => rows > 0);
  if (filled.length <= 1) return filled[0] ?? EMPTY_BITMAP;
  const { top, left, rows, cols } = boxAround(filled);
  const across = wordsAcross(cols);
  const words = deadWords(rows * across);
  for (const bitmap of filled) {
    forEachRunOf(bitmap, (row, col, run) => {
      const x = col - left;
      const at = (row - top) * across + (x >> 5);
      const overflow = (run >>> 1) >>> ~x;
      words[at] |= run << x;
      if (overflow !== 0) words[at + 1] |= overflow;
    });
  }
  return { top, left, rows, cols, words };
}

/** The cells of `a` that are also in `b`. */
export const commonTo = (a: Bitmap, b: Bitmap): Bitmap =>
  readBitmap(overlapOf(a, b), (row, col) => runOf(a, row, col) & runOf(b, row, col));

/** The cells of `a` that are not in `b`. */
export const without = (a: Bitmap, b: Bitmap): Bitmap =>
  readBitmap(a, (row, col) => runOf(a, row, col) & ~runOf(b, row, col));

export const clipped = (bitmap: Bitmap, area: Rect): Bitmap =>
  readBitmap(overlapOf(bitmap, area), (row, col) => runOf(bitmap, row, col));

/** The cells of a bitmap and all their neighbours. */
export function spread(bitmap: Bitmap): Bitmap {
  const wide = (row: number, col: number): number =>
    runOf(bitmap, row, col - 1) | runOf(bitmap, row, col) | runOf(bitmap, row, col + 1);
  return readBitmap(
    widened(bitmap, 1),
    (row, col) => wide(row - 1, col) | wide(row, col) | wide(row + 1, col),
  );
}
