import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lifesweep, scratch } from "../../support/cli.js";

it("writes the population of each generation shown, as a table and a chart", () => {
  const folder = scratch();
  const soup = "run --size 20 --chance 0.4 --seed 1 --json --generations";
  const { stdout } = lifesweep(`${soup} 7 --every 3 --csv new/p.csv --chart p.vl.json`, folder);
  expect(JSON.parse(stdout).generation).toBe(7);
  const expected = [0, 3, 6].map((generation) => ({
    generation,
    population: JSON.parse(lifesweep(`${soup} ${generation}`, folder).stdout).population,
  }));
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const rows = expected.map(({ generation, population }) => `${generation},${population}\n`);
  expect(read("new/p.csv")).toBe(`generation,population\n${rows.join("")}`);
  expect(JSON.parse(read("p.vl.json")).data.values).toEqual(expected);
  lifesweep("run --pattern glider --generations 0 --chart p.svg", folder);
  expect(read("p.svg")).toContain("Rule B3/S23 (Life), unbounded plane.");
});

it.each(["--boundary plane --every 7", "--noise 0.01", "--settle --every 300"])(
  "writes the same table alone as beside the cells: %s",
  (flags) => {
    const folder = scratch();
    const soup = `run --size 12 --chance 0.4 --seed 1 --generations 610 ${flags}`;
    const [alone, beside] = ["", " --print"].map((print) => {
      lifesweep(`${soup} --csv p.csv --save p.rle${print}`, folder);
      return ["p.csv", "p.rle"].map((file) => readFileSync(join(folder, file), "utf8"));
    });
    expect(alone).toEqual(beside);
  },
);

it("says what GIF it wrote, and how to make a large one smaller", { tags: "long" }, () => {
  const folder = scratch();
  const gif = (flags) =>
    lifesweep(
      `run --size 250 --chance 0.5 --seed 1 --rule replicator --scale 1 --gif a.gif ${flags}`,
      folder,
    ).stderr;
  const [, every] = /^Wrote a\.gif: 351 frames, 3\.\d MB\. .*(--every 2)\.\n$/.exec(
    gif("--generations 350"),
  );
  expect(gif(`--generations 350 ${every}`)).toMatch(/^Wrote a\.gif: 176 frames, 1\.\d MB\.\n$/);
  expect(statSync(join(folder, "a.gif")).size).toBeLessThan(3e6);
});

it.each([
  ["--chart p.jpg", "must end in .svg"],
  ["--csv p.csv --generations 1e9", "--every"],
  ["--csv p.svg --chart p.svg", "the same file"],
])("refuses %s and writes nothing", (flags, message) => {
  const folder = scratch();
  const { status, stderr } = lifesweep(`run --pattern glider ${flags}`, folder);
  expect([status, stderr, readdirSync(folder)]).toEqual([2, expect.stringContaining(message), []]);
});
