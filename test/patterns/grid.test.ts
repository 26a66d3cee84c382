import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/input/input-error.js";
import { readPattern } from "../../src/patterns/read.js";
import { toPicture, toRows } from "../support/oracle.js";
import { load } from "./support.js";

const picture = (world) => toPicture(toRows(world, world.space));
const BOARD = ".O..\n..O.\nOOO.";

describe("a plain grid keeps its cells and its size, with dead edges", () => {
  test("in any pair of symbols, with any separator and line ending", () => {
    const boards = fc
      .integer({ min: 3, max: 9 })
      .chain((cols) =>
        fc.array(fc.array(fc.boolean(), { minLength: cols, maxLength: cols }), { minLength: 1 }),
      );
    // prettier-ignore
    const pairs = fc.constantFrom(
      "01", ".#", "-#", ".X", ".x", "-*", "_X", "-O", "-o", ".@", ".1", "0X", "0#", ".+", "□■", "░█",
      "⬜⬛",
    );
    const separators = fc.constantFrom("", " ", "  ", ",", ", ", ";", "\t", "|", " | ");
    const endings = fc.constantFrom("\n", "\r\n", "\r", " \n", "\n\n");
    fc.assert(
      fc.property(boards, pairs, separators, endings, (board, [dead, alive], gap, ending) => {
        // With one symbol alone, a grid may look like plaintext, or like cells among blanks.
        fc.pre(new Set(board.flat()).size === 2);
        const rows = board.map((row) => row.map((cell) => (cell ? alive : dead)).join(gap));
        const text = rows.join(ending) + ending;
        const world = load(text);
        expect(toRows(world, world.space)).toEqual(board);
        expect(world.space.boundary).toBe("dead");
        expect(readPattern(text).warnings).toEqual([]);
      }),
      { numRuns: 400 },
    );
  });

  test.each([
    ["a spreadsheet's CSV", '\uFEFFsep=;\r\n"0";"1";"0";"0"\r\n0;0;1;0\r\n1;1;1;0\r\n;;;\r\n'],
    ["a separator after each cell", "0,1,0,0,\n0,0,1,0,\n1,1,1,0,\n"],
    ["a board some columns into a sheet", ",,0,1,0,0\n,,0,0,1,0\n,,1,1,1,0"],
    ["empty cells in a sheet", ",1,,\n,,1,\n1,1,1,"],
    ["spaces for dead cells", " #  \n  # \n### "],
    ["rows, then columns", "3 4\n0100\n0010\n1110"],
    ["columns, then rows, on a line each", "4\n3\n0 1 0 0\n0 0 1 0\n1 1 1 0"],
    ["comments", "# A glider\n#########\n! Period 4\n// c/4\n0100\n0010\n1110"],
    ["a comment above rows of #", "# A glider\n.#..\n..#.\n###."],
    ["JSON", "[[0,1,0,0],[0,0,1,0],[1,1,1,0]]"],
    ["Python", "board = [\n  [0, 1, 0, 0],\n  [0, 0, 1, 0],\n  [1, 1, 1, 0],\n]"],
    ["Java", "int[][] a = new int[][] {{0,1,0,0}, {0,0,1,0}, {1,1,1,0}};"],
    ["a printed NumPy array", "[[0. 1. 0. 0.]\n [0. 0. 1. 0.]\n [1. 1. 1. 0.]]"],
    ["numpy.savetxt", "0 1 0 0\n0 0 1 0\n1 1 1 0".replace(/\d/g, "$&.000000000000000000e+00")],
    ["MATLAB", "[0 1 0 0; 0 0 1 0; 1 1 1 0]"],
    ["words", "false true false false\nFalse False True False\nTRUE TRUE TRUE FALSE"],
    ["T and F", "FTFF\nFFTF\nTTTF"],
    ["b and o", "bobb\nbbob\nooob"],
    ["0 as an O", ".0..\n..0.\n000."],
    ["a frame", "+----+\n| X  |\n|  X |\n|XXX |\n+----+"],
    ["brackets around each cell", "[ ][X][ ][ ]\n[ ][ ][X][ ]\n[X][X][X][ ]"],
  ])("%s", (_, text) => {
    const world = load(text);
    expect(picture(world)).toBe(BOARD);
    expect(world.space.boundary).toBe("dead");
    expect(readPattern(text).warnings).toEqual([]);
  });
});

test.each(["111\n1\n 1", "111\n1..\n.1.", "1,1,1\n1,,\n,1,"])(
  "the ones atop %j are a row, not a size",
  (text) => {
    expect(picture(load(text))).toBe("OOO\nO..\n.O.");
  },
);

