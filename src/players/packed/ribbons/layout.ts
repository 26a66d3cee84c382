import { BitGrid } from "../../../cells/bit-grid.js";
import type { Size } from "../../../input/values.js";
import { VECTOR_BYTES, op } from "../../../kernels/code.js";
import type { Bits } from "../../../kernels/code.js";
import type { Processor } from "../../../kernels/kernels.js";
import { SLOTS } from "../../board.js";

/**
 * A ribbon is 32 or 40 rows of a grid, kept as 4 or 5 layers. A layer has a byte for each column,
 * and so holds 8 rows: with `n` layers, row `r` is bit `r / n` of layer `r % n`. The cells above
 * and below a cell are then the same bit of the layers before and after, and those beside it are a
 * byte away. Only the first and last layer need a shift. docs/internals/engine.md has a picture.
 */
export const ROWS_IN_LAYER = 8;

/**
 * Ribbons are stepped in windows: 16 columns of one ribbon, a vector from each layer. A window can
 * start at any column, though all but the last of a ribbon start with a mark.
 */
export const WINDOW_COLS: number = VECTOR_BYTES;

/** With wider vectors a window has twice the columns. Any more would be mostly sleeping cells. */
const windowColsFor = (cols: number, { vectorBytes }: Processor): number =>
  Math.min(cols, vectorBytes) >= 2 * WINDOW_COLS ? 2 * WINDOW_COLS : WINDOW_COLS;

/**
 * The width of the halo around a change that is stepped along with it, and also for how many
 * generations a list of windows lasts. A change spreads by a cell a generation at most, so it
 * cannot leave its windows before they are listed again. Twice this is no faster, since it lists
 * half as often but steps more windows.
 *
 * Everything outside the windows sleeps. Those cells equal what they were two generations ago, so
 * their next generation equals their last, and is already in the buffer that is written next.
 */
export const HALO = 4;

/** A mark stands for as many columns as a halo has, which are one word of a vector. See marks.ts. */
export const MARK_COLS: number = HALO;
export const MARK_WORD_COLS = 128;
export const MARK_WORD_BYTES = 8;

/**
 * A frame on the plane keeps a list of the squares of this side that it has used. See chunks.ts.
 */
export const CHUNK_SIDE = 32;
export const CHUNK_LAYERS: number = CHUNK_SIDE / ROWS_IN_LAYER;

/** A grid gets ribbons of 40 rows or of 32, whichever have to overlap less. */
const LAYER_COUNTS = [5, 4];

export const fitsRibbons = ({ rows, cols }: Size): boolean =>
  rows >= Math.min(...LAYER_COUNTS) * ROWS_IN_LAYER && cols >= WINDOW_COLS;

/**
 * The length of a layer is written into the kernel. It is rounded up, so that grids share kernels.
 */
const LAYER_UNIT = MARK_WORD_COLS;

/**
 * Memory opens with the list of windows to step. An entry has two words: the window's place, which
 * is its byte offset in any buffer, and the address of its ribbon's record.
 */
export const LIST_END_AT = 0;
/** For a frame: two words, the first flag that the next listing must search and the end of those. */
export const SEARCH_AT = 4;
export const LIST_AT = 16;
export const ENTRY_BYTES = 8;

/**
 * Each ribbon has a record, which tells the kernel where its neighbours are. These are its words. A
 * gap is what to add to an address in this ribbon to reach the same column somewhere else.
 */
const FIELDS = [
  // The ribbon's first row in the grid, and how many of its rows also belong to the ribbon above.
  "top",
  "shared",
  // From a place to the number of its column, if each ribbon had a layer's length of them.
  "columnGap",
  // The gap to the layer that holds the row above this ribbon, and that row's bit in every byte.
  "northGap",
  "northBit",
  // The words to the marks of the ribbon above, and the bits for the rows of this ribbon that are
  // near enough for a change in them to wake that one. Then the same four for the ribbon below.
  "northMarksGap",
  "northHalo",
  "southGap",
  "southBit",
  "southMarksGap",
  "southHalo",
] as const;
export const RECORD_BYTES: number = FIELDS.length * 4;

/**
 * A grid is cut into ribbons that span its width. They overlap just enough for the last to end at
 * the edge. Both ribbons compute the rows that they share, so the kernel needs no mask for a part
 * ribbon.
 *
 * A buffer holds one generation: a layer of dead cells, then the layers of each ribbon. Each layer
 * has a ghost column beyond both its ends. Sizes are in bytes.
 */
export type RibbonLayout = {
  readonly rows: number;
  readonly cols: number;
  readonly windowCols: number;
  readonly ribbons: number;
  readonly layers: number;
  readonly layerBytes: number;
  /** The place in a buffer of the first ribbon's first cells. */
  readonly origin: number;
  readonly bufferBytes: number;
  readonly recordsAt: number;
  /** The words of marks, between two that stay empty, and then a flag for each. */
  readonly markWords: number;
  readonly marksAt: number;
  readonly flagsAt: number;
  /**
   * The buffers: two phases (even and odd generations), the slots, and one in which to look ahead.
   */
  readonly buffersAt: number;
  /** Room for a BitGrid's words on their way in or out. */
  readonly plainAt: number;
  /** For a frame: how many chunks it has used, and then their places. */
  readonly chunksAt: number;
  /**
   * A byte for every CHUNK_SIDE places of a buffer, which says whether that chunk is in the list.
   */
  readonly chunkFlagsAt: number;
  readonly memoryBytes: number;
};

/** What is written into a kernel as constants, so that it reaches all layers from one address. */
export type KernelShape = Pick<RibbonLayout, "layers" | "layerBytes" | "windowCols"> & {
  readonly wraps: boolean;
  readonly isFrame: boolean;
};

export const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

