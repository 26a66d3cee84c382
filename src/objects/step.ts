// Boards are built for many cells and many generations. To follow one small object on its own for a
// few, it is cheaper to stay in JavaScript, and to look up two cells at a time in a table.
import { bitmapOfCells, deadWords, runOf, trimmed, unionOf, wordsAcross } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { lowBits, lowestBit } from "../cells/bits.js";
import { atOrigin, liesWithin, overlapOf, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { haloOf } from "../cells/surface.js";
import { rulesByTurns } from "../rules/background.js";
import type { GridRule } from "../rules/grid-rule.js";
import { pairTableOf } from "../rules/pair-table.js";
import type { GridSpace } from "../rules/space.js";

/** Gives the generation after a bitmap, which is itself generation `age` of its run. */
export type Step = (bitmap: Bitmap, age: number) => Bitmap;

/**
 * Steps a bitmap that is alone on the plane. Under B0 the empty plane comes alive in every second
 * generation, and the bitmap then holds the cells that are dead. That needs a rule without S8.
 */
export function stepOnPlane(rule: GridRule): Step {
  const tables = rulesByTurns(rule).map(pairTableOf);
  return (bitmap, age) => stepWithin(widened(bitmap, 1), bitmap, tables[age % tables.length]);
}

/** Steps a bitmap that is alone on a bounded grid. */
export function stepOnGrid(space: GridSpace): Step {
  const [table, grid, halo] = [pairTableOf(space.rule), atOrigin(space), haloOf(space)];
  const inner = widened(grid, -1);
  return (bitmap) => {
    const shown = liesWithin(bitmap, inner)
      ? []
      : halo.filter(({ source }) => runOf(bitmap, ...source) & 1).flatMap(({ place }) => place);
    const seen = shown.length > 0 ? unionOf([bitmap, bitmapOfCells(shown)]) : bitmap;
    return stepWithin(table[0] ? grid : overlapOf(widened(seen, 1), grid), seen, table);
  };
}

/** A run of 32 cells holds so many, and the two on either side of them. */
const STRIP = 30;

/** The next generation's cells within an area. */
function stepWithin({ top, left, rows, cols }: Rect, bitmap: Bitmap, table: Uint8Array): Bitmap {
  const across = wordsAcross(cols);
  const words = deadWords(rows * across);
  const put = (y: number, x: number, run: number): void => {
    const at = y * across + (x >> 5);
    const overflow = (run >>> 1) >>> ~x;
    words[at] |= run << x;
    if (overflow !== 0) words[at + 1] |= overflow;
  };
  for (let x = 0; x < cols; x += STRIP) {
    const inside = lowBits(Math.min(STRIP, cols - x));
    let c = runOf(bitmap, top - 1, left + x - 1);
    let d = runOf(bitmap, top, left + x - 1);
    for (let y = 0; y < rows; y += 2) {
      const a = c;
      const b = d;
      c = runOf(bitmap, top + y + 1, left + x - 1);
      d = runOf(bitmap, top + y + 2, left + x - 1);
      const any = a | b | c | d;
      // Without B0, only the blocks near a live cell can have one.
      const near = table[0] ? inside : (any | (any >>> 1) | (any >>> 2) | (any >>> 3)) & inside;
      let upper = 0;
      let lower = 0;
      for (let rest = near & 0x55555555; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        const middle = ((b >>> bit) & 15) | (((c >>> bit) & 15) << 4);
        upper |= table[((a >>> bit) & 15) | (middle << 4)] << bit;
        lower |= table[middle | (((d >>> bit) & 15) << 8)] << bit;
      }
      put(y, x, upper & inside);
      if (y + 1 < rows) put(y + 1, x, lower & inside);
    }
  }
  return trimmed({ top, left, rows, cols, words });
}