test("a size or a boundary overrides the grid's own", () => {
  expect(load("010\n010", { boundary: "torus" }).space).toMatchObject({ rows: 2, cols: 3 });
  expect(picture(load("10", { size: "3x4" }))).toBe("....\n.O..\n....");
  const blinker = load("111", { boundary: "plane" });
  blinker.advance(1);
  expect(blinker.population).toBe(3);
});

test("a grid wider than any bounded one goes on the plane, with a warning", () => {
  const text = "01".repeat(50_001);
  expect(load(text).space.boundary).toBe("plane");
  expect(readPattern(text).warnings).toEqual([expect.stringContaining("1x100002 is over")]);
});

describe("text with two readings", () => {
  test.each([
    ["1 1\n1 1", 4, /read as a 2x2 grid.*population 4.*could be a list.*population 1/],
    ["0 0\n1 0\n0 1", 3, /read as a list.*population 3.*could be a 3x2 grid.*population 2/],
    ["9 9\n1 1\n2 2", 3, /line 1: "9 9" is read as a live cell, but could be the size/],
    ["2\n3 4\n4 4", 2, /line 1 is read as a count.*column and then a row.*row comes first/],
    ["010\n\n010\n010", 3, /line 2 is blank.*one grid.*two boards/],
    ["Generation 7\n010\n010", 2, /line 1: "Generation 7" is skipped as a title/],
    ["O*\n*O", 4, /both read as alive.*means dead/],
    ["██░░\n░░██", 4, /each character is read as a cell.*If a pair is one cell/],
  ])("%j is read with a warning that gives both", (text, population, warning) => {
    expect(load(text).population).toBe(population);
    expect(readPattern(text).warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("each way out that the warning about pairs offers settles it", () => {
    expect(readPattern("1,0\n0,1")).toMatchObject({ boundary: "dead", warnings: [] });
    expect(readPattern("#Life 1.06\n1 1\n1 1").warnings).toEqual([]);
    expect(load("#Life 1.06\n1 1\n1 1").population).toBe(1);
  });

  test.each([
    ["XO\nOX", '"X" could be alive and "O" dead, or "O" alive and "X" dead'],
    ["QQ\nQQ", 'every cell is "Q", which could mean alive or dead'],
    ["* *\n* *", "could be a dead cell, or only the gap between two cells"],
    ["3x4\n *\n  *\n***", "could be 3 rows of 4 cells, or 4 rows of 3"],
    ["101\n0110\n0110", /101 is read as the size.*If it is a row/],
  ])("%j is refused with both", (text, message) => {
    expect(() => readPattern(text)).toThrow(message);
  });
});

test.each([
  ["010\n01\n010", "line 2: this row is 2 wide, but the row on line 1 is 3 wide"],
  ["0,1,0\n0,,1", "line 2: a cell is empty"],
  ["0 1 0\n0 2 0", 'line 2: "2" is not a cell'],
  [",0,1\n0,0,1\n1,1,0", "no labels"],
  ["3 3\n010\n010", "line 1: 3x3 is read as the size, but the grid under it is 2x3"],
  ["5\n3 4\n4 4", 'line 1: "5" is not the size of the grid under it, nor the number of positions'],
  ["[[0,1],1,[1,0]]", "is not inside a row's pair of brackets"],
  ["0\n".repeat(1_000_001), "limited to 1,000,000 rows"],
  // Each of these has a row that could pass for a comment, a title or the end of an RLE.
  [".#.\n#.Q\n...", 'line 2: "Q" is a third symbol'],
  ["#####\n#010#\n#####", "line 2:"],
  ["#REF!,1,0\n0,1,0", 'line 1: "#REF!" is not a cell'],
  ["Infinity,1,0\n0,1,0", 'line 1: "Infinity" is not a cell'],
  [".!.\n!!.", 'line 1: "!" is not a cell'],
])("a faulty grid is refused at its fault %#", (text, message) => {
  expect(() => readPattern(text)).toThrow(InputError);
  expect(() => readPattern(text)).toThrow(message);
});

test("a typing slip in a grid of # never silently drops a row", () => {
  const rows = ["#..#", ".##.", "#.#."];
  const slips = fc.constantFrom(..."aQ1O*-? ".split(""), "");
  fc.assert(
    fc.property(fc.nat(2), fc.nat(3), slips, (row, col, slip) => {
      const slipped = rows.with(row, rows[row].slice(0, col) + slip + rows[row].slice(col + 1));
      expect(() => readPattern(slipped.join("\n"))).toThrow(/^line \d: /);
    }),
  );
});
