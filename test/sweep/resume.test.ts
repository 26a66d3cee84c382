import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAIN, lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { preloading } from "../support/resources.js";
import {
  checksums,
  freshOutputs,
  holdsTrials,
  outputs,
  succeed,
  until,
} from "../support/sweeps.js";

/** A batch for each size. */
const LINE = "sweep --name s --sizes 8,10,12,14 --trials 40 --no-chart --workers 2";
const TRIALS = 4 * 21 * 40;
const FINAL = /\.(csv|svg|vl\.json)$/;
const journalIn = (folder) => join(folder, "results/s.journal");

/**
 * Keeps each worker busy for ever in its second batch, so that even a small sweep is half done when
 * a signal comes. The engine asks the time once for each trial.
 */
const stuckHalfWay = () =>
  preloading(`if (!require("node:worker_threads").isMainThread) {
    const now = Date.now; let calls = 0;
    Date.now = () => {
      if (++calls > 1000) for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      return now();
    };
  }`);

async function interrupt(line, folder, signal) {
  const { child, ended } = startLifesweep(line, folder, {
    env: { ...process.env, ...stuckHalfWay() },
  });
  await until(() => holdsTrials(journalIn(folder)));
  child.kill(signal);
  return ended;
}

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("after %s the same command goes on", async (signal, status) => {
  const folder = scratch();
  expect(await interrupt(LINE, folder, signal)).toMatchObject({
    status,
    stderr: expect.stringContaining("run the same command again"),
  });
  expect(succeed(LINE, folder).computedTrials).toBeLessThan(TRIALS);
  expect(outputs(folder)).toEqual(freshOutputs(LINE));
});

test.each([
  [
    "a plain sweep",
    "sweep --name s --sizes 4,40 --generations 5,99 --trials 400 --settle --workers 1",
  ],
  [
    "a sweep to a precision",
    "sweep --name s --sizes 30 --chances 0.1:0.9:0.2 --precision 3% --max-trials 1500 --no-chart",
  ],
])("%s killed at many moments ends with the same bytes", { tags: "long" }, async (_, line) => {
  const [unbroken, began] = [scratch(), performance.now()];
  expect((await startLifesweep(line, unbroken).ended).status).toBe(0);
  const wholeRun = performance.now() - began;
  const expected = outputs(unbroken);
  const moments = fc.sample(fc.noBias(fc.integer({ min: 5, max: 90 })), 18);
  while (moments.length > 0) {
    const folder = scratch();
    for (const percent of moments.splice(0, 6)) {
      const { child, ended } = startLifesweep(line, folder);
      await Promise.race([ended, setTimeout((wholeRun * percent) / 100)]);
      child.kill("SIGKILL");
      expect((await ended).stderr).toBe("");
      expect(expected).toMatchObject(checksums(folder, FINAL));
    }
    succeed(line, folder);
    expect(outputs(folder)).toEqual(expected);
  }
});

test(
  "an extension killed before each of its renames and removals ends with the same bytes",
  { tags: "long" },
  () => {
    const [smaller, larger] = ["--trials 2", "--trials 5"].map(
      (flag) => `sweep --name s --sizes 8 --workers 1 ${flag}`,
    );
    const expected = freshOutputs(larger);
    const killer = preloading(
      `const fs = require("node:fs"); let left = Number(process.env.KILL_AT);
    for (const name of ["renameSync", "rmSync"]) {
      const real = fs[name];
      fs[name] = (path, ...rest) => {
        if (fs.existsSync(path) && left-- === 0) process.kill(process.pid, "SIGKILL");
        return real(path, ...rest);
      };
    }`,
    );
    let kills = 0;
    for (;;) {
      const folder = scratch();
      succeed(`${smaller} --no-chart`, folder);
      const env = { ...process.env, ...killer, KILL_AT: String(kills) };
      if (lifesweep(larger, folder, { env }).signal !== "SIGKILL") break;
      kills++;
      expect(succeed(larger, folder).computedTrials).toBe(0);
      expect(outputs(folder)).toEqual(expected);
    }
    expect(kills).toBeGreaterThanOrEqual(7);
  },
);

