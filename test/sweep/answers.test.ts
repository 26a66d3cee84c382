import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sweep } from "../../src/library/sweep.js";
import { parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { lifesweep, scratch } from "../support/cli.js";
import { countLive, naiveHistory, naiveSettling, toRows } from "../support/oracle.js";
import { resultRows } from "../support/sweeps.js";

const run = (options, out = scratch()) => sweep({ ...options, out, name: "s", chart: false });
const errorOf = (row) => row.sd_survivors / Math.sqrt(row.trials);

test.each([
  [{ sizes: "1,7,5x33", rules: "life,B0125/S3", boundaries: "dead,torus", settle: true }],
  [{ sizes: "12", rules: "life,highlife", boundaries: "plane" }],
  [{ sizes: "5,200", rules: "L2R2/00132,L1R2/2130", settle: true }],
])("every row of %j is the oracle's", async (options) => {
  const out = scratch();
  await run({ ...options, chances: [0.2, 0.6], generations: [0, 3, 40], trials: 4, seed: 9 }, out);
  const trials = resultRows(out, "s-trials.csv");
  expect(trials.length).toBeGreaterThan(40);
  for (const row of trials) {
    const key = {
      seed: 9,
      rows: +row.rows,
      cols: +row.cols,
      chance: +row.chance,
      trial: +row.trial,
    };
    const history = naiveHistory(
      toRows(drawSoup(key)),
      parseRule(row.rule),
      row.boundary,
      +row.generations,
    );
    const settling = naiveSettling(history);
    expect(row).toMatchObject({
      initial: String(countLive(history[0])),
      survivors: String(countLive(history.at(-1))),
      ...(options.settle && {
        settled_at: String(settling?.settledAt ?? ""),
        period: String(settling?.period ?? ""),
      }),
    });
  }
});

// The fixture holds 4000 trials a point from bench/native-life.c, which has a generator of its own.
test("means agree with the C baseline's", { tags: "long" }, async () => {
  const text = readFileSync(new URL("fixtures/survivors-dead-edges.csv", import.meta.url), "utf8");
  const reference = text
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));
  const { summary } = await run({ trials: 200 });
  const scores = reference.flatMap(([size, chance, trials, mean, error], index) => {
    expect(summary[index]).toMatchObject({ rows: size, chance });
    const gap = summary[index].mean_survivors - mean;
    if (error > 0) return gap / (error * Math.sqrt(1 + trials / 200));
    expect(gap).toBe(0);
    return [];
  });
  expect(Math.max(...scores.map(Math.abs))).toBeLessThan(4);
  expect(
    Math.abs(scores.reduce((sum, score) => sum + score) / Math.sqrt(scores.length)),
  ).toBeLessThan(3.5);
});

test("one generation on a torus has the exact expected density", async () => {
  const { summary } = await run({
    sizes: [3, 50],
    chances: "0.1:0.9:0.1",
    generations: [0, 1],
    boundaries: "torus",
    trials: 4000,
  });
  for (const row of summary) {
    const p = row.chance;
    const density = row.generations === 0 ? p : 28 * p ** 3 * (1 - p) ** 5 * (3 - p);
    expect(Math.abs(row.mean_survivors - density * row.rows ** 2)).toBeLessThan(
      4 * errorOf(row) + 0.005,
    );
  }
});

test("20x20 tori settle as published, each run only until it repeats", async () => {
  const out = scratch();
  const options = {
    sizes: 20,
    chances: 0.375,
    boundaries: "torus",
    generations: 1e12,
    trials: 20_000,
    settle: true,
  };
  const { summary, longestLived } = await run(options, out);
  expect(Math.abs(summary[0].mean_settled_at - 210)).toBeLessThan(5);
  expect(Math.abs(summary[0].median_settled_at - 164)).toBeLessThan(6);
  const trials = resultRows(out, "s-trials.csv");
  // Of 20,000 trials, 2% is 400 with a standard deviation of 20.
  const withGlider = trials.filter(({ period }) => period === "80").length;
  expect(Math.abs(withGlider - 400)).toBeLessThan(60);
  expect(longestLived.settledAt).toBe(Math.max(...trials.map((row) => +row.settled_at)));

  const replay = lifesweep(`${longestLived.command.replace("lifesweep ", "")} --json`, out);
  expect(JSON.parse(replay.stdout)).toMatchObject({
    settled_at: longestLived.settledAt,
    period: longestLived.period,
  });
});
