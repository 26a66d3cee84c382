import type { LaneSet } from "../../board.js";
import { NONE, add, and, constant, load, multiply, op, or } from "../../../kernels/code.js";
import { routines, subtract, xor } from "../../../kernels/code.js";
import type { Bits, Code, Int, Routine } from "../../../kernels/code.js";
import { COLUMN_ENTRY_BYTES, STRIDE } from "./layout.js";
import type { LaneShape } from "./layout.js";

const ROWS = constant("rows");
const UNROLLED_ROWS = 5;

/**
 * What a lane board does besides stepping. Here a `lane` is an address: the origin of a buffer,
 * plus the lane's offset in a vector.
 */
export interface LaneTools {
  /** Those of `lanes` that are the same in two buffers. */
  same(buffer: number, other: number, lanes: LaneSet): LaneSet;
  population(lane: number, rows: number): number;
  /** How many cells differ between a lane and the same lane of another buffer. */
  countDifferences(lane: number, rows: number, other: number): number;
  copy(lane: number, target: number): void;
  /**
   * Leaves at `counts`, for each byte of a vector, in how many samples of its strips two buffers differ. The
   * samples lie one below the other, and only every other column is looked at.
   */
  countChanged(
    buffer: number,
    other: number,
    columns: number,
    rows: number,
    samples: number,
    counts: number,
  ): void;
}

export const laneTools = (shape: LaneShape): Routine[] =>
  routines({
    // It stops as soon as every lane in question has shown a difference, which is usually at once.
    same(code, buffer, other, lanes) {
      const alike = code.variable(lanes, "i32");
      const gap = code.keepInt(subtract(other, buffer));
      eachColumn(code, (offset, mask) => {
        const found = differences(code, shape, add(buffer, offset), gap, ROWS);
        const isSame = shape.each("eq", and(found, shape.each("splat", mask)), NONE);
        alike.set(op("i32.and", alike.value, shape.each("bitmask", isSame)));
        code.when(op("i32.eqz", alike.value), () => code.emit("return", 0));
      });
      return alike.value;
    },

    population: (code, lane, rows) =>
      countCells(code, shape, lane, rows, (at, offset) => loadLane(shape, at, offset)),

    countDifferences(code, lane, rows, other) {
      const gap = code.keepInt(subtract(other, lane));
      return countCells(code, shape, lane, rows, (at, offset) =>
        op("i32.xor", loadLane(shape, at, offset), loadLane(shape, add(at, gap), offset)),
      );
    },

    copy(code, lane, target) {
      const gap = code.keepInt(subtract(target, lane));
      eachColumn(code, (offset) => {
        eachRow(code, shape, add(lane, offset), ROWS, (at, row) => {
          const cells = loadLane(shape, at, row);
          code.emit(`i32.store${shape.strips} offset=${row}`, add(at, gap), cells);
        });
      });
    },

    countChanged(code, buffer, other, columns, rows, samples, counts) {
      const total = code.variable(NONE);
      const gap = code.keepInt(subtract(other, buffer));
      const height = code.keepInt(multiply(rows, shape.vectorBytes));
      code.count(buffer, add(buffer, multiply(samples, height)), height, (top) => {
        const changed = code.variable(NONE);
        code.count(0, multiply(columns, STRIDE), multiply(2, STRIDE), (column) => {
          const found = differences(code, shape, code.keepInt(add(top, column)), gap, rows);
          changed.set(or(changed.value, and(found, shape.realCells(column))));
        });
        total.set(op("i8x16.add", total.value, op("i8x16.popcnt", changed.value)));
      });
      code.store(counts, total.value);
    },
  });

/** Visits the packed columns in the order of the column table. */
function eachColumn(code: Code, visit: (offset: string, mask: string) => void): void {
  code.count(0, multiply(constant("width"), COLUMN_ENTRY_BYTES), COLUMN_ENTRY_BYTES, (entry) => {
    visit(code.keepInt(op("i32.load", entry)), code.keepInt(op("i32.load offset=4", entry)));
  });
}

/**
 * A visit is as cheap as the loop's own counting, so rows are taken five at a time while they last.
 */
function eachRow(
  code: Code,
  { vectorBytes }: LaneShape,
  column: string,
  rows: Int,
  visit: (at: string, offset: number) => void,
): void {
  const at = code.variable(column, "i32");
  const end = code.keepInt(add(at.value, multiply(rows, vectorBytes)));
  for (const bytes of [UNROLLED_ROWS * vectorBytes, vectorBytes]) {
    const fits = op("i32.le_u", add(at.value, bytes), end);
    code.when(fits, () =>
      code.repeat(() => {
        for (let offset = 0; offset < bytes; offset += vectorBytes) visit(at.value, offset);
        at.set(add(at.value, bytes));
        return fits;
      }),
    );
  }
}

/** The bits in which any of some rows differs from the row `gap` bytes further on. */
function differences(code: Code, shape: LaneShape, column: string, gap: string, rows: Int): Bits {
  const found = code.variable(NONE);
  eachRow(code, shape, column, rows, (at, offset) =>
    found.set(or(found.value, xor(load(at, offset), load(add(at, gap), offset)))),
  );
  return found.value;
}

const loadLane = ({ strips }: LaneShape, at: string, offset: number): string =>
  op(`i32.load${strips}_u offset=${offset}`, at);

/** Adds up the real cells that are set in `cellsAt`, over some rows of a lane. */
function countCells(
  code: Code,
  shape: LaneShape,
  lane: string,
  rows: string,
  cellsAt: (at: string, offset: number) => string,
): string {
  const total = code.variable(0, "i32");
  eachColumn(code, (offset, mask) => {
    eachRow(code, shape, add(lane, offset), rows, (at, row) => {
      total.set(add(total.value, op("i32.popcnt", op("i32.and", cellsAt(at, row), mask))));
    });
  });
  return total.value;
}
