// The newer families of rules, through everything that a sweep does.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readSweep, report, sweep } from "../../src/index.js";
import { lifesweep, scratch } from "../support/cli.js";
import { resultText, succeed } from "../support/sweeps.js";

const RULES = "R2,C3,S6-9,12,B7-8,NC,briansbrain,W30,MAPAAD//w,R5,C0,M1,S34..58,B34..45,NM";
const SWEEP = `sweep --name s --rules ${RULES} --sizes 24 --boundaries torus --chances 0.3,0.5 --generations 9 --settle --measure dying,damage,activity --quiet`;

test.each(["comma", "semicolon"])(
  "they are extended, merged, read and replayed: %s",
  { tags: "long" },
  async (style) => {
    const [whole, pieces] = [scratch(), scratch()];
    const line = `${SWEEP} --csv-style ${style}`;
    succeed(`${line} --trials 4`, whole);
    succeed(`${line} --trials 2`, pieces);
    for (const shard of ["1/2", "2/2"]) succeed(`${line} --trials 4 --shard ${shard}`, pieces);
    succeed("merge s", pieces);
    expect(resultText(pieces, "s-trials.csv")).toBe(resultText(whole, "s-trials.csv"));

    const { summary, spec } = await readSweep(join(whole, "results/s.csv"));
    expect((await sweep({ ...spec, save: false })).summary).toEqual(summary);
    const rows = Papa.parse(resultText(whole, "s-trials.csv").trim(), { header: true }).data;
    expect(new Set(rows.map(({ rule }) => rule)).size).toBe(5);
    for (const { rule, chance, survivors, dying } of rows.filter(({ trial }) => trial === "3")) {
      const flags = `--rule ${rule} --size 24 --boundary torus --chance ${chance.replace(",", ".")}`;
      const replay = succeed(`run ${flags} --seed 1 --trial 3 --generations 9`, whole);
      expect([replay.population, replay.dying ?? 0]).toEqual([Number(survivors), Number(dying)]);
    }

    const { html } = await report(join(whole, "results/s.csv"));
    for (const words of [
      "21 cells of a circle",
      "takes 1 generation to die",
      "read 001, 010, 011 or 100",
    ])
      expect(html).toContain(words);
  },
);

test("a pattern keeps its dying cells in a sweep, and needs a rule that has them", () => {
  const folder = scratch();
  writeFileSync(join(folder, "ship.rle"), "x = 2, y = 2, rule = /2/3\nAB$AB!\n");
  const line =
    "sweep --pattern ship.rle --sizes 12 --boundaries torus,plane --trials 1 --measure dying --no-chart --name s";
  expect(lifesweep(`${line} --rules life`, folder).stderr).toContain("cells in state 2");
  succeed(line, folder);
  const rows = Papa.parse(resultText(folder, "s-trials.csv").trim(), { header: true }).data;
  expect(rows.map(({ survivors, dying }) => survivors + dying)).toEqual(["22", "22"]);
});

test("W* ranks all the elementary rules", () => {
  const folder = scratch();
  const flags =
    "--rules W* --sizes 31 --boundaries torus --pattern cell --trials 1 --generations 7 --name s";
  expect(lifesweep(`sweep ${flags}`, folder).stdout).toContain("256");
  // Rule 90 draws Pascal's triangle modulo 2, whose row 7 is all odd.
  expect(resultText(folder, "s.csv")).toMatch(/^W90,torus,1,31,.*,7,1,8,/m);
  expect(readFileSync(join(folder, "charts/s.svg"), "utf8")).toContain("W255");
});

test.each([
  ["sweep --rules starwars --census", "more than two states"],
  ["sweep --rules bosco --census", "Larger than Life"],
  ["sweep --rules MAPAAD//w --census", "MAP rule"],
  ["sweep --rules W30 --boundaries klein", "torus for a ring"],
  ["sweep --rules B02/S/C3 --boundaries plane", "has B0"],
  ["sweep --rules B[0]3/S23 --boundaries plane --synchrony 0.5", "random updates"],
  ["sweep --rules bosco --sizes 5000", "16,777,216 cells"],
  ["run --rule starwars --pattern block --save a.cells", "only RLE"],
  ["run --rule R11,C2,S1,B1 --pattern block --neighbors", "range 10"],
])("%s is refused before any work", (line, reason) => {
  expect(lifesweep(line, scratch())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
