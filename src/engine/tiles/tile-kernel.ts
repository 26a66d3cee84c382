import type { GridRule } from "../rule.js";
import { NONE, VECTOR_BYTES, add, load, multiply, op, slide } from "../wasm/code.js";
import type { Bits, Code } from "../wasm/code.js";
import { advancing } from "../windows/rounds.js";
import type { Advance } from "../windows/rounds.js";
import { stepWindow } from "../windows/window.js";
import type { Line, Window } from "../windows/window.js";
import { CELL_BYTES, DIRECTIONS, FIELD, LINES, LINK_BYTES } from "./layout.js";
import { ENTRY_BYTES, noteWoken, waking } from "./waking.js";
import type { Waking } from "./waking.js";

export interface TileKernel extends Waking {
  /** Its phases are 0 and 1. */
  readonly advance: Advance;
}

export function tileKernel(rule: GridRule): string {
  const advance = advancing({
    entryBytes: ENTRY_BYTES,
    stepEntry(code, entry, from, to, compares) {
      const record = code.keepInt(op("i32.load", entry));
      const [links, source, target] = [
        multiply(from, LINK_BYTES),
        multiply(from, CELL_BYTES),
        multiply(to, CELL_BYTES),
      ].map((offset) => code.keepInt(add(record, offset)));
      const changes = stepWindow(code, rule, windowOf(code, links, source, target), compares);
      return compares ? noteWoken(code, record, changes) : undefined;
    },
  });
  return advance + waking();
}

/** `links`, `from` and `to` are the tile's record, each moved on to the right phase of its field. */
function windowOf(code: Code, links: string, from: string, to: string): Window {
  const link = (down: number, across: number): string => {
    const direction = DIRECTIONS.findIndex(([y, x]) => y === down && x === across);
    return code.keepInt(op(`i32.load offset=${FIELD.links + 4 * direction}`, links));
  };
  const between = (west: Bits, middle: Bits, east: Bits): Line => {
    const own = code.keep(middle);
    return [slide(west, own, VECTOR_BYTES - 1), own, slide(own, east, 1)];
  };
  const outside = (down: number, index: number): Line => {
    const [west, own, east] = [-1, 0, 1].map((x) => load(link(down, x), index * VECTOR_BYTES));
    return between(west, own, east);
  };
  const topBit = (bytes: Bits): Bits => op("i8x16.gt_s", NONE, bytes);
  const [west, east] = [link(0, -1), link(0, 1)];
  return {
    lines: LINES,
    line(index) {
      const offset = index * VECTOR_BYTES;
      return between(load(west, offset), load(from, FIELD.cells + offset), load(east, offset));
    },
    north: { line: () => outside(-1, LINES - 1), pick: topBit },
    south: { line: () => outside(1, 0), pick: (bytes) => topBit(op("i16x8.shl", bytes, 7)) },
    target: (index) => [to, FIELD.cells + index * VECTOR_BYTES],
  };
}
