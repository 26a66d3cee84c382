import { partsReadBy } from "./circuits/rule-circuits.js";
import type { Triple } from "./circuits/rule-circuits.js";
import type { GridRule } from "../rules/rule.js";
import type { Bits, Code } from "./code.js";

/** A triple that one pass of a loop leaves for the next. */
export function tripleVariable(
  code: Code,
  rule: GridRule,
  initial: Triple<Bits>,
): { value: Triple<Bits>; set(next: Triple<Bits>): void } {
  const carried = partsReadBy(rule).map((part) => [part, code.variable(initial[part])] as const);
  const value = { ...initial };
  for (const [part, variable] of carried) value[part] = variable.value;
  return {
    value,
    set: (next) => carried.forEach(([part, variable]) => variable.set(next[part])),
  };
}
