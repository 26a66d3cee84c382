// Grid rules for processors on which any function of three wires is one gate, such as AVX-512.
import { nextState } from "../../rules/rule.js";
import type { CountRule } from "../../rules/rule.js";
import { fromTruthTable } from "./gates.js";
import type { Gates } from "./gates.js";

/** The count of a cell and the two beside it. */
interface Counted<Wire> {
  readonly ones: Wire;
  readonly twos: Wire;
  readonly cell: Wire;
}

const ODD = 0x96;
/** The carry of `a + b + c`, given `a`, `b` and the sum's low digit. */
const CARRY_FROM_SUM = 0xd4;

const gate = <Wire>(gates: Gates<Wire>, table: number, a: Wire, b: Wire, c: Wire): Wire =>
  gates.keep(gates.ternary!(table, a, b, c));

/**
 * A full adder. The processor's gate overwrites its first input, so the two are arranged to use up
 * `a` and then `b`, and neither has to be copied unless it is needed later.
 */
export function addThree<Wire>(
  gates: Gates<Wire>,
  a: Wire,
  b: Wire,
  c: Wire,
): [sum: Wire, carry: Wire] {
  const sum = gate(gates, ODD, a, b, c);
  return [sum, gate(gates, CARRY_FROM_SUM, b, c, sum)];
}

/**
 * Life in six gates a row: four that a pair of rows shares, and four for each of them. The circuit
 * was found by simulated annealing, so its wires have little meaning. Returns the function that
 * gives a row's next generation from its cells and the row on its other side.
 */
export function lifeByTernary<Wire>(
  gates: Gates<Wire>,
  upper: Counted<Wire>,
  lower: Counted<Wire>,
): (outer: Counted<Wire>, cell: Wire) => Wire {
  const anyOnes = gates.keep(gates.or(upper.ones, lower.ones));
  const onesDiffer = gates.keep(gates.xor(upper.ones, lower.ones));
  const high = gate(gates, 0xe8, upper.twos, lower.twos, anyOnes);
  const alike = gate(gates, 0x81, upper.twos, lower.twos, anyOnes);
  return (outer, cell) => {
    const byTwos = gate(gates, 0x16, outer.twos, high, alike);
    const byOnes = gate(gates, 0xbd, onesDiffer, high, outer.ones);
    const byCell = gate(gates, 0x2b, cell, onesDiffer, outer.ones);
    return gate(gates, 0x52, byTwos, byOnes, byCell);
  };
}

/** The next generation of the middle row under any rule. Its block is added up in four gates. */
export function nextByTernary<Wire>(
  gates: Gates<Wire>,
  rule: CountRule,
  above: Counted<Wire>,
  middle: Counted<Wire>,
  below: Counted<Wire>,
): Wire {
  const [one, two] = addThree(gates, above.ones, middle.ones, below.ones);
  const [otherTwo, four] = addThree(gates, above.twos, middle.twos, below.twos);

  // The block holds from 0 to 4 pairs of live cells, and perhaps one more. For most numbers of
  // pairs a rule does the same, so they are sorted into kinds, and each digit of the kind is a gate.
  const outcomes = [0, 1, 2, 3, 4].map((pairs) => outcomeOf(rule, pairs));
  const kinds = [...new Set(outcomes)].sort((a, b) => b - a);
  const digits = Array.from({ length: Math.ceil(Math.log2(kinds.length)) }, (_, digit) => {
    const isSet = (pairs: number): boolean => (kinds.indexOf(outcomes[pairs]) >> digit) % 2 === 1;
    return fromTruthTable(gates, [four, otherTwo, two], [0, 2, 1, 3, 1, 3, 2, 4].map(isSet));
  });
  const table = Array.from({ length: 4 * 2 ** digits.length }, (_, index) => {
    const outcome = kinds.at(index >> 2);
    return outcome === undefined ? undefined : (outcome >> (index % 4)) % 2 === 1;
  });
  return fromTruthTable(gates, [middle.cell, one, ...digits], table);
}

/** The next states in a block with so many pairs, as bit `2 * one + cell` of a number. */
function outcomeOf(rule: CountRule, pairs: number): number {
  return [0, 1, 2, 3].reduce((outcome, bit) => {
    const [one, cell] = [bit >> 1, bit % 2];
    const neighbors = 2 * pairs + one - cell;
    const lives = neighbors >= 0 && neighbors <= 8 && nextState(rule, cell === 1, neighbors);
    return lives ? outcome + 2 ** bit : outcome;
  }, 0);
}
