import { isCountRule } from "../../rules/grid-rule.js";
import type { ActionRule } from "../../rules/line-rule.js";
import { LIFE, formatRule, nextState } from "../../rules/rule.js";
import type { CountRule, GridRule } from "../../rules/rule.js";
import { addDigits, fromTruthTable } from "./gates.js";
import type { Digits, Gates } from "./gates.js";
import { nextByTable } from "./table-circuits.js";
import { addThree, lifeByTernary, nextByTernary } from "./ternary-circuits.js";

// A count rule is computed in two stages. First each cell is counted with the two beside it, which
// gives a triple. Then three triples, one above the other, give the cell's block of nine. A table
// rule takes the cells of the same triples instead. Compilers drop the parts that go unused.

/** How many of a cell and the two beside it are alive, in binary, and the three themselves. */
export interface Triple<Wire> {
  readonly ones: Wire;
  readonly twos: Wire;
  /** The three are not all alike, so the count is 1 or 2. */
  readonly mixed: Wire;
  readonly west: Wire;
  readonly cell: Wire;
  readonly east: Wire;
}

/** The parts of a triple that a rule reads. */
export const partsReadBy = (rule: GridRule): (keyof Triple<unknown>)[] =>
  isCountRule(rule) ? ["ones", "twos", "mixed", "cell"] : ["west", "cell", "east"];

/** The next state of cells under any grid rule, from their three rows of three in reading order. */
export function nextFromNeighborhood<Wire>(
  gates: Gates<Wire>,
  rule: GridRule,
  nine: readonly Wire[],
): Wire {
  const cells = nine.map((wire) => gates.keep(wire));
  if (!isCountRule(rule)) return nextByTable(gates, rule, cells);
  const [above, middle, below] = [0, 3, 6].map((first) =>
    countTriple(gates, cells[first], cells[first + 1], cells[first + 2]),
  );
  return rowPair(gates, rule, middle, below).nextUpper(above);
}

export function countTriple<Wire>(
  gates: Gates<Wire>,
  west: Wire,
  cell: Wire,
  east: Wire,
): Triple<Wire> {
  return { ...countInRow(gates, gates.keep(noteOf(gates, west, cell)), cell, east), west };
}

/**
 * What a column leaves for the one to its east, when a row is counted from west to east. With
 * two-input gates that is the XOR of the two, which both need. Otherwise it is just its cells.
 */
export const noteOf = <Wire>(gates: Gates<Wire>, cell: Wire, east: Wire): Wire =>
  gates.ternary ? cell : gates.xor(cell, east);

/** Counts a triple in four gates, or two ternary ones, given the note of the column to its west. */
export function countInRow<Wire>(
  gates: Gates<Wire>,
  westNote: Wire,
  cell: Wire,
  east: Wire,
): Triple<Wire> & { readonly note: Wire } {
  const note = gates.keep(noteOf(gates, cell, east));
  if (gates.ternary) {
    const [ones, twos] = addThree(gates, westNote, cell, east);
    return { ones, twos, mixed: gates.xor(ones, twos), west: westNote, cell, east, note };
  }
  const ones = gates.keep(gates.xor(westNote, east));
  const mixed = gates.keep(gates.or(westNote, note));
  const twos = gates.keep(gates.xor(ones, mixed));
  return { ones, twos, mixed, west: gates.xor(westNote, cell), cell, east, note };
}

/**
 * Makes a triple from the two parts that `countInRow` has first. The third is their XOR: a count is
 * 2 if it is mixed and even, and 3 if it is odd and not mixed.
 */
export function tripleFrom<Wire>(
  gates: Gates<Wire>,
  partOf: (part: keyof Triple<Wire>) => Wire,
): Triple<Wire> {
  const ones = gates.keep(partOf("ones"));
  const second = gates.keep(partOf(gates.ternary ? "twos" : "mixed"));
  const third = gates.keep(gates.xor(ones, second));
  const [twos, mixed] = gates.ternary ? [second, third] : [third, second];
  return { ones, twos, mixed, west: partOf("west"), cell: partOf("cell"), east: partOf("east") };
}

/**
 * Gives the next generation of two rows, one on top of the other. Both blocks of nine hold both
 * rows, so that part of the sum is made once. Each row then needs only the row on its other side.
 */