function layersFor(rows: number): number {
  const covered = (layers: number): number => roundUp(rows, layers * ROWS_IN_LAYER);
  const fitting = LAYER_COUNTS.filter((layers) => layers * ROWS_IN_LAYER <= rows);
  return fitting.sort((a, b) => covered(a) - covered(b))[0];
}

export function ribbonLayout(
  { rows, cols }: Size,
  processor: Processor,
  isFrame: boolean = false,
): RibbonLayout {
  const layers = isFrame ? CHUNK_LAYERS : layersFor(rows);
  const windowCols = windowColsFor(cols, processor);
  const ribbons = Math.ceil(rows / (layers * ROWS_IN_LAYER));
  const units = Math.ceil((VECTOR_BYTES + cols + 2 * HALO) / LAYER_UNIT);
  // A frame's last word of marks must stay empty, as it is read together with the next ribbon's
  // first. An odd number of units spreads its layers over the processor's cache.
  const layerBytes = LAYER_UNIT * (isFrame ? (units + 1) | 1 : units);
  const bufferBytes = (1 + ribbons * layers) * layerBytes;
  // In a frame, marks beyond an edge can list the window there again.
  const recordsAt = LIST_AT + ribbons * (Math.ceil(cols / WINDOW_COLS) + 4) * ENTRY_BYTES;
  const markWords = (ribbons * layerBytes) / MARK_WORD_COLS;
  const marksAt = roundUp(recordsAt + ribbons * RECORD_BYTES + MARK_WORD_BYTES, LAYER_UNIT);
  const flagsAt = marksAt + (markWords + 1) * MARK_WORD_BYTES;
  // Flags are read a vector at a time.
  const buffersAt = roundUp(flagsAt + markWords + windowCols, LAYER_UNIT);
  const plainAt = buffersAt + (3 + SLOTS) * bufferBytes;
  const chunksAt = plainAt + BitGrid.wordsFor({ rows, cols }) * 4;
  const chunkFlagsAt = chunksAt + 4 * (1 + ribbons * Math.ceil(cols / CHUNK_SIDE));
  const memoryBytes = chunkFlagsAt + bufferBytes / CHUNK_SIDE;
  const origin = layerBytes + VECTOR_BYTES;
  return {
    rows,
    cols,
    windowCols,
    ribbons,
    layers,
    layerBytes,
    origin,
    bufferBytes,
    recordsAt,
    markWords,
    marksAt,
    flagsAt,
    buffersAt,
    plainAt,
    chunksAt,
    chunkFlagsAt,
    memoryBytes,
  };
}

export const placeOf = (layout: RibbonLayout, ribbon: number, layer: number = 0): number =>
  layout.origin + (ribbon * layout.layers + layer) * layout.layerBytes;

type Field = (typeof FIELDS)[number];

const IN_EVERY_BYTE = 0x01010101;

/** Reads a word of a record, as an integer or into all four words of a vector. */
export const field = (record: string, name: Field): string =>
  op(`i32.load offset=${4 * FIELDS.indexOf(name)}`, record);
export const spreadField = (record: string, name: Field): Bits =>
  op(`v128.load32_splat offset=${4 * FIELDS.indexOf(name)}`, record);

/**
 * A ribbon's record, in the order of FIELDS. At a dead edge the neighbour is the layer of dead
 * cells, so the kernel has no special case for edges.
 */
export function ribbonRecord(layout: RibbonLayout, wraps: boolean, ribbon: number): number[] {
  const { ribbons, layers, layerBytes } = layout;
  const height = layers * ROWS_IN_LAYER;
  const bitOf = (row: number): number =>
    Math.floor(Math.min(Math.max(row, 0), height - 1) / layers);
  const bitsOf = (first: number, last: number): number =>
    ((2 << bitOf(last)) - (1 << bitOf(first))) * IN_EVERY_BYTE;

  // `touchingRow` is the neighbour's row that lies just outside this ribbon. `firstOfHalo` is the
  // first of this ribbon's rows that lie just outside the neighbour.
  const side = (neighbor: number, touchingRow: number, firstOfHalo: number): number[] => {
    const other = (neighbor + ribbons) % ribbons;
    const gapTo = (place: number): number => place - placeOf(layout, ribbon);
    const bit = bitsOf(touchingRow, touchingRow);
    const deadLayer = placeOf(layout, 0, -1);
    if (other !== neighbor && !wraps) return [gapTo(deadLayer), bit, 0, 0];
    return [
      gapTo(placeOf(layout, other, touchingRow % layers)),
      bit,
      ((other - ribbon) * layerBytes) / MARK_WORD_COLS,
      bitsOf(firstOfHalo, firstOfHalo + HALO - 1),
    ];
  };
  const [above, below] = [sharedRows(layout, ribbon), sharedRows(layout, ribbon + 1)];
  return [
    topOf(layout, ribbon),
    above,
    ribbon * layerBytes - placeOf(layout, ribbon),
    ...side(ribbon - 1, height - 1 - above, above),
    ...side(ribbon + 1, below, height - below - HALO),
  ];
}

/**
 * A ribbon's first row. The overlap is spread evenly over all ribbons, so that a change never has
 * to wake more than the ribbons directly above and below.
 */
export const topOf = ({ rows, ribbons, layers }: RibbonLayout, ribbon: number): number =>
  Math.floor((ribbon * (rows - layers * ROWS_IN_LAYER)) / Math.max(1, ribbons - 1));

/** How many of a ribbon's first rows also belong to the ribbon above. */
function sharedRows(layout: RibbonLayout, ribbon: number): number {
  if (ribbon === 0 || ribbon === layout.ribbons) return 0;
  return topOf(layout, ribbon - 1) + layout.layers * ROWS_IN_LAYER - topOf(layout, ribbon);
}
