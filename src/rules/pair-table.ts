import { tableOf } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";

/** For three rows of four cells, at four bits a row: their middle pair a generation later. */
export function pairTableOf(rule: GridRule): Uint8Array {
  const lives = tableOf(rule);
  const pairs = new Uint8Array(2 ** 12);
  for (let rows = 0; rows < pairs.length; rows++) {
    const west = (rows & 7) | ((rows >> 1) & 0o70) | ((rows >> 2) & 0o700);
    const east = ((rows >> 1) & 7) | ((rows >> 2) & 0o70) | ((rows >> 3) & 0o700);
    pairs[rows] = lives[west] | (lives[east] << 1);
  }
  return pairs;
}
