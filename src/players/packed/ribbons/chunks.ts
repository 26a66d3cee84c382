import { add, constant, multiply, op, subtract } from "../../../kernels/code.js";
import type { Code, Int } from "../../../kernels/code.js";
import { CHUNK_SIDE } from "./layout.js";

// A frame's list of chunks is a count, and then the place of each. A flag for every chunk of the
// frame says whether it is in the list.

const chunkOf = (place: Int): string =>
  op("i32.div_u", subtract(place, constant("origin")), CHUNK_SIDE);
const flagOf = (chunk: string): string => add(constant("chunkFlagsAt"), chunk);

/** Adds the chunks in which a window begins and ends, unless they are in the list already. */
export function listChunksOf(code: Code, window: string, windowCols: Int): void {
  for (const place of [window, add(window, add(windowCols, -1))]) {
    const chunk = code.keepInt(chunkOf(place));
    code.when(op("i32.eqz", op("i32.load8_u", flagOf(chunk))), () => {
      const count = code.keepInt(add(op("i32.load", constant("chunksAt")), 1));
      const corner = add(constant("origin"), multiply(chunk, CHUNK_SIDE));
      code.emit("i32.store8", flagOf(chunk), 1);
      code.emit("i32.store", constant("chunksAt"), count);
      code.emit("i32.store", add(constant("chunksAt"), multiply(count, 4)), corner);
    });
  }
}

export function clearFlag(code: Code, place: string): void {
  code.emit("i32.store8", flagOf(chunkOf(place)), 0);
}

/** Visits the place of each chunk in the list. */
export function eachChunk(code: Code, visit: (place: string) => void): void {
  const count = code.keepInt(op("i32.load", constant("chunksAt")));
  const first = code.keepInt(add(constant("chunksAt"), 4));
  code.when(count, () =>
    code.count(first, add(first, multiply(count, 4)), 4, (entry) =>
      visit(code.keepInt(op("i32.load", entry))),
    ),
  );
}
