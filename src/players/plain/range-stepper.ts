// Larger than Life, in a few passes that each treat a slab as one long row of numbers.
//
// The first pass adds the live cells up down each column. Any stretch of a column is then the difference
// of two such sums, even if they have overflowed. A diamond or circle is one stretch for each of its
// columns. A square's stretches are all alike, so they are added up by doubling: 1, 2, 5, 11 columns.
import { NONE, add, and, andNot, choose, load, op, or, routines } from "../../kernels/code.js";
import type { Bits, Code, Routine } from "../../kernels/code.js";
import type { Kernels } from "../../kernels/kernels.js";
import { formatRangeRule, rowsOfRange } from "../../rules/range-rule.js";
import type { CountSpan, RangeRule } from "../../rules/range-rule.js";
import { Slabs } from "./slabs.js";
import type { Stepper } from "./slabs.js";

/** Each works through so many bytes from the addresses that it is given. */
interface RangeKernel {
  /** `to = above + 1` where the cell is alive, and else `to = above`. */
  addLive(to: number, above: number, cells: number, bytes: number): void;
  /** `to = a + b + c` */
  add(to: number, a: number, b: number, c: number, bytes: number): void;
  /** `to = a + b - c` */
  subtract(to: number, a: number, b: number, c: number, bytes: number): void;
  applyRule(to: number, cells: number, counts: number, bytes: number): void;
}

export function rangeStepper(rule: RangeRule, slabs: Slabs, kernels: Kernels): Stepper {
  const { range } = rule;
  const cell = slabs.all[0].BYTES_PER_ELEMENT;
  const { vectorBytes } = kernels.processor;
  const kernel = kernels.start<RangeKernel>(
    `range ${formatRangeRule(rule)}`,
    () => rangeKernel(rule, cell, vectorBytes),
    slabs.memory,
    {},
    vectorBytes,
  );
  const [sums, stretches, zeros] = slabs.scratch.map(({ byteOffset }) => byteOffset);
  const row = cell * slabs.pitch;
  // From the first of the slab's own cells to the last, and the same with the margins beside those.
  const inner = row * (slabs.size.rows - 1) + cell * slabs.size.cols;
  const wide = inner + 2 * range * cell;

  /** Both give the address of the counts. Row `n` of `sums` adds up the slab's rows above row `n`. */
  const countSquare = (): number => {
    kernel.subtract(stretches, sums + (2 * range + 1) * row, zeros, sums, wide);
    // The sums are no longer needed, except for their first row, which must stay 0.
    const counts = sums + row;
    let [source, width] = [stretches, 1];
    for (const digit of (2 * range + 1).toString(2).slice(1)) {
      const last = digit === "1" ? stretches + 2 * width * cell : zeros;
      const doubled = 2 * width + Number(digit);
      kernel.add(counts, source, source + width * cell, last, wide - (doubled - 1) * cell);
      [source, width] = [counts, doubled];
    }
    return counts;
  };
  const heights = rowsOfRange(rule);
  const countRound = (): number => {
    heights.forEach((height, column) => {
      const top = sums + (range - height) * row + column * cell;
      const soFar = column === 0 ? zeros : stretches;
      kernel.subtract(stretches, soFar, top + (2 * height + 1) * row, top, inner);
    });
    return stretches;
  };

  const first = cell * slabs.indexOf(0, 0);
  return (from, to) => {
    kernel.addLive(sums + row, sums, from.byteOffset, from.byteLength);
    const counts = rule.shape === "M" ? countSquare() : countRound();
    kernel.applyRule(to.byteOffset + first, from.byteOffset + first, counts, inner);
  };
}

function rangeKernel(rule: RangeRule, cellBytes: number, vectorBytes: number): Routine[] {
  const each = (name: string, ...operands: (Bits | number)[]): Bits =>
    op(`i${8 * cellBytes}x${16 / cellBytes}.${name}`, ...operands);

  /** Stores at the first address what `result` makes of the vectors at the others. */
  const pass = (
    code: Code,
    [to, ...sources]: string[],
    bytes: string,
    result: (...vectors: Bits[]) => Bits,
  ): void =>
    code.count(0, bytes, vectorBytes, (at) => {
      const vectors = sources.map((source) => code.keep(load(add(source, at))));
      code.store(add(to, at), result(...vectors));
    });

  return routines({
    addLive(code, to, above, cells, bytes) {
      const one = code.keep(each("splat", 1));
      // A comparison gives -1 where it holds.
      pass(code, [to, above, cells], bytes, (sum, states) =>
        each("sub", sum, each("eq", states, one)),
      );
    },
    add: (code, to, a, b, c, bytes) =>
      pass(code, [to, a, b, c], bytes, (x, y, z) => each("add", each("add", x, y), z)),
    subtract: (code, to, a, b, c, bytes) =>
      pass(code, [to, a, b, c], bytes, (x, y, z) => each("sub", each("add", x, y), z)),
    applyRule(code, to, cellsAt, countsAt, bytes) {
      const splat = (value: number): Bits => code.keep(each("splat", value));
      const [one, states] = [1, rule.states].map(splat);
      const within = (spans: readonly CountSpan[], more: number): ((count: Bits) => Bits) => {
        const ends = spans.map(([least, most]) => [least + more, most - least].map(splat));
        // A count below the least wraps round to a high number.
        return (count) =>
          ends.reduce(
            (found, [least, extra]) =>
              code.keep(or(found, each("le_u", each("sub", count, least), extra))),
            NONE,
          );
      };
      // The counts include the cell itself.
      const [born, stays] = [
        within(rule.birth, 0),
        within(rule.survival, Number(!rule.countsItself)),
      ];
      pass(code, [to, cellsAt, countsAt], bytes, (cells, counts) => {
        const [isDead, older] = [each("eq", cells, NONE), each("add", cells, one)].map((value) =>
          code.keep(value),
        );
        const lives = or(and(isDead, born(counts)), and(each("eq", cells, one), stays(counts)));
        return choose(lives, one, andNot(older, or(isDead, each("eq", older, states))));
      });
    },
  });
}
