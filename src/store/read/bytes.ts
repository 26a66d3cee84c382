/** Reads some of a file, from a disk or from memory. Past the end it gives fewer bytes, or none. */
export type Bytes = (position: number, length: number) => Uint8Array;

export const bytesInMemory =
  (all: Uint8Array): Bytes =>
  (position, length) =>
    all.subarray(position, position + length);

const NEWLINE = 10;

/** The whole lines from a position on, without their line feeds. */
export function* linesOf(bytes: Bytes, start: number = 0): Generator<Uint8Array, void> {
  for (const chunk of wholeLines(bytes, start, Infinity, NEWLINE)) {
    for (let from = 0, to; (to = chunk.indexOf(NEWLINE, from)) >= 0; from = to + 1) {
      yield chunk.subarray(from, to);
    }
  }
}

/** Chunks that each end with a line, but for the last. They begin small, since few may be wanted. */
export function* wholeLines(
  bytes: Bytes,
  start: number,
  end: number,
  newline: number,
): Generator<Uint8Array, void> {
  for (let position = start, length = 512; position < end; length *= 2) {
    const chunk = bytes(position, Math.min(length, end - position));
    const whole = chunk.length < length ? chunk.length : chunk.lastIndexOf(newline) + 1;
    if (chunk.length === 0) return;
    if (whole === 0) continue;
    yield chunk.subarray(0, whole);
    [position, length] = [position + whole, Math.min(length, 2 ** 15)];
  }
}