export interface RowPair<Wire> {
  nextUpper(above: Triple<Wire>): Wire;
  nextLower(below: Triple<Wire>): Wire;
}

export function rowPair<Wire>(
  gates: Gates<Wire>,
  rule: GridRule,
  upper: Triple<Wire>,
  lower: Triple<Wire>,
): RowPair<Wire> {
  if (!isCountRule(rule)) {
    const next = (...rows: Triple<Wire>[]): Wire =>
      nextFromNeighborhood(
        gates,
        rule,
        rows.flatMap(({ west, cell, east }) => [west, cell, east]),
      );
    return {
      nextUpper: (above) => next(above, upper, lower),
      nextLower: (below) => next(upper, lower, below),
    };
  }
  const isLife = formatRule(rule) === formatRule(LIFE);
  if (gates.ternary && isLife) {
    const next = lifeByTernary(gates, upper, lower);
    return {
      nextUpper: (above) => next(above, upper.cell),
      nextLower: (below) => next(below, lower.cell),
    };
  }
  if (gates.ternary) {
    return {
      nextUpper: (above) => nextByTernary(gates, rule, above, upper, lower),
      nextLower: (below) => nextByTernary(gates, rule, upper, lower, below),
    };
  }
  if (isLife) return lifeRowPair(gates, upper, lower);
  const digits = ({ ones, twos }: Triple<Wire>): Digits<Wire> => [ones, twos];
  const pair = addDigits(gates, digits(upper), digits(lower));
  const next = (outer: Triple<Wire>, { cell }: Triple<Wire>): Wire =>
    applyRule(gates, rule, addDigits(gates, pair, digits(outer)), cell);
  return { nextUpper: (above) => next(above, upper), nextLower: (below) => next(below, lower) };
}

/** The next state of cells, given the live cells of their neighbourhoods, themselves included. */
export function applyRule<Wire>(
  gates: Gates<Wire>,
  rule: CountRule | ActionRule,
  total: Digits<Wire>,
  cell: Wire,
): Wire {
  const mostNeighbors = rule.kind === "grid" ? 8 : rule.left + rule.right;
  const table = Array.from({ length: 2 ** (total.length + 1) }, (_, index) => {
    const alive = index % 2;
    const neighbors = Math.floor(index / 2) - alive;
    const possible = neighbors >= 0 && neighbors <= mostNeighbors;
    return possible ? nextState(rule, alive === 1, neighbors) : undefined;
  });
  return fromTruthTable(gates, [cell, ...total], table);
}

/**
 * Life in eleven gates a row, found by a search over circuits. A cell lives if its block of nine
 * totals 3, or totals 4 and holds the cell. The three triples total 3 or 4 in these ways: one or
 * two `ones` with a single `twos`, three `ones` with no `twos`, or no `ones` with two `twos`.
 */
function lifeRowPair<Wire>(
  gates: Gates<Wire>,
  upper: Triple<Wire>,
  lower: Triple<Wire>,
): RowPair<Wire> {
  const { and, or, xor, andNot } = gates;
  const onesDiffer = gates.keep(xor(upper.ones, lower.ones));
  const twosDiffer = gates.keep(xor(upper.twos, lower.twos));
  const bothTwos = gates.keep(and(upper.twos, lower.twos));
  const next = (outer: Triple<Wire>, outerOnesDiffer: Wire, cell: Wire): Wire => {
    const onesMixed = gates.keep(or(onesDiffer, outerOnesDiffer));
    const wrongParity = xor(xor(twosDiffer, outer.twos), onesMixed);
    const rightTwos = xor(or(outer.mixed, onesMixed), bothTwos);
    const oddOrAlive = or(xor(onesDiffer, outer.ones), cell);
    return andNot(and(rightTwos, oddOrAlive), wrongParity);
  };
  // This pair's difference with the row below is also the next pair's difference with the row
  // above. Both spell it in the same order, so that the compiler sees that and computes it once.
  return {
    nextUpper: (above) => next(above, xor(above.ones, upper.ones), upper.cell),
    nextLower: (below) => next(below, xor(lower.ones, below.ones), lower.cell),
  };
}
