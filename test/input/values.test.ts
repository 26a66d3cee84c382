import fc from "fast-check";
import { expect, test } from "vitest";
import { formatRule, parseRule } from "../../src/rules/rule.js";
import { InputError } from "../../src/input/input-error.js";
import {
  chanceRange,
  parseChanceList,
  parseSizeList,
  parseWholeList,
} from "../../src/input/lists.js";
import { formatChance, formatSize, parseChance } from "../../src/input/values.js";
import { anyGridRule, anyLineRule } from "../support/arbitraries.js";

test.each([["50,100"], ["50, 100"], [["100", "50"]], ["50 100 50"], ["50:100:50"], [[50, 100]]])(
  "%j is the sizes 50 and 100",
  (list) => expect(parseSizeList(list).map(formatSize)).toEqual(["50", "100"]),
);

test("40x60 is 40 rows by 60 columns", () => {
  expect(parseSizeList("40 X 60")).toEqual([{ rows: 40, cols: 60 }]);
});

test.each(["0.35", ".35", "35%", "35 %", "0,35", "3.5e-1", 0.35000000000000003])(
  "%j is the chance 0.35",
  (text) => {
    expect(formatChance(parseChance(text))).toBe("0.35");
  },
);

test("ranges of chances are exact and include their end", () => {
  expect(chanceRange(0.4, 0.6, 0.05)).toEqual([0.4, 0.45, 0.5, 0.55, 0.6]);
  expect(parseChanceList("0:1:0.05")).toEqual(Array.from({ length: 21 }, (_, step) => step / 20));
});

test.each([
  ["0,1", [0, 1]],
  ["0,0.5,1", [0, 0.5, 1]],
  ["0,25%,50%", [0, 0.25, 0.5]],
  ["0.1,0.2", [0.1, 0.2]],
])("the chances %j are a list", (list, chances) => expect(parseChanceList(list)).toEqual(chances));

test.each(["0,05", "0,3 0,5", "0,10"])("the chances %j are refused for a decimal comma", (list) => {
  expect(() => parseChanceList(list)).toThrow(/decimal comma/);
});

test.each(["1,000", "1.000", "1 000", ["1", "000"]])(
  "a thousand written as %j is ambiguous",
  (...list) => {
    expect(() => parseWholeList(list, 0, 1e6)).toThrow(/ambiguous/);
  },
);

test.each(["B3/S23", "b3s23", "S23/B3", "23/3", "life", "Life", "B3/S32"])("%s is Life", (text) => {
  expect(formatRule(parseRule(text))).toBe("B3/S23");
});

test("rules and chances survive being written and read", () => {
  fc.assert(
    fc.property(fc.oneof(anyGridRule, anyLineRule), fc.maxSafeNat(), (rule, units) => {
      const chance = (units % 1e12) / 1e12;
      expect(parseRule(formatRule(rule))).toEqual(rule);
      expect(parseChance(formatChance(chance))).toBe(chance);
    }),
  );
});

test("any text gives values in range or an InputError", () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: fc.constantFrom(..."0019.,:%x-e /BSLR".split("")) }),
  );
  const checks = [
    (typed) => parseChanceList(typed).every((chance) => chance >= 0 && chance <= 1),
    (typed) =>
      parseSizeList(typed).every(({ rows, cols }) => Number.isInteger(rows * cols) && rows > 0),
    (typed) =>
      parseWholeList(typed, 0, 99).every((value) => Number.isInteger(value) && value < 100),
    (typed) => /^[BLWR]/.test(formatRule(parseRule(typed))),
  ];
  const property = fc.property(text, fc.constantFrom(...checks), (typed, check) => {
    try {
      return check(typed);
    } catch (error) {
      return error instanceof InputError;
    }
  });
  fc.assert(property, { numRuns: 20_000 });
});

test.each([
  ["16:1024:x2", [16, 32, 64, 128, 256, 512, 1024]],
  ["0, 1 : 5000 : X10", [0, 1, 10, 100, 1000]],
  ["2:12:*1.5", [2, 3, 5, 7, 10]],
])("the geometric range %s", (typed, values) => {
  expect(parseWholeList(typed, 0, 1e6)).toEqual(values);
});

test("sizes take geometric ranges, beside oblongs", () => {
  expect(parseSizeList("8:32:x2,4x6").map(formatSize)).toEqual(["4x6", "8", "16", "32"]);
});

test.each([
  ["1:9:x1", /not a factor above 1/],
  ["0:9:x2", /never leaves 0/],
  ["1:1000000:x1.0000001", /over the limit/],
])("%s is refused", (typed, message) => {
  expect(() => parseWholeList(typed, 0, 1e6)).toThrow(message);
});
