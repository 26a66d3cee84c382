import fc from "fast-check";
import { actionRule } from "../../src/rules/line-rule.js";
import { LIFE, formatRule, parseRule } from "../../src/rules/rule.js";
import { lettersOf } from "./spelling-oracle.js";

const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);

export const anyGridRule = fc.record({
  kind: fc.constant("grid"),
  birth: counts,
  survival: counts,
});

const spelled = (half, suffix) =>
  fc.tuple(half, half).map((halves) => `B${halves.join("/S")}${suffix}`);
const countsUpTo = (most) => fc.subarray([...Array(most + 1).keys()]).map((some) => some.join(""));
const withLetters = (count) =>
  fc
    .tuple(fc.constantFrom("", "-"), fc.shuffledSubarray(lettersOf(count)))
    .map(([minus, letters]) => count + minus + letters.join(""));
const lettered = counts
  .chain((some) => fc.tuple(...some.map(withLetters)))
  .map((terms) => terms.join(""));

/** Rules as people may type them: the letters are in any order, and perhaps not the fewest. */
export const SPELLINGS = {
  isotropic: spelled(lettered, ""),
  hexagonal: spelled(countsUpTo(6), "H"),
  vonNeumann: spelled(countsUpTo(4), "V"),
};

export const anyTableRule = fc.oneof(...Object.values(SPELLINGS)).map(parseRule);

const countRule = fc.oneof(
  fc.constant(LIFE),
  fc.constantFrom("highlife", "2x2", "daynight", "B3/S2", "B2/S", "B36/S245").map(parseRule),
  anyGridRule,
);
const tableRule = fc.oneof(
  fc.constantFrom("B2-a/S12", "B3/S2-i34q", "B2/S34H").map(parseRule),
  anyTableRule,
);

/** Life has a circuit of its own, and random rules seldom settle, so both get their share. */
export const gridRule = fc.oneof(
  { arbitrary: countRule, weight: 5 },
  { arbitrary: tableRule, weight: 1 },
);

export const planeRule = gridRule.map((rule) => parseRule(formatRule(rule).replace(/^B0/, "B")));

export const anyLineRule = fc
  .tuple(...[0, 1].map(() => fc.oneof(fc.nat(3), fc.nat(20))))
  .chain(([left, right]) =>
    fc
      .array(fc.nat(3), { minLength: left + right + 1, maxLength: left + right + 1 })
      .map((actions) => actionRule(left, right, actions)),
  );

export const boundedBoundary = fc.constantFrom("dead", "torus");

const awkwardSides = [0, 8, 16, 24, 32, 64, 96, 128, 256, 512].flatMap((edge) =>
  [-1, 0, 1, 2, 3].map((offset) => edge + offset),
);

/** Any side in a range, but half the time one at or next to a multiple of a byte, a word or a tile. */
export function side(least: number, most: number) {
  const any = fc.integer({ min: least, max: most });
  const awkward = awkwardSides.filter((length) => length >= least && length <= most);
  return awkward.length > 0 ? fc.oneof(any, fc.constantFrom(...awkward)) : any;
}

export const soupKey = fc.record({
  seed: fc.nat(),
  chance: fc.constantFrom(0.02, 0.1, 0.2, 0.35, 0.5, 0.8, 1),
  trial: fc.integer({ min: 1, max: 1000 }),
});

export const joinedBoundary = fc.constantFrom("cylinder", "klein", "cross", "sphere");

/** A sphere must be square. */
export const fitted = (space) =>
  space.boundary === "sphere" ? { ...space, cols: space.rows } : space;
