import { NONE, add, constant, least, most, multiply, op, routines } from "../../../kernels/code.js";
import { subtract } from "../../../kernels/code.js";
import type { Code, Routine, Writer } from "../../../kernels/code.js";
import { STRIDE } from "./layout.js";
import type { LaneShape } from "./layout.js";

/**
 * Moves rows between a lane and the words of a BitGrid at `plain`, from its row `firstRow` on.
 *
 * A plain grid keeps 16 neighbouring cells of a strip together, and a lane keeps one cell from each
 * strip together, so either way is a transposition. The bits are put in a vector, and `bitmask`,
 * which gathers the top bit of each part, reads them out the other way round.
 */
export interface Packing {
  /** Cells past the last column come along too; the kernels and tools ignore them. */
  pack(lane: number, plain: number, firstRow: number, rows: number): void;
  /** Adds the live cells to those already there. */
  unpack(lane: number, plain: number, firstRow: number, rows: number): void;
}

const GROUP = 16;
const [WIDTH, COLS] = ["width", "cols"].map(constant);

/** Packing reads and writes whole words, up to this far past the grid's end. */
export const PLAIN_SLACK = 16;

/** Some packed columns that lie side by side. */
interface Group {
  readonly plain: string;
  readonly firstColumn: string;
  readonly length: string;
}

/** Moves a row of a group. It starts at `at` in the lane, and at `cell(strip)` in the grid. */
type RowMover = (at: string, cell: (strip: number) => string) => void;

export const packing = (shape: LaneShape): Routine[] =>
  routines({ pack: overGroups(shape, pack), unpack: overGroups(shape, unpack) });

/** Packing's own vectors hold just one row of a group, however many lanes there are. */
export const packingVectorBytes = ({ laneBytes }: LaneShape): number => GROUP * laneBytes;

function overGroups(
  shape: LaneShape,
  prepare: (code: Code, shape: LaneShape, group: Group) => RowMover,
): Writer {
  const { vectorBytes } = shape;
  return (code, lane, plain, firstRow, rows) => {
    code.count(0, WIDTH, GROUP, (firstColumn) => {
      const length = code.keepInt(least(GROUP, subtract(WIDTH, firstColumn)));
      const moveRow = prepare(code, shape, { plain, firstColumn, length });
      const top = code.keepInt(add(lane, multiply(firstColumn, STRIDE)));
      const cell = code.variable(add(multiply(firstRow, COLS), firstColumn), "i32");
      code.count(top, add(top, multiply(rows, vectorBytes)), vectorBytes, (at) => {
        moveRow(at, (strip) => code.keepInt(add(cell.value, multiply(WIDTH, strip))));
        cell.set(add(cell.value, COLS));
      });
    });
  };
}

function pack(code: Code, { strips }: LaneShape, { plain, length }: Group): RowMover {
  const bytes = code.keepInt(multiply(length, STRIDE));
  return (at, cell) => {
    const runs = code.variable(NONE);
    for (let strip = 0; strip < strips; strip++) {
      const index = cell(strip);
      const word = op("i32.load", add(plain, op("i32.shr_u", index, 3)));
      const run = op("i32.shr_u", word, op("i32.and", index, 7));
      runs.set(op(`i16x8.replace_lane ${strip}`, runs.value, run));
    }
    runs.set(op("i16x8.shl", runs.value, subtract(GROUP, length)));
    const column = code.variable(add(at, bytes), "i32");
    code.repeat(() => {
      column.set(subtract(column.value, STRIDE));
      code.emit(`i32.store${strips}`, column.value, op("i16x8.bitmask", runs.value));
      runs.set(op("i16x8.add", runs.value, runs.value));
      return op("i32.ne", column.value, at);
    });
  };
}

function unpack(code: Code, shape: LaneShape, { plain, firstColumn, length }: Group): RowMover {
  const { strips } = shape;
  const offsets = Array.from({ length: GROUP }, (_, column) =>
    code.keepInt(multiply(least(column, subtract(length, 1)), STRIDE)),
  );
  const realCells = Array.from({ length: strips }, (_, strip) => {
    const left = code.keepInt(subtract(COLS, add(firstColumn, multiply(WIDTH, strip))));
    return code.keepInt(subtract(op("i32.shl", 1, most(0, least(length, left))), 1));
  });
  return (at, cell) => {
    const columns = code.variable(NONE);
    offsets.forEach((offset, column) =>
      columns.set(op(`v128.load${strips}_lane ${column}`, add(at, offset), columns.value)),
    );
    for (let strip = strips - 1; strip >= 0; strip--) {
      // Aligned words, because a load that straddles a store just made has to wait for it.
      const index = cell(strip);
      const word = code.keepInt(add(plain, multiply(op("i32.shr_u", index, 5), 4)));
      const run = code.keepInt(
        op("i32.and", shape.each("bitmask", columns.value), realCells[strip]),
      );
      const low = code.keepInt(op("i32.shl", run, index));
      [low, op("i32.xor", low, op("i32.rotl", run, index))].forEach((cells, next) => {
        const before = op(`i32.load offset=${4 * next}`, word);
        code.emit(`i32.store offset=${4 * next}`, word, op("i32.or", before, cells));
      });
      columns.set(shape.each("add", columns.value, columns.value));
    }
  };
}
