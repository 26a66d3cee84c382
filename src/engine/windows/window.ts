import { countTriple, pairCircuit } from "../circuit.js";
import type { Triple } from "../circuit.js";
import type { GridRule } from "../rule.js";
import { NONE, VECTOR_BYTES, and, load, op, or, xor } from "../wasm/code.js";
import type { Bits, Code } from "../wasm/code.js";

/**
 * A window is what ribbons and tiles step at a time: 16 columns, a byte each, of a few lines. With
 * `n` lines, row `r` is bit `r / n` of line `r % n`. The cells above and below a cell are then in the
 * same place of the lines before and after, so only the first and the last line need a shift.
 */
export const WINDOW_COLS: number = VECTOR_BYTES;
export const ROWS_IN_LINE = 8;

/** A line's 16 columns, and the same from one column to the west and to the east. */
export type Line = readonly [west: Bits, own: Bits, east: Bits];

/** The line that holds the row just outside a window. */
export interface Outside {
  line(): Line;
  /** Turns bytes into 0xff where that row's bit is set, and into 0 elsewhere. */
  pick(bytes: Bits): Bits;
}

export interface Window {
  readonly lines: number;
  line(index: number): Line;
  readonly north: Outside;
  readonly south: Outside;
  /** Where a line's next generation goes, over the generation before last. */
  target(index: number): [address: string, offset: number];
}

/** If it `compares`, this returns the cells that differ from before, with all lines ORed together. */
export function stepWindow(code: Code, rule: GridRule, window: Window, compares: boolean): Bits {
  const triple = tripleReader(code, window);
  let changes = NONE;
  const write = (index: number, next: Bits): void => {
    const [cells, [address, offset]] = [code.keep(next), window.target(index)];
    const change = xor(cells, load(address, offset));
    if (compares) changes = code.keep(index === 0 ? change : or(changes, change));
    code.store(address, cells, offset);
  };
  for (let index = 0; index < window.lines; index += 2) {
    const above = triple(index - 1);
    const pair = pairCircuit(rule)(code, triple(index), triple(index + 1));
    write(index, pair.nextUpper(above));
    if (index + 1 < window.lines) write(index + 1, pair.nextLower(triple(index + 2)));
  }
  return changes;
}

/** Counts each line's triples once, from line -1, the rows above line 0, to one past the last. */
function tripleReader(code: Code, window: Window): (index: number) => Triple {
  const count = (line: Line): Triple => {
    const [west, own, east] = line.map((cells) => code.keep(cells));
    return countTriple(code, code.keep(xor(west, own)), own, east);
  };
  // The line at the other end, moved along by a bit, takes in the row outside.
  const moved = (inner: Triple, outside: Outside, shift: Shift): Triple => {
    const outer = count(outside.line());
    const ones = code.keep(shift(inner.ones, outside.pick(outer.ones)));
    const mixed = code.keep(shift(inner.mixed, outside.pick(outer.mixed)));
    return { ones, mixed, twos: code.keep(xor(ones, mixed)), cell: NONE };
  };
  const counted: Triple[] = [];
  const triple = (index: number): Triple => {
    if (index < 0) return moved(triple(window.lines - 1), window.north, shiftInLowest);
    if (index === window.lines) return moved(triple(0), window.south, shiftInHighest);
    return (counted[index] ??= count(window.line(index)));
  };
  return triple;
}

/** Shifts bytes by a bit, and sets the freed bit where `carry` is 0xff. x86 has no byte shifts. */
type Shift = (bytes: Bits, carry: Bits) => Bits;
export const shiftInLowest: Shift = (bytes, carry) =>
  op("i8x16.sub", op("i8x16.add", bytes, bytes), carry);
const shiftInHighest: Shift = (bytes, carry) =>
  op("i8x16.avgr_u", and(bytes, op("i8x16.splat", 0xfe)), carry);
