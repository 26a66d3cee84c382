// Nearly every cluster of a young soup is no object, and it takes 64 generations to tell. A kernel steps
// a small one several times as fast as objects/step.ts does, since it makes no bitmap of each generation.
import { populationOf, runOf } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import { liesWithin, middleOf } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { nextFromNeighborhood } from "../kernels/circuits/rule-circuits.js";
import { NONE, VECTOR_BYTES, add, define, load, long, op, or } from "../kernels/code.js";
import type { Routine } from "../kernels/code.js";
import { WASM_KERNELS, allocate } from "../kernels/kernels.js";
import { formatRule } from "../rules/rule.js";
import type { GridRule } from "../rules/rule.js";

/** A generation is a square with a 64-bit integer for each row. Generations lie one after another. */
const SQUARE = { rows: 64, cols: 64 };
const ROW_BYTES = 8;
const SQUARE_BYTES = SQUARE.rows * ROW_BYTES;

/** A step reads up to three rows beyond the cells. */
const INSIDE: Rect = { top: 3, left: 1, rows: SQUARE.rows - 6, cols: SQUARE.cols - 2 };

/** The box around a generation's cells, and their number. */
export interface Outline extends Rect {
  readonly population: number;
}

interface SandboxKernel {
  /**
   * Steps the rows between two addresses into the next square, and returns their population. It leaves
   * the number of dead columns to their west, and to their east, in the first two words of memory.
   */
  step(from: number, to: number): number;
}

/** Follows small bitmaps on the plane for so many generations, under a rule without B0. */
export class Sandbox {
  private readonly kernel: SandboxKernel;
  private readonly words: Int32Array;

  constructor(
    rule: GridRule,
    private readonly generations: number,
  ) {
    const memory = allocate((1 + generations) * SQUARE_BYTES);
    this.words = new Int32Array(memory.buffer);
    this.kernel = WASM_KERNELS.start(`sandbox ${formatRule(rule)}`, () => [step(rule)], memory);
  }

  /**
   * The outline of each generation, measured from the bitmap's corner. The list ends early with the death of the
   * cells, or where `follow` ends for a period of 1 or 2. There is none if the cells come near the square's edge.
   */
  outlinesOf(start: Bitmap): Outline[] | undefined {
    const { words, kernel } = this;
    const corner = middleOf(SQUARE, start);
    if (!liesWithin(corner, INSIDE)) return undefined;
    words.fill(0, 0, ((1 + this.generations) * SQUARE_BYTES) / 4);
    for (let word = 0; word < 2 * start.rows; word++) {
      const col = start.left - corner.left + 32 * (word & 1);
      words[2 * corner.top + word] = runOf(start, start.top + (word >> 1), col);
    }
    const { rows, cols } = start;
    const outlines: Outline[] = [{ top: 0, left: 0, rows, cols, population: populationOf(start) }];
    let [top, bottom] = [corner.top, corner.top + rows];
    for (let age = 1; age <= this.generations; age++) {
      const before = (age - 1) * SQUARE_BYTES;
      const population = kernel.step(before + --top * ROW_BYTES, before + ++bottom * ROW_BYTES);
      if (population === 0) return [...outlines, { top: 0, left: 0, rows: 0, cols: 0, population }];
      while (this.isEmpty(age, top)) top++;
      while (this.isEmpty(age, bottom - 1)) bottom--;
      const left = words[0];
      const box = { top, left, rows: bottom - top, cols: SQUARE.cols - left - words[1] };
      if (!liesWithin(box, INSIDE)) return undefined;
      outlines.push({ top: top - corner.top, left: left - corner.left, rows: box.rows, cols: box.cols, population });
      if (age > 2 && population === outlines[age - 2].population && this.isAsTwoAgo(age, box)) break;
    }
    return outlines;
  }

  private isEmpty(age: number, row: number): boolean {
    const at = 2 * (age * SQUARE.rows + row);
    return (this.words[at] | this.words[at + 1]) === 0;
  }

  /** Given that the populations are the same. */
  private isAsTwoAgo(age: number, { top, rows }: Rect): boolean {
    const first = 2 * (age * SQUARE.rows + top);
    for (let at = first; at < first + 2 * rows; at++)
      if (this.words[at] !== this.words[at - 4 * SQUARE.rows]) return false;
    return true;
  }
}

/** A vector holds two rows. */
const step = (rule: GridRule): Routine =>
  define("step", ["from", "to"], (code, from, to) => {
    const [population, columns] = [code.variable(long(0), "i64"), code.variable(NONE)];
    const halves = (rows: string): string[] => [0, 1].map((half) => op(`i64x2.extract_lane ${half}`, rows));
    code.count(from, to, VECTOR_BYTES, (at) => {
      const nine = [-1, 0, 1]
        .map((down) => code.keep(load(add(at, down * ROW_BYTES))))
        .flatMap((rows) => [op("i64x2.shl", rows, 1), rows, op("i64x2.shr_u", rows, 1)]);
      const next = code.keep(nextFromNeighborhood(code, rule, nine));
      code.store(at, next, SQUARE_BYTES);
      columns.set(or(columns.value, next));
      for (const row of halves(next)) population.set(op("i64.add", population.value, op("i64.popcnt", row)));
    });
    const used = code.keepLong(op("i64.or", ...halves(columns.value)));
    code.emit("i64.store32", 0, op("i64.ctz", used));
    code.emit("i64.store32", 4, op("i64.clz", used));
    return op("i32.wrap_i64", population.value);
  });
