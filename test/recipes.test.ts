// The recipes of docs/internals/architecture.md, followed to the letter. Nothing else is changed.
import { readFileSync } from "node:fs";

import { expect, test, vi } from "vitest";
import { BOARD_AXES, keyAlong, seriesKey, seriesOf } from "../src/axes/axes.js";
import { sweepChart } from "../src/charts/sweep-chart.js";
import { sweep } from "../src/library/sweep.js";
import { whatWouldBeLost } from "../src/store/differences.js";
import { readSummary } from "../src/store/disk/open-table.js";
import { specHash } from "../src/store/manifest.js";
import { runCommand, specFlags } from "../src/sweep/command-line.js";
import { parseRequest } from "../src/sweep/request/request.js";
import { trialsAt } from "../src/web/explore.js";
import { storedSweep } from "../src/web/open-sweep.js";
import { ResultsFolder } from "../src/web/results-folder.js";
import { scratch } from "./support/cli.js";

vi.mock("../src/measures/built-in.js", async (original) => {
  const { averaged } = await import("../src/measures/mean.js");
  const width = averaged({
    name: "width",
    unit: "columns",
    meaning: "The width is that of the smallest box around the live cells.",
    least: 0,
    observe: (view) => view.cells().bounds()?.cols ?? 0,
  });
  return { BUILT_IN: [...(await original()).BUILT_IN, width] };
});

vi.mock("../src/axes/entries.js", async (original) => {
  const { ENTRIES, ...rest } = await original();
  const { generations, ...before } = ENTRIES;
  const thinning = {
    option: "thinning",
    describe: "The share of the soup's rows that are left dead",
    fallback: "0",
    shapes: "soup",
    onlyIfSwept: true,
    ...rest.spelledAsChance("thinning"),
    title: "Thinning",
    axisTitle: "Thinning",
    plural: "thinnings",
    phrase: (label) => `thinning ${label}`,
  };
  return { ...rest, ENTRIES: { ...before, thinning, generations } };
});

// What the new axis does. `startOf` is given the whole series.
vi.mock("../src/starts/start.js", async (original) => {
  const { startOf } = await original();
  const thinned = (series, ingredients) => ({
    fill(key, kernels) {
      const cells = startOf(series, ingredients).fill(key, kernels);
      for (let row = 0; row < (series.thinning ?? 0) * series.rows; row++)
        cells.set(row, 0, false, series.cols);
      return cells;
    },
  });
  return { startOf: thinned };
});

// Threads would load the built worker, which knows neither.
vi.mock("../src/sweep/threads/pool.js", async () => {
  const { onThisThread } = await import("../src/sweep/executor.js");
  const { WASM_KERNELS } = await import("../src/kernels/kernels.js");
  return { executorFor: () => onThisThread(WASM_KERNELS) };
});

const OPTIONS = { name: "s", sizes: 8, chances: "0.2,0.4", generations: 5, workers: 1 };

async function reportOf(out: string) {
  const { report } = await import("../src/library/report.js");
  return (await report("s", { out })).html;
}

test("a new measure is in the CSV files, the precision, charts, the report and the page", async () => {
  const out = scratch();
  const precision = { precision: "10%", precisionOf: "width" };
  const { summary, files } = await sweep({ ...OPTIONS, ...precision, out, measure: "width" });
  expect(summary[0].trials).toBeGreaterThan(20);
  expect(summary[0].ci95_high_width / summary[0].mean_width).toBeLessThanOrEqual(1.1);
  expect([readSummary(files.summary), readSummary(files.trials)]).toEqual([summary, summary]);
  expect(readFileSync(files.chart, "utf8")).toContain("Average width (columns)");
  expect(await reportOf(out)).toMatch(/Average width \(columns\)[^]*smallest box/);
  const [trial] = trialsAt(storedSweep(new ResultsFolder(out), "s"), summary[1], 1, 1);
  expect(trial.width).toBeGreaterThan(0);
});

test("a new axis at its default leaves released names and columns as they were", async () => {
  const { spec } = parseRequest({ thinning: 0 });
  expect(spec).not.toHaveProperty("thinning");
  // The name that the first release gave the default sweep.
  expect(specHash(spec).slice(0, 6)).toBe("70f00c");
  const { files } = await sweep({ ...OPTIONS, out: scratch(), chart: false });
  expect(readFileSync(files.summary, "utf8")).toMatch(
    /^rule,boundary,rows,cols,chance,generations,/,
  );
});

test("a new axis that is swept is in hashes, keys, commands, files, charts and the report", async () => {
  const [thick, thin] = [0.1, "0.1,0.5"].map(
    (thinning) => parseRequest({ ...OPTIONS, thinning }).spec,
  );
  const [first, second] = seriesOf(thin);
  expect(specHash(thick)).not.toBe(specHash(thin));
  expect(seriesKey(first)).not.toBe(seriesKey(second));
  expect(keyAlong(BOARD_AXES, first)).toBe(keyAlong(BOARD_AXES, second));
  expect(whatWouldBeLost(thin, thick)).toEqual(["thinning 0.5 would be dropped"]);
  expect(specFlags(thin, "s", undefined).join(" ")).toContain("--thinning 0.1,0.5");
  expect(runCommand({ ...second, generations: 5 }, thin, 1)).toContain("--thinning 0.5");

  const out = scratch();
  await sweep({ ...OPTIONS, out, chart: false });
  const { summary, files, computedTrials } = await sweep({ ...OPTIONS, out, thinning: "0,0.5" });
  expect(computedTrials).toBe(40);
  expect(summary[3].mean_survivors).toBeLessThan(summary[2].mean_survivors);
  expect(readFileSync(files.trials, "utf8")).toMatch(/^[\w,]*,chance,thinning,generations,/);
  expect(readSummary(files.summary)).toEqual(summary);
  expect(JSON.stringify(sweepChart(summary, { x: "thinning" }))).toContain(
    "by thinning and initial chance",
  );
  expect(await reportOf(out)).toMatch(
    /<dt>Thinning<[^]*<h3>Average survivors by thinning<[^]*<svg[^]*<th scope="col">Thinning</,
  );
  const [trial] = trialsAt(storedSweep(new ResultsFolder(out), "s"), summary[3], 2, 1);
  expect(trial).toMatchObject({ chance: 0.4, thinning: 0.5, trial: 2 });
});
