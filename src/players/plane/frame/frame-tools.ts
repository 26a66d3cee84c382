import { SIDE } from "../../../cells/tiles.js";
import { NONE, VECTOR_BYTES, add, constant, load, long, multiply } from "../../../kernels/code.js";
import { op, or, routines, subtract } from "../../../kernels/code.js";
import type { Bits, Code, Routine } from "../../../kernels/code.js";
import { SLOTS } from "../../board.js";
import { CHUNK_LAYERS, ENTRY_BYTES, LIST_AT, LIST_END_AT } from "../../packed/ribbons/layout.js";
import { RECORD_BYTES, SEARCH_AT, WINDOW_COLS } from "../../packed/ribbons/layout.js";
import { markChanges } from "../../packed/ribbons/marks.js";
import { clearFlag, eachChunk, listChunksOf } from "../../packed/ribbons/chunks.js";
import { outline, writeTile } from "./tile-reading.js";

// A frame is nearly all empty, so going through a whole buffer would cost more than stepping does.
// The kernel therefore keeps a list of the chunks that a window has been in, and the tools
// here visit only those. A chunk is a square of one ribbon, and lies just where a tile would.

export interface ChunkTools {
  population(buffer: number): number;
  copy(from: number, to: number): void;
  clear(buffer: number): void;
  countDifferences(a: number, b: number): number;
  /**
   * Writes an outline of each chunk that has a live cell, from `outlines` on, and returns how many.
   * That is four words: its first row and column in the frame, and a bit for each live row and column.
   */
  outline(buffer: number, outlines: number): number;
  /** Adds the chunk that holds a place to the list. */
  listChunk(place: number): void;
  /** Empties the list of chunks. */
  forget(): void;
  /** Drops the chunks that have no listed window, and no cell in either phase or any slot. */
  prune(): void;
  /** Marks the live cells of the window at a place, as if they had just changed. */
  wakeWindow(buffer: number, place: number): void;
  /** The same for every chunk. */
  wake(buffer: number): void;
  /**
   * Writes each chunk that has a live cell as a tile's words, from `tiles` on, and its place as a
   * word from `places` on. Returns how many there are.
   */
  toTiles(buffer: number, tiles: number, places: number): number;
}

export function chunkTools(layerBytes: number): Routine[] {
  const halves = [0, VECTOR_BYTES];
  const layers = Array.from({ length: CHUNK_LAYERS }, (_, layer) => layer * layerBytes);
  const vectors = layers.flatMap((layer) => halves.map((half) => layer + half));
  const anyOf = (at: string, offsets: readonly number[]): Bits =>
    offsets.map((offset) => load(at, offset)).reduce(or);

  const count = (code: Code, bitsAt: (place: string, offset: number) => string): string => {
    const total = code.variable(long(0), "i64");
    eachChunk(code, (place) => {
      for (const offset of vectors.flatMap((vector) => [vector, vector + 8])) {
        total.set(op("i64.add", total.value, op("i64.popcnt", bitsAt(place, offset))));
      }
    });
    return op("i32.wrap_i64", total.value);
  };
  const bitsOf = (buffer: string, place: string, offset: number): string =>
    op(`i64.load offset=${offset}`, add(buffer, place));

  return routines({
    population: (code, buffer) => count(code, (...at) => bitsOf(buffer, ...at)),

    countDifferences: (code, a, b) =>
      count(code, (...at) => op("i64.xor", bitsOf(a, ...at), bitsOf(b, ...at))),

    copy: (code, from, to) =>
      eachChunk(code, (place) => {
        const [source, target] = [from, to].map((buffer) => code.keepInt(add(buffer, place)));
        for (const offset of vectors) code.store(target, load(source, offset), offset);
      }),

    clear: (code, buffer) =>
      eachChunk(code, (place) => {
        const at = code.keepInt(add(buffer, place));
        for (const offset of vectors) code.store(at, NONE, offset);
      }),

    outline: (code, buffer, outlines) => outline(code, layerBytes, buffer, outlines),

    listChunk: (code, place) => listChunksOf(code, place, 1),

    forget(code) {
      eachChunk(code, (place) => clearFlag(code, place));
      code.emit("i32.store", constant("chunksAt"), 0);
    },

    prune(code) {
      const kept = code.variable(0, "i32");
      eachChunk(code, (place) => {
        const first = code.keepInt(add(constant("buffersAt"), place));
        const cells = Array.from({ length: 2 + SLOTS }, (_, buffer) =>
          anyOf(code.keepInt(add(first, multiply(constant("bufferBytes"), buffer))), vectors),
        );
        const hasCells = code.keepInt(op("v128.any_true", cells.reduce(or)));
        code.when(op("i32.eqz", hasCells), () => clearFlag(code, place));
        code.when(hasCells, () => {
          kept.set(add(kept.value, 1));
          code.emit("i32.store", add(constant("chunksAt"), multiply(kept.value, 4)), place);
        });
      });
      code.emit("i32.store", constant("chunksAt"), kept.value);
      const listEnd = code.keepInt(op("i32.load", LIST_END_AT));
      code.when(op("i32.ne", listEnd, LIST_AT), () =>
        code.count(LIST_AT, listEnd, ENTRY_BYTES, (entry) =>
          listChunksOf(code, code.keepInt(op("i32.load", entry)), constant("windowCols")),
        ),
      );
    },

    wakeWindow(code, buffer, place) {
      const cells = code.keep(anyOf(code.keepInt(add(buffer, place)), layers));
      code.when(op("v128.any_true", cells), () => {
        const offset = subtract(place, constant("origin"));
        const ribbon = op("i32.div_u", offset, CHUNK_LAYERS * layerBytes);
        const record = code.keepInt(add(constant("recordsAt"), multiply(ribbon, RECORD_BYTES)));
        markChanges(code, { windowCols: WINDOW_COLS, isFrame: true }, cells, place, record);
        code.emit("i32.store", SEARCH_AT, 0);
        code.emit("i32.store offset=4", SEARCH_AT, constant("markWords"));
      });
    },

    wake: (code, buffer) =>
      eachChunk(code, (place) => {
        for (const half of halves) code.emit("call $wakeWindow", buffer, add(place, half));
      }),

    toTiles(code, buffer, tiles, places) {
      const written = code.variable(0, "i32");
      eachChunk(code, (place) => {
        const chunk = code.keepInt(add(buffer, place));
        code.when(op("v128.any_true", anyOf(chunk, vectors)), () => {
          const tile = code.keepInt(add(tiles, multiply(written.value, 4 * SIDE)));
          writeTile(code, chunk, layerBytes, tile);
          code.emit("i32.store", add(places, multiply(written.value, 4)), place);
          written.set(add(written.value, 1));
        });
      });
      return written.value;
    },
  });
}