test.each([
  ["cut short", (path) => truncateSync(path, readFileSync(path).length - 9)],
  ["followed by rubbish", (path) => appendFileSync(path, "\0\0\0rubbish\nB3/S23,de")],
  ["the first and only one", (path) => truncateSync(path, 30)],
])("a last line that is %s is done again", async (_, tear) => {
  const folder = scratch();
  await interrupt(LINE, folder, "SIGKILL");
  tear(journalIn(folder));
  succeed(LINE, folder);
  expect(outputs(folder)).toEqual(freshOutputs(LINE));
});

test("damage inside a journal is refused and left as it is", async () => {
  const folder = scratch();
  await interrupt(LINE, folder, "SIGINT");
  writeFileSync(
    journalIn(folder),
    readFileSync(journalIn(folder), "utf8").replace('"first":', '"first":1'),
  );
  const before = checksums(folder);
  expect(lifesweep(LINE, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("damaged at line 2"),
  });
  expect(checksums(folder)).toEqual(before);
});

test("a journal copied as text, with other line ends, still resumes", async () => {
  const folder = scratch();
  await interrupt(LINE, folder, "SIGINT");
  writeFileSync(
    journalIn(folder),
    readFileSync(journalIn(folder), "utf8").replaceAll("\n", "\r\n"),
  );
  const { computedTrials, trials } = succeed(LINE, folder);
  expect(computedTrials).toBeLessThan(trials);
  expect(outputs(folder)).toEqual(freshOutputs(LINE));
});

// A limit on file size fails a write part way through, as a full disk does. It counts 512 bytes.
test.each([
  ["the journal", 600],
  ["the trials file", 3000],
])("a disk that fills during %s loses nothing", { tags: "long" }, (_, blocks) => {
  const [folder, line] = [scratch(), "sweep --name s --sizes 4 --trials 3000 --no-chart"];
  const limited = spawnSync(
    "sh",
    ["-c", `ulimit -f ${blocks}; exec "$0" "$1" ${line}`, process.execPath, MAIN],
    { cwd: folder, encoding: "utf8" },
  );
  expect(limited).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/file too large[^]*same command/),
  });
  expect(Object.keys(checksums(folder))).toEqual(["results/s.journal"]);
  expect(succeed(line, folder).computedTrials).toBeLessThan(63_000);
  expect(outputs(folder)).toEqual(freshOutputs(line));
});

test("a second process on the same name is refused, and 6 million trials start at once", async () => {
  const [folder, line] = [
    scratch(),
    "sweep --name s --sizes 16 --chances 0.5 --trials 6000000 --workers 1",
  ];
  const { child, ended } = startLifesweep(line, folder);
  await until(() => holdsTrials(journalIn(folder)));
  expect(lifesweep(`${line} --force`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("s is already running"),
  });
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
});

test("a forced sweep keeps the old results until it ends, and can itself be resumed", async () => {
  const folder = scratch();
  succeed("sweep --name s --sizes 5 --seed 2 --no-chart", folder);
  const old = checksums(folder, FINAL);
  await interrupt(`${LINE} --force`, folder, "SIGKILL");
  expect(checksums(folder, FINAL)).toEqual(old);
  expect(succeed(`${LINE} --force`, folder).computedTrials).toBeLessThan(TRIALS);
  expect(outputs(folder)).toEqual(freshOutputs(LINE));
});

test("an unnamed sweep with a random seed is resumed with that seed", async () => {
  const [folder, line] = [scratch(), `${LINE.replace("--name s ", "")} --seed random`];
  const { child, ended } = startLifesweep(line, folder, {
    env: { ...process.env, ...stuckHalfWay() },
  });
  await until(() =>
    Object.keys(checksums(folder, /journal$/)).some((file) => holdsTrials(join(folder, file))),
  );
  child.kill("SIGINT");
  const [, seed] = /The seed is (\d+)/.exec((await ended).stderr);
  const { spec, computedTrials, name } = succeed(line, folder);
  expect([
    spec.seed,
    computedTrials < TRIALS,
    existsSync(join(folder, `results/${name}.journal`)),
  ]).toEqual([+seed, true, false]);
});
