import type { GridRule } from "../rule.js";
import { add, and, constant, define, load, op } from "../wasm/code.js";
import type { Code } from "../wasm/code.js";
import { advancing } from "../windows/rounds.js";
import type { Advance } from "../windows/rounds.js";
import { stepWindow } from "../windows/window.js";
import type { Line, Outside, Window } from "../windows/window.js";
import { ENTRY_BYTES, field, spreadField } from "./layout.js";
import type { RibbonLayout } from "./layout.js";
import { listWindows, markChanges } from "./marks.js";

export interface RibbonKernel {
  /** Lists windows that cover every marked column and its rim, clears the marks, and returns the end. */
  list(): number;
  /** Its phases are the addresses of two buffers. */
  readonly advance: Advance;
  /** On a torus, copies each edge to the ghost column beyond the other. */
  fillGhosts(buffer: number): void;
}

/** Written into the kernel, which then reaches all of a window's lines from one address. */
export type Shape = Pick<RibbonLayout, "lines" | "lineBytes"> & { readonly wraps: boolean };

export function ribbonKernel(rule: GridRule, shape: Shape): string {
  const { lines, lineBytes, wraps } = shape;
  const advance = advancing({
    entryBytes: ENTRY_BYTES,
    stepEntry(code, entry, from, to, compares) {
      const place = code.keepInt(op("i32.load", entry));
      const record = code.keepInt(op("i32.load offset=4", entry));
      const [west, target] = [add(from, -1), to].map((buffer) => code.keepInt(add(buffer, place)));
      const window: Window = {
        lines,
        line: (index) => lineAt(west, index * lineBytes),
        north: outside(code, west, record, "north"),
        south: outside(code, west, record, "south"),
        target: (index) => [target, index * lineBytes],
      };
      const changes = stepWindow(code, rule, window, compares);
      return compares ? markChanges(code, changes, place, record) : undefined;
    },
    afterGeneration: wraps ? (code, to) => code.emit("call $fillGhosts", to) : undefined,
  });
  return advance + listWindows(shape) + fillGhosts(shape);
}

const lineAt = (west: string, offset: number): Line => [
  load(west, offset),
  load(west, offset + 1),
  load(west, offset + 2),
];

function outside(code: Code, west: string, record: string, side: "north" | "south"): Outside {
  let bit = "";
  return {
    line() {
      bit = code.keep(spreadField(record, `${side}Bit`));
      return lineAt(code.keepInt(add(west, field(record, `${side}Gap`))), 0);
    },
    pick: (bytes) => op("i8x16.eq", and(bytes, bit), bit),
  };
}

function fillGhosts({ wraps, lineBytes }: Shape): string {
  return define("fillGhosts", ["buffer"], (code, buffer) => {
    if (!wraps) return;
    const cols = code.keepInt(constant("cols"));
    const first = add(buffer, add(constant("origin"), -1));
    code.count(first, add(buffer, constant("bufferBytes")), lineBytes, (westGhost) => {
      const lastColumn = code.keepInt(add(westGhost, cols));
      code.emit("i32.store8", westGhost, op("i32.load8_u", lastColumn));
      code.emit("i32.store8 offset=1", lastColumn, op("i32.load8_u offset=1", westGhost));
    });
  });
}
