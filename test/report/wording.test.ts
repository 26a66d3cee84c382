import { expect, it } from "vitest";
import { Markup, markup } from "../../src/report/markup.js";
import { atAll } from "../../src/report/places.js";
import { ruleInWords } from "../../src/report/rule-words.js";
import { listed, ordinal, percent, plain, withInterval } from "../../src/stats/wording.js";

it("rounds a figure to what its interval supports", () => {
  expect(withInterval({ value: 83.7123, low: 83.02, high: 84.44 })).toBe("83.7 (83.0 to 84.4)");
  expect(withInterval({ value: 1530.2, low: 1480.4, high: 1580 })).toBe("1,530 (1,480 to 1,580)");
  expect(withInterval({ value: 0.002, low: -1e-6, high: 0.0036 })).toBe(
    "0.0020 (0.0000 to 0.0036)",
  );
  expect(withInterval({ value: 1, low: -2, high: 4 }, 0)).toBe("1 (0 to 4)");
  expect(withInterval({ value: 198.85, low: -166, high: 564 }, 0)).toBe("200 (0 to 600)");
  expect(withInterval({ value: 28, low: 4.6, high: 51.4 })).toBe("28 (5 to 51)");
  expect(withInterval({ value: 1.03, low: 1.002, high: 1.058 }, 0, 1)).toBe(
    "1.030 (1.002 to 1.058)",
  );
  expect(withInterval({ value: 4096, low: 4096, high: 4096 })).toBe("4,096");
  expect([0.37018, 100, 1234.5, 0.5].map(plain)).toEqual(["0.37", "100", "1,235", "0.5"]);
  expect([1, 2, 3, 11, 22].map(ordinal).join()).toBe("1st,2nd,3rd,11th,22nd");
});

it("never rounds a rare event to none, or a common one to all", () => {
  expect([0, 0.0004, 0.35, 0.9996, 1].map(percent).join(" ")).toBe("0% 0.04% 35% 99.96% 100%");
});

it("joins neighbouring chances into ranges, and keeps the holes", () => {
  const swept = [0, 0.1, 0.2, 0.3, 0.4, 0.5].map((chance) => ({ chance }));
  const at = (...places) =>
    atAll(
      "chance",
      places.map((place) => swept[place]),
      swept,
    );
  expect(at(1, 2, 3, 5)).toBe("at chances 0.1 to 0.3 and 0.5");
  expect([at(0, 1), at(4)]).toEqual(["at chances 0 and 0.1", "at chance 0.4"]);
});

it("says by how much it cut a long list", () => {
  const numbers = Array.from({ length: 2000 }, (_, index) => String(index));
  expect(listed(numbers, 4)).toBe("0, 1, 2 and 1,997 more");
});

it.each([
  ["B3/S23", /alive if exactly 3 of its 8 .* stays alive with 2 or 3 live neighbours/],
  ["B3678/S", /exactly 3 or 6 to 8 of .* Every live cell dies/],
  ["B/S012345678", /No dead cell ever comes alive. A live cell never dies/],
  [
    "L2R2/00132",
    /2 neighbours to its left and 2 to its right: with 0 or 1 it is dead next; with 2 it is alive next; with 4 it stays as it is; with 3 it switches/,
  ],
  ["B2/S34H", /north-east and south-west\. .* exactly 2 of its 6 neighbours/],
  ["B13/S01234V", /share a side.* 1 or 3 of its 4 neighbours.* never dies/],
  ["B3/S2-i34q", /2 to 4 live neighbours \(2 unless they lie as 2i; 4 only if they lie as 4q\)/],
  ["B/S01e2345678", /0 to 8 live neighbours \(1 only if it lies as 1e\)/],
  ["B2-a/S12", /exactly 2 of its 8 neighbours are alive, unless they lie as 2a\./],
])("says rule %s in words", (rule, words) => {
  expect(ruleInWords(rule)).toMatch(words);
});

it("escapes all that is not markup, however deep", () => {
  const page = markup`<p>${["<i>", [new Markup("<br>"), `"&'`]]}${false}${0}</p>`;
  expect(page.text).toBe("<p>&#60;i&#62;<br>&#34;&#38;&#39;0</p>");
});
