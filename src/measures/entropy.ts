import { BitGrid } from "../cells/bit-grid.js";
import { countBits, lowestBit } from "../cells/bits.js";
import type { Cells } from "../cells/cells.js";
import { atOrigin } from "../cells/rect.js";
import type { Position } from "../cells/rect.js";
import { isBounded, surfaceOf } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

/** How disordered the cells are: 0 for an empty grid, and 4 for a fresh soup at chance 0.5. */
export const entropy: Measure = averaged({
  name: "entropy",
  unit: "bits",
  meaning:
    "Entropy is Shannon's, in bits, of the 16 ways in which a 2 × 2 block of cells can look. The blocks overlap.",
  least: 0,
  observe: (view, { space }) => entropyOf(view.cells(), space),
});

/** The cells of a block, down and across from its first. A single row has four side by side instead. */
const SQUARE = [0, 1, 2, 3].map((at): Position => [at >> 1, at & 1]);
const ROW = [0, 1, 2, 3].map((at): Position => [0, at]);

/** A block may lie across a seam, but not over a dead edge. On the plane, the blocks are those of the start's grid. */
export function entropyOf(cells: Cells, grid: Grid): number {
  const { rows, cols } = grid;
  const block = rows === 1 ? ROW : SQUARE;
  const [height, width] = [rows - block[3][0], Math.max(0, cols - block[3][1])];
  const inside = cells instanceof BitGrid ? cells : new BitGrid(rows, cols);
  if (inside !== cells) cells.forEachLive((row, col) => inside.set(row, col, true), atOrigin(grid));
  const counts = new Float64Array(16);
  const [, [downB, acrossB], [downC, acrossC], [downD, acrossD]] = block;
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col += 32) {
      const length = Math.min(32, width - col);
      const a = inside.getRun(row, col, length);
      const b = inside.getRun(row + downB, col + acrossB, length);
      const c = inside.getRun(row + downC, col + acrossC, length);
      const d = inside.getRun(row + downD, col + acrossD, length);
      counts[0] += length - countBits(a | b | c | d);
      for (let rest = a | b | c | d; rest !== 0; rest &= rest - 1) {
        const at = lowestBit(rest);
        counts[
          ((a >>> at) & 1) + 2 * ((b >>> at) & 1) + 4 * ((c >>> at) & 1) + 8 * ((d >>> at) & 1)
        ]++;
      }
    }
  }

  const surface = surfaceOf(grid);
  for (let row = 0; row < rows && isBounded(grid) && grid.boundary !== "dead"; row++) {
    for (let col = row < height ? width : 0; col < cols; col++) {
      const places = block.map(([down, across]) => surface.locate(row + down, col + across));
      if (places.includes(undefined)) continue;
      counts[places.reduce((look, place, at) => look + (Number(cells.get(...place!)) << at), 0)]++;
    }
  }
  const total = counts.reduce((sum, count) => sum + count);
  const bits = counts.reduce(
    (sum, count) => (count > 0 ? sum + (count / total) * Math.log2(total / count) : sum),
    0,
  );
  // The last digits of a logarithm may differ from one JavaScript engine to another.
  return Number(bits.toFixed(9));
}
