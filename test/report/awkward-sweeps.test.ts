import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, lifesweep, scratch } from "../support/cli.js";
import { resultRows, succeed } from "../support/sweeps.js";

function reportOf(name, folder) {
  succeed(`report ${name} --output r.md`, folder);
  const text = readFileSync(join(folder, "r.md"), "utf8");
  expect(text).not.toMatch(/NaN|undefined/);
  return text;
}

function writtenUp(flags, folder = scratch(), ...words) {
  succeed([...`sweep --name a --no-chart --workers 1 ${flags}`.split(" "), ...words], folder);
  return reportOf("a", folder);
}

it("writes up the first release's settling times, with intervals if the trials are at hand", () => {
  const [old, fresh] = [scratch(), scratch()];
  cpSync(join(ROOT, "test/sweep/fixtures/version-1"), join(old, "results"), { recursive: true });
  const { command } = JSON.parse(readFileSync(join(old, "results/done.json"), "utf8"));
  succeed(`${command.replace("lifesweep ", "")} --no-chart`, fresh);
  const findings = (folder) => reportOf("done", folder).split(/## Findings|<!--/)[1];
  expect(findings(old)).toBe(findings(fresh));
  expect(findings(old)).toContain("with a standard deviation of");
  rmSync(join(old, "results/done-trials.csv"));
  expect(findings(old)).toContain("hold no intervals for it");
  expect(findings(old)).not.toContain("in single trials");
});

it("says how many points fell short of a precision", () => {
  const flags = "--sizes 12 --chances 0,0.3,0.8 --precision 1% --max-trials 40 --generations 50";
  expect(writtenUp(flags)).toContain("2 of the 3 points did not reach it");
});

it("takes a plateau's level from the plateau", () => {
  const flags =
    "--sizes 24 --boundaries torus --rules daynight --chances 0:1:0.1 --generations 200";
  const [, low, high, level] = /lay between (\d+) and (\d+)\. At chances .*? averaged (\d+)/
    .exec(writtenUp(flags))
    .map(Number);
  expect(level >= low && level <= high).toBe(true);
});

it("ranks no settling times while some are unknown, and compares the rules that have names", () => {
  const flags = "--sizes 12 --rules life,highlife,seeds,maze,daynight,replicator --chances 0.3";
  const words = ["--hypothesis", "HighLife keeps more alive than Life"];
  const text = writtenUp(`${flags} --trials 10 --generations 100 --settle`, scratch(), ...words);
  expect(text).toContain("so the rules cannot be ranked");
  expect(text).not.toContain("highest average settling time");
  expect(text).toMatch(/Difference from B3\/S23[^]*\| B36\/S23 \(HighLife\) \|/);
});

it("says how few trials have a value, and writes huge and tiny values with exponents", () => {
  const folder = scratch();
  writeFileSync(
    join(folder, "m.mjs"),
    `export const rare = (life) => (life.getPopulation() > 14 ? life.getPopulation() : undefined);
    export const huge = (life) => life.getPopulation() * 1e25;
    export const tiny = (life) => life.getPopulation() * 1e-25;`,
  );
  const text = writtenUp("--sizes 10 --chances 0.4 --generations 50 --measure m.mjs", folder);
  const count = resultRows(folder, "a-trials.csv").filter(({ rare }) => rare !== "").length;
  expect(text).toContain(`Only trials with a value count: ${count} of 20.`);
  expect(text).toMatch(
    /Average huge came to \d(\.\d)?e\+2[56] [^]*Average tiny came to \d(\.\d)?e-2[45] /,
  );
  expect(text).not.toMatch(/0{10}|(,000){4}/);
});

it("counts unsettled clusters in a census's total, as its shares do", () => {
  const folder = scratch();
  const text = writtenUp("--sizes 30 --chances 0.3 --generations 5 --trials 10 --census", folder);
  const total = resultRows(folder, "a-census.csv").reduce((sum, { count }) => sum + +count, 0);
  expect(text).toMatch(new RegExp(`left ${total} objects .* commonest are unsettled`));
});

it("tells a sweep that awaits its merge from a mistyped name", () => {
  const folder = scratch();
  succeed("sweep --name a --sizes 4 --shard 1/1", folder);
  expect(lifesweep("report a", folder).stderr).toMatch(/not finished.* lifesweep merge/);
});
