// A circuit as data, so that it can be searched for, measured and rearranged before it is printed.
import type { Gates } from "./gates.js";

export type GateName = "and" | "or" | "xor" | "andNot";

/** One of the circuit's inputs, by its number, or a gate. */
export type Node = number | { readonly gate: GateName; readonly a: Node; readonly b: Node };

/** Gates that compute nothing, and only note how they are joined. */
export const NODE_GATES: Pick<Gates<Node>, GateName> = {
  and: (a, b) => ({ gate: "and", a, b }),
  or: (a, b) => ({ gate: "or", a, b }),
  xor: (a, b) => ({ gate: "xor", a, b }),
  andNot: (a, b) => ({ gate: "andNot", a, b }),
};

/** Gives the wire of any node, and computes each only once. */
export function wiresOf<Wire>(
  gates: Pick<Gates<Wire>, GateName | "keep">,
  given: Iterable<readonly [Node, Wire]>,
): (node: Node) => Wire {
  const wires = new Map(given);
  const wireOf = (node: Node): Wire => {
    if (typeof node !== "number" && !wires.has(node)) {
      wires.set(node, gates.keep(gates[node.gate](wireOf(node.a), wireOf(node.b))));
    }
    return wires.get(node)!;
  };
  return wireOf;
}

/** Adds the gates that a node needs to a set, each after its own inputs. */
export function gatesOf(node: Node, found: Set<Node> = new Set()): Set<Node> {
  if (typeof node === "number" || found.has(node)) return found;
  return gatesOf(node.b, gatesOf(node.a, found)).add(node);
}

/** A gate of three inputs that does the work of several with two. */
export interface TernaryGate {
  readonly node: Node;
  readonly inputs: readonly Node[];
  readonly table: number;
}

/** The truth tables of the three inputs themselves, in the numbering of `Ternary`. */
const INPUT_TABLES = [0xf0, 0xcc, 0xaa];

/** Gates on truth tables, which give the truth table of the result. */
const TABLE_GATES: Pick<Gates<number>, GateName | "keep"> = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  andNot: (a, b) => a & ~b,
  keep: (table) => table,
};

/**
 * Covers a circuit with few ternary gates, in the order in which to compute them. Each node could be
 * made from any "cut": up to three nodes through which all paths to it pass. Every node in turn
 * takes the cut that leaves the fewest gates in all, until none gains any more.
 */
export function asTernary(output: Node): TernaryGate[] {
  const cuts = new Map<Node, Node[][]>();
  const withOwn = (node: Node): Node[][] => [[node], ...(cuts.get(node) ?? [])];
  for (const node of gatesOf(output)) {
    if (typeof node === "number") continue;
    const joined = withOwn(node.a).flatMap((a) =>
      withOwn(node.b).map((b) => new Set([...a, ...b])),
    );
    cuts.set(
      node,
      joined.filter(({ size }) => size <= 3).map((cut) => [...cut]),
    );
  }

  const chosen = new Map([...cuts].map(([node, [first]]) => [node, first]));
  const needed = (node: Node, found: Set<Node> = new Set()): Set<Node> => {
    if (!chosen.has(node) || found.has(node)) return found;
    for (const input of chosen.get(node)!) needed(input, found);
    return found.add(node);
  };
  let [fewest, before] = [needed(output).size, Infinity];
  while (fewest < before) {
    before = fewest;
    for (const [node, choices] of [...cuts].reverse()) {
      for (const cut of choices) {
        const earlier = chosen.get(node)!;
        chosen.set(node, cut);
        // A cut that gains nothing yet is taken too. It may free a node once its other user follows.
        const { size } = needed(output);
        if (size <= fewest) fewest = size;
        else chosen.set(node, earlier);
      }
    }
  }

  return Array.from(needed(output), (node) => {
    const inputs = chosen.get(node)!;
    const tables = inputs.map((input, index) => [input, INPUT_TABLES[index]] as const);
    return { node, inputs, table: wiresOf(TABLE_GATES, tables)(node) };
  });
}
