// The layout for random updates. A stack is runs of 32 cells, one above the other, because that is
// how the coins are defined. docs/internals/engine.md has a picture.
import type { Rule } from "../../rules/rule.js";
import { add, constant, multiply, op } from "../../kernels/code.js";
import type { Bits, Code, Int } from "../../kernels/code.js";

/** Stands in wherever there is no stack. It lies before the first, and is never written. */
export const DEAD_STACK = -1;

/** The stacks around one. Its record has each as an offset into a buffer. */
export const SIDES = ["west", "east", "north", "south"] as const;

/** The words of a stack's record, in order. */
export const STACK_FIELDS = [
  ...SIDES,
  // The bit of the west stack's last cell, and of its own. Only a grid's last stack has under 32.
  "westLastBit",
  "lastBit",
  // Where its first word lies. A line has one stack, in which its runs count as rows.
  "row",
  "run",
] as const;
export type StackRecord = Readonly<Record<(typeof STACK_FIELDS)[number], number>>;
export const RECORD_BYTES: number = 4 * STACK_FIELDS.length;

/**
 * How a stack's words fill its vectors. In a grid, the row below a word is the same word of the next
 * vector, as in tiles. On a line the words simply follow each other. Sizes are in bytes.
 */
export class StackShape {
  /** The vectors that hold its words. Their number is even, as rows are stepped in pairs. */
  readonly bytes: number;
  /** From one stack to the next. Between them lie the halos. */
  readonly stride: number;
  /** How far each word of a vector is ahead of the one before, and each vector of the last. */
  readonly wordStep: number;
  readonly vectorStep: number;
  /** For each word of a stack from its top, the index at which it is stored. */
  readonly indexes: Int32Array;

  constructor(rule: Rule, height: number, vectorBytes: number) {
    const words = vectorBytes / 4;
    const vectors = 2 * Math.ceil(height / words / 2);
    const isLine = rule.kind === "line";
    const halos = 2 + (isLine ? Math.ceil(Math.max(rule.left, rule.right) / 32 / words) : 0);
    this.bytes = vectors * vectorBytes;
    this.stride = (vectors + halos) * vectorBytes;
    [this.wordStep, this.vectorStep] = isLine ? [1, words] : [vectors, 1];
    // The word just past the end is listed too. If the vectors are full, it lies in the lower halo.
    this.indexes = Int32Array.from({ length: height + 1 }, (_, row) => {
      if (isLine) return row;
      if (row === vectors * words) return row + words - 1;
      return (row % vectors) * words + Math.floor(row / vectors);
    });
  }
}

/** What the kernels know of their memory. */
export type StackConstants = Pick<StackShape, "bytes" | "stride" | "vectorStep"> & {
  /** For each word of a stack's first vector, how far it is from the top. */
  readonly firstRowsAt: number;
  readonly queueAt: number;
  /** A stack in which every cell is alive. */
  readonly masksAt: number;
  readonly recordsAt: number;
  /** The offsets in a stack of its last word, and of the one below that. */
  readonly lastWord: number;
  readonly wordBelow: number;
};

/** A stack, as a kernel's loop sees it. */
export interface Stack {
  /** Into a buffer. */
  readonly offset: string;
  readonly field: (name: keyof StackRecord) => string;
}

export function forEachStack(code: Code, stacks: string, body: (stack: Stack) => void): void {
  code.count(0, stacks, 1, (stack) => {
    const record = code.keepInt(add(constant("recordsAt"), multiply(stack, RECORD_BYTES)));
    body({
      offset: code.keepInt(multiply(stack, constant("stride"))),
      field: (name) =>
        code.keepInt(op(`i32.load offset=${4 * STACK_FIELDS.indexOf(name)}`, record)),
    });
  });
}

export const splat = (code: Code, word: Int): Bits => code.keep(op("i32x4.splat", word));

/** Returns the function that gives the real cells of a stack's vector, by its offset in the stack. */
export function realCells(code: Code, { field }: Stack): (at: string) => Bits {
  const columns = splat(code, op("i32.shr_u", -1, op("i32.sub", 31, field("lastBit"))));
  return (at) => op("v128.and", columns, op("v128.load", add(constant("masksAt"), at)));
}
