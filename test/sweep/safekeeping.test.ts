// Nothing that a user has is lost or misread in silence.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { InputError, sweep } from "../../src/index.js";
import { Journal } from "../../src/store/disk/journal.js";
import { workPaths } from "../../src/store/disk/paths.js";
import { parseName } from "../../src/sweep/request/names.js";
import { MAIN, lifesweep, scratch } from "../support/cli.js";
import { checksums, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

const LINE = "sweep --name s --sizes 6 --chances 0.3,0.5 --workers 1";
const OPTIONS = { name: "s", sizes: 6, chances: [0.3, 0.5], workers: 1, chart: false };

/** Stops a sweep at its first report of progress, as Ctrl-C would. */
async function interrupt(options) {
  const stopper = new AbortController();
  const control = { signal: stopper.signal, onProgress: () => stopper.abort() };
  await expect(sweep({ ...OPTIONS, ...options }, control)).rejects.toThrow(/abort/);
}

/** Runs the command in a process in which `code` has first changed what Node's `fs` does. */
function withFaults(code: string, line: string, folder: string) {
  const preload = join(scratch(), "faults.cjs");
  const fail = "(code) => { throw Object.assign(new Error(code), { code, syscall: 'any' }); }";
  writeFileSync(preload, `const fs = require("node:fs"), real = { ...fs }, fail = ${fail};${code}`);
  return lifesweep(line, folder, { env: { ...process.env, NODE_OPTIONS: `-r "${preload}"` } });
}

test("force covers only the spec that was forced", async () => {
  const out = scratch();
  await sweep({ ...OPTIONS, out, trials: 40 });
  const stored = checksums(out, /csv$/);
  await interrupt({ out, trials: 20, force: true });
  await expect(sweep({ ...OPTIONS, out, trials: 25 })).rejects.toThrow("trials were 40, not 25");
  expect(checksums(out, /csv$/)).toEqual(stored);
  expect(await sweep({ ...OPTIONS, out, trials: 20 })).toMatchObject({ trials: 40 });
});

test.each(["s.csv", "s-trials.csv"])("%s edited during an extension is kept", async (file) => {
  const out = scratch();
  await sweep({ ...OPTIONS, out, trials: 3 });
  const path = join(out, "results", file);
  const onProgress = () => appendFileSync(path, "my note\n");
  await expect(sweep({ ...OPTIONS, out, trials: 9 }, { onProgress })).rejects.toThrow(
    `${path} was changed while the sweep ran`,
  );
  expect(readFileSync(path, "utf8")).toMatch(/my note\n$/);
  renameSync(path, join(out, "mine.csv"));
  expect(await sweep({ ...OPTIONS, out, trials: 9 })).toMatchObject({ computedTrials: 0 });
});

test("a summary that a spreadsheet saved over needs only to be moved aside", () => {
  const folder = scratch();
  succeed(`${LINE} --no-chart`, folder);
  const before = outputs(folder);
  writeFileSync(join(folder, "results/s.csv"), resultText(folder, "s.csv").replaceAll(",", ";"));
  const { stderr } = lifesweep(`${LINE} --no-chart`, folder);
  expect(stderr).toMatch(/Move it aside .* loses nothing/);
  expect(stderr).not.toContain("--force");
  renameSync(join(folder, "results/s.csv"), join(scratch(), "mine.csv"));
  expect(succeed(`${LINE} --no-chart`, folder).computedTrials).toBe(0);
  expect(outputs(folder)).toEqual(before);
});

test("the CSV style stays through an extension, and through a merge of shards run elsewhere", () => {
  const [folder, elsewhere] = [scratch(), scratch()];
  succeed(`${LINE} --no-chart --csv-style semicolon`, folder);
  expect(succeed(`${LINE} --no-chart`, folder).status).toBe("already finished");
  succeed(`${LINE} --no-chart --trials 21`, folder);
  expect(resultText(folder, "s.csv")).toContain(";0,3;1000;21;");
  const shard = "results/s.shard-1-of-1.journal";
  succeed(`${LINE} --trials 22 --shard 1/1`, elsewhere);
  renameSync(join(elsewhere, shard), join(folder, shard));
  succeed("merge s --no-chart", folder);
  expect(resultText(folder, "s.csv")).toContain(";0,3;1000;22;");
});

test("a report goes with the results that it describes, unless someone has worked on it", () => {
  const folder = scratch();
  const report = join(folder, "results/s.html");
  succeed(`${LINE} --no-chart`, folder);
  succeed("report s", folder);
  expect(succeed(`${LINE} --no-chart`, folder).warnings).toEqual([]);
  const { stderr } = lifesweep(`${LINE} --no-chart --trials 21`, folder);
  expect(existsSync(report)).toBe(false);
  succeed(/again: lifesweep (.*)/.exec(stderr)[1], folder);
  writeFileSync(report, readFileSync(report, "utf8").replace("</h1>", " by me</h1>"));
  expect(lifesweep(`${LINE} --no-chart --trials 22`, folder).stderr).toContain("is out of date");
  expect(readFileSync(report, "utf8")).toContain("by me");
});

describe("a file that a spreadsheet may have cut", () => {
  test("is charted with a warning, since its checksum differs", () => {
    const folder = scratch();
    succeed(`${LINE} --no-chart`, folder);
    const line = "chart results/s-trials.csv --output c.vl.json";
    expect(lifesweep(line, folder).stderr).toBe("");
    const cut = resultText(folder, "s-trials.csv").split("\n").slice(0, 24).join("\n");
    writeFileSync(join(folder, "results/s-trials.csv"), cut);
    expect(lifesweep(line, folder)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("no longer matches its checksum"),
    });
  });

  test(
    "is warned of past 1,048,576 rows when written, and at just that many when read",
    { tags: "long" },
    async () => {
      const out = scratch();
      const options = { ...OPTIONS, out, sizes: 1, chances: 0, generations: "1:1024:1" };
      const { warnings } = await sweep({ ...options, trials: 1024 });
      expect(warnings).toEqual([expect.stringContaining("has 1,048,577 rows")]);
      // Empty rows count, and are far quicker to read than a million trials.
      const [header, first, second] = resultText(out, "s-trials.csv").split("\n", 3);
      const doubts = (rows) => {
        writeFileSync(
          join(out, "cut.csv"),
          `${header}\n${first}${"\n".repeat(rows - 2)}${second}\n`,
        );
        return lifesweep("chart cut.csv --output c.vl.json", out).stderr;
      };
      expect([doubts(2 ** 20), doubts(99)]).toEqual([expect.stringContaining("1,048,576"), ""]);
    },
  );
});

