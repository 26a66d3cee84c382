import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError, Landscape, chart, check } from "../../src/index.js";
import { seededRandom } from "../../src/stats/resample.js";
import { bytesInMemory } from "../../src/store/read/bytes.js";
import { readChanceTable, rowsOfTable } from "../../src/store/read/chance-table.js";
import { lifesweep, scratch } from "../support/cli.js";
import { experiment, soup, step } from "./programs.js";

const textOf = (board, symbols = "01", gap = "") =>
  board.map((row) => `${row.map((cell) => symbols[cell]).join(gap)}\n`).join("");
const before = () => soup(12, 15, 0.4, seededRandom(3));

describe("boards", () => {
  it("of a right program agree", async () => {
    expect(await check(before(), step(before()))).toMatchObject({
      agrees: true,
      conclusive: true,
      wrongCells: 0,
    });
    expect((await check(before(), step(step(step(before()))), { generations: 3 })).agrees).toBe(
      true,
    );
    expect((await check(before(), step(before(), "torus"), { boundary: "wrap" })).agrees).toBe(
      true,
    );
  });

  it.each([
    "torus",
    "in-place",
    "counts-itself",
    "rule",
    "generations",
    "frozen-edges",
    "cleared-edges",
    "negative-index",
    "missed-neighbor",
    "transposed",
  ])("show the mistake %s", async (mistake) => {
    const verdict = await check(before(), step(before(), mistake));
    expect(verdict).toMatchObject({
      agrees: false,
      explanation: mistake,
      rule: mistake === "rule" ? "B3/S3" : undefined,
    });
  });

  it("show 0 and 1 swapped, which --alive then allows", async () => {
    const boards = [before(), step(before())].map((board) => textOf(board, "10"));
    expect(await check(...boards)).toMatchObject({
      explanation: "inverted",
      text: expect.stringContaining("--alive 0"),
    });
    expect((await check(...boards, { alive: 0 })).agrees).toBe(true);
  });

  it("name no mistake that leaves a cell unexplained, and show that cell", async () => {
    const after = step(before());
    after[5][6] ^= 1;
    const verdict = await check(before(), after);
    const neighbors = new Landscape(before().map((row) => row.map(Boolean)))
      .getNeighbors(5, 6)
      .filter((cell) => cell.getAlive()).length;
    expect(verdict).toMatchObject({
      explanation: undefined,
      wrongCells: 1,
      examples: [{ row: 5, col: 6, neighbors, shouldBeAlive: !after[5][6] }],
    });
    expect(verdict.text).toMatch(
      /Row 5, column 6 is \w+ with \d live neighbours?, so it [^]*before +right +yours/,
    );
  });

  it("say when they are too plain to show a mistake", async () => {
    const block = "0000\n0110\n0110\n0000\n";
    expect(await check(block, block)).toMatchObject({
      agrees: true,
      conclusive: false,
      alternatives: expect.arrayContaining(["torus", "in-place"]),
    });
  });

  it("may lie on the plane, as RLE files with a rule do", async () => {
    const rle = (cells) => `x = 3, y = 3, rule = B3/S23\n${cells}!\n`;
    const [across, down] = [rle("$3o"), rle("bo$bo$bo")];
    expect(await check(across, down)).toMatchObject({ agrees: true, wrongCells: 0 });
    expect(await check(across, across)).toMatchObject({ agrees: false, wrongCells: 4 });
    const block = "0000\n0110\n0110\n0000\n";
    expect((await check(block, block, { boundary: "plane" })).agrees).toBe(true);
  });

  const series = [before(), step(before()), step(step(before()))];
  it.each([
    ["blank lines", series.map((board) => textOf(board, ".*", " ")).join("\n")],
    [
      "headings",
      series.map((board, at) => `Generation ${at}:\n${textOf(board, "01", ",")}`).join(""),
    ],
    [
      "numbers in headings",
      [0, 2].map((at) => `Step ${at}\r\n${textOf(series[at], "-X")}`).join(""),
    ],
    ["JSON", `${JSON.stringify(series)}\n`],
  ])("may be a series set apart by %s", async (_, text) => {
    expect((await check(text)).agrees).toBe(true);
  });

  it("are read from what run saves, and decide the exit status", () => {
    const folder = scratch();
    const save = (count, file, more = "") =>
      lifesweep(
        `run --size 9 --chance 0.4 --seed 1 --generations ${count} --save ${file}${more}`,
        folder,
      );
    for (const [count, file] of [
      [0, "a.csv"],
      [1, "b.csv"],
      [0, "a.cells"],
      [1, "b.rle"],
    ])
      save(count, file);
    save(1, "c.csv", " --boundary torus");
    expect(readFileSync(join(folder, "a.csv"), "utf8")).toMatch(/^(([01],){8}[01]\n){9}$/);
    const statuses = ["a.csv b.csv", "a.cells b.rle", "a.csv c.csv", "a.csv"].map(
      (files) => lifesweep(`check ${files}`, folder).status,
    );
    expect(statuses).toEqual([0, 0, 1, 2]);
    const { population } = JSON.parse(
      lifesweep("run --pattern a.csv --alive 0 --generations 0 --json", folder).stdout,
    );
    expect(population).toBe(readFileSync(join(folder, "a.csv"), "utf8").match(/0/g).length);
  });
});

