import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sweep } from "../../src/index.js";
import { readSummary } from "../../src/store/disk/open-table.js";
import { lifesweep, scratch } from "../support/cli.js";
import { freshOutputs, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

// Under Seeds, some of these soups die or settle, and the others fill the plane.
const SEEDS = "sweep --name s --rules B2/S --sizes 4 --boundaries plane";
const MIXED = `${SEEDS} --chances 0.15,0.5,1 --generations 100,settled --census --measure activity`;

test("a soup that grows for ever is unsettled, and empties only the figures that need it", () => {
  const folder = scratch();
  const { status, stdout } = lifesweep(`${MIXED} --trials 21`, folder);
  expect(status).toBe(0);
  expect(stdout).toContain("survivors are unknown at 2 points, where a soup kept growing");
  expect(stdout).not.toMatch(/NaN|Infinity|more --generations/);

  const at = (file, generations) =>
    resultRows(folder, file).filter(
      (row) => row.chance === "0.15" && row.generations === generations,
    );
  const [early, late] = [at("s-trials.csv", "100"), at("s-trials.csv", "100000")];
  const grew = early.filter((row) => Number(row.survivors) > 1000).map(({ trial }) => trial);
  const givenUp = late.filter((row) => row.survivors === "");
  expect(givenUp.map(({ trial }) => trial)).toEqual(grew);
  expect(grew.length).toSatisfy((count) => count > 0 && count < 10);
  expect(givenUp.map((row) => row.settled_at + row.period + row.activity).join("")).toBe("");

  const known = late.flatMap(({ survivors }) => (survivors ? Number(survivors) : []));
  known.sort((a, b) => a - b);
  const [row] = at("s.csv", "100000");
  const filled = Object.entries(row).filter(([, cell]) => cell !== "");
  expect(Object.fromEntries(filled.slice(6).map(([name, cell]) => [name, Number(cell)]))).toEqual({
    trials: 21,
    min_survivors: known[0],
    median_survivors: known[10],
    extinct_fraction: expect.closeTo(known.filter((alive) => alive === 0).length / 21, 9),
    settled_fraction: expect.closeTo(known.length / 21, 9),
    median_settled_at: expect.any(Number),
  });
  expect(Number(at("s.csv", "100")[0].mean_survivors)).toBeGreaterThan(100);
  expect(at("s-census.csv", "100000").find(({ object }) => object === "unsettled")).toMatchObject({
    count: String(grew.length),
    first_trial: grew[0],
  });
});

test("such a sweep extends, shards and merges to the same bytes", () => {
  const whole = freshOutputs(`${MIXED} --trials 6 --workers 1`);
  const [extended, merged] = [scratch(), scratch()];
  succeed(`${MIXED} --trials 3 --no-chart`, extended);
  expect(succeed(`${MIXED} --trials 6 --workers 2`, extended).computedTrials).toBe(9);
  for (const shard of ["1/2", "2/2"]) succeed(`${MIXED} --trials 6 --shard ${shard}`, merged);
  succeed("merge s", merged);
  expect([outputs(extended), outputs(merged)]).toEqual([whole, whole]);
});

test("both files read back as the library's rows, whose survivors are still numbers", async () => {
  const options = {
    rules: "B2/S",
    sizes: 4,
    chances: [0.15, 1],
    boundaries: "plane",
    chart: false,
  };
  const { summary, files } = await sweep({ ...options, generations: "settled", out: scratch() });
  expect(summary.map((row) => [row.mean_survivors, row.sd_survivors])).toEqual([
    [NaN, null],
    [8, 0],
  ]);
  expect([await readSummary(files.summary), await readSummary(files.trials)]).toEqual([
    summary,
    summary,
  ]);
});

test.each(["--settle --boundaries torus", "--boundaries plane"])(
  "with %s nothing is given up, so empty survivors are a damaged file",
  async (flags) => {
    const folder = scratch();
    succeed(`sweep --name s --sizes 4 --chances 0 --trials 1 --no-chart ${flags}`, folder);
    const path = join(folder, "cut.csv");
    writeFileSync(path, resultText(folder, "s-trials.csv").replace(",1,1,0,0", ",1,1,0,"));
    await expect(readSummary(path)).rejects.toThrow("survivors is empty");
  },
);

test("a precision adds no trials where a soup was given up", () => {
  const line = `${SEEDS} --chances 0.15 --generations settled --measure activity --no-chart`;
  const { stdout } = lifesweep(`${line} --precision 0.01 --precision-of activity`, scratch());
  expect(stdout).toContain("s: 20 trials");
  expect(stdout).toContain("cannot reach a precision of 1% in activity, as a soup kept growing");
});

test.each([
  "--chances 0.5",
  "--chances 0:1:0.25 --sizes 4,6,9 --generations 10,100,settled",
  "--chances 0.5 --rules B2/S[0123] --measure activity",
  "--chances 0.15,0.5 --boundaries plane,torus --synchrony 0.9,1",
])("the report on %s says so first, and replays such a soup", (flags) => {
  const folder = scratch();
  const given = new Map(
    `${SEEDS} --generations settled --trials 3 ${flags}`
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
  expect([population > 16_384, settled_at]).toEqual([true, null]);
  expect(replay.stderr).toContain(`given up at generation ${generation}.`);
});
