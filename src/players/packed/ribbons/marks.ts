import { lowBits } from "../../../cells/bits.js";
import { NONE, add, and, constant, long, multiply, op } from "../../../kernels/code.js";
import type { Bits, Code, Int } from "../../../kernels/code.js";
import { MARK_COLS, MARK_WORD_BYTES, MARK_WORD_COLS, field, spreadField } from "./layout.js";
import type { KernelShape } from "./layout.js";

// A mark is a bit that stands for four columns of a ribbon. There is a word of 64 marks for every
// 128 columns, and a window sets all its marks in the word where it begins. So the upper half of a
// word means the same columns as the lower half of the next, and no window has to write to two.
// Each word also has a flag, a byte that is not zero if the word has any mark.

export const marksOf = (word: Int): string =>
  add(constant("marksAt"), multiply(word, MARK_WORD_BYTES));

/** Adds some marks to a word, from its mark `first` on. `flag` is a byte that is 0 only if they are. */
export function mark(code: Code, word: Int, first: Int, marks: string, flag: string = marks): void {
  const [at, flagAt] = [marksOf(word), add(constant("flagsAt"), word)].map((each) =>
    code.keepInt(each),
  );
  const added = op("i64.shl", long(marks), long(first));
  code.emit("i64.store", at, op("i64.or", op("i64.load", at), added));
  code.emit("i32.store8", flagAt, op("i32.or", op("i32.load8_u", flagAt), flag));
}

/**
 * Marks the columns in which a window changed, and returns 0 if there are none. A change near the
 * top or bottom is also marked in the ribbon there, which it could spread to.
 */
export function markChanges(
  code: Code,
  { windowCols, isFrame }: Pick<KernelShape, "windowCols" | "isFrame">,
  changes: Bits,
  place: string,
  record: string,
): string {
  const column = code.keepInt(add(place, field(record, "columnGap")));
  const word = code.keepInt(op("i32.div_u", column, MARK_WORD_COLS));
  const first = code.keepInt(op("i32.div_u", op("i32.rem_u", column, MARK_WORD_COLS), MARK_COLS));
  // The last window of a ribbon ends at the edge, and so may begin within a mark's columns. Each
  // four of its own then lie across two marks. No frame has such a width.
  const isAskew = isFrame ? 0 : code.keepInt(op("i32.ne", op("i32.rem_u", column, MARK_COLS), 0));
  const markIn = (at: string, cells: Bits): string => {
    const unchanged = op("i32x4.bitmask", op("i32x4.eq", cells, NONE));
    const changed = code.keepInt(op("i32.xor", unchanged, lowBits(windowCols / MARK_COLS)));
    const marks = isFrame ? changed : op("i32.or", changed, op("i32.shl", changed, isAskew));
    mark(code, at, first, marks, changed);
    return changed;
  };
  for (const side of ["north", "south"] as const) {
    const there = code.keepInt(add(word, field(record, `${side}MarksGap`)));
    markIn(there, and(changes, spreadField(record, `${side}Halo`)));
  }
  return markIn(word, changes);
}
