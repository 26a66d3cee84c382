import fc from "fast-check";
import { expect, test } from "vitest";
import { livesIn } from "../../src/rules/grid-rule.js";
import { formatRule, parseRule } from "../../src/rules/rule.js";
import { InputError } from "../../src/input/input-error.js";
import { SPELLINGS } from "../support/arbitraries.js";
import { livesBySpelling } from "../support/spelling-oracle.js";

test.each([
  // The examples of Golly's help.
  ["B2cekin/S12", "B2-a/S12"],
  ["B2nic/S", "B2cin/S"],
  ["B4-qjrtwz/S", "B4aceikny/S"],
  ["B2cek3i_S12cei", "B2cek3i/S12cei"],
  ["b3s2-I34Q", "B3/S2-i34q"],
  ["S4q32-i/B3", "B3/S2-i34q"],
  ["12/2-a", "B2-a/S12"],
  ["B2c2a/S1-c", "B2ac/S1e"],
  ["b2/s43h", "B2/S34H"],
  ["34/2H", "B2/S34H"],
  ["B13S012v", "B13/S012V"],
  ["Just Friends", "B2-a/S12"],
  ["tlife", "B3/S2-i34q"],
])("%s is written back as %s", (typed, written) => {
  expect(formatRule(parseRule(typed))).toBe(written);
});

test.each([
  ["B2aceikn3/S", "B23/S"],
  ["B2-3/S", "B23/S"],
  ["B2-aceikn3/S2ace2ikn3", "B3/S23"],
])("%s is the plain rule %s", (typed, plain) => {
  expect(parseRule(typed)).toStrictEqual(parseRule(plain));
});

test.each([
  ["B1a/S", "has 1a, but 1 takes only the letters ce"],
  ["B5z/S", "has 5z, but 5 takes only the letters aceijknqry"],
  ["B3/S8c", "8 takes no letters"],
  ["B2/S7H", "a hexagonal rule has only 6"],
  ["B5/SV", "a von Neumann rule has only 4"],
  ["B2a/S34H", "without letters"],
  ["B2c-a/S", "a minus sign that does not follow a count"],
  ["B22a/S", "gives the count 2 twice"],
  ["B2-a2-c/S", "gives the count 2 twice"],
  ["B2/S34HV", "is not a rule"],
  ["B2o/S2m34H", "a hexagonal rule with letters"],
])("%s is refused", (typed, reason) => {
  expect(() => parseRule(typed)).toThrow(InputError);
  expect(() => parseRule(typed)).toThrow(reason);
});

test("a rule means what was typed, and so does its spelling", () => {
  const arrangements = [...Array(512).keys()];
  const cellsOf = (bits) => (down, across) => (bits >> (3 * down + across + 4)) & 1;
  const property = fc.property(fc.oneof(...Object.values(SPELLINGS)), (typed) => {
    const rule = parseRule(typed);
    const isWrong = (bits) => livesIn(rule, bits) !== livesBySpelling(typed, cellsOf(bits));
    expect(arrangements.filter(isWrong)).toEqual([]);
    expect(JSON.stringify(parseRule(formatRule(rule)))).toBe(JSON.stringify(rule));
  });
  fc.assert(property, { numRuns: 40 });
});

test("any text gives a rule in its one spelling, or an InputError", () => {
  const piece = fc.constantFrom(..."0123489-_/acekzxHVbs ".split(""), "2a", "4-w", "/S");
  const texts = fc.tuple(fc.constantFrom("", "B", "B2"), fc.string({ unit: piece, maxLength: 4 }));
  const seen = { read: 0, refused: 0 };
  const property = fc.property(texts, texts, (birth, [, survival]) => {
    try {
      const written = formatRule(parseRule(`${birth.join("")}/S${survival}`));
      expect(written).toMatch(/^B[\w-]*\/S[\w-]*(\/C\w+)?$/);
      expect(formatRule(parseRule(written))).toBe(written);
      seen.read++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      seen.refused++;
    }
  });
  fc.assert(property, { numRuns: 2000 });
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(100);
});

test("a spelling of millions of characters is refused", () => {
  expect(() => parseRule(`B${"2a".repeat(5e6)}/S!`)).toThrow(InputError);
});
