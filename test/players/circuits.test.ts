// The circuits on their own, with no WebAssembly: here a wire is one cell's bit.
import fc from "fast-check";
import { expect, test } from "vitest";
import { changeCount } from "../../src/kernels/circuits/gates.js";
import {
  countTriple,
  nextFromNeighborhood,
  rowPair,
} from "../../src/kernels/circuits/rule-circuits.js";
import { LIFE } from "../../src/rules/rule.js";
import { anyGridRule, anyTableRule, gridRule } from "../support/arbitraries.js";
import { naiveStep } from "../support/oracle.js";

const bitGates = {
  none: 0,
  all: 1,
  not: (a) => a ^ 1,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  andNot: (a, b) => a & ~b,
  choose: (where, then, otherwise) => (where ? then : otherwise),
  keep: (wire) => wire,
};

const ternaryGates = {
  ...bitGates,
  ternary: (table, a, b, c) => (table >> (4 * a + 2 * b + c)) & 1,
};

const bitsOf = (number, length) => Array.from({ length }, (_, bit) => (number >> bit) & 1);

/** Checks the two middle cells of a bitmap of four rows by three columns, given as twelve bits. */
function checkBitmap(rule, bitmap) {
  const rows = [0, 3, 6, 9].map((first) => bitsOf(bitmap >> first, 3));
  const next = naiveStep(rows, rule, "dead");
  for (const gates of [bitGates, ternaryGates]) {
    const [above, upper, lower, below] = rows.map((row) => countTriple(gates, ...row));
    const pair = rowPair(gates, rule, upper, lower);
    expect([pair.nextUpper(above), pair.nextLower(below)]).toEqual([+next[1][1], +next[2][1]]);
  }
}

test("Life's own circuit is right on all 4096 bitmaps", () => {
  for (let bitmap = 0; bitmap < 4096; bitmap++) checkBitmap(LIFE, bitmap);
});

test("the circuit of any other rule agrees with the oracle", () => {
  const bitmap = fc.integer({ min: 0, max: 4095 });
  fc.assert(fc.property(anyGridRule, bitmap, checkBitmap), { numRuns: 1000 });
});

test("any rule gives the oracle's answer in all 512 arrangements", () => {
  // Here a wire is a big integer, with a bit for each arrangement.
  const all = 2n ** 512n - 1n;
  const choose = (where, then, otherwise) => (where & then) | (~where & otherwise);
  const lookUp = (table, [first, ...rest]) =>
    first === undefined
      ? all * BigInt(table & 1)
      : choose(first, lookUp(table >> (2 ** rest.length), rest), lookUp(table, rest));
  const gates = { ...bitGates, none: 0n, all, not: (a) => a ^ all, choose };
  const ternary = (table, ...inputs) => lookUp(table, inputs);
  const wireOf = (isSet) =>
    BigInt(`0b${Array.from({ length: 512 }, (_, arrangement) => +isSet(arrangement)).join("")}`);
  const nine = bitsOf(0, 9).map((_, bit) => wireOf((arrangement) => (arrangement >> bit) & 1));
  const rowsOf = (arrangement) => [0, 3, 6].map((first) => bitsOf(arrangement >> first, 3));

  const property = fc.property(fc.oneof(gridRule, anyTableRule), (rule) => {
    const truth = wireOf((arrangement) => naiveStep(rowsOf(arrangement), rule, "dead")[1][1]);
    expect(nextFromNeighborhood(gates, rule, nine)).toBe(truth);
    expect(nextFromNeighborhood({ ...gates, ternary }, rule, nine)).toBe(truth);
  });
  fc.assert(property, { numRuns: 25 });
});

test("a count goes up and down by one, only where it is asked to", () => {
  for (let count = 0; count < 15; count++) {
    const [lower, higher] = [bitsOf(count, 4), bitsOf(count + 1, 4)];
    expect(changeCount(bitGates, lower, 1, 1)).toEqual(higher);
    expect(changeCount(bitGates, higher, -1, 1)).toEqual(lower);
    for (const by of [1, -1]) expect(changeCount(bitGates, lower, by, 0)).toEqual(lower);
  }
});
