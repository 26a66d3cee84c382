// Memory holds what the kernel found, and then a square for each generation, with a 64-bit integer for each row.
import { nextFromNeighborhood } from "../kernels/circuits/rule-circuits.js";
import { NONE, VECTOR_BYTES, add, load, long, most, multiply } from "../kernels/code.js";
import { op, or, subtract, xor } from "../kernels/code.js";
import type { Code, Int, Writer } from "../kernels/code.js";
import type { GridRule } from "../rules/rule.js";

export const SIDE = 64;
const ROW_BYTES = 8;
export const SQUARE_BYTES: number = SIDE * ROW_BYTES;

/** A step reads up to three rows beyond the cells. */
export const MARGIN = 3;
const MARGINS = `(i64.const ${(2n ** BigInt(MARGIN) - 1n) * (1n + 2n ** BigInt(SIDE - MARGIN))})`;

/** The words that tell of the generations after 0: the box around them all, the largest, and each one's population. */
export const FOUND = {
  top: 0,
  bottom: 1,
  left: 2,
  right: 3,
  mostRows: 4,
  mostCols: 5,
  populations: 6,
} as const;

export interface SandboxKernel {
  /**
   * Steps the cells of the first square, which fill the rows from `top` to before `bottom`. It stops
   * early if they come to rest or into the margin, and returns the generation that it has reached.
   */
  play(top: number, bottom: number, generations: number): number;
}

/** The first of the set bits, and the place after the last. With none, these are 64 and 0. */
const firstOf = (bits: string): string => op("i32.wrap_i64", op("i64.ctz", bits));
const endOf = (bits: string): string => subtract(SIDE, op("i32.wrap_i64", op("i64.clz", bits)));
const halvesOf = (pair: string): string[] =>
  [0, 1].map((half) => op(`i64x2.extract_lane ${half}`, pair));

export function sandboxPlay(rule: GridRule): Writer {
  return (code, firstTop, firstBottom, generations) => {
    const [top, bottom, age] = [firstTop, firstBottom, 0].map((from) => code.variable(from, "i32"));
    const [allRows, allCols] = [0, 0].map((none) => code.variable(long(none), "i64"));
    const read = (word: Int): string => op("i32.load", multiply(word, 4));
    const write = (word: Int, value: Int): void => code.emit("i32.store", multiply(word, 4), value);
    code.repeat(() => {
      const { population, rows, cols, changes } = step(
        code,
        rule,
        age.value,
        top.value,
        bottom.value,
      );
      age.set(add(age.value, 1));
      top.set(firstOf(rows));
      bottom.set(endOf(rows));
      allRows.set(op("i64.or", allRows.value, rows));
      allCols.set(op("i64.or", allCols.value, cols));
      write(FOUND.mostRows, most(read(FOUND.mostRows), subtract(bottom.value, top.value)));
      write(FOUND.mostCols, most(read(FOUND.mostCols), subtract(endOf(cols), firstOf(cols))));
      write(add(age.value, FOUND.populations), population);
      const hasChanged = op(
        "i32.or",
        op("v128.any_true", changes),
        op("i32.ne", population, read(add(age.value, FOUND.populations - 2))),
      );
      return [
        op("i32.lt_u", age.value, generations),
        op("i32.or", hasChanged, op("i32.le_u", age.value, 2)),
        op("i64.eqz", op("i64.and", op("i64.or", rows, cols), MARGINS)),
      ].reduce((a, b) => op("i32.and", a, b));
    });
    write(FOUND.top, firstOf(allRows.value));
    write(FOUND.bottom, endOf(allRows.value));
    write(FOUND.left, firstOf(allCols.value));
    write(FOUND.right, endOf(allCols.value));
    return age.value;
  };
}

/** `rows` and `cols` have a bit for each that has a live cell. `changes` are since two generations ago, in the rows that were stepped. */
type Stepped = Record<"population" | "rows" | "cols" | "changes", string>;

/** Steps one generation into the next square. A vector holds two rows. */
function step(code: Code, rule: GridRule, age: Int, top: Int, bottom: Int): Stepped {
  const [population, rows] = [0, 0].map((none) => code.variable(long(none), "i64"));
  const [cols, changes] = [NONE, NONE].map((none) => code.variable(none));
  code.when(op("i32.lt_u", top, bottom), () =>
    code.count(add(top, -1), add(bottom, 1), VECTOR_BYTES / ROW_BYTES, (row) => {
      const before = code.keepInt(add(multiply(age, SQUARE_BYTES), multiply(row, ROW_BYTES)));
      const nine = [-1, 0, 1]
        .map((down) => code.keep(load(before, SQUARE_BYTES + down * ROW_BYTES)))
        .flatMap((pair) => [op("i64x2.shl", pair, 1), pair, op("i64x2.shr_u", pair, 1)]);
      const next = code.keep(nextFromNeighborhood(code, rule, nine));
      code.store(before, next, 2 * SQUARE_BYTES);
      changes.set(or(changes.value, xor(next, load(before))));
      cols.set(or(cols.value, next));
      const live = long(op("i64x2.bitmask", op("i64x2.ne", next, NONE)));
      rows.set(op("i64.or", rows.value, op("i64.shl", live, long(row))));
      for (const half of halvesOf(next))
        population.set(op("i64.add", population.value, op("i64.popcnt", half)));
    }),
  );
  return {
    population: op("i32.wrap_i64", population.value),
    rows: rows.value,
    cols: code.keepLong(op("i64.or", ...halvesOf(cols.value))),
    changes: changes.value,
  };
}
