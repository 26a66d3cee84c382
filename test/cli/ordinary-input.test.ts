// Files and flags as people really save and type them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lifesweep, scratch } from "../support/cli.js";
import { resultText, succeed } from "../support/sweeps.js";

function withFile(name, text) {
  const folder = scratch();
  writeFileSync(join(folder, name), text);
  return folder;
}

test.each([
  ["--rule highlife --boundary torus", "a.cells"],
  ["--boundary klein", "a.cells"],
  ["--boundary sphere", "a.rle"],
  ["--boundary cylinder", "a.rle"],
  ["--boundary torus+3", "a.rle"],
  ["--boundary torus --synchrony 0.7", "a.rle"],
  ["--noise 0.01", "a.rle"],
  ["--boundary plane --synchrony 0.9", "a.cells"],
  ["--boundary torus --rule B013/S23", "a.rle"],
  ["--boundary torus --rule B0124/S18", "a.rle"],
])("a run with %s goes on from %s as it would have", (flags, file) => {
  const folder = scratch();
  const line = `run --size 20 --chance 0.4 --seed 5 ${flags}`;
  succeed(`${line} --generations 4 --save ${file}`, folder);
  const { generation: _, ...whole } = succeed(`${line} --generations 30`, folder);
  expect(succeed(`run --pattern ${file} --generations 26`, folder)).toMatchObject(whole);
});

test.each([
  ["\n\n  XXX\n\n", { population: 3 }],
  [" *\n  *\n***", { population: 5 }],
  [",1,\n,,1\n1,1,1", { population: 5 }],
  ["Look at this:\n\n```\nx = 3, y = 1\n3o!\n```\n", { population: 3 }],
  ["I found this one today.\nx = 3, y = 1, rule = B3/S23\n3o!", { population: 3 }],
  ['{"cells": [[0,1,0],[0,1,0],[0,1,0]]}', { population: 3 }],
  ["#r23/36\nx = 3, y = 1\n3o!", { rule: "B36/S23" }],
])("%j lives on", (text, expected) => {
  expect(succeed("run --pattern p.txt --generations 20", withFile("p.txt", text))).toMatchObject(
    expected,
  );
});

test("a file of two patterns is not cut to the first", () => {
  const folder = withFile("p.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!");
  expect(lifesweep("run --pattern p.rle", folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/two|second/),
  });
});

test.each([
  ["23/3/2", "B3/S23"],
  ["B3/23", "B3/S23"],
  ["B2", "B2/S"],
  ["B3 / S23", "B3/S23"],
  ["Day & Night", "B3678/S34678"],
])("the rule %s is %s, in run and in sweep", (typed, rule) => {
  expect(succeed(["run", "--pattern", "glider", "--rule", typed], scratch()).rule).toBe(rule);
  const { spec } = succeed(
    [..."sweep --sizes 4 --chances 0 --no-chart --rules".split(" "), typed],
    scratch(),
  );
  expect(spec.rules).toEqual([rule]);
});

test("an experiment may have $schema, separators in numbers, and keys without a value", () => {
  const folder = withFile(
    "e.yaml",
    "$schema: x.json\ntrials: 1_000\nname: null\ntitle: ~\nsizes: 3\nchances: 0\nchart: no",
  );
  expect(succeed("sweep e.yaml", folder)).toMatchObject({ name: "e", trials: 1000 });
  expect(JSON.parse(resultText(folder, "e.json"))).not.toHaveProperty("title");
});

test("a list that may be one number says how it was read", () => {
  const warnings = (list) =>
    succeed(`sweep --sizes 4 --chances 0 --no-chart --generations ${list}`, scratch()).warnings;
  expect([warnings("1,500"), warnings("50,100")]).toEqual([[expect.stringContaining("1500")], []]);
});

test("the author's words are kept as typed", () => {
  const folder = scratch();
  const words = ["--conclusion", "- edges matter", '--title="Life"'];
  succeed([..."sweep --name s --sizes 4 --chances 0 --no-chart".split(" "), ...words], folder);
  expect(JSON.parse(resultText(folder, "s.json"))).toMatchObject({
    conclusion: "- edges matter",
    title: '"Life"',
  });
});

test.each([
  ["sweep --runs 5", "--trials"],
  ["sweep --steps 5", "--generations"],
  ["sweep --densities 0.5", "--chances"],
  ["serve --host x", "--help"],
  ["sweep --save x", "--(out|name|help)"],
])("%s suggests %s", (line, flag) => {
  expect(lifesweep(line, scratch()).stderr).toMatch(new RegExp(`is not a flag.* ${flag}`));
});

test("two tables that were joined are both charted, in either order", () => {
  const folder = scratch();
  succeed("sweep --name a --sizes 8 --chances 0.2,0.4 --no-chart", folder);
  succeed("sweep --name b --sizes 9 --chances 0.2,0.4 --no-chart --measure activity", folder);
  for (const order of [
    ["a", "b"],
    ["b", "a"],
  ]) {
    writeFileSync(
      join(folder, "both.csv"),
      order.map((name) => resultText(folder, `${name}.csv`)).join(""),
    );
    expect(succeed("chart both.csv", folder).points).toBe(4);
  }
});

test("a row with a note is charted", () => {
  const rows = [
    "rows,cols,chance,generations,mean_survivors,notes",
    "50,50,0.2,1000,80,",
    "50,50,0.3,1000,95,mean looks high",
  ];
  expect(succeed("chart t.csv", withFile("t.csv", rows.join("\n"))).points).toBe(2);
});

test("the command of a sweep of 12,000 listed rules can be run", { tags: "long" }, () => {
  const digits = (bits) => [1, 2, 3, 4, 5, 6, 7, 8].filter((_, at) => (bits >> at) & 1).join("");
  const rules = Array.from(
    { length: 12_000 },
    (_, at) => `B${digits(at >> 6)}/S${digits(at & 63)}`,
  );
  const folder = withFile(
    "e.yaml",
    `sizes: 3\nchances: 0\ntrials: 1\ngenerations: 0\nchart: no\nrules: [${rules.join()}]`,
  );
  expect(lifesweep("sweep e.yaml --quiet", folder).status).toBe(0);
  const { command } = JSON.parse(resultText(folder, "e.json"));
  expect(lifesweep(`${command.replace("lifesweep ", "")} --no-chart`, folder).stdout).toContain(
    "already finished",
  );
  const script = lifesweep("sweep e.yaml --slurm 2 --print-script", folder).stdout;
  expect(Math.max(...script.split(/\s/).map((word) => word.length))).toBeLessThan(2 ** 17);
});

test("under B0, an empty grid has not died out, and no band passes a density of 1", () => {
  const folder = scratch();
  succeed(
    "sweep --name b --rules B01/S0 --sizes 16 --boundaries torus --generations 1001 --no-chart",
    folder,
  );
  succeed("report b --output b.md", folder);
  expect(readFileSync(join(folder, "b.md"), "utf8")).not.toContain("died out");
  succeed(
    "sweep --name f --sizes 8 --chances 0.1 --trials 3 --generations 50 --rules B3/S012345678 --boundaries torus",
    folder,
  );
  const [datum] = JSON.parse(readFileSync(join(folder, "charts/f.vl.json"), "utf8")).data.values;
  expect(datum.density_high).toBe(1);
});