describe("a CSV file that is open in Excel", () => {
  /** Windows answers so for a file that another program has open without sharing. */
  const held = (times: number) => `let left = ${times};
    const isHeld = (path) => String(path).endsWith("s-trials.csv") && left-- > 0;
    fs.renameSync = (from, to) => (isHeld(to) ? fail("EPERM") : real.renameSync(from, to));
    fs.openSync = (path, flags, mode) =>
      flags === "r+" && isHeld(path) ? fail("EBUSY") : real.openSync(path, flags, mode);`;

  test(
    "is waited for briefly, and then leaves the old files and the chart as they were",
    { tags: "long" },
    () => {
      const folder = scratch();
      succeed(LINE, folder);
      const before = checksums(folder);
      expect(withFaults(held(Infinity), `${LINE} --trials 21`, folder).stderr).toMatch(
        /s-trials.csv cannot be replaced .* close it/,
      );
      expect(checksums(folder, /(?<!journal)$/)).toEqual(before);
      const { stdout } = withFaults(held(3), `${LINE} --trials 21 --no-chart --json`, folder);
      expect(JSON.parse(stdout)).toMatchObject({ trials: 42, computedTrials: 0 });
    },
  );
});

describe("locks", () => {
  const library = (body: string) => `const Module = require("node:module"), load = Module._load;
    Module._load = (name, ...rest) => name === "fs-native-extensions" ? ${body} : load(name, ...rest);`;

  test.each([
    ["no binary", 'fail("ADDON_NOT_FOUND")'],
    ...["ENOSYS", "ENOLCK", "EINVAL"].map((code) => [code, `{ tryLock: () => fail("${code}") }`]),
  ])("with %s, a sweep warns and goes on", (_, body) => {
    const folder = scratch();
    expect(withFaults(library(body), `${LINE} --no-chart`, folder)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^Going on without a lock, because .*\n$/),
    });
    expect(Object.keys(outputs(folder)).sort()).toEqual(["results/s-trials.csv", "results/s.csv"]);
  });

  test("are taken on a file that is open to read and write, and Windows's EBUSY means held", () => {
    const probe = `{ tryLock(fd) { real.readSync(fd, Buffer.alloc(1)); real.writeSync(fd, ""); fail("EBUSY"); } }`;
    expect(withFaults(library(probe), LINE, scratch()).stderr).toContain("s is already running");
  });
});

