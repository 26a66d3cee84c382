// Nearly all of a young soup is no object, and it takes 64 generations to tell. A few cells on the plane
// are stepped that far here: in a square, by a kernel, and with no bitmap made of each generation.
import { BitGrid } from "../cells/bit-grid.js";
import type { CellReader, RunVisitor } from "../cells/cells.js";
import { atOrigin, boxAround, fitsIn, liesWithin, middleOf, widened } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import type { Size } from "../input/values.js";
import { routines } from "../kernels/code.js";
import type { Routine } from "../kernels/code.js";
import { WASM_KERNELS, allocate } from "../kernels/kernels.js";
import { formatRule } from "../rules/rule.js";
import type { GridRule } from "../rules/rule.js";
import { FOUND, MARGIN, SIDE, SQUARE_BYTES, sandboxPlay } from "./sandbox-kernel.js";
import type { SandboxKernel } from "./sandbox-kernel.js";

const SQUARE_WORDS = SQUARE_BYTES / 4;
const INSIDE = widened(atOrigin({ rows: SIDE, cols: SIDE }), -MARGIN);

/** What some cells did in a sandbox. */
export interface Trace {
  /** From generation 0 to the last, or to the first after 2 that equals the one two before it. */
  readonly populations: readonly number[];
  /** The box around all generations, measured from the corner of the first, and the largest of them. */
  readonly envelope: Rect;
  readonly largest: Size;
}

/** The rule must be without B0. */
export class Sandbox {
  private readonly kernel: SandboxKernel;
  private readonly words: Int32Array;
  private readonly squares: readonly BitGrid[];
  /** How far the last cells were moved, to lie in the square, and for how long they were stepped. */
  private down = 0;
  private across = 0;
  private age = 0;

  constructor(
    rule: GridRule,
    private readonly generations: number,
  ) {
    const memory = allocate((2 + generations) * SQUARE_BYTES);
    const write = (): Routine[] => routines({ play: sandboxPlay(rule) });
    this.kernel = WASM_KERNELS.start(`sandbox ${formatRule(rule)}`, write, memory);
    this.words = new Int32Array(memory.buffer);
    this.squares = Array.from({ length: 1 + generations }, (_, age) => {
      const words = this.words.subarray((age + 1) * SQUARE_WORDS, (age + 2) * SQUARE_WORDS);
      return new BitGrid(SIDE, SIDE, words);
    });
  }

  /** Steps the cells that fill a box. It gives up if they need more room than the square has. */
  play(box: Rect, forEachRun: (visit: RunVisitor) => void): Trace | undefined {
    const { words, squares } = this;
    let envelope = atOrigin(box);
    // Cells that spread to one side are tried again, with the room that they have left unused on the other.
    for (let isInside = false; !isInside;) {
      if (!fitsIn(widened(envelope, 1), INSIDE)) return undefined;
      const middle = middleOf(squares[0], envelope);
      const start = {
        top: middle.top - envelope.top,
        left: middle.left - envelope.left,
        rows: box.rows,
        cols: box.cols,
      };
      this.down = start.top - box.top;
      this.across = start.left - box.left;
      words.fill(0, 0, (this.age + 2) * SQUARE_WORDS);
      forEachRun((row, left, run) => squares[0].addRun(row + this.down, left + this.across, run));

      this.age = this.kernel.play(start.top, start.top + start.rows, this.generations);
      const [top, left] = [words[FOUND.top], words[FOUND.left]];
      const later = { top, left, rows: words[FOUND.bottom] - top, cols: words[FOUND.right] - left };
      const all = later.rows > 0 ? boxAround([start, later]) : start;
      isInside = liesWithin(all, INSIDE);
      envelope = { ...all, top: all.top - start.top, left: all.left - start.left };
    }
    const populations = [squares[0].population];
    for (let age = 1; age <= this.age; age++) populations.push(words[FOUND.populations + age]);
    return {
      populations,
      envelope,
      largest: {
        rows: Math.max(box.rows, words[FOUND.mostRows]),
        cols: Math.max(box.cols, words[FOUND.mostCols]),
      },
    };
  }

  /** A generation of the last cells that were played, as it lies in the square. */
  squareAt(age: number): BitGrid {
    return this.squares[age <= this.age ? age : this.age - ((age - this.age) % 2)];
  }

  /** The same, at the cells' own place. */
  cellsAt(age: number): CellReader {
    const square = this.squareAt(age);
    return { get: (row, col) => square.get(row + this.down, col + this.across) };
  }
}
