import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seriesKey } from "../../src/axes/axes.js";
import { InputError } from "../../src/input/input-error.js";
import { sweep } from "../../src/library/sweep.js";
import { SHORTEST_BATCH, planBatches, secondsFor } from "../../src/sweep/plan.js";
import { parseRequest } from "../../src/sweep/request/request.js";
import { shareOf } from "../../src/sweep/shards.js";
import { allTrials } from "../../src/trials/spec.js";
import { ROOT, lifesweep, scratch } from "../support/cli.js";
import { freshOutputs, outputs, resultRows, succeed } from "../support/sweeps.js";

const trialNames = (ranges) =>
  ranges
    .flatMap(({ series, first, count }) =>
      Array.from({ length: count }, (_, index) => `${seriesKey(series)} ${first + index}`),
    )
    .sort();

test("50 sweeps in one process leave no worker, and the process ends by itself", () => {
  const program = `
    import { sweep } from "${pathToFileURL(join(ROOT, "dist/index.js")).href}";
    let alive = 0;
    process.on("worker", (worker) => { alive++; worker.on("exit", () => alive--); });
    for (let seed = 0; seed < 50; seed++) await sweep({ sizes: 4, chances: 0.5, seed, workers: 1, chart: false });
    console.log(alive);`;
  const ran = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: scratch(),
    encoding: "utf8",
    timeout: 150_000,
  });
  expect(ran).toMatchObject({ status: 0, stdout: "0\n", stderr: "" });
});

test("progress rises to the total; an abort keeps what was finished", async () => {
  const options = { out: scratch(), sizes: 100, trials: 100, workers: 2, chart: false };
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 0 && controller.abort(new Error("enough"));
  await expect(sweep(options, { signal: controller.signal, onProgress })).rejects.toThrow("enough");

  const seen = [];
  const { computedTrials } = await sweep(options, {
    onProgress: (progress) => seen.push(progress),
  });
  expect(seen[0].done).toBeGreaterThan(0);
  expect(computedTrials).toBe(2100 - seen[0].done);
  expect(seen.map(({ done }) => done)).toEqual(seen.map(({ done }) => done).sort((a, b) => a - b));
  expect(seen.at(-1)).toMatchObject({ done: 2100, total: 2100, fraction: 1 });
});

test.each([
  [{ trails: 5 }, "trails: there is no such option. Did you mean trials?"],
  [{ sizes: [0] }, 'sizes: "0" is not allowed'],
  [{ settle: "yes" }, "settle: give true or false."],
])("the options %j are refused", async (options, message) => {
  const error = await sweep({ ...options, out: scratch() }).catch((reason) => reason);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test.each([
  ["throws", 'throw new Error("out of luck")', "out of luck"],
  ["dies", "process.exit(7)", "7"],
])("a worker that %s fails the sweep, and finished trials are kept", (_, fault, cause) => {
  const [folder, tools] = [scratch(), scratch()];
  // The engine asks the time once for each trial.
  const preload = `if (!require("node:worker_threads").isMainThread) {
    const now = Date.now; let calls = 0;
    Date.now = () => { if (++calls > 40000) ${fault}; return now(); };
  }`;
  writeFileSync(join(tools, "fault.cjs"), preload);
  const line = "sweep --sizes 4 --trials 5000 --workers 1 --no-chart";
  const env = { ...process.env, NODE_OPTIONS: `--require "${join(tools, "fault.cjs")}"` };
  const { status, stderr } = lifesweep(line, folder, { env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(`a worker failed: .*${cause}`)]);
  expect(succeed(line, folder).computedTrials).toBeLessThan(105_000);
  expect(outputs(folder)).toEqual(freshOutputs(line));
});

test("batches and shards each cover every trial once", () => {
  const options = fc.record({
    sizes: fc.subarray([3, 40, 300, 2000], { minLength: 1 }),
    chances: fc.subarray([0, 0.2, 0.5, 0.7], { minLength: 1 }),
    trials: fc.integer({ min: 1, max: 70 }),
    precision: fc.constantFrom(undefined, "5%"),
  });
  fc.assert(
    fc.property(options, fc.integer({ min: 1, max: 12 }), (asked, count) => {
      const { spec } = parseRequest(asked);
      const all = allTrials(spec);
      const shares = Array.from({ length: count }, (_, index) =>
        shareOf(spec, { index: index + 1, count }),
      );
      expect(
        trialNames(
          [...planBatches(all, spec, { workers: count }, SHORTEST_BATCH)].flatMap(
            ([{ ranges }]) => ranges,
          ),
        ),
      ).toEqual(trialNames(all));
      expect(trialNames(shares.flat())).toEqual(trialNames(all));

      const costs = shares.map((share) => secondsFor(share, spec));
      const dearestPiece = secondsFor(
        [{ ...all.at(-1), count: asked.precision ? spec.trials : 1 }],
        spec,
      );
      expect(Math.max(...costs) - Math.min(...costs)).toBeLessThanOrEqual(1.000001 * dearestPiece);
    }),
  );
});

test("batches shrink towards the end, so that no worker is left with a long one", () => {
  const { spec } = parseRequest({ trials: 400 });
  const costs = [...planBatches(allTrials(spec), spec, { workers: 8 }, SHORTEST_BATCH)].map(
    ([{ ranges: batch }]) => secondsFor(batch, spec),
  );
  expect(Math.max(...costs.slice(-8))).toBeLessThan(secondsFor(allTrials(spec), spec) / 8 / 50);
});

test("--quiet prints nothing if every point reaches its precision", () => {
  const line = "sweep --sizes 12 --chances 0.4 --precision 90% --no-chart --quiet";
  expect(lifesweep(line, scratch())).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("a precision adds trials where they are needed, whatever the workers, and names what fell short", () => {
  const line =
    "sweep --name s --sizes 12 --chances 0,0.03,0.4 --trials 3 --precision 10% --max-trials 3000 --no-chart";
  const folder = scratch();
  const { stdout } = lifesweep(`${line} --workers 1`, folder);
  const [empty, rare, common] = resultRows(folder, "s.csv");
  const firstRare = resultRows(folder, "s-trials.csv")
    .filter(({ chance }) => chance === "0.03")
    .slice(0, 3);
  expect(firstRare.map(({ survivors }) => survivors)).toEqual(["0", "0", "0"]);
  expect([empty.trials, rare.trials]).toEqual(["3", "3000"]);
  expect(+common.trials).toBeLessThan(1000);
  expect(common.ci95_high - common.mean_survivors).toBeLessThanOrEqual(0.1 * common.mean_survivors);
  expect(stdout).toMatch(/1 point fell short of a precision of 10%.*\n.*\n.* 0\.03 /);
  expect(freshOutputs(`${line} --workers 3`)).toEqual(outputs(folder));
});