describe("a table", () => {
  const SETTINGS = { size: 16, generations: 12, trials: 20 };
  const tableOf = (mistake, changes) =>
    `p,alive\n${experiment({ ...SETTINGS, ...changes, mistake }, seededRandom(5)).join("\n")}\n`;

  it("of a right program agrees, and is drawn over ours", () => {
    const folder = scratch();
    writeFileSync(join(folder, "mine.csv"), tableOf());
    const { status, stdout } = lifesweep(
      "check mine.csv --size 16 --generations 12 --trials 20 --json",
      folder,
    );
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { agrees: true, output: "mine-check.svg" },
    ]);
    expect(readFileSync(join(folder, "mine-check.svg"), "utf8")).toContain(">yours<");
    expect(lifesweep("check mine.csv", folder)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--size.*--trials/),
    });
  });

  it.each(["torus", "in-place", "counts-itself", "inverted", "rule", "same-soup"])(
    "shows the mistake %s",
    async (mistake) => {
      expect(await check(tableOf(mistake), SETTINGS)).toMatchObject({
        agrees: false,
        explanation: mistake,
      });
    },
  );

  it("says when it is too small to tell", async () => {
    expect(await check("chance,alive\n0.3,30\n", { size: 16, generations: 12 })).toMatchObject({
      agrees: true,
      conclusive: false,
      text: expect.stringContaining("too small"),
    });
  });

  it("refuses a flag that contradicts a column, and takes one that repeats it", async () => {
    const table = "rule,boundary,size,generations,trials,p,avg\nhighlife,wrap,8,0,5,0.5,32\n";
    const same = { rule: "b36/s23", boundary: "torus", size: "8x8", generations: 0, trials: 5 };
    expect((await check(table, same)).agrees).toBe(true);
    const other = { rule: "life", boundary: "dead", size: "8x9", generations: 1, trials: 6 };
    for (const [name, value] of Object.entries(other))
      await expect(check(table, { [name]: value })).rejects.toThrow(`${name}: the table says`);
  });

  const evenly = (mean, chances) => `p,avg\n${chances.map((p) => `${p},${mean}\n`).join("")}`;
  it.each([
    [25.5, [0.2, 0.3, 0.4, 0.5], 50],
    [2.5, [0.2, 0.3, 0.4, 0.5], 50],
    [5000, [0.01, 0.02], 10],
    [800, [0.95, 0.97, 0.99], 32],
  ])("of %d at %j is not put down to rare trials", async (mean, chances, size) => {
    const verdict = await check(evenly(mean, chances), { size, trials: 20, generations: 100 });
    expect(verdict.agrees).toBe(false);
    expect(verdict.text).not.toContain("B3/S instead");
  });

  it.each([
    ["B3/S23", 60],
    ["B3/S012345678", 900],
  ])("may hold a rare trial of %s that leaves %d cells", async (rule, left) => {
    const options = { rule, size: 40, trials: 20, generations: 200 };
    expect((await check(evenly(left / 20, [0.00001]), options)).agrees).toBe(true);
  });

  const read = (text) =>
    rowsOfTable(readChanceTable(bytesInMemory(new TextEncoder().encode(text))));
  it.each([
    "p,alive\n0.1,12.5\n0.30000000000000004,40\n",
    "\uFEFFprobability;average\r\n0,1;12,5\r\n0,3;40\r\n",
    "My results\n\nInitial Chance,Avg Living Cells,\n10%,12.5,\n30%,40,\nTotal,52.5,\n",
    "0.1 12.5\n0.3  40\n",
    "10\t12.5\n30\t40\n",
    ",chance,mean survivors,std\n0,0.1,12.5,3\n1,0.3,40.0,4\n",
    "Chance: 0.1, Average: 12.5\nChance: 0.3, Average: 40\n",
    "| p | alive |\n|---|---|\n| 0.1 | 12.5 |\n| 0.3 | 40 |\n",
    "density,trial,survivors\n0.1,1,12\n0.1,2,13\n0.3,1,41\n0.3,2,39\n",
    "chance,run 1,run 2,average\n0.1,12,13,12.5\n0.3,41,39,40\n",
  ])("is read from %j", (text) => {
    expect(read(text)).toMatchObject([
      { chance: 0.1, mean_survivors: 12.5 },
      { chance: 0.3, mean_survivors: 40 },
    ]);
  });

  it.each([
    "chance,50,100\n0.1,7,30\n",
    ",50x50,100x100\n0.1,7,30\n",
    "size,chance,generations,survivors\n50,0.1,9,7\n100,0.1,9,30\n",
  ])("has its sizes read from %j, and is charted", async (text) => {
    expect(read(text)).toMatchObject([
      { rows: 50, mean_survivors: 7 },
      { cols: 100, mean_survivors: 30 },
    ]);
    const file = join(scratch(), "mine.csv");
    writeFileSync(file, text);
    expect((await chart(file)).svg).not.toMatch(/NaN|undefined/);
  });

  it.each([
    ["a,b,c\n1,2,3\n", 'its columns are "a", "b", "c". It needs a column of chances'],
    ["p,alive\n0.1,3\n0.2,oops\n", 'line 3: "oops" is not a number'],
    ["p,alive,kind\n0.1,3,x\n0.1,9,y\n", 'differs in "kind"'],
    ["nothing here\n", "no table of numbers"],
  ])("is refused for %j", (text, message) => expect(() => read(text)).toThrow(message));

  it("is read or refused, whatever its text", () => {
    const piece = fc.constantFrom(
      "p",
      "alive",
      "size",
      "50x50",
      "0.1",
      "0,5",
      "12",
      "30%",
      ",",
      ";",
      " ",
      "\t",
      "\n",
      '"',
      "=",
      ":",
      "|",
      "trial 1",
      "-1",
      "1e999",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
        try {
          for (const row of read(pieces.join(""))) expect(row.chance).toBeLessThanOrEqual(1);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { numRuns: 3000, seed: 1 },
    );
  });
});

it("a table may have quotes everywhere, but no figure without its chance", async () => {
  const table = "chance,survivors\n0.1,2.5\n0.3,12.25\n0.5,11.5\n0.7,6.75\n";
  const options = { size: 20, trials: 4, generations: 20 };
  const { p } = await check(table, options);
  expect((await check(table.replace(/[^,\n]+/g, '"$&"'), options)).p).toBe(p);
  expect((await check(`${table}Average,8.25\n`, options)).p).toBe(p);
  for (const chance of ["0.1", "0.5"])
    await expect(check(table.replace(`\n${chance}`, "\nn/a"), options)).rejects.toThrow("n/a");
});
