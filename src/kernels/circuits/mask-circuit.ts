// One circuit for every B/S rule. The rule comes in on wires, so it may differ from cell to cell.
import { nextState } from "../../rules/rule.js";
import type { CountRule } from "../../rules/rule.js";
import { addDigits } from "./gates.js";
import type { Digits, Gates } from "./gates.js";
import type { RowPair, Triple } from "./rule-circuits.js";
import { addThree } from "./ternary-circuits.js";

// The circuit's inputs are the cell and the four digits of its block's total, which is from 0 to 9.
// Any function of them is an XOR of products of inputs (its algebraic normal form). A rule's masks
// say which products it has. Product `n` is the AND of the inputs whose bits are set in `n`, with
// the cell as bit 0. So the highest is 19, for a live cell in a block of 9. Such a block always
// holds a live cell, which makes products 18 and 19 equal, and one mask does for both.
export const MASKS = 19;

/** `a` XOR (`b` AND `c`). */
const XOR_PRODUCT = 0x78;

/** For each mask, 1 if the rule has that product. */
export function masksOf(rule: CountRule): number[] {
  const masks = Array.from({ length: MASKS }, (_, inputs) => {
    const [total, cell] = [inputs >> 1, inputs & 1];
    return Number(nextState(rule, cell === 1, total - cell));
  });
  masks.push(Number(nextState(rule, true, 8)));
  // Möbius's transform turns a truth table into that form, one input at a time.
  for (let input = 1; input < MASKS; input *= 2) {
    for (let at = 0; at <= MASKS; at++) if (at & input) masks[at] ^= masks[at ^ input];
  }
  masks[18] ^= masks.pop()!;
  return masks;
}

/** Like `rowPair`, for the rule whose masks are on these wires. */
export function rowPairByMasks<Wire>(
  gates: Gates<Wire>,
  masks: readonly Wire[],
  upper: Triple<Wire>,
  lower: Triple<Wire>,
): RowPair<Wire> {
  const totalWith = adderFor(gates, upper, lower);
  const next = (outer: Triple<Wire>, cell: Wire): Wire => {
    const inputs = [cell, ...totalWith(outer)];
    // Horner's scheme: the products without an input, XOR that input AND those with it.
    const sum = (first: number, digits: number): Wire => {
      if (digits === 0) return masks[first];
      const [without, second] = [sum(first, digits - 1), first + 2 ** (digits - 1)];
      if (second >= MASKS) return without;
      const [input, others] = [inputs[digits - 1], sum(second, digits - 1)];
      return gates.keep(
        gates.ternary?.(XOR_PRODUCT, without, input, others) ??
          gates.xor(without, gates.and(input, others)),
      );
    };
    return sum(0, inputs.length);
  };
  return {
    nextUpper: (above) => next(above, upper.cell),
    nextLower: (below) => next(below, lower.cell),
  };
}

/** Gives the function that adds a third triple to two. */
function adderFor<Wire>(
  gates: Gates<Wire>,
  upper: Triple<Wire>,
  lower: Triple<Wire>,
): (outer: Triple<Wire>) => Digits<Wire> {
  if (!gates.ternary) {
    const pair = addDigits(gates, [upper.ones, upper.twos], [lower.ones, lower.twos]);
    return ({ ones, twos }) => addDigits(gates, pair, [ones, twos]);
  }
  return (outer) => {
    const [one, two] = addThree(gates, outer.ones, upper.ones, lower.ones);
    const [otherTwo, four] = addThree(gates, outer.twos, upper.twos, lower.twos);
    return [one, ...addDigits(gates, [otherTwo, four], [two])];
  };
}
