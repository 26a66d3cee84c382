import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIFE } from "../../src/rules/rule.js";
import { Landscape } from "../../src/index.js";
import { MeanField } from "../../src/stats/mean-field.js";
import { lifesweep, scratch } from "../support/cli.js";
import { freshOutputs, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

const TORUS = "sweep --name s --no-chart --workers 1 --boundaries torus";
const errorOf = (row) => row.sd_survivors / Math.sqrt(row.trials);

// The fixture holds 200 trials a point from a separate cell-by-cell program.
test("means agree with the reference", { tags: "long" }, () => {
  const text = readFileSync(
    new URL("fixtures/survivors-random-updates.csv", import.meta.url),
    "utf8",
  );
  const [, ...reference] = text.trim().split("\n");
  const scores = reference.map((line) => {
    const [, , size, , chance, synchrony, noise, generations, , mean, error] = line.split(",");
    const point = `--sizes ${size} --chances ${chance} --generations ${generations}`;
    const updates = `--synchrony ${synchrony} --noise ${noise}`;
    const [row] = succeed(`${TORUS} ${point} ${updates} --trials 40`, scratch()).summary;
    return (row.mean_survivors - mean) / Math.hypot(error, errorOf(row));
  });
  expect(scores).toHaveLength(13);
  expect(Math.max(...scores.map(Math.abs))).toBeLessThan(3.5);
});

test("one generation has the exact expected density", () => {
  const { summary } = succeed(
    `${TORUS} --sizes 100 --chances 0,0.2,0.7 --generations 1 --trials 300 ` +
      "--synchrony 0,0.3,1 --noise 0,0.004,0.2,1",
    scratch(),
  );
  expect(summary).toHaveLength(36);
  for (const row of summary) {
    const { chance: p, synchrony, noise } = row;
    const updated = synchrony * 28 * p ** 3 * (1 - p) ** 5 * (3 - p) + (1 - synchrony) * p;
    const density = updated * (1 - noise) + (1 - updated) * noise;
    expect(new MeanField(LIFE, row).next(p)).toBeCloseTo(density, 12);
    expect(Math.abs(row.mean_survivors - 1e4 * density)).toBeLessThanOrEqual(4 * errorOf(row));
  }
});

test("any row replays, from the same soup whatever the updates", () => {
  const folder = scratch();
  succeed(
    "sweep --name s --no-chart --rules life,L2R2/00132 --sizes 40 --chances 0.4 --trials 2 " +
      "--generations 7,60 --synchrony 0.6,1 --noise 0,0.002 --seed 5",
    folder,
  );
  expect(resultText(folder, "s.csv")).toMatch(/^[\w,]*,chance,synchrony,noise,generations,/);
  const rows = resultRows(folder, "s-trials.csv");
  expect(new Set(rows.map((row) => [row.rule, row.trial, row.initial].join())).size).toBe(4);
  for (const row of rows) {
    const { rule, synchrony, noise, trial } = row;
    const options = { rule, seed: 5, trial: +trial, synchrony: +synchrony, noise: +noise };
    const landscape = new Landscape(+row.rows, +row.cols, 0.4, options);
    landscape.advance(+row.generations);
    expect(landscape.getPopulation()).toBe(+row.survivors);
  }
  const flags = "--size 40 --chance 0.4 --seed 5 --trial 2 --synchrony 60% --noise 0.002";
  const [grid, line] = rows.filter(
    (row) => [row.synchrony, row.noise, row.generations, row.trial].join() === "0.6,0.002,60,2",
  );
  expect(succeed(`run ${flags} --generations 60`, folder)).toMatchObject({
    population: +grid.survivors,
    synchrony: 0.6,
    noise: 0.002,
  });
  expect(succeed(`line ${flags} --rule L2R2/00132 --generations 61`, folder).population).toBe(
    +line.survivors,
  );
});

test(
  "a sweep that is extended, or split and merged, ends with the bytes of a fresh one",
  { tags: "long" },
  () => {
    const start = "sweep --name s --no-chart --sizes 12 --chances 0.4 --boundaries plane,torus";
    const base = `${start} --generations 300 --settle --census --measure activity`;
    const whole = `${base} --synchrony 0.95,1 --trials 9`;
    const [extended, split] = [scratch(), scratch()];
    succeed(`${base} --trials 4`, extended);
    expect(succeed(whole, extended).computedTrials).toBe(36 - 8);
    for (const shard of [1, 2]) succeed(`${whole} --shard ${shard}/2`, split);
    succeed("merge s --no-chart", split);
    expect([outputs(extended), outputs(split)]).toEqual([freshOutputs(whole), freshOutputs(whole)]);

    const random = resultRows(split, "s-trials.csv").filter((row) => row.synchrony === "0.95");
    const kinds = random.map((row) => [row.period, row.activity === "0"].join());
    expect(new Set(kinds)).toEqual(new Set(["1,true", ",false"]));
  },
);

test("an empty grid is no certainty under noise", () => {
  const { summary } = succeed(
    `${TORUS} --sizes 10 --chances 0 --generations 1 --synchrony 0.5 --noise 0,0.01 --precision 10%`,
    scratch(),
  );
  expect(summary[0].trials).toBe(20);
  expect(summary[1].trials).toBeGreaterThan(200);
});

test("a pattern's coins come from the seed, and a reset takes the next trial's", () => {
  const cellsAfter = (landscape) => (landscape.advance(30), landscape.toRle());
  const acorn = (options) => Landscape.fromPattern("acorn", { synchrony: 0.97, ...options });
  const chosen = acorn({});
  expect(cellsAfter(acorn({ seed: chosen.getSeed() }))).toBe(cellsAfter(chosen));
  const first = acorn({ seed: 3 });
  const [once, again] = [cellsAfter(first), (first.reset(), cellsAfter(first))];
  expect(again).not.toBe(once);
  expect(again).toBe(cellsAfter(acorn({ seed: 3, trial: 2 })));

  const line = "run --pattern acorn --synchrony 0.97 --generations 30";
  expect(succeed(`${line} --seed 3 --trial 2`, scratch()).population).toBe(first.getPopulation());
  expect(lifesweep(line, scratch()).stderr).toMatch(/To see this run again, add --seed \d+/);
});

test.each([
  ["sweep --boundaries plane --noise 0,0.1", /^lifesweep: --noise: .*infinitely many cells/],
  ["sweep --noise 0.1 --settle", /^lifesweep: --noise: nothing ever settles/],
  ["sweep --noise 0.1 --generations settled", /^lifesweep: --noise: nothing ever settles/],
  ["sweep --synchrony 1.5", /^lifesweep: --synchrony: .*1\.5/],
  ["run --pattern glider --noise 0.1", /infinitely many cells.*Use a grid/],
  ["run --size 9 --chance 0.5 --noise 0.1 --settle", /^lifesweep: --noise: nothing ever settles/],
])("%s is refused", (line, message) => {
  const folder = scratch();
  expect(lifesweep(line, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(outputs(folder)).toEqual({});
});

test("the report says where activity gives out, or gives the command that finds it", () => {
  const folder = scratch();
  const report = (name) => {
    succeed(`report ${name} --output r.md`, folder);
    return readFileSync(join(folder, "r.md"), "utf8");
  };
  succeed(
    `${TORUS} --sizes 64 --chances 0.5 --synchrony 0.5,0.8,0.98 --generations 3000 --trials 5`,
    folder,
  );
  const [, command] = /did not measure activity[^]*?^lifesweep (.*)/m.exec(report("s"));
  const { summary } = succeed(`${command} --no-chart`, folder);
  expect(summary.map((row) => row.mean_activity > 0.03 * 64 * 64)).toEqual([true, true, false]);
  const text = report("s-activity");
  // The published critical synchrony is about 0.906, and these points cannot place it closely.
  const [, low, high] = /Activity gave out at synchrony 0\.9\d+ \((\S+) to (\S+)\)/.exec(text);
  expect([low < 0.9, high > 0.91]).toEqual([true, true]);
  expect(text).toContain("Every trial had frozen at synchrony 0.98.");
  expect(text).toContain("only with a chance called the synchrony");
});

test.each([
  [
    "--noise 0,1e-6:0.1:x100 --generations 3000 --measure activity",
    /Activity (set in|rose through 3 cells in 100) at noise 0\.00/,
  ],
  [
    "--synchrony 0,0.5,1 --generations 1000 --measure activity --trials 200",
    /Activity fell through 3 cells in 100 at synchrony 0\.9/,
  ],
  ["--synchrony 0.5,0.6 --generations 20 --settle", /never freezes/],
  [
    "--synchrony 0.5 --rules B/S[0123] --generations 99 --settle",
    /Of 16 rules, \d+% died out and \d+% froze\./,
  ],
])("the report of %s says %s, and offers no run that may never end", (flags, sentence) => {
  const folder = scratch();
  succeed(`${TORUS} --sizes 48 --chances 0.5 ${flags}`, folder);
  succeed("report s --output r.md", folder);
  const text = readFileSync(join(folder, "r.md"), "utf8");
  expect(text).toMatch(sentence);
  expect(text).not.toMatch(/--generations settled|sweep with/);
});
