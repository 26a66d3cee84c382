// The bottom of HashLife's recursion, where cells are really stepped.
import { NODE_WORDS } from "../../cells/nodes.js";
import type { Nodes } from "../../cells/nodes.js";

const rows = new Int32Array(16);

/**
 * From the 16x16 cells of four leaves to the leaf in their middle, 0 to 4 generations later. The pair
 * tables take turns.
 */
export function stepLeaves(
  nodes: Nodes,
  node: number,
  generations: number,
  tables: readonly Uint8Array[],
): number {
  const { words } = nodes;
  // Each word of a leaf holds four rows.
  for (let top = 0; top < 16; top += 4) {
    const at = node * NODE_WORDS + (top < 8 ? 0 : 2);
    let west = words[words[at] * NODE_WORDS + (top % 8) / 4];
    let east = words[words[at + 1] * NODE_WORDS + (top % 8) / 4];
    for (let row = top; row < top + 4; row++, west >>>= 8, east >>>= 8)
      rows[row] = (west & 0xff) | ((east & 0xff) << 8);
  }
  // Each step loses a cell on every side, and leaves the rest at the top left.
  for (let step = 0, side = 14; step < generations; step++, side -= 2) {
    const table = tables[step % tables.length];
    for (let row = 0; row < side; row += 2) {
      const upper = rows[row] | (rows[row + 1] << 16);
      const lower = rows[row + 2] | (rows[row + 3] << 16);
      const any = rows[row] | rows[row + 1] | rows[row + 2] | rows[row + 3];
      let next = 0;
      // Only the blocks near a live cell can have one.
      for (
        let rest = (any | (any >> 1) | (any >> 2) | (any >> 3)) & (0x5555 >> (16 - side));
        rest !== 0;
        rest &= rest - 1
      ) {
        const col = 31 - Math.clz32(rest & -rest);
        const above = (upper >>> col) & 0xf000f;
        const below = (lower >>> col) & 0xf000f;
        const block = ((above | (above >> 12)) & 0xff) | (((below | (below >> 12)) & 0xff) << 8);
        next |= (table[block & 0xfff] | (table[block >> 4] << 16)) << col;
      }
      rows[row] = next & 0xffff;
      rows[row + 1] = next >>> 16;
    }
  }
  const margin = 4 - generations;
  let upper = 0;
  let lower = 0;
  for (let row = 0; row < 4; row++) {
    upper |= ((rows[margin + row] >> margin) & 0xff) << (8 * row);
    lower |= ((rows[margin + row + 4] >> margin) & 0xff) << (8 * row);
  }
  return nodes.leaf(upper, lower);
}
