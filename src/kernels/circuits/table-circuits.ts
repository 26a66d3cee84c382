import { countBits } from "../../cells/bits.js";
import type { TableRule } from "../../rules/grid-rule.js";
import { isMapRule } from "../../rules/map-rule.js";
import { ARRANGEMENTS, MIDDLE, MOORE, letterOf } from "../../rules/neighborhoods.js";
import type { Neighborhood } from "../../rules/neighborhoods.js";
import { SET_GATES, caseSet, countCommon } from "./case-sets.js";
import { FEATURES } from "./features.js";
import { fromTruthTable } from "./gates.js";
import type { Gates } from "./gates.js";
import { asTernary, wiresOf } from "./network.js";
import type { Node, TernaryGate } from "./network.js";
import { searchCircuit } from "./search.js";

/** The next state under a table rule, from the nine wires of an arrangement in reading order. */
export function nextByTable<Wire>(
  gates: Gates<Wire>,
  rule: TableRule,
  cells: readonly Wire[],
): Wire {
  if (!rule.table.includes(true)) return gates.none;
  if (!rule.table.includes(false)) return gates.all;
  // The search knows only the cases that B and S can name.
  if (isMapRule(rule)) return fromTruthTable(gates, cells, rule.table);
  const circuit = circuitFor(rule);
  const wires = new Map<Node, Wire>(cells.entries());
  if (gates.ternary) {
    for (const { node, table, inputs } of (circuit.ternaryGates ??= asTernary(circuit.output))) {
      const [a, b = a, c = a] = inputs.map((input) => wires.get(input)!);
      wires.set(node, gates.keep(gates.ternary(table, a, b, c)));
    }
  }
  const output = wiresOf(gates, wires)(circuit.output);
  return circuit.isNegated ? gates.not(output) : output;
}

interface Circuit {
  readonly output: Node;
  /** Whether the output is on for the cells that are dead next. */
  readonly isNegated: boolean;
  ternaryGates?: readonly TernaryGate[];
}

/** A kernel asks for its circuit once for each row, and the search takes some milliseconds. */
let latest: { spelling: string; circuit: Circuit } | undefined;

function circuitFor(rule: TableRule): Circuit {
  if (latest?.spelling !== rule.spelling) latest = { spelling: rule.spelling, circuit: find(rule) };
  return latest.circuit;
}

function find({ neighborhood, table }: TableRule): Circuit {
  const cases = casesIn(neighborhood);
  const inputs = Array.from({ length: 9 }, (_, bit) =>
    caseSet(cases, (arrangement) => (arrangement >> bit) % 2 === 1),
  );
  const casesOf = wiresOf({ ...SET_GATES, keep: (set) => set }, inputs.entries());
  const features = FEATURES[neighborhood.name]().map((node) => ({ node, on: casesOf(node) }));
  const [lives, dies] = [true, false].map((next) =>
    caseSet(cases, (arrangement) => table[arrangement] === next),
  );
  const { node, on } = searchCircuit(features, lives, dies);
  return { output: node, isNegated: countCommon(on, lives) === 0 };
}

/** One arrangement for each case that a rule can name: 102 with letters, and otherwise 14 or 10. */
function casesIn(neighborhood: Neighborhood): number[] {
  const cases = new Map<string, number>();
  for (let arrangement = 0; arrangement < ARRANGEMENTS; arrangement++) {
    const count = countBits(arrangement & neighborhood.cells);
    const letter = neighborhood === MOORE ? letterOf(arrangement) : "";
    cases.set(`${arrangement & MIDDLE ? "S" : "B"}${count}${letter}`, arrangement);
  }
  return [...cases.values()];
}
