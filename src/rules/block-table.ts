import { tableOf } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";

/** Building one takes a millisecond. */
const tables = new WeakMap<GridRule, Uint8Array>();

/** For 4x4 cells at four bits a row: the middle 2x2 a generation later, at two bits a row. */
export function blockTableOf(rule: GridRule): Uint8Array {
  if (tables.has(rule)) return tables.get(rule)!;
  const lives = tableOf(rule);
  const arrangementOf = (rows: number): number =>
    (rows & 7) | ((rows >> 1) & 0o70) | ((rows >> 2) & 0o700);
  // The same for three rows of four, and their middle pair.
  const pairs = new Uint8Array(2 ** 12);
  for (let rows = 0; rows < pairs.length; rows++)
    pairs[rows] = lives[arrangementOf(rows)] | (lives[arrangementOf(rows >> 1)] << 1);
  const table = new Uint8Array(2 ** 16);
  for (let rows = 0; rows < table.length; rows++)
    table[rows] = pairs[rows & 0xfff] | (pairs[rows >> 4] << 2);
  tables.set(rule, table);
  return table;
}
