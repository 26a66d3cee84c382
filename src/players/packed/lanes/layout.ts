import { add, constant, multiply, op, subtract } from "../../../kernels/code.js";
import type { Bits, Int } from "../../../kernels/code.js";
import type { Processor } from "../../../kernels/kernels.js";
import type { Space } from "../../../rules/space.js";

/** A `LaneSet` has a bit for each lane. */
export const MOST_LANES = 32;

/**
 * How a vector is shared out. Each grid has a lane of one byte, or of two where there would be too
 * many lanes. docs/internals/engine.md has a picture.
 */
export class LaneShape {
  readonly vectorBytes: number;
  readonly lanes: number;
  readonly laneBytes: number;
  /** A row is cut into this many strips, one for each bit of a lane. */
  readonly strips: number;
  /** Whether the layout has a `drift`. */
  readonly drifts: boolean;

  constructor({ vectorBytes, hasTernary }: Processor) {
    this.drifts = hasTernary;
    this.vectorBytes = vectorBytes;
    this.lanes = Math.min(vectorBytes, MOST_LANES);
    this.laneBytes = vectorBytes / this.lanes;
    this.strips = 8 * this.laneBytes;
  }

  /** An instruction that works on each lane by itself, such as `each("add", a, b)`. */
  each(instruction: string, ...operands: Int[]): Bits {
    return op(`${this.laneBytes === 1 ? "i8x16" : "i16x8"}.${instruction}`, ...operands);
  }

  /** The mask of a packed column's real cells. The last strip may reach past the grid's edge. */
  realCells(column: string): Bits {
    const strips = add(constant("lastBit"), op("i32.le_u", column, constant("lastColumn")));
    return this.each("splat", subtract(op("i32.shl", 1, strips), 1));
  }
}

/**
 * The loop that fills the halo takes this many rows at a time, and so may go past the last row.
 * Every layout unrolls at least as many, which leaves enough unused rows below for that.
 */
export const LEAST_UNROLLED_ROWS = 4;

/**
 * Memory opens with a table of the packed columns. An entry has two words: the column's offset, and
 * a mask of the bits in it that are cells of the grid.
 */
export const COLUMN_ENTRY_BYTES = 8;

/**
 * Column `c` of a grid is bit `c / width` of packed column `c % width`. The cells beside a cell are
 * then the same bit of the packed columns beside it, so the kernel never has to shift bits. Around
 * the packed columns lies a halo of extra cells, filled before each step with whatever is beyond the
 * edges. Offsets and strides are in bytes.
 */
export type LaneLayout = {
  readonly rows: number;
  readonly cols: number;
  /** The grid kernel's loop takes this many rows at a time, even if that goes past the last row. */
  readonly unrolledRows: number;
  /** Packed columns, without the halo. */
  readonly width: number;
  /** From one packed column to the next. Rows follow each other directly. */
  readonly stride: number;
  /** From the start of a buffer to its first real cell. */
  readonly origin: number;
  readonly bufferBytes: number;
  /**
   * How far the cells move when a buffer is stepped within itself. With ternary gates each packed
   * column overwrites the one before it, which is no longer needed. They go west and east by turns.
   */
  readonly drift: number;
  /** Where the grid's last column is: the offset of its packed column, and its bit. */
  readonly lastColumn: number;
  readonly lastBit: number;
};

/** In a kernel: the layout's `stride`, and the bytes of all its packed columns. */
export const STRIDE: string = constant("stride");
export const WIDTH_BYTES: string = multiply(constant("width"), STRIDE);

export function laneLayout(
  { rule, rows, cols }: Space,
  { strips, vectorBytes, drifts }: LaneShape,
): LaneLayout {
  const width = Math.ceil(cols / strips);
  // Longer unrolling wastes more rows at the bottom, but each pass of the loop costs 0.7 of a row.
  const cost = (length: number): number => Math.ceil(rows / length) * (length + 0.7);
  const [unrolledRows] = [LEAST_UNROLLED_ROWS, 6, 8, 10].sort((a, b) => cost(a) - cost(b));
  const halo =
    rule.kind === "line"
      ? { above: 0, below: 0, left: rule.left, right: rule.right }
      : { above: 1, below: unrolledRows, left: drifts ? 2 : 1, right: 1 };
  const stride = (halo.above + rows + halo.below) * vectorBytes;
  return {
    rows,
    cols,
    unrolledRows,
    width,
    stride,
    origin: halo.left * stride + halo.above * vectorBytes,
    bufferBytes: (halo.left + width + halo.right) * stride,
    drift: drifts ? stride : 0,
    lastColumn: ((cols - 1) % width) * stride,
    lastBit: Math.floor((cols - 1) / width),
  };
}
