import { CHACHA_ROUNDS, INPUT_BYTES, OUTPUT_BYTES, chacha } from "../kernels/chacha.js";
import { ALL, NONE, VECTOR_BYTES, add, and, andNot, define, least, load } from "../kernels/code.js";
import { multiply, op, or, shuffleWords, subtract, xor } from "../kernels/code.js";
import type { Bits, Code, Routine, Variable } from "../kernels/code.js";

export interface SoupKernel {
  /**
   * Draws `words` words of cells to CELLS_AT, for a chance with `digits` binary digits. `streamAt`
   * is the address of the next unused word of random bits, and is STREAM_END for a new soup.
   * Returns the `streamAt` with which to go on.
   */
  drawCells(words: number, digits: number, streamAt: number): number;
}

/** A chance has at most twelve decimals, and no such double has as many binary digits as this. */
export const MOST_DIGITS = 128;
/** Twelve digits are tried at once, four to a vector. That decides all 32 cells 99 times in 100. */
const OFFSETS = [0, 1, 2].map((vector) => vector * VECTOR_BYTES);
const BYTES_AT_ONCE = OFFSETS.length * VECTOR_BYTES;

const STREAM_AT = INPUT_BYTES + BYTES_AT_ONCE;
export const STREAM_END: number = STREAM_AT + OUTPUT_BYTES;
/** The chance's binary digits, each a word of all ones or all zeros, and zeros after the last. */
export const DIGITS_AT: number = STREAM_END;
export const CELLS_AT: number = DIGITS_AT + MOST_DIGITS * 4 + BYTES_AT_ONCE;

export const soupKernel = (): Routine[] => [chacha(CHACHA_ROUNDS), drawCells()];

/**
 * A cell is alive if a uniform random number is below the chance. 32 such numbers are drawn side by
 * side, a binary digit at a time, each digit from one word of the stream. A cell is decided at the
 * first digit where its number differs from the chance: it is alive if the chance has the 1. No
 * more words are used once all 32 are decided.
 */
function drawCells(): Routine {
  return define("drawCells", ["words", "digits", "streamAt"], (code, words, digits, streamAt) => {
    const next = code.variable(streamAt, "i32");
    const digitsEnd = code.keepInt(multiply(digits, 4));
    code.count(CELLS_AT, add(CELLS_AT, multiply(words, 4)), 4, (cells) => {
      const [alive, decided] = [code.variable(NONE), code.variable(NONE)];
      const digitAt = code.variable(0, "i32");
      code.repeat(() => {
        topUpStream(code, next);
        const enough = code.keepInt(tryDigits(code, next.value, digitAt.value, alive, decided));
        const needed = multiply(add(op("i32.ctz", enough), 1), 4);
        const tried = code.keepInt(least(BYTES_AT_ONCE, subtract(digitsEnd, digitAt.value)));
        next.set(add(next.value, least(needed, tried)));
        digitAt.set(add(digitAt.value, tried));
        return op("i32.eqz", op("i32.or", enough, op("i32.eq", digitAt.value, digitsEnd)));
      });
      code.emit("i32.store", cells, op("i32x4.extract_lane 0", orWords(code, alive.value)));
    });
    return next.value;
  });
}

/**
 * Tries the next twelve digits. A vector holds four digits, one in each of its words. Cells found
 * to be alive are set in some word of `alive`, and every word of `decided` ends with all the cells
 * decided so far. Returns a bit for each digit by which all 32 cells are decided.
 */
function tryDigits(
  code: Code,
  stream: string,
  digitAt: string,
  alive: Variable,
  decided: Variable,
): string {
  const masks = OFFSETS.map((offset) => {
    const digits = code.keep(load(digitAt, DIGITS_AT + offset));
    const after = code.keep(or(runningOr(code, xor(digits, load(stream, offset))), decided.value));
    const before = shuffleWords(decided.value, after, [3, 4, 5, 6]);
    alive.set(or(alive.value, and(digits, andNot(after, before))));
    decided.set(shuffleWords(after, after, [3, 3, 3, 3]));
    return op("i32.shl", op("i32x4.bitmask", op("i32x4.eq", after, ALL)), offset / 4);
  });
  return masks.reduce((a, b) => op("i32.or", a, b));
}

/** ORs each word with all those before it. */
function runningOr(code: Code, words: Bits): Bits {
  const ones = code.keep(words);
  const twos = code.keep(or(ones, shuffleWords(ones, ones, [0, 0, 1, 2])));
  return or(twos, shuffleWords(twos, twos, [0, 0, 0, 1]));
}

/** The OR of a vector's four words, in each of them. */
function orWords(code: Code, words: Bits): Bits {
  const halves = code.keep(or(words, shuffleWords(words, words, [2, 3, 0, 1])));
  return or(halves, shuffleWords(halves, halves, [1, 0, 3, 2]));
}

/**
 * Makes more of the stream when fewer than twelve words are left. Those words are first copied to
 * just before where the new ones go, so that the stream can be read on without a break.
 */
function topUpStream(code: Code, next: Variable): void {
  code.when(op("i32.gt_u", next.value, STREAM_END - BYTES_AT_ONCE), () => {
    for (const offset of OFFSETS) {
      code.store(STREAM_AT - BYTES_AT_ONCE, load(STREAM_END - BYTES_AT_ONCE, offset), offset);
    }
    code.emit("call $chacha", STREAM_AT);
    next.set(subtract(next.value, OUTPUT_BYTES));
  });
}
