// A cell is alive if a uniform random number is below the chance. 32 such numbers are drawn side by
// side, a binary digit at a time, each digit from one word of the stream. A cell is decided at the
// first digit where its number differs from the chance: it is alive if the chance has the 1. No
// more words are used once all 32 are decided.
//
// Each draw has to wait to learn where the last one ended. So the draws that would start at every place
// of the stream are worked out beforehand, in vectors, and drawing only hops from one to the next.
import { BLOCK_WORDS, CHACHA_ROUNDS, INPUT_BYTES, nextBlocks } from "../kernels/chacha.js";
import { ALL, NONE, add, and, least, load, multiply } from "../kernels/code.js";
import { op, or, routines, subtract, xor } from "../kernels/code.js";
import type { Code, Routine, Variable, Writer } from "../kernels/code.js";

export interface SoupKernel {
  /**
   * Draws `words` words of cells to CELLS_AT, for a chance with `digits` binary digits. The stream's key
   * is at address 0, and a new one begins at its `firstPlace`. Returns the `place` with which to go on.
   */
  drawCells(words: number, digits: number, place: number): number;
}

/** A chance has at most twelve decimals, and no such double has as many binary digits as this. */
export const MOST_DIGITS = 128;
/** So many digits are worked out beforehand. That decides all 32 cells 97 times in 100. */
const TABLE_DIGITS = 10;

/**
 * The tables have a row for each word of a block, and in it a column for each block. A draw may run on into
 * the next block, so the last block of each vector waits, and is tabulated with the next vector.
 */
const ROW_BYTES = 128;
const TABLE_BYTES = BLOCK_WORDS * ROW_BYTES;
const STREAM_AT = INPUT_BYTES;
/** The cells of the draw from each place, and how many words it uses: one too many if it is not over. */
const [ALIVE_AT, USED_AT] = [STREAM_AT + 2 * TABLE_BYTES, STREAM_AT + 3 * TABLE_BYTES];
/** The chance's binary digits, each a word of all ones or all zeros, and zeros after the last. */
export const DIGITS_AT: number = USED_AT + TABLE_BYTES;
export const CELLS_AT: number = DIGITS_AT + MOST_DIGITS * 4;

/** The tables hold so many places of the stream at a time. */
const placesOf = (vectorBytes: number): number => (BLOCK_WORDS * vectorBytes) / 4;

/** This is past the tables, so that they are filled, and past the block that waited from the last stream. */
export const firstPlace = (vectorBytes: number): number => placesOf(vectorBytes) + BLOCK_WORDS;

export const soupKernel = (vectorBytes: number): Routine[] =>
  routines({
    moveStream: (code) => moveStream(code, vectorBytes),
    tabulate,
    drawCells: drawCells(placesOf(vectorBytes)),
  });

function moveStream(code: Code, vectorBytes: number): void {
  nextBlocks(code, CHACHA_ROUNDS, vectorBytes / 4).forEach((words, row) => {
    const at = STREAM_AT + row * ROW_BYTES;
    code.store(at, load(at + vectorBytes));
    code.store(at + 4, words);
    // Below a block's last word, the table goes on with the first words of the next.
    if (row < TABLE_DIGITS - 1) code.store(at + TABLE_BYTES, words);
  });
}

function tabulate(code: Code): void {
  const digits = Array.from({ length: TABLE_DIGITS }, (_, digit) =>
    code.keep(op("v128.load32_splat", DIGITS_AT + 4 * digit)),
  );
  // A decided cell is flipped wherever a digit differs from the next, which leaves it as the deciding one.
  const flips = digits.map((digit, at) => code.keep(xor(digit, digits.at(at + 1) ?? NONE)));
  code.count(0, TABLE_BYTES, ROW_BYTES, (row) => {
    let [alive, decided, used] = [NONE, NONE, op("i32x4.splat", TABLE_DIGITS + 1)];
    digits.forEach((digit, later) => {
      const differs = xor(digit, load(row, STREAM_AT + later * ROW_BYTES));
      decided = code.keep(or(decided, differs));
      alive = code.keep(xor(alive, and(decided, flips[later])));
      // A comparison gives -1 where it holds.
      used = code.keep(op("i32x4.add", used, op("i32x4.eq", decided, ALL)));
    });
    code.store(row, alive, ALIVE_AT);
    code.store(row, used, USED_AT);
  });
}

function drawCells(places: number): Writer {
  /** Moves the stream on if it must, and gives where in a table a place is. */
  const locate = (code: Code, place: Variable): string => {
    code.when(op("i32.ge_u", place.value, places), () => {
      code.emit("call $moveStream");
      code.emit("call $tabulate");
      place.set(subtract(place.value, places));
    });
    const [row, block] = ["i32.rem_u", "i32.div_u"].map((each) =>
      op(each, place.value, BLOCK_WORDS),
    );
    return code.keepInt(add(multiply(row, ROW_BYTES), multiply(block, 4)));
  };
  const read = (table: number, at: string): string => op(`i32.load offset=${table}`, at);

  return (code, words, digits, first) => {
    const place = code.variable(first, "i32");
    code.count(CELLS_AT, add(CELLS_AT, multiply(words, 4)), 4, (cells) => {
      const at = locate(code, place);
      const used = code.variable(least(read(USED_AT, at), digits), "i32");
      code.emit("i32.store", cells, read(ALIVE_AT, at));
      code.when(op("i32.gt_u", used.value, TABLE_DIGITS), () => {
        // This draw is too long for the table, and is made a digit at a time.
        const [alive, undecided] = [0, ~0].map((each) => code.variable(each, "i32"));
        used.set(0);
        code.repeat(() => {
          const digit = code.keepInt(read(DIGITS_AT, multiply(used.value, 4)));
          const differs = op("i32.xor", digit, read(STREAM_AT, locate(code, place)));
          const decided = code.keepInt(op("i32.and", undecided.value, differs));
          alive.set(op("i32.or", alive.value, op("i32.and", decided, digit)));
          undecided.set(op("i32.xor", undecided.value, decided));
          for (const each of [used, place]) each.set(add(each.value, 1));
          return op("select", undecided.value, 0, op("i32.lt_u", used.value, digits));
        });
        code.emit("i32.store", cells, alive.value);
        used.set(0);
      });
      place.set(add(place.value, used.value));
    });
    return place.value;
  };
}
