// The nodes of cells/nodes.ts as HashLife's kernel keeps them, each with notes of what becomes of it.
// Its memory has a header, then the nodes, and then a hash table of them that is at most half full.
import { EMPTY } from "../../cells/nodes.js";
import { add, long, multiply, op } from "../../kernels/code.js";
import type { Code, Int } from "../../kernels/code.js";

/** The header's words. The leap's length takes two, and its number rises whenever that changes. */
export const HEADER = { leap: 0, leapNumber: 2, count: 3, slotsAt: 4, slotMask: 5 } as const;
export const HEADER_WORDS = 6;

/** A node's words after its quarters. A result is noted plus 1, and a part holds for one leap's number. */
export const NOTE = { whole: 4, part: 5, leapNumber: 6 } as const;
export const NODE_WORDS = 7;

/** The kernel calls `grown` after each node whose number is a multiple of this. */
export const NODES_A_CALL = 1024;

export const header = (which: number): string => op("i32.load", 4 * which);

const offsetOf = (which: number): string => `offset=${4 * (HEADER_WORDS + which)}`;

/** Loads from one of a node's words on. */
export const word = (node: string, which: number, load: string = "i32.load"): string =>
  op(`${load} ${offsetOf(which)}`, multiply(node, 4 * NODE_WORDS));

export const setWord = (code: Code, node: string, which: number, value: Int): void =>
  code.emit(`i32.store ${offsetOf(which)}`, multiply(node, 4 * NODE_WORDS), value);

export const join = (...quarters: Int[]): string => op("call $join", ...quarters);

/** Large odd numbers, for hashing. */
const FACTORS = [
  "0x9e3779b97f4a7c15",
  "0xc2b2ae3d27d4eb4f",
  "0x165667b19e3779f9",
  "0x85ebca77c2b2ae63",
];

const either = (a: string, b: string): string => op("i32.or", a, b);

/** Shows `visit` each node that is in the way of these quarters, and gives the empty slot after them. */
function probe(code: Code, quarters: string[], visit?: (node: string) => void): string {
  // Multiplying carries each bit upwards, so the highest bits are the best mixed.
  const products = quarters.map((each, which) =>
    op("i64.mul", long(each), `(i64.const ${FACTORS[which]})`),
  );
  const hash = op(
    "i64.shr_u",
    products.reduce((a, b) => op("i64.add", a, b)),
    long(32),
  );
  const slot = code.variable(op("i32.wrap_i64", hash), "i32");
  const address = code.variable(0, "i32");
  code.repeat(() => {
    const within = op("i32.and", slot.value, header(HEADER.slotMask));
    address.set(add(header(HEADER.slotsAt), multiply(within, 4)));
    slot.set(add(slot.value, 1));
    const node = code.keepInt(op("i32.load", address.value));
    visit?.(node);
    return node;
  });
  return address.value;
}

/** The routine that `join` calls. */
export function findOrAdd(code: Code, a: string, b: string, c: string, d: string): string {
  const quarters = [a, b, c, d];
  code.when(op("i32.eqz", quarters.reduce(either)), () => code.emit("return", EMPTY));
  const slot = probe(code, quarters, (node) => {
    const differences = quarters.map((each, which) => op("i32.xor", each, word(node, which)));
    code.when(op("i32.eqz", differences.reduce(either)), () => code.emit("return", node));
  });
  const node = code.keepInt(header(HEADER.count));
  quarters.forEach((each, which) => setWord(code, node, which, each));
  code.emit("i32.store", slot, node);
  code.emit("i32.store", 4 * HEADER.count, add(node, 1));
  code.when(op("i32.eqz", op("i32.rem_u", node, NODES_A_CALL)), () => code.emit("call $grown"));
  return node;
}

/** Fills a new hash table. */
export function rehash(code: Code): void {
  code.count(1, header(HEADER.count), 1, (node) => {
    const quarters = [0, 1, 2, 3].map((which) => word(node, which));
    code.emit("i32.store", probe(code, quarters), node);
  });
}
