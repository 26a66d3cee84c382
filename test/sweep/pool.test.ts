import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lifesweep, scratch, startLifesweep } from "../support/cli.js";
import { announcingThreads, threadsIn } from "../support/resources.js";
import { resultRows, succeed, until } from "../support/sweeps.js";

const LINE = "sweep --no-chart --workers 1024";
const announcing = () => ({ env: { ...process.env, ...announcingThreads() } });

test("a tiny sweep starts no thread, however many it may use", () => {
  const { status, stderr } = lifesweep(`${LINE} --sizes 4 --trials 50`, scratch(), announcing());
  expect([status, threadsIn(stderr)]).toEqual([0, 0]);
});

test("a long sweep starts four threads a core at most, and obeys Ctrl-C as they start", async () => {
  const line = `${LINE} --trials 1000000`;
  const { child, output, ended } = startLifesweep(line, scratch(), announcing());
  await until(() => threadsIn(output.stderr) > 0);
  child.kill("SIGINT");
  const { status, stderr } = await ended;
  expect([status, threadsIn(stderr)]).toEqual([130, 8]);
});

test("a later round of a precision gets more threads than the first had work for", () => {
  const flags = "--sizes 60 --chances 0.4 --trials 10 --precision 0.1% --max-trials 2000";
  const { stderr } = lifesweep(`sweep --no-chart --workers 2 ${flags}`, scratch(), announcing());
  expect(threadsIn(stderr)).toBe(2);
});

test("the first two batches, which are the slowest, go to different threads", () => {
  const folder = scratch();
  const measure =
    'import { threadId } from "node:worker_threads"; export const thread = () => threadId;';
  writeFileSync(join(folder, "m.mjs"), measure);
  const flags = "--sizes 98,99 --chances 0.4 --trials 16 --generations 5000 --measure ./m.mjs";
  succeed(`sweep --name s --no-chart --workers 2 ${flags}`, folder);
  const threads = resultRows(folder, "s.csv").map((row) => row.mean_thread);
  expect(new Set(threads).size).toBe(2);
});
