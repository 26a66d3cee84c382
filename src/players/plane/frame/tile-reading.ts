// How a frame's chunks are read as tiles: whole, or only in outline.
import { wordOfRow } from "../../../cells/tiles.js";
import { NONE, VECTOR_BYTES, add, constant, load, multiply, op } from "../../../kernels/code.js";
import { or, shuffleWords, subtract } from "../../../kernels/code.js";
import type { Bits, Code } from "../../../kernels/code.js";
import { CHUNK_LAYERS, CHUNK_SIDE, ROWS_IN_LAYER } from "../../packed/ribbons/layout.js";
import { eachChunk } from "../../packed/ribbons/chunks.js";

export const OUTLINE_WORDS = 4;

/** Writes the chunk at an address as a tile's words. */
export function writeTile(code: Code, chunk: string, layerBytes: number, tile: string): void {
  for (let layer = 0; layer < CHUNK_LAYERS; layer++) {
    const [west, east] = [0, VECTOR_BYTES].map((half) =>
      code.variable(load(chunk, layer * layerBytes + half)),
    );
    // The top bit of every byte makes one row. Doubling the bytes brings up the next.
    for (let bit = ROWS_IN_LAYER - 1; bit >= 0; bit--) {
      const [low, high] = [west, east].map(({ value }) => op("i8x16.bitmask", value));
      const row = op("i32.or", low, op("i32.shl", high, VECTOR_BYTES));
      code.emit(`i32.store offset=${4 * wordOfRow(bit * CHUNK_LAYERS + layer)}`, tile, row);
      for (const half of [west, east]) half.set(op("i8x16.add", half.value, half.value));
    }
  }
}

export function outline(code: Code, layerBytes: number, buffer: string, outlines: string): string {
  const written = code.variable(0, "i32");
  eachChunk(code, (place) => {
    const at = code.keepInt(add(buffer, place));
    const layers = Array.from({ length: CHUNK_LAYERS }, (_, layer) =>
      [0, VECTOR_BYTES].map((half) => code.keep(load(at, layer * layerBytes + half))),
    );
    const [west, east] = [0, 1].map((half) =>
      op("i8x16.bitmask", op("i8x16.eq", layers.map((each) => each[half]).reduce(or), NONE)),
    );
    const columns = code.keepInt(
      op("i32.xor", op("i32.or", west, op("i32.shl", east, VECTOR_BYTES)), -1),
    );
    const rows = liveRows(
      code,
      layers.map((halves) => halves.reduce(or)),
    );
    const offset = code.keepInt(subtract(place, constant("origin")));
    const top = multiply(op("i32.div_u", offset, CHUNK_LAYERS * layerBytes), CHUNK_SIDE);
    const entry = code.keepInt(add(outlines, multiply(written.value, 4 * OUTLINE_WORDS)));
    [top, op("i32.rem_u", offset, layerBytes), rows, columns].forEach((value, word) =>
      code.emit(`i32.store offset=${4 * word}`, entry, value),
    );
    // An empty chunk's outline is overwritten by the next, which is quicker than a branch.
    written.set(add(written.value, op("i32.ne", columns, 0)));
  });
  return written.value;
}

/** A bit for each of a chunk's rows that has a live cell, given a vector for each of its layers. */
function liveRows(code: Code, layers: readonly Bits[]): string {
  // Each layer is folded into one word of a vector, and each word then into its top byte.
  const fold = (a: Bits, b: Bits): Bits =>
    code.keep(or(shuffleWords(a, b, [0, 2, 4, 6]), shuffleWords(a, b, [1, 3, 5, 7])));
  const words = code.variable(fold(fold(layers[0], layers[1]), fold(layers[2], layers[3])));
  for (const bits of [16, 8]) words.set(or(words.value, op("i32x4.shl", words.value, bits)));
  // The top bits of the four words are four rows in a row. Doubling brings up the four above.
  const rows = code.variable(0, "i32");
  for (let bit = 0; bit < ROWS_IN_LAYER; bit++) {
    rows.set(
      op("i32.or", op("i32.shl", rows.value, CHUNK_LAYERS), op("i32x4.bitmask", words.value)),
    );
    words.set(op("i32x4.add", words.value, words.value));
  }
  return rows.value;
}
