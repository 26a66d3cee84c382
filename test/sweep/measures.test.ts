import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Landscape } from "../../src/index.js";
import { splitMeasures } from "../../src/sweep/request/measure-list.js";
import { ROOT, lifesweep, scratch } from "../support/cli.js";
import { checksums, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

const SWEEP = "sweep --name s --sizes 9 --chances 0.1,0.4 --generations 0,30 --no-chart";

const MODULE = `
export function top_row(landscape) {
  const alive = landscape.liveCells().filter(({ row }) => row <= 0).length;
  return landscape.getPopulation() === 0 ? undefined : alive / 7 - 0.5;
}
export function later(landscape) {
  landscape.advance(3);
  return landscape.getPopulation() + landscape.getGeneration() / 1000;
}`;

function folderWith(text = MODULE, file = "mine.mjs") {
  const folder = scratch();
  writeFileSync(join(folder, file), text);
  return folder;
}

function replay({ rule, boundary, rows, cols, chance, seed, trial, generations }) {
  const options = { rule, boundary, seed: +seed, trial: +trial };
  const landscape = new Landscape(+rows, +cols, +chance, options);
  landscape.advance(+generations);
  return landscape;
}

function meanAndSd(values: number[]) {
  const mean = values.reduce((a, b) => a + b) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return [mean, Math.sqrt(squares / (values.length - 1))];
}

test("activity is the number of cells that differ a step later, on every boundary", () => {
  const folder = scratch();
  succeed(`${SWEEP} --measure activity --boundaries dead,torus,plane --trials 4`, folder);
  const cellsOf = (landscape) => landscape.liveCells().map(({ row, col }) => `${row},${col}`);
  const trials = resultRows(folder, "s-trials.csv");
  expect(trials).toHaveLength(48);
  for (const row of trials) {
    const landscape = replay(row);
    const before = cellsOf(landscape);
    landscape.advance();
    const after = cellsOf(landscape);
    const both = before.filter((cell) => after.includes(cell)).length;
    expect(+row.activity).toBe(before.length + after.length - 2 * both);
  }
});

describe("settling", () => {
  const line = "sweep --name s --sizes 12 --chances 0.4 --no-chart";

  test("has an SD and an interval, which are empty whenever the mean is", () => {
    const folder = scratch();
    const { summary } = succeed(`${line} --generations 5,settled`, folder);
    const times = resultRows(folder, "s-trials.csv").slice(20);
    const [mean, sd] = meanAndSd(times.map((row) => +row.settled_at));
    expect(summary[1].generations).toBe(100_000);
    expect(summary[1].sd_settled_at).toBeCloseTo(sd, 6);
    // Student's t for 19 degrees of freedom is 2.093024.
    expect(summary[1].ci95_high_settled_at).toBeCloseTo(mean + (2.093024 * sd) / 20 ** 0.5, 4);
    expect(resultText(folder, "s.csv").split("\n")[1]).toMatch(/,,,,,$/);
  });

  test("is printed, and charts and reports say until settled", () => {
    const folder = scratch();
    const { stdout } = lifesweep(
      `${line} --generations settled`.replace(" --no-chart", ""),
      folder,
    );
    const [{ mean_settled_at: mean }] = resultRows(folder, "s.csv");
    expect(stdout).toMatch(/Settling time, run until settled/);
    expect(stdout).toContain(Number(mean).toFixed(2));
    succeed("report s", folder);
    expect(readFileSync(join(folder, "charts/s.svg"), "utf8")).toContain("until settled");
    expect(resultText(folder, "s.html")).toContain("until settled");
  });

  test("can be asked for in three ways, which give one sweep", () => {
    const ways = ["settled", "100000 --settle", "100000 --measure settling,survivors"];
    const names = ways.map(
      (way) =>
        succeed(`sweep --sizes 4 --trials 1 --no-chart --generations ${way}`, scratch()).name,
    );
    expect(new Set(names).size).toBe(1);
  });

  test("can be what a precision watches, and an unsettled point does not hold it up", () => {
    const flags = "--generations 5,settled --precision 5% --precision-of settling";
    const { summary, shortOfPrecision } = succeed(`${line} ${flags}`, scratch());
    const { mean_settled_at: mean, ci95_high_settled_at: high, trials } = summary[1];
    expect((high - mean) / mean).toBeLessThanOrEqual(0.05);
    // A round adds a quarter, so it cannot overshoot by much.
    expect((high - mean) / mean).toBeGreaterThan(0.04);
    expect(shortOfPrecision).toMatchObject([{ generations: 5, trials }]);
  });
});

test.each([
  ["--measure activty", /--measure: "activty" .* Did you mean activity\?/],
  ["--measure ./absent.js", /cannot read the module .\/absent.js: it does not exist/],
  ["--precision-of activity --measure activity", /--precision-of: it goes with a precision/],
  ["--precision 1% --precision-of settling", /does not measure "settling". Add --settle/],
  ["--generations settled --no-settle", /--generations: this needs settling times/],
])("%s is refused", (flags, message) => {
  const folder = scratch();
  expect(lifesweep(`sweep ${flags}`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(checksums(folder)).toEqual({});
});

test.each([
  ["activity, ./a.js ./b.mjs", ["activity", "./a.js", "./b.mjs"]],
  ["./My Files, old/a.js,activity", ["./My Files, old/a.js", "activity"]],
  [
    ["C:\\My Files\\a.js", "nonsense,more"],
    ["C:\\My Files\\a.js", "nonsense", "more"],
  ],
])("the list %j is split", (list, items) => {
  expect(splitMeasures(list)).toEqual(items);
});

describe("a module", () => {
  const line = `${SWEEP} --measure ./mine.mjs`;

  test("gives each trial the value that its replay has, and the summary their mean", async () => {
    const folder = folderWith();
    const { summary, spec } = succeed(`${line} --boundaries dead,plane --trials 12`, folder);
    const trials = resultRows(folder, "s-trials.csv");
    expect(Object.keys(trials[0]).slice(-3)).toEqual(["survivors", "later", "top_row"]);
    const own = await import(join(folder, "mine.mjs"));
    for (const row of trials) {
      expect(row.top_row).toBe(String(own.top_row(replay(row)) ?? ""));
      expect(row.later).toBe(String(own.later(replay(row))));
    }
    const values = trials.slice(36, 48).flatMap((row) => (row.top_row ? +row.top_row : []));
    const [mean, sd] = meanAndSd(values);
    expect(trials.some((row) => row.top_row === "")).toBe(true);
    expect(summary[3].mean_top_row).toBeCloseTo(mean, 8);
    expect(summary[3].sd_top_row).toBeCloseTo(sd, 8);
    expect(spec.measures[0].sha256).toBe(createHash("sha256").update(MODULE).digest("hex"));
  });

  test.each(["comma", "semicolon"])(
    "extends, shards and merges to the same bytes (%s)",
    (style) => {
      const [whole, extended, merged] = [folderWith(), folderWith(), folderWith()];
      const styled = `${line} --csv-style ${style} --trials`;
      succeed(`${styled} 9 --workers 2`, whole);
      succeed(`${styled} 4`, extended);
      expect(succeed(`${styled} 9`, extended).computedTrials).toBe(10);
      // The second shard has a copy of the module in another place, with Windows line ends.
      writeFileSync(join(merged, "copy.mjs"), MODULE.replaceAll("\n", "\r\n"));
      succeed(`${styled} 9 --shard 1/2`, merged);
      succeed(`${styled.replace("mine", "copy")} 9 --shard 2/2`, merged);
      succeed("merge s --no-chart", merged);
      const tables = (folder) => checksums(folder, /\.csv$/);
      expect([tables(extended), tables(merged)]).toEqual([tables(whole), tables(whole)]);
    },
  );

  test("is in charts and the report, which do not run it", () => {
    const folder = folderWith();
    succeed(line.replace(" --no-chart", ""), folder);
    writeFileSync(join(folder, "mine.mjs"), "process.exit(9)");
    expect(readFileSync(join(folder, "charts/s.svg"), "utf8")).toContain("Average top_row");
    const specs = ["s.csv", "s-trials.csv"].map((file) => {
      succeed(`chart results/${file} --y top_row --output c.vl.json`, folder);
      return JSON.parse(readFileSync(join(folder, "c.vl.json"), "utf8"));
    });
    expect(specs[1]).toEqual(specs[0]);
    expect(specs[0].data.values[0].top_row_low).toBeLessThan(0);
    succeed("report s", folder);
    expect(resultText(folder, "s.html")).toContain("Average later");
  });

  test.each(["s.csv", "s-trials.csv"])("is found in %s under a header in words", (file) => {
    const folder = folderWith();
    succeed(line, folder);
    const inWords = (header) => header.replaceAll("_", " ").toUpperCase();
    writeFileSync(join(folder, "saved.csv"), resultText(folder, file).replace(/.*/, inWords));
    const means = [`results/${file}`, "saved.csv"].map((path) => {
      succeed(`chart ${path} --y top_row --output c.vl.json`, folder);
      const { values } = JSON.parse(readFileSync(join(folder, "c.vl.json"), "utf8")).data;
      return values.map((datum) => datum.mean_top_row ?? datum.mean_TOP_ROW ?? null);
    });
    expect(means[1]).toEqual(means[0]);
    expect(means[0][0]).toBeLessThan(0);
  });

  test("can be what a precision watches", () => {
    const flags = "--precision 10% --precision-of later --chances 0.4 --sizes 9 --generations 9";
    const [row] = succeed(`sweep --no-chart --measure mine.mjs ${flags}`, folderWith()).summary;
    expect(row.trials).toBeGreaterThan(20);
    expect(row.ci95_high_later / row.mean_later).toBeLessThanOrEqual(1.1);
  });

  test.each([
    ["itself", "mine.mjs", `${MODULE}\n// Changed.`],
    ["a file that it imports", "part.mjs", "export const part = 2;"],
  ])("is never mixed with another version of %s", (_, file, text) => {
    const folder = folderWith(`import "./part.mjs";${MODULE}`);
    writeFileSync(join(folder, "part.mjs"), "export const part = 1;");
    succeed(`${line} --shard 1/2`, folder);
    succeed(line.replace("name s", "name done"), folder);
    writeFileSync(join(folder, file), text);
    succeed(`${line} --shard 2/2`, folder);
    const before = checksums(folder);
    const again = [`${line} --shard 1/2`, "merge s", line.replace("name s", "name done")];
    for (const command of again) {
      expect(lifesweep(command, folder).stderr).toContain("another version of ./mine.mjs");
    }
    expect(checksums(folder)).toEqual(before);
  });

  test("that throws is named with its trial, and the trials before are kept", () => {
    const folder = folderWith(`import { existsSync } from "node:fs";
      export function frail(landscape) {
        if (existsSync("broken") && landscape.getPopulation() === 40) throw new RangeError("too many");
        return 1;
      }`);
    const many = "sweep --name s --sizes 9 --chances 0.4 --generations 0 --trials 200 --workers 1";
    const command = `${many} --no-chart --measure mine.mjs`;
    writeFileSync(join(folder, "broken"), "");
    const { status, stderr } = lifesweep(command, folder);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining("frail in mine.mjs threw RangeError: too many (mine.mjs:3)."),
    ]);
    const [, trial] = /trial (\d+) of/.exec(stderr);
    expect(succeed(/lifesweep (run .*)/.exec(stderr)[1], folder).population).toBe(40);

    const mended = folderWith();
    cpSync(folder, mended, { recursive: true, filter: (path) => !path.endsWith("broken") });
    expect(+trial).toBeGreaterThan(1);
    expect(succeed(command, mended).computedTrials).toBe(200 - (trial - 1));
  });

  test.each([
    ["export const odd = () => NaN", /odd in .* returned NaN[^]*trial 1 of/],
    ["export const odd = () => -Infinity", /returned -Infinity/],
    ['export const odd = () => "3"', /returned '3'/],
    ["export const odd = () => null", /returned null/],
    ["export const odd = async () => { throw 1; }", /returned a promise/],
    ["export const odd = () => { throw 'no'; }", /threw 'no'/],
    ["export default () => 1", /has no named export/],
    ["export const limit = 3", /exports "limit", which is not a function/],
    ["export const chance = () => 1", /lifesweep has a column or a measure of that name/],
    ['const f = () => 1; export { f as "=1+1" }', /a name has up to 64 letters/],
    ["export const a_b = () => 1, aB = () => 2", /would be confused/],
    ["export function (", /could not be loaded: SyntaxError/],
    ["process.exit(3)", /could not be loaded/],
  ])("%s is refused, and leaves nothing behind", (text, message) => {
    const folder = folderWith(text);
    const before = checksums(folder);
    expect(lifesweep(`${line} --workers 1`, folder)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(checksums(folder)).toEqual(before);
  });

  test("may end in .js without a package.json, and export then, but not be CommonJS", () => {
    const folder = folderWith("export const then = () => 4;", "plain.js");
    expect(succeed(`${SWEEP} --measure plain.js`, folder).summary[0].mean_then).toBe(4);
    writeFileSync(join(folder, "old.js"), "const a = () => 1; module.exports = { a, b: () => 2 };");
    expect(lifesweep(`${SWEEP} --measure old.js`, folder).stderr).toContain("old.js is CommonJS");
  });

  test("that has no value at a point leaves it short of any precision", () => {
    const flags = "--chances 0 --precision 10% --precision-of top_row --generations 0 --no-chart";
    const { shortOfPrecision } = succeed(
      `sweep --sizes 9 ${flags} --measure mine.mjs`,
      folderWith(),
    );
    expect(shortOfPrecision).toMatchObject([{ trials: 20, mean_top_row: null }]);
  });

  test("prints to standard error, so that --json stays JSON", () => {
    const folder = folderWith('export function loud() { console.log("hello"); return 1; }');
    const { stdout, stderr } = lifesweep(`${line} --trials 2 --json`, folder, {});
    expect([JSON.parse(stdout).status, stderr]).toEqual([
      "finished",
      expect.stringMatching(/^(hello\n){8,}$/),
    ]);
  });

  test("lies beside the experiment file that names it, and Slurm gets its whole path", () => {
    const folder = scratch();
    mkdirSync(join(folder, "my study"));
    cpSync(join(ROOT, "experiments/shape.js"), join(folder, "my study/shape.mjs"));
    const file = "my study/e.yaml";
    writeFileSync(
      join(folder, file),
      "sizes: 6\ntrials: 2\nchart: no\nmeasure: [activity, shape.mjs]",
    );
    const { script } = succeed(["sweep", file, "--slurm", "2", "--print-script"], folder);
    expect(script).toContain(
      `--measure activity --measure '${join(folder, "my study/shape.mjs")}'`,
    );
    expect(succeed(["sweep", file], folder).summary[20]).toMatchObject({ mean_growth: 0 });
    expect(existsSync(join(folder, "results/e.csv"))).toBe(true);
    expect(Object.keys(outputs(folder))).toHaveLength(4);
  });
});
