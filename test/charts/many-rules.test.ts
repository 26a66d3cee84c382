import { decode } from "fast-png";
import { expect, test } from "vitest";
import { expandRules } from "../../src/rules/rule-sets.js";
import { renderSvg } from "../../src/charts/render.js";
import { ruleMap } from "../../src/charts/rule-map.js";
import { ruleRanking } from "../../src/charts/rule-ranking.js";
import { usualChart } from "../../src/charts/usual-chart.js";
import { rankRules } from "../../src/cli/rule-summary.js";
import { survivors } from "../../src/measures/survivors.js";
import { fatesFinding } from "../../src/report/findings/fates.js";
import { findingsOf } from "../../src/report/findings/findings.js";
import { summaryOf, sweepOf } from "../report/rows.js";

/** A rule keeps a hundred cells for each of its digits, at chance 0.5. */
const rowsOf = (sets, chances = [0.5]) =>
  summaryOf(
    { rules: expandRules(sets), chances },
    ({ rule, chance }) => (rule.length - 3) * 200 * chance,
  );

test.each([
  [["B3/S[0-3]"], [0.2, 0.5], "Average survivors by rule and initial chance"],
  [["B3/S[0-3]"], [0.5], "16 rules ranked by average density"],
  [["B3/S*"], [0.2, 0.5], "512 rules ranked by average density"],
  [["B3[6]/S*"], [0.5], "Average density under 1,024 rules"],
])("%s at chances %s gets the chart %s", (sets, chances, title) => {
  expect(usualChart(rowsOf(sets, chances)).title.text).toEqual([title]);
});

test("a ranking is of the chance nearest to a half, and equal rules share a rank", () => {
  const { data, title } = ruleRanking(rowsOf(["B3/S[0-3]"], [0, 0.4, 0.9]));
  expect(title.subtitle.join(" ")).toMatch(/initial chance 0.4.*use chart --chances/);
  const names = data.values.map(({ name }) => name);
  expect(names.slice(0, 3)).toEqual(["1. B3/S0123", "2. B3/S012", "2. B3/S013"]);
  expect(names).toContain("6. B3/S23 (Life)");
});

test("a map has each rule's colour at its place, and its marker on that", () => {
  const rows = rowsOf(["B3[6]/S2[38]", "B2/S2", "B2/S34H"]).map((row) => ({
    ...row,
    mean_density: row.rule === "B3/S28" ? null : Number(row.rule === "B36/S23"),
  }));
  const spec = ruleMap(rows);
  const { url } = spec.layer[0].data.values[0];
  const { data, width } = decode(Buffer.from(url.split(",")[1], "base64"));
  // Across are B3, B36 and B2, and down S2, S23, S28 and S238. 0 is white, and 1 is grey.
  expect([width, ...data]).toEqual([3, 2, 2, 2, 2, 255, 0, 1, 2, 0, 2, 2, 0]);
  expect(spec.data.values.find(({ name }) => name === "HighLife")).toMatchObject({ x: 288, y: 72 });
  expect(spec.title.subtitle.join(" ")).toContain("Left out: 1 rule of other families");
});

test.each([
  [ruleMap, false],
  [ruleMap, true],
  [ruleRanking, false],
  [ruleRanking, true],
])("%o is drawn without a warning, with log %s", async (chart, logY) => {
  const warnings = [];
  const spec = chart(rowsOf(["B[3]/S[0-4]"]), { logY });
  const svg = await renderSvg(spec, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([]);
  expect(svg).not.toMatch(/"NaN|undefined/);
  expect(svg).toContain("Life");
});

test("the printed summary has both ends of the ranking, and Life", () => {
  const lines = rankRules(rowsOf(["B3/S[0-4]"]), survivors).map((line) => line.trim().split(/\s+/));
  expect(
    lines
      .slice(2)
      .map(([rank, rule]) => rule ?? rank)
      .join(" "),
  ).toBe("B3/S01234 B3/S0123 B3/S0124 B3/S0134 B3/S0234 ... B3/S23 ... B3/S4 B3/S");
});

test("the report begins with the rules, and counts no flashing grid as dead", () => {
  expect(findingsOf(sweepOf(rowsOf(["B3/S[0-3]"], [0.2, 0.5])))[0].axis).toBe("rule");
  const rows = rowsOf(["B[0]3/S[123]"]).map((row) => {
    const [survivals, flashes] = [row.rule.split("S")[1], row.rule.startsWith("B0")];
    return {
      ...row,
      extinct_fraction: Number(survivals === ""),
      mean_activity: flashes || survivals.length > 1 ? 5 : 0,
      settled_fraction: [1, 1, 0.5, 0][survivals.length],
    };
  });
  expect(fatesFinding(sweepOf(rows)).statements[0].text).toBe(
    "Of 16 rules, 6% died out, 19% froze, 25% fell into a cycle, 13% stayed busy and 38% settled in " +
      "only some trials. B3/S23 (Life) settled in only some trials.",
  );
});
