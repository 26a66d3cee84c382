// @module-tag long
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sweep } from "../../src/index.js";
import { readSummary } from "../../src/store/disk/open-table.js";
import { lifesweep, scratch } from "../support/cli.js";
import { freshOutputs, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

// Some of these soups settle. The others fill the plane with still cells, which is quick to follow.
// HashLife can follow some of them to the end.
const RULE = "B2/S012345678";
const SEEDS = `sweep --name s --rules ${RULE} --sizes 4 --boundaries plane`;
const MIXED = `${SEEDS} --chances 0.1,0.5 --generations 100,settled --census --measure activity`;

test("a soup that grows for ever is unsettled, and empties only the figures that need it", () => {
  const folder = scratch();
  const { status, stdout } = lifesweep(`${MIXED} --trials 7`, folder);
  expect(status).toBe(0);
  expect(stdout).toContain("survivors are unknown at 2 points, where a soup kept growing");
  expect(stdout).not.toMatch(/NaN|Infinity|more --generations/);

  const at = (file, generations) =>
    resultRows(folder, file).filter(
      (row) => row.chance === "0.1" && row.generations === generations,
    );
  const [early, late] = [at("s-trials.csv", "100"), at("s-trials.csv", "100000")];
  const grew = early.filter((row) => Number(row.survivors) > 1000).map(({ trial }) => trial);
  const givenUp = late.filter((row) => row.survivors === "");
  const followed = late.filter((row) => Number(row.survivors) > 1e8);
  expect([...followed, ...givenUp].map(({ trial }) => trial).sort()).toEqual(grew);
  expect([followed.length, givenUp.length]).toEqual([2, 2]);
  expect(grew.length).toSatisfy((count) => count > 0 && count < 7);
  expect(givenUp.map((row) => row.settled_at + row.period + row.activity).join("")).toBe("");

  // Only what the soups that were given up could not overturn is filled in.
  const [row] = at("s.csv", "100000");
  const filled = Object.keys(row).filter((name) => row[name] !== "");
  expect(filled.slice(6)).toEqual(
    expect.not.arrayContaining([
      "mean_survivors",
      "max_survivors",
      "extinct_fraction",
      "settled_fraction",
    ]),
  );
  expect(stdout).not.toContain("Longest-lived");
  expect(Number(at("s.csv", "100")[0].mean_survivors)).toBeGreaterThan(100);
  expect(at("s-census.csv", "100000").find(({ object }) => object === "unsettled")).toMatchObject({
    count: String(grew.length),
    first_trial: grew[0],
  });
});

test("such a sweep extends, shards and merges to the same bytes", () => {
  const whole = freshOutputs(`${MIXED} --trials 2 --workers 1`);
  const [extended, merged] = [scratch(), scratch()];
  succeed(`${MIXED} --trials 1 --no-chart`, extended);
  expect(succeed(`${MIXED} --trials 2 --workers 2`, extended).computedTrials).toBe(2);
  for (const shard of ["1/2", "2/2"]) succeed(`${MIXED} --trials 2 --shard ${shard}`, merged);
  succeed("merge s", merged);
  expect([outputs(extended), outputs(merged)]).toEqual([whole, whole]);
});

test("both files read back as the library's rows, whose survivors are still numbers", async () => {
  const options = {
    rules: RULE,
    sizes: 4,
    chances: [0, 0.5],
    trials: 2,
    boundaries: "plane",
    chart: false,
  };
  const { summary, files } = await sweep({ ...options, generations: "settled", out: scratch() });
  expect(summary.map((row) => [row.mean_survivors, row.sd_survivors])).toEqual([
    [0, 0],
    [NaN, null],
  ]);
  expect([readSummary(files.summary), readSummary(files.trials)]).toEqual([summary, summary]);
});

test("on a torus nothing is given up, so empty survivors are a damaged file", () => {
  const folder = scratch();
  succeed("sweep --name s --sizes 4 --chances 0 --trials 1 --no-chart --boundaries torus", folder);
  const path = join(folder, "cut.csv");
  writeFileSync(path, resultText(folder, "s-trials.csv").replace(",1,1,0,0", ",1,1,0,"));
  expect(() => readSummary(path)).toThrow("survivors is empty");
});

test("without --settle, a soup that keeps growing is given up too, and ends no sweep", () => {
  const { summary } = succeed(`${SEEDS} --chances 0,0.5 --trials 1 --generations 1e9`, scratch());
  expect(summary.map((row) => row.mean_survivors)).toEqual([0, null]);
});

test("a precision adds no trials where a soup was given up", () => {
  const line = `${SEEDS} --chances 0.5 --trials 2 --generations settled --measure activity --no-chart`;
  const { stdout } = lifesweep(`${line} --precision 0.01 --precision-of activity`, scratch());
  expect(stdout).toContain("s: 2 trials");
  expect(stdout).toContain("cannot reach a precision of 1% in activity, as a soup kept growing");
});

test.each([
  "--chances 0.5",
  "--chances 0,0.5 --boundaries plane,torus --generations 10,settled --measure activity",
])("the report on %s says so first, and replays such a soup", (flags) => {
  const folder = scratch();
  const given = new Map(
    `${SEEDS} --generations settled --trials 2 ${flags}`
      .split(" --")
      .map((flag) => [flag.split(" ")[0], flag]),
  );
  succeed([...given.values()].join(" --"), folder);
  expect(lifesweep("report s --output s.md", folder).status).toBe(0);
  const text = readFileSync(join(folder, "s.md"), "utf8");
  const count = resultRows(folder, "s-trials.csv").filter(
    ({ survivors }) => survivors === "",
  ).length;
  expect(text).toMatch(new RegExp(`## Summary\\n\\n${count} of \\d+ soups kept growing`));
  expect(text).not.toMatch(/NaN|Infinity|undefined|for longer/);
  const replay = lifesweep(`${/followed:\n\n```sh\nlifesweep (.*)/.exec(text)[1]} --json`, folder);
  const { generation, population, settled_at } = JSON.parse(replay.stdout);
  expect([population > 250_000, settled_at]).toEqual([true, null]);
  expect(replay.stderr).toContain(`given up at generation ${generation.toLocaleString("en")}.`);
});
