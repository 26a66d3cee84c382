import { lowBits } from "../../../cells/bits.js";
import { NONE, add, constant, least, load, long, lowLongBits } from "../../../kernels/code.js";
import { most, multiply, op, subtract } from "../../../kernels/code.js";
import type { Code, Variable } from "../../../kernels/code.js";
import { ENTRY_BYTES, HALO, LIST_AT, LIST_END_AT, MARK_COLS, MARK_WORD_BYTES } from "./layout.js";
import { MARK_WORD_COLS, RECORD_BYTES, SEARCH_AT, field } from "./layout.js";
import type { KernelShape } from "./layout.js";
import { mark, marksOf } from "./marks.js";
import { listChunksOf } from "./chunks.js";

const MARKS_IN_HALF = MARK_WORD_COLS / MARK_COLS;

/** Writes `list()`, which covers the marks of each flagged word in turn. */
export function listWindows(code: Code, shape: KernelShape): void {
  const { windowCols, wraps, isFrame } = shape;
  if (wraps) wrapMarks(code, shape);
  const listEnd = code.variable(LIST_AT, "i32");
  const cover = markCoverer(code, shape, listEnd);
  const [from, to] = isFrame
    ? [op("i32.load", SEARCH_AT), op("i32.load offset=4", SEARCH_AT)]
    : [0, constant("markWords")];
  code.count(from, to, windowCols, (firstWord) => {
    const flags = code.keepInt(add(constant("flagsAt"), firstWord));
    const unflagged = op("i8x16.bitmask", op("i8x16.eq", load(flags), NONE));
    const flagged = code.variable(op("i32.xor", unflagged, lowBits(windowCols) | 0), "i32");
    code.when(flagged.value, () => {
      code.store(flags, NONE);
      code.eachBit(flagged, (flag) => cover(code.keepInt(add(firstWord, flag))));
    });
  });
  code.emit("i32.store", LIST_END_AT, listEnd.value);
  if (isFrame) narrowSearch(code, shape, listEnd.value);
}

/**
 * Gives what lists windows for a word's marks and their halos, and clears the word. Each window is
 * put at the first column that is still to be covered, which takes the fewest.
 */
function markCoverer(code: Code, shape: KernelShape, listEnd: Variable): (word: string) => void {
  const { layers, layerBytes, windowCols, isFrame } = shape;
  const covered = code.variable(0, "i32");
  return (word) => {
    const ribbon = code.keepInt(op("i32.div_u", word, layerBytes / MARK_WORD_COLS));
    const record = code.keepInt(add(constant("recordsAt"), multiply(ribbon, RECORD_BYTES)));
    // Columns are numbered through all ribbons here, as in a record's `columnGap`.
    const first = code.keepInt(multiply(ribbon, layerBytes));
    const lastStart = code.keepInt(add(first, subtract(constant("cols"), windowCols)));
    const toPlace = code.keepInt(add(constant("origin"), multiply(first, layers - 1)));
    // The column that the lowest bit stands for, once the marks have their halos.
    const base = code.keepInt(subtract(multiply(word, MARK_WORD_COLS), HALO));
    const marksBefore = (column: string): string =>
      op("i32.div_u", most(0, subtract(column, base)), MARK_COLS);

    const at = code.keepInt(marksOf(word));
    const next = op("i64.shl", op(`i64.load offset=${MARK_WORD_BYTES}`, at), long(MARKS_IN_HALF));
    const pending = code.variable(op("i64.or", op("i64.load", at), next), "i64");
    code.emit("i64.store", at, long(0));
    for (let side = 0; side < 2; side++) {
      pending.set(op("i64.or", pending.value, op("i64.shl", pending.value, long(1))));
    }
    const keepOnly = (marks: string): void => pending.set(op("i64.and", pending.value, marks));
    // Leaving out the marks beyond the edges saves windows. A frame has hardly any, and finding its
    // edges would hold up the branches below, which are hard to predict.
    const from = isFrame ? covered.value : code.keepInt(most(first, covered.value));
    keepOnly(op("i64.shl", "(i64.const -1)", long(marksBefore(from))));
    if (!isFrame) {
      keepOnly(lowLongBits(least(63, marksBefore(add(lastStart, windowCols + MARK_COLS - 1)))));
    }

    const anyPending = op("i64.ne", pending.value, long(0));
    code.when(anyPending, () =>
      code.repeat(() => {
        const skipped = code.keepLong(op("i64.ctz", pending.value));
        const start = code.keepInt(add(base, multiply(op("i32.wrap_i64", skipped), MARK_COLS)));
        const column = code.keepInt(least(isFrame ? most(first, start) : start, lastStart));
        const place = code.keepInt(add(column, toPlace));
        code.emit("i32.store", listEnd.value, place);
        code.emit("i32.store offset=4", listEnd.value, record);
        listEnd.set(add(listEnd.value, ENTRY_BYTES));
        if (isFrame) listChunksOf(code, place, windowCols);
        covered.set(add(column, windowCols));
        keepOnly(op("i64.shl", `(i64.const ${-(2 ** (windowCols / MARK_COLS))})`, skipped));
        return anyPending;
      }),
    );
  };
}

/**
 * A frame has far too many flags to search. The next marks can only lie from a ribbon above the
 * first window to a ribbon below the last.
 */
function narrowSearch(code: Code, { layerBytes }: KernelShape, listEnd: string): void {
  const wordOf = (entry: string | number, ribbonsDown: number): string => {
    const column = add(op("i32.load", entry), field(op("i32.load offset=4", entry), "columnGap"));
    const wordsDown = (ribbonsDown * layerBytes) / MARK_WORD_COLS;
    return add(op("i32.div_u", column, MARK_WORD_COLS), wordsDown);
  };
  code.when(op("i32.ne", listEnd, LIST_AT), () => {
    const from = code.keepInt(wordOf(LIST_AT, -1));
    const to = code.keepInt(add(wordOf(subtract(listEnd, ENTRY_BYTES), 1), 1));
    code.emit("i32.store", SEARCH_AT, most(0, from));
    code.emit("i32.store offset=4", SEARCH_AT, least(constant("markWords"), to));
  });
}

/** On a torus, a change within a halo of either end of a ribbon marks the other end. */
function wrapMarks(code: Code, { layerBytes }: KernelShape): void {
  const [eastHalo, eastEnd] = [HALO, 1].map((cols) => {
    const column = code.keepInt(subtract(constant("cols"), cols));
    return {
      word: code.keepInt(op("i32.div_u", column, MARK_WORD_COLS)),
      bit: code.keepInt(op("i32.div_u", op("i32.rem_u", column, MARK_WORD_COLS), MARK_COLS)),
    };
  });
  code.count(0, constant("markWords"), layerBytes / MARK_WORD_COLS, (first) => {
    const east = code.keepInt(marksOf(add(first, eastHalo.word)));
    const before = op("i64.load", subtract(east, MARK_WORD_BYTES));
    const marks = op("i64.or", op("i64.load", east), op("i64.shr_u", before, long(MARKS_IN_HALF)));
    const inEast = code.keepInt(op("i64.ne", op("i64.shr_u", marks, long(eastHalo.bit)), long(0)));
    const inWest = code.keepInt(op("i32.and", op("i32.load", marksOf(first)), 1));
    mark(code, first, 0, inEast);
    mark(code, add(first, eastEnd.word), eastEnd.bit, inWest);
  });
}
