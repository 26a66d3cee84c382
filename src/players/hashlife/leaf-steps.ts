// The bottom of HashLife's recursion, where cells are really stepped.
import { Nodes } from "../../cells/nodes.js";
import { tableOf } from "../../rules/grid-rule.js";
import type { GridRule } from "../../rules/grid-rule.js";

/** From the 16x16 cells of four leaves to the leaf in their middle, 0 to 4 generations later. */
export class LeafSteps {
  /** For 4x4 cells at four bits a row: the middle 2x2 a generation later, at two bits a row. */
  private readonly table = new Uint8Array(2 ** 16);
  private readonly rows = new Int32Array(16);

  constructor(rule: GridRule) {
    const lives = tableOf(rule);
    // The same for three rows of four, and their middle pair.
    const pairs = new Uint8Array(2 ** 12);
    const blockOf = (rows: number): number =>
      (rows & 7) | ((rows >> 1) & 0o70) | ((rows >> 2) & 0o700);
    for (let rows = 0; rows < pairs.length; rows++)
      pairs[rows] = lives[blockOf(rows)] | (lives[blockOf(rows >> 1)] << 1);
    for (let rows = 0; rows < this.table.length; rows++)
      this.table[rows] = pairs[rows & 0xfff] | (pairs[rows >> 4] << 2);
  }

  advance(nodes: Nodes, node: number, generations: number): number {
    const { rows, table } = this;
    for (let row = 0; row < 16; row++) {
      const west = row < 8 ? 0 : 2;
      rows[row] =
        nodes.rowOfLeaf(nodes.quarter(node, west), row & 7) |
        (nodes.rowOfLeaf(nodes.quarter(node, west + 1), row & 7) << 8);
    }
    // Each step loses a cell on every side, and leaves the rest at the top left.
    for (let side = 14; side >= 16 - 2 * generations; side -= 2) {
      for (let row = 0; row < side; row += 2) {
        let a = rows[row],
          b = rows[row + 1],
          c = rows[row + 2],
          d = rows[row + 3];
        let upper = 0,
          lower = 0;
        for (
          let col = 0;
          col < side && (a | b | c | d) !== 0;
          col += 2, a >>= 2, b >>= 2, c >>= 2, d >>= 2
        ) {
          const next = table[(a & 15) | ((b & 15) << 4) | ((c & 15) << 8) | ((d & 15) << 12)];
          upper |= (next & 3) << col;
          lower |= (next >> 2) << col;
        }
        rows[row] = upper;
        rows[row + 1] = lower;
      }
    }
    const margin = 4 - generations;
    let upper = 0,
      lower = 0;
    for (let row = 0; row < 4; row++) {
      upper |= ((rows[margin + row] >> margin) & 0xff) << (8 * row);
      lower |= ((rows[margin + row + 4] >> margin) & 0xff) << (8 * row);
    }
    return nodes.leaf(upper, lower);
  }
}
