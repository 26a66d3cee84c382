// Boards are built for many cells and many generations. To follow one small object on its own for a
// few, it is cheaper to stay in JavaScript, and to look each cell's arrangement up in a table.
import { bitmapOfCells, deadWords, runOf, trimmed, unionOf, wordsAcross } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { lowBits, lowestBit } from "../cells/bits.js";
import { atOrigin, liesWithin, overlapOf, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { haloOf } from "../cells/surface.js";
import { tableOf } from "../rules/grid-rule.js";
import type { GridRule } from "../rules/grid-rule.js";
import type { GridSpace } from "../rules/space.js";

/** Gives the generation after a bitmap, which is itself generation `age` of its run. */
export type Step = (bitmap: Bitmap, age: number) => Bitmap;

/**
 * Steps a bitmap that is alone on the plane. Under B0 the empty plane comes alive in every second
 * generation, and the bitmap then holds the cells that are dead. That needs a rule without S8.
 */
export function stepOnPlane(rule: GridRule): Step {
  const table = tableOf(rule);
  const tables = table[0] ? [table.map((lives) => 1 - lives), table.toReversed()] : [table];
  return (bitmap, age) => stepWithin(widened(bitmap, 1), bitmap, tables[age % tables.length]);
}

/** Steps a bitmap that is alone on a bounded grid. */
export function stepOnGrid(space: GridSpace): Step {
  const [table, grid, halo] = [tableOf(space.rule), atOrigin(space), haloOf(space)];
  const inner = widened(grid, -1);
  return (bitmap) => {
    const shown = liesWithin(bitmap, inner)
      ? []
      : halo.filter(({ source }) => runOf(bitmap, ...source) & 1).flatMap(({ place }) => place);
    const seen = shown.length > 0 ? unionOf([bitmap, bitmapOfCells(shown)]) : bitmap;
    return stepWithin(table[0] ? grid : overlapOf(widened(seen, 1), grid), seen, table);
  };
}

/** The next generation's cells within an area. */
function stepWithin({ top, left, rows, cols }: Rect, bitmap: Bitmap, table: Uint8Array): Bitmap {
  const across = wordsAcross(cols);
  const words = deadWords(rows * across);
  // Half a word at a time, so that a run also holds the cells on either side.
  for (let x = 0; x < cols; x += 16) {
    const inside = lowBits(Math.min(16, cols - x));
    let above = runOf(bitmap, top - 1, left + x - 1);
    let level = runOf(bitmap, top, left + x - 1);
    for (let y = 0; y < rows; y++) {
      const below = runOf(bitmap, top + y + 1, left + x - 1);
      const any = above | level | below;
      // Without B0, only the cells near a live one can live.
      const candidates = table[0] ? inside : (any | (any >>> 1) | (any >>> 2)) & inside;
      let next = 0;
      for (let rest = candidates; rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        const arrangement =
          ((above >>> bit) & 7) | (((level >>> bit) & 7) << 3) | (((below >>> bit) & 7) << 6);
        next |= table[arrangement] << bit;
      }
      words[y * across + (x >> 5)] |= next << x;
      above = level;
      level = below;
    }
  }
  return trimmed({ top, left, rows, cols, words });
}