test("the folder is synced after the renames and before the journal is removed", () => {
  const trace = `const note = (text) => real.writeSync(2, text + "\\n");
    fs.renameSync = (from, to) => (note("rename"), real.renameSync(from, to));
    fs.fsyncSync = (fd) => (real.fstatSync(fd).isDirectory() && note("sync"), real.fsyncSync(fd));
    fs.rmSync = (path, how) => (path.endsWith("journal") && note("remove"), real.rmSync(path, how));`;
  const { stderr } = withFaults(trace, `${LINE} --no-chart`, scratch());
  expect(stderr.trim().split("\n")).toEqual(["rename", "rename", "rename", "sync", "remove"]);
});

test.each([
  ["writeSync", "s.journal"],
  ["writeFileSync", "s.csv"],
])("a full disk during %s names %s", (call, file) => {
  const full = `fs.${call} = (fd, ...rest) => (fd > 2 ? fail("ENOSPC") : real.${call}(fd, ...rest));`;
  expect(withFaults(full, LINE, scratch()).stderr).toContain(`results/${file}: ENOSPC`);
});

test.each([
  "results/s.csv",
  "results/s.json",
  "results/s.journal",
  "results/s.lock",
  "charts/s.svg",
])("a folder in the place of %s is named", (file) => {
  const folder = scratch();
  mkdirSync(join(folder, file), { recursive: true });
  expect(lifesweep(LINE, folder).stderr).toContain(`${file} is a folder`);
});

test("1,100 shards merge with 1,024 files allowed open", { tags: "long" }, async () => {
  const [whole, folder, count] = [scratch(), scratch(), 1100];
  const { spec, summary } = await sweep({ ...OPTIONS, out: whole, trials: count });
  const rows = resultRows(whole, "s-trials.csv");
  mkdirSync(join(folder, "results"));
  // Running each shard would take minutes, so their journals are cut from the whole.
  for (let index = 1; index <= count; index++) {
    const journal = new Journal(workPaths(folder, "s", { index, count }).journal, "write");
    journal.declare({ spec, presentation: {}, randomSeed: false, replaces: [], written: [] });
    summary.forEach(({ rule, boundary, rows: height, cols, chance }, at) => {
      const { initial, survivors } = rows[at * count + index - 1];
      const series = { rule, boundary, rows: height, cols, chance };
      journal.append({
        series,
        first: index,
        count: 1,
        values: Float64Array.of(initial, survivors),
      });
    });
    journal.close();
  }
  const script = 'ulimit -n 1024; exec "$0" "$1" merge s --no-chart --quiet';
  const merged = spawnSync("sh", ["-c", script, process.execPath, MAIN], { cwd: folder });
  expect(String(merged.stderr)).toBe("");
  expect(outputs(folder)).toEqual(outputs(whole));
});

test("a program may change its folder during a sweep", async () => {
  const [start, first, second] = [process.cwd(), scratch(), scratch()];
  onTestFinished(() => process.chdir(start));
  process.chdir(first);
  expect((await sweep(OPTIONS)).files.summary).toBe(join("results", "s.csv"));
  const onProgress = () => process.chdir(second);
  const { files } = await sweep({ ...OPTIONS, trials: 21 }, { onProgress });
  expect(readFileSync(files.summary, "utf8")).toBe(resultText(first, "s.csv"));
  expect([resultText(first, "s.csv").includes(",21,"), checksums(second)]).toEqual([true, {}]);
});

test.each([{ onProgress: 5 }, { onWarning: "loud" }, { signal: {} }, null, 5])(
  "the control %j is an InputError",
  async (control) => {
    const out = scratch();
    await expect(sweep({ ...OPTIONS, out }, control)).rejects.toThrow(InputError);
    expect(checksums(out)).toEqual({});
  },
);

test("names that Windows cannot hold are refused there, and only there", () => {
  for (const name of ["a:b", "why?", "a*", '"q"', "<a>", "a|b", "nul", "NUL.v2", "Com1", "aux "]) {
    expect(() => parseName(name, "win32")).toThrow(/Windows/);
    expect(parseName(name, "linux")).toBe(name);
  }
  for (const name of ["null", "con-trast", "com10", "a.b"])
    expect(parseName(name, "win32")).toBe(name);
});
