// Files that the release with journal version 2 wrote. Every later release must open them.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSweep } from "../../src/index.js";
import { ROOT, lifesweep, scratch } from "../support/cli.js";
import { resultRows, resultText, succeed } from "../support/sweeps.js";

const CENSUS =
  "--sizes 8 --chances 0.3,0.5 --boundaries torus,plane --generations 20,settled --census --measure activity,./mine.mjs --seed 7 --no-chart";
const RANDOM =
  "--name random --sizes 9 --chances 0.4 --synchrony 0.5,1 --noise 0,0.01 --generations 30 --seed 7";

function released() {
  const folder = scratch();
  cpSync(join(ROOT, "test/sweep/fixtures/version-2"), folder, { recursive: true });
  return folder;
}

/** The summary has gained a last column, which counts the values of the user's measure. */
const tablesOf = (folder, name) => [
  resultText(folder, `${name}.csv`).replace(name === "census" ? /$^/ : /,[^,\n]*$/gm, ""),
  resultText(folder, `${name}-trials.csv`),
  resultText(folder, `${name}-census.csv`),
];

test("its journal resumes, its shards merge, and a fresh sweep gives the same bytes", () => {
  const folder = released();
  expect(succeed(`sweep --name unfinished ${CENSUS} --trials 4`, folder).computedTrials).toBe(8);
  succeed("merge sharded --no-chart", folder);
  succeed(`sweep --name fresh ${CENSUS} --trials 4`, folder);
  for (const name of ["unfinished", "sharded", "fresh"])
    expect(tablesOf(folder, name)).toEqual(tablesOf(folder, "census"));
});

test("its results are finished, are charted and written up, and extend", () => {
  const folder = released();
  for (const [name, flags] of [
    ["census", `--name census ${CENSUS}`],
    ["random", RANDOM],
  ]) {
    expect(succeed(`sweep ${flags} --trials 4`, folder)).toMatchObject({
      status: "already finished",
      warnings: [],
    });
    succeed(`chart ${name} --y density`, folder);
    expect(succeed(`report ${name}`, folder).edited).toBe(false);
    const { computedTrials, warnings } = succeed(`sweep ${flags} --trials 5`, folder);
    expect([computedTrials, warnings.join()]).toEqual([4, expect.not.stringContaining("No chart")]);
  }
});

test("a soup that it gave up is played again", () => {
  const folder = released();
  expect(resultRows(folder, "line.csv")[0].mean_survivors).toBe("");
  const flags =
    "--sizes 1x1000,4 --chances 1 --boundaries plane --generations settled --trials 1 --seed 7";
  expect(succeed(`sweep --name line ${flags} --no-chart`, folder).computedTrials).toBe(1);
  expect(resultRows(folder, "line.csv")[0]).toMatchObject({
    mean_survivors: "14904",
    mean_settled_at: "4527",
  });
});

test("a value of a soup that is now given up is replaced only by force", { tags: "long" }, () => {
  const folder = released();
  const line =
    "sweep --name seeds --sizes 8 --chances 0.35 --boundaries plane --rules seeds --generations 4000 --trials 1 --measure activity --no-chart";
  const refusal = { status: 2, stderr: expect.stringContaining("survivors would be lost") };
  expect(lifesweep(line, folder)).toMatchObject(refusal);
  expect(resultRows(folder, "seeds-trials.csv")[0].survivors).toBe("6664921");
  rmSync(join(folder, "results/seeds-trials.csv"));
  expect(lifesweep(line, folder)).toMatchObject(refusal);
  expect(succeed(`${line} --force`, folder).computedTrials).toBe(0);
});

test("a point that met its looser test of precision is topped up", () => {
  const folder = released();
  const line = "sweep --sizes 20 --chances 0.35 --precision 10% --max-trials 300 --no-chart --name";
  expect(succeed(`${line} precise`, folder).computedTrials).toBe(32);
  expect(succeed(`${line} precise`, folder).status).toBe("already finished");
  succeed(`${line} fresh`, folder);
  for (const end of [".csv", "-trials.csv"])
    expect(resultText(folder, `precise${end}`)).toBe(resultText(folder, `fresh${end}`));
});

test("measures with the names of later axes open", async () => {
  const folder = released();
  for (const flags of ["symmetry --kind histogram", "patch", "Pattern --kind spread"])
    expect(succeed(`chart namesakes --y ${flags}`, folder).points).toBe(2);
  succeed("report namesakes", folder);
  const { summary, trialRows } = await readSweep("namesakes", { out: folder });
  expect([summary[0], trialRows[0]]).toMatchObject([
    { mean_symmetry: 1, mean_patch: 2, mean_Pattern: 3 },
    { symmetry: 1, patch: 2, Pattern: 3 },
  ]);
});

test("its chart is kept, without blame on a flag that was not given", () => {
  expect(lifesweep("chart random", released()).stderr).toMatch(
    /^lifesweep: charts.random\.svg is from an earlier release.*--force/,
  );
});
