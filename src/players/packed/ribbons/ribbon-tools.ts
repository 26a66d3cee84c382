import { NONE, VECTOR_BYTES, add, and, constant, least, load } from "../../../kernels/code.js";
import { long, lowLongBits, multiply, op, routines, subtract, xor } from "../../../kernels/code.js";
import type { Code, Routine, Writer } from "../../../kernels/code.js";
import { RECORD_BYTES, ROWS_IN_LAYER, WINDOW_COLS, field } from "./layout.js";
import { shiftInLowest } from "./step-window.js";

/** What a ribbon board does besides stepping. */
export interface RibbonTools {
  /** Fills the first ribbons of a buffer from the plain grid. */
  pack(buffer: number, ribbons: number): void;
  /** Adds their live cells to the plain grid. */
  unpack(buffer: number, ribbons: number): void;
  population(buffer: number, ribbons: number): number;
  /** How many cells differ between two buffers. */
  countDifferences(buffer: number, ribbons: number, other: number): number;
  /**
   * The first offset, from `start` on, at which two buffers differ; their size if there is none.
   */
  difference(buffer: number, other: number, start: number): number;
}

export const ribbonTools = (): Routine[] =>
  routines({
    pack: alongLayers(pack),
    unpack: alongLayers(unpack),

    population: (code, buffer, ribbons) =>
      countCells(code, buffer, ribbons, (at) => op("i64.load", at)),

    countDifferences(code, buffer, ribbons, other) {
      const gap = code.keepInt(subtract(other, buffer));
      return countCells(code, buffer, ribbons, (at) =>
        op("i64.xor", op("i64.load", at), op("i64.load", add(at, gap))),
      );
    },

    difference(code, buffer, other, start) {
      code.count(start, constant("bufferBytes"), VECTOR_BYTES, (at) => {
        const differs = op("v128.any_true", xor(load(add(buffer, at)), load(add(other, at))));
        code.when(differs, () => code.emit("return", at));
      });
      return constant("bufferBytes");
    },
  });

/**
 * For each of a layer's 8 rows, the last first: where a run of 16 of its cells is in the plain
 * grid.
 */
type Runs = Iterable<[address: string, bit: string]>;

/** Visits each layer with its address, its index in its ribbon, and the ribbon's record. */
function eachLayer(
  code: Code,
  buffer: string,
  ribbons: string,
  visit: (layer: string, index: string, record: string) => void,
): void {
  const layer = code.variable(add(buffer, constant("origin")), "i32");
  const first = constant("recordsAt");
  code.count(first, add(first, multiply(ribbons, RECORD_BYTES)), RECORD_BYTES, (record) => {
    code.count(0, constant("layers"), 1, (index) => {
      visit(layer.value, index, record);
      layer.set(add(layer.value, constant("layerBytes")));
    });
  });
}

/** Writes a function that calls `move` for every 16 columns of every layer. */
function alongLayers(move: (code: Code, at: string, runs: Runs) => void): Writer {
  return (code, buffer, ribbons) => {
    const [cols, plainAt] = ["cols", "plainAt"].map((each) => code.keepInt(constant(each)));
    const rowGap = code.keepInt(multiply(constant("layers"), cols));
    eachLayer(code, buffer, ribbons, (layer, index, record) => {
      const row = add(field(record, "top"), index);
      const lastRow = code.keepInt(add(multiply(row, cols), multiply(rowGap, ROWS_IN_LAYER - 1)));
      code.count(0, cols, WINDOW_COLS, (next) => {
        const column = code.keepInt(least(next, subtract(cols, WINDOW_COLS)));
        function* runs(): Runs {
          const cell = code.variable(add(lastRow, column), "i32");
          for (let bit = ROWS_IN_LAYER - 1; bit >= 0; bit--) {
            yield [add(plainAt, op("i32.shr_u", cell.value, 3)), op("i32.and", cell.value, 7)];
            cell.set(subtract(cell.value, rowGap));
          }
        }
        move(code, add(layer, column), runs());
      });
    });
  };
}

function pack(code: Code, at: string, runs: Runs): void {
  const bits = code.keep("(v128.const i8x16 1 2 4 8 16 32 64 128 1 2 4 8 16 32 64 128)");
  const bytes = code.variable(NONE);
  for (const [address, bit] of runs) {
    const run = code.keep(op("i32x4.splat", op("i32.shr_u", op("i32.load", address), bit)));
    const halves = op("i8x16.shuffle 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1", run, run);
    const cells = op("i8x16.eq", and(halves, bits), bits);
    bytes.set(shiftInLowest(bytes.value, cells));
  }
  code.store(at, bytes.value);
}

function unpack(code: Code, at: string, runs: Runs): void {
  const bytes = code.variable(load(at));
  for (const [address, bit] of runs) {
    const run = op("i32.shl", op("i8x16.bitmask", bytes.value), bit);
    code.emit("i32.store", address, op("i32.or", op("i32.load", address), run));
    bytes.set(op("i8x16.add", bytes.value, bytes.value));
  }
}

/** Adds up the cells that are set in `bytesAt`, eight columns at a time. Shared rows count once. */
function countCells(
  code: Code,
  buffer: string,
  ribbons: string,
  bytesAt: (at: string) => string,
): string {
  const [cols, layers] = ["cols", "layers"].map(constant);
  const total = code.variable(0, "i32");
  // The columns that do not fill a word are counted first, so that no word takes in the ghost
  // column.
  const odd = code.keepInt(op("i32.and", cols, 7));
  eachLayer(code, buffer, ribbons, (layer, index, record) => {
    const sharedBits = op(
      "i32.div_u",
      add(field(record, "shared"), subtract(layers, add(index, 1))),
      layers,
    );
    const ownBits = long(op("i32.and", op("i32.shl", 0xff, sharedBits), 0xff));
    const mask = code.keepLong(op("i64.mul", ownBits, "(i64.const 0x0101010101010101)"));
    const count = (cells: string): void =>
      total.set(add(total.value, op("i32.wrap_i64", op("i64.popcnt", op("i64.and", cells, mask)))));
    count(op("i64.and", bytesAt(layer), lowLongBits(multiply(odd, 8))));
    code.count(add(layer, odd), add(layer, cols), 8, (at) => count(bytesAt(at)));
  });
  return total.value;
}
