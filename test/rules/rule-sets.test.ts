import fc from "fast-check";
import { expect, test } from "vitest";
import { expandRules, parseRuleList } from "../../src/rules/rule-sets.js";
import { InputError } from "../../src/input/input-error.js";

test.each([
  ["b3s*", "B3/S*"],
  ["S*/B3", "B3/S*"],
  ["23[8]/3[876]", "B3[678]/S23[8]"],
  ["B[6]3[7-8]/S[0-8]", "B3[678]/S*"],
  ["B3*/S", "B3[01245678]/S"],
  ["life, B3/S2[3], B3/S*, highlife, L0R0/1", "B3/S* B36/S23 L0R0/1"],
  ["seeds life 23/3", "B2/S B3/S23"],
])("%s is held as %s", (typed, held) => {
  expect(parseRuleList(typed).join(" ")).toBe(held);
});

test.each([
  ["B3[67/S23", "[ is not closed"],
  ["B3[6,7]/S23", "without commas"],
  ["B367]/S23", "do not pair up"],
  ["B3[[6]]/S23", "do not pair up"],
  ["B3[6/S2]3", "close each bracket"],
  ["B3[]/S23", "brackets are empty"],
  ["B3[36]/S23", "3 stands both"],
  ["B3[9]/S23", '"9" is not a count'],
  ["B[8-1]/S", "Write 1-8"],
  ["B3(678)/S23", "must be square"],
  ["B2/S*H", "only plain B/S rules"],
  ["*", "B*/S*"],
])("%s is refused", (typed, words) => {
  expect(() => parseRuleList(typed)).toThrow(words);
});

test("sets, however they overlap, list each rule that fits one of them once, in order", () => {
  const state = fc.constantFrom("never", "never", "always", "always", "optional");
  const half = fc.array(state, { minLength: 9, maxLength: 9 });
  const typed = (states) =>
    states
      .map((each, count) => ({ never: "", always: count, optional: `[${count}]` })[each])
      .join("");
  const listed = (states) =>
    states.reduce(
      (starts, each, count) => [
        ...(each === "always" ? [] : starts),
        ...(each === "never" ? [] : starts.map((start) => start + count)),
      ],
      [""],
    );
  // Sets that are drawn apart would hardly ever overlap, so each comes with a part of itself.
  const withPart = ([b, s]) => [
    [b, s],
    [b, s.map((each) => each.replace("optional", "always"))],
  ];
  const property = fc.property(
    fc.array(fc.tuple(half, half), { minLength: 1, maxLength: 3 }),
    (drawn) => {
      const sets = [...drawn.flatMap(withPart), [drawn[0][0], drawn.at(-1)[1]]];
      const items = parseRuleList(sets.map(([b, s]) => `B${typed(b)}/S${typed(s)}`));
      const all = sets.flatMap(([b, s]) =>
        listed(b).flatMap((x) => listed(s).map((y) => `B${x}/S${y}`)),
      );
      expect(expandRules(items).join()).toBe([...new Set<string>(all)].sort().join());
    },
  );
  fc.assert(property, { numRuns: 30 });
});

test("any text is refused with a reason, or gives a list that reads back as itself", () => {
  const piece = fc.constantFrom(
    ..."BSbs/[]*-0123689 ,(H?".split(""),
    "😀",
    "[3]",
    "[0-4]",
    "B3",
    "/S",
  );
  const pieces = fc.array(piece, { maxLength: 5 }).map((all) => all.join(""));
  const nearSet = fc.tuple(pieces, pieces).map(([b, s]) => `B${b}/S${s}`);
  const property = fc.property(fc.oneof(nearSet, nearSet, pieces, fc.string()), (text) => {
    let items;
    try {
      items = parseRuleList(text);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(parseRuleList(items.join())).toEqual(items);
  });
  fc.assert(property, { numRuns: 3000 });
});
