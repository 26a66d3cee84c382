// The starts of docs/formats.md, written again from that page.
import { writeFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Landscape } from "../../src/index.js";
import { drawSoup } from "../../src/starts/soup.js";
import { startOf } from "../../src/starts/start.js";
import { side, soupKey } from "../support/arbitraries.js";
import { lifesweep, scratch } from "../support/cli.js";
import { toPicture, toRows } from "../support/oracle.js";
import { freshOutputs, outputs, resultRows, resultText, succeed } from "../support/sweeps.js";

const mirror = (row, col, _, cols) => [row, cols - 1 - col];
const flip = (row, col, rows) => [rows - 1 - row, col];
const halfTurn = (row, col, rows, cols) => [rows - 1 - row, cols - 1 - col];
const quarterTurn = (row, col, rows) => [col, rows - 1 - row];
const transpose = (row, col) => [col, row];

const GENERATORS = {
  C2: [halfTurn],
  D2: [mirror],
  D4: [mirror, flip],
  C4: [quarterTurn],
  D2x: [transpose],
  D4x: [transpose, halfTurn],
  D8: [transpose, mirror],
};

test.each(Object.keys(GENERATORS))(
  "under %s, each cell copies the first that must be like it",
  (symmetry) => {
    const property = fc.property(side(1, 70), side(1, 70), soupKey, (rows, width, key) => {
      const cols = ["C2", "D2", "D4"].includes(symmetry) ? width : rows;
      const soup = toRows(drawSoup({ ...key, rows, cols }));
      const firstLike = (row, col) => {
        const alike = new Set([row * cols + col]);
        for (const cell of alike) {
          for (const move of GENERATORS[symmetry]) {
            const [y, x] = move(Math.floor(cell / cols), cell % cols, rows, cols);
            alike.add(y * cols + x);
          }
        }
        return soup[Math.floor(Math.min(...alike) / cols)][Math.min(...alike) % cols];
      };
      const expected = soup.map((cells, row) => cells.map((_, col) => firstLike(row, col)));
      expect(toPicture(toRows(startOf({ rows, cols }, { symmetry }).fill(key)))).toBe(
        toPicture(expected),
      );
    });
    fc.assert(property, { numRuns: 25 });
  },
);

test("a patch is the soup of its size, in the middle of a dead grid", () => {
  const property = fc.property(
    side(1, 40),
    side(1, 40),
    fc.nat(40),
    fc.nat(40),
    soupKey,
    (rows, cols, down, across, key) => {
      const grid = startOf(
        { rows: rows + down, cols: cols + across },
        { patch: { rows, cols } },
      ).fill(key);
      const soup = drawSoup({ ...key, rows, cols });
      expect(
        toRows(grid, {
          top: (grid.rows >> 1) - (rows >> 1),
          left: (grid.cols >> 1) - (cols >> 1),
          rows,
          cols,
        }),
      ).toEqual(toRows(soup));
      expect(grid.population).toBe(soup.population);
    },
  );
  fc.assert(property);
});

const START = "--symmetry none,C4 --patch 8,none --pattern glider,none --boundaries klein,plane";
const LINE = `sweep --name s --sizes 16 --chances 0.4 --generations 60 --settle --census ${START}`;

test("a sweep, run and Landscape all give the same trial", () => {
  const folder = scratch();
  succeed(`${LINE} --trials 2 --no-chart`, folder);
  const rows = resultRows(folder, "s-trials.csv").filter(({ trial }) => trial === "2");
  expect(rows).toHaveLength(16);
  for (const { boundary, symmetry, patch, pattern, survivors } of rows) {
    const options = {
      boundary,
      symmetry,
      patch,
      seed: 1,
      trial: 2,
      ...(pattern !== "none" && { pattern }),
    };
    const flags = Object.entries(options).map(([name, value]) => `--${name} ${value}`);
    const { population } = succeed(
      `run --size 16 --chance 0.4 --generations 60 ${flags.join(" ")}`,
      folder,
    );
    const landscape = new Landscape(16, 16, 0.4, options);
    landscape.advance(60);
    expect([population, landscape.getPopulation()]).toEqual([+survivors, +survivors]);
  }
  expect(lifesweep("report s --output s.md", folder)).toMatchObject({ status: 0, stderr: "" });
});

test(
  "such a sweep extends and merges to the same bytes, also from one without those axes",
  { tags: "long" },
  () => {
    const whole = freshOutputs(`${LINE} --trials 4`);
    const [extended, merged] = [scratch(), scratch()];
    succeed(`${LINE.replace(START, "--boundaries klein")} --trials 3`, extended);
    expect(succeed(`${LINE} --trials 4`, extended).computedTrials).toBe(64 - 3);
    for (const shard of ["1/2", "2/2"]) succeed(`${LINE} --trials 4 --shard ${shard}`, merged);
    succeed("merge s", merged);
    expect([outputs(extended), outputs(merged)]).toEqual([whole, whole]);
  },
);

test("a pattern has no soup unless asked, and its manifest keeps its cells", () => {
  const folder = scratch();
  writeFileSync(join(folder, "mine.rle"), "3o!");
  succeed("sweep --name s --sizes 9 --pattern mine.rle,xs4_33 --trials 1", folder);
  const before = resultText(folder, "s.csv");
  expect(resultRows(folder, "s.csv")).toMatchObject([
    { chance: "0", pattern: "mine", mean_survivors: "3" },
    { chance: "0", pattern: "xs4_33", mean_survivors: "4" },
  ]);
  writeFileSync(join(folder, "mine.rle"), "4o!");
  expect(
    lifesweep("sweep --name s --sizes 9 --pattern mine.rle,xs4_33 --trials 1", folder).stderr,
  ).toContain("the pattern mine had other cells");
  rmSync(join(folder, "mine.rle"));
  succeed("sweep results/s.json --force", folder);
  expect(resultText(folder, "s.csv")).toBe(before);
});

test.each([
  ["--sizes 8x9 --symmetry D8", "--symmetry: symmetry D8 needs a square soup, not 8x9"],
  ["--sizes 8,20 --patch 10", "--patch: a patch of 10x10 does not fit on a 8x8 grid"],
  ["--sizes 8 --pattern gosper-gun", "does not fit on a 8x8 grid"],
  ["--sizes 8x9 --boundaries sphere", "needs a square grid"],
  ["--rules B2/S34H --boundaries klein --census", "hexagons do not fit"],
])("sweep %s is refused before any work", (flags, message) => {
  const folder = scratch();
  expect(lifesweep(`sweep ${flags}`, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(outputs(folder)).toEqual({});
});

test("a sweep takes a saved pattern's boundary but not its coins, and so does its replay", () => {
  const folder = scratch();
  const saving = "--size 8 --boundary klein --synchrony 0.5 --seed 4 --generations 3 --save a.rle";
  succeed(`run --pattern r-pentomino ${saving}`, folder);
  const line = "sweep --sizes 12 --pattern a.rle --trials 1 --generations settled --no-chart";
  const { spec, longestLived } = succeed(line, folder);
  expect(spec.boundaries).toEqual(["klein"]);
  const { settledAt, period } = longestLived;
  const replay = succeed(longestLived.command.split(" ").slice(1), folder);
  expect(replay).toMatchObject({ settled_at: settledAt, period });
});
