// The plain layout: each cell is a number, its state, in reading order.
import type { Size } from "../../input/values.js";
import { allocate } from "../../kernels/kernels.js";
import { reachOfRule } from "../../rules/neighbors.js";
import { cellsInRange } from "../../rules/range-rule.js";
import type { Rule } from "../../rules/rule.js";

export type States = Uint8Array | Uint16Array | Uint32Array;

/** Computes a slab's own cells. It may leave anything in the margin of `to`. */
export type Stepper = (from: States, to: States) => void;

/** No vector is longer than this many cells. A kernel may read and write so far past a slab's end. */
const SLACK = 64;

/** A kernel for a wide range adds cells up where they lie, so each must have room for any count. */
function arrayFor(rule: Rule): typeof Uint8Array | typeof Uint16Array | typeof Uint32Array {
  const most = rule.kind === "range" ? cellsInRange(rule) : 0;
  return most < 2 ** 8 ? Uint8Array : most < 2 ** 16 ? Uint16Array : Uint32Array;
}

/** Some slabs in one memory. A slab is a rectangle of cells, and around it lies a margin with all that its cells look at. */
export class Slabs {
  readonly margin: Size;
  /** From one row to the next. */
  readonly pitch: number;
  readonly memory: WebAssembly.Memory;
  readonly all: readonly States[];
  /** Three more, for a kernel's sums. They have a spare row. */
  readonly scratch: readonly States[];

  constructor(
    rule: Rule,
    readonly size: Size,
    count: number,
  ) {
    this.margin = reachOfRule(rule);
    this.pitch = Math.max(SLACK, size.cols + 2 * this.margin.cols);
    const length = this.pitch * (size.rows + 2 * this.margin.rows);
    const Type = arrayFor(rule);
    const bytes = (length + this.pitch + 2 * SLACK) * Type.BYTES_PER_ELEMENT;
    this.memory = allocate((count + 3) * bytes);
    const slabs = Array.from(
      { length: count + 3 },
      (_, index) => new Type(this.memory.buffer, index * bytes, length),
    );
    [this.all, this.scratch] = [slabs.slice(0, count), slabs.slice(count)];
  }

  /** Places in the margin have rows and columns below 0, or past the size. */
  indexOf(row: number, col: number): number {
    return (row + this.margin.rows) * this.pitch + col + this.margin.cols;
  }

  /** Visits a slab's own places, and not its margin. */
  forEachPlace(visit: (index: number, row: number, col: number) => void): void {
    const { rows, cols } = this.size;
    for (let row = 0; row < rows; row++) {
      const first = this.indexOf(row, 0);
      for (let col = 0; col < cols; col++) visit(first + col, row, col);
    }
  }
}

export function sameStates(a: States, b: States): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
