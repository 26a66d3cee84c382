import { countBits } from "../../cells/bits.js";
import type { GateName } from "./network.js";

/** A set of up to 128 numbered cases, with a bit for each. */
export type CaseSet = readonly [number, number, number, number];

/** The cases of a list that pass a test. */
export function caseSet<Case>(cases: readonly Case[], test: (each: Case) => boolean): CaseSet {
  const words: [number, number, number, number] = [0, 0, 0, 0];
  cases.forEach((each, index) => (words[index >> 5] |= Number(test(each)) << index));
  return words;
}

/** A wire can be thought of as the set of the cases in which it is on. */
export const SET_GATES: Readonly<Record<GateName, (a: CaseSet, b: CaseSet) => CaseSet>> = {
  and: (a, b) => [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]],
  or: (a, b) => [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]],
  xor: (a, b) => [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]],
  andNot: (a, b) => [a[0] & ~b[0], a[1] & ~b[1], a[2] & ~b[2], a[3] & ~b[3]],
};

export const countCommon = (a: CaseSet, b: CaseSet): number =>
  countBits(a[0] & b[0]) + countBits(a[1] & b[1]) + countBits(a[2] & b[2]) + countBits(a[3] & b[3]);

export const countCases = (set: CaseSet): number => countCommon(set, set);
