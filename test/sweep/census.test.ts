import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMON_NAMES } from "../../src/census/names.js";
import { Landscape } from "../../src/index.js";
import { apart, endToEnd } from "../../src/trials/sums.js";
import { lifesweep, scratch } from "../support/cli.js";
import { checksums, freshOutputs, outputs, resultRows, succeed } from "../support/sweeps.js";

const PLAIN = "sweep --name s --sizes 14 --chances 0,0.3,0.5 --generations 3,400 --no-chart";
const LINE = `${PLAIN} --census`;

test("the census file adds up the census of each trial's replay, commonest first", () => {
  const folder = scratch();
  const { files } = succeed(`${LINE} --boundaries dead,torus,plane --trials 12`, folder);
  const expected = resultRows(folder, "s.csv").flatMap(({ boundary, chance, generations }) => {
    const found = new Map();
    for (let trial = 12; trial >= 1; trial--) {
      const landscape = new Landscape(14, 14, +chance, { boundary, seed: 1, trial });
      landscape.advance(+generations);
      for (const { object, name, count } of landscape.census()) {
        found.set(object, { object, name, count: count + (found.get(object)?.count ?? 0), trial });
      }
    }
    const total = [...found.values()].reduce((sum, { count }) => sum + count, 0);
    return [...found.values()]
      .sort((a, b) => b.count - a.count || (a.object < b.object ? -1 : 1))
      .map(({ object, name, count, trial }) => {
        const shares = [count / 12, count / total].map((share) => +share.toPrecision(10));
        const point = ["B3/S23", boundary, 14, 14, chance, generations];
        return [...point, object, name, count, ...shares, trial].join();
      });
  });
  expect(expected.join()).toMatch(/unsettled[^]*xs4_33,block/);
  expect(readFileSync(join(folder, files.census), "utf8").split("\n")).toEqual([
    "rule,boundary,rows,cols,chance,generations,object,name,count,per_trial,share,first_trial",
    ...expected,
    "",
  ]);
});

test("no common name needs quotes or can start a formula", () => {
  expect(Object.values(COMMON_NAMES).filter((name) => !/^\w[^,;"\n]*$/.test(name))).toEqual([]);
});

test.each([
  ["--trials 5", "--trials 9", 12],
  ["--trials 5 --csv-style semicolon", "--trials 5 --csv-style semicolon --sizes 9", 15],
  ["--precision 1% --max-trials 50", "--precision 1% --max-trials 70", 40],
  ["--trials 45", "--trials 45 --precision 1% --max-trials 50", 10],
])("from %s to %s computes %d trials and gives a fresh run's bytes", (before, after, computed) => {
  const folder = scratch();
  succeed(`${LINE} ${before}`, folder);
  expect(succeed(`${LINE} ${after}`, folder).computedTrials).toBe(computed);
  expect(outputs(folder)).toEqual(freshOutputs(`${LINE} ${after}`));
});

test.each(["s-census.csv", "s-trials.csv"])("an extension without %s computes again", (file) => {
  const folder = scratch();
  succeed(`${LINE} --trials 5`, folder);
  rmSync(join(folder, "results", file));
  expect(succeed(`${LINE} --trials 6`, folder).computedTrials).toBe(18);
  expect(outputs(folder)).toEqual(freshOutputs(`${LINE} --trials 6`));
});

test("a journal cut after any of its lines resumes to the same bytes", { tags: "long" }, () => {
  const [source, expected] = [scratch(), freshOutputs(LINE)];
  const { files } = succeed(`${LINE} --shard 1/1`, source);
  const lines = readFileSync(join(source, files.journal), "utf8").split(/(?<=\n)/);
  expect(lines.length).toBeGreaterThan(6);
  for (let kept = 1; kept <= 5; kept++) {
    const folder = scratch();
    mkdirSync(join(folder, "results"));
    writeFileSync(join(folder, "results/s.journal"), lines.slice(0, kept).join(""));
    succeed(LINE, folder);
    expect(outputs(folder)).toEqual(expected);
  }
});

test("shards count no trial twice, beside stored results, elsewhere, or after growing", () => {
  const [folder, elsewhere] = [scratch(), scratch()];
  succeed(`${LINE} --trials 4`, folder);
  for (const shard of ["1/3", "2/3"]) succeed(`${LINE} --trials 9 --shard ${shard}`, folder);
  // Trials 1 to 4 are stored, so the first shard's share of 1 to 5 lacks one at each chance.
  expect(succeed(`${LINE} --trials 15 --shard 1/3`, folder).computedTrials).toBe(3);
  succeed(`${LINE} --trials 15 --shard 2/3`, folder);
  const { journal } = succeed(`${LINE} --trials 15 --shard 3/3`, elsewhere).files;
  copyFileSync(join(elsewhere, journal), join(folder, journal));
  succeed("merge s --no-chart", folder);
  expect(outputs(folder)).toEqual(freshOutputs(`${LINE} --trials 15`));
});

test("whatever overlapping sums there are, filling the gaps lets each trial count once", () => {
  const ranges = fc.array(fc.record({ first: fc.nat(30), count: fc.integer({ min: 1, max: 12 }) }));
  const inOrder = (a, b) => a.first - b.first || b.count - a.count;
  const trialsOf = (parts) =>
    parts.flatMap(({ first, count }) => Array.from({ length: count }, (_, at) => first + at));
  const whole = { first: 5, count: 20 };
  const property = fc.property(ranges, (held) => {
    const used = trialsOf(apart(held.toSorted(inOrder), 5, 25));
    const gaps = trialsOf([whole]).filter((trial) => !used.includes(trial));
    const all = [...held, ...gaps.map((first) => ({ first, count: 1 }))].sort(inOrder);
    expect(trialsOf(endToEnd(all, whole)).sort((a, b) => a - b)).toEqual(trialsOf([whole]));
  });
  fc.assert(property);
});

test("a census is dropped only by force, which removes its file", () => {
  const folder = scratch();
  succeed(PLAIN, folder);
  succeed(LINE, folder);
  expect(lifesweep(PLAIN, folder).stderr).toContain("the census would be dropped");
  succeed(`${PLAIN} --force`, folder);
  expect(outputs(folder)).toEqual(freshOutputs(PLAIN));
});

test("a sweep whose name ends in -census keeps working, and never shares a file", () => {
  const [folder, other] = [scratch(), PLAIN.replace("name s", "name s-census")];
  succeed(other, folder);
  const theirs = checksums(folder);
  for (const flags of ["--trials 3", "--trials 4", "--trials 2 --force"]) {
    succeed(`${PLAIN} ${flags}`, folder);
  }
  expect(lifesweep(`${LINE} --force`, folder).stderr).toContain("belongs to the sweep s-census");
  expect(checksums(folder)).toMatchObject(theirs);

  const second = scratch();
  succeed(LINE, second);
  expect(lifesweep(`${other} --force`, second).stderr).toContain("belongs to the sweep s.");
  expect(existsSync(join(second, "results/s-census.json"))).toBe(false);
});

test("a line rule has no census", () => {
  expect(lifesweep(`${LINE} --rules L2R2/00132`, scratch()).stderr).toContain(
    "--census: a census needs a grid rule",
  );
});
