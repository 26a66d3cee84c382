import { VECTOR_BYTES } from "../wasm/code.js";
import { ROWS_IN_LINE, WINDOW_COLS } from "../windows/window.js";

/** A tile is a window of four lines that keeps its place, and is linked to the tiles around it. */
export const LINES = 4;
export const TILE_ROWS: number = LINES * ROWS_IN_LINE;
export const TILE_COLS: number = WINDOW_COLS;
export const CELL_BYTES: number = LINES * VECTOR_BYTES;

/** Neighbours in the order of a tile's links: sides, then corners. Opposites differ in the lowest bit. */
export const DIRECTIONS: readonly (readonly [down: number, across: number])[] = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];
export const LINK_BYTES: number = DIRECTIONS.length * 4;

/** Records are aligned, so the high bits of any address within one say which tile it is. */
export const RECORD_BITS = 8;
export const RECORD_BYTES: number = 1 << RECORD_BITS;

/** Offsets in a tile's record. */
export const FIELD = {
  /** For each phase, the addresses of the neighbours' cells. */
  links: 0,
  /** For each phase, the lines. */
  cells: 64,
  /** The tiles that its last changes wake, or NOBODY: one for each direction, then itself. */
  woken: 192,
} as const;

/** No tile has this number, so waking it does nothing. */
export const NOBODY = 0;

/** The tile that stands for all dead space. It is read like any other, and never stepped. */
export const VOID = 1;

/** The mark of a tile that is awake. Its top bit lets one instruction gather sixteen marks. */
export const AWAKE = 0x80;
