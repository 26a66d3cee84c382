// The bottom of HashLife's recursion, where cells are really stepped. The 16x16 cells of four leaves
// are two vectors, with 16 bits for each row.
import { nextFromNeighborhood } from "../../kernels/circuits/rule-circuits.js";
import { add, constant, op, shuffleBytes } from "../../kernels/code.js";
import type { Bits, Code } from "../../kernels/code.js";
import type { GridRule } from "../../rules/grid-rule.js";
import { word } from "./table.js";

/** Eight rows, starting at one of the 16. Past the last, they start again. */
const rowsFrom = (first: number, top: Bits, bottom: Bits): Bits =>
  shuffleBytes(top, bottom, (byte) => (2 * first + byte + 32) % 32);

/**
 * The two words of the leaf in the middle of a node, 0 to 4 generations later. Each step spoils one
 * more cell at every edge. Several rules take turns, from the one that the constant `firstTurn` names.
 */
export function middleOfLeaves(
  code: Code,
  rules: readonly GridRule[],
  node: string,
  generations: string,
): [upper: string, lower: string] {
  const cellsOf = (which: number): Bits => word(word(node, which), 0, "v128.load64_zero");
  const [top, bottom] = [0, 2].map((west) =>
    code.variable(
      shuffleBytes(cellsOf(west), cellsOf(west + 1), (byte) => (byte >> 1) + 16 * (byte % 2)),
    ),
  );
  const step = (rule: GridRule): void => {
    const [nextTop, nextBottom] = [0, 8].map((first) => {
      const rows = [-1, 0, 1].map((down) =>
        code.keep(rowsFrom(first + down, top.value, bottom.value)),
      );
      const nine = rows.flatMap((row) => [op("i16x8.shl", row, 1), row, op("i16x8.shr_u", row, 1)]);
      return code.keep(nextFromNeighborhood(code, rule, nine));
    });
    top.set(nextTop);
    bottom.set(nextBottom);
  };
  code.when(generations, () =>
    code.count(0, generations, 1, (generation) => {
      const turn = op("i32.rem_u", add(generation, constant("firstTurn")), rules.length);
      rules.forEach((rule, index) => code.when(op("i32.eq", turn, index), () => step(rule)));
    }),
  );
  const rows = code.keep(op("i16x8.shr_u", rowsFrom(4, top.value, bottom.value), 4));
  const middle = code.keep(shuffleBytes(rows, rows, (byte) => 2 * byte));
  const half = (which: number): string => code.keepInt(op(`i32x4.extract_lane ${which}`, middle));
  return [half(0), half(1)];
}
