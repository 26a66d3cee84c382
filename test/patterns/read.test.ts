import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatRule } from "../../src/rules/rule.js";
import { InputError } from "../../src/input/input-error.js";
import { readPattern } from "../../src/patterns/read.js";
import { toPicture, toRows } from "../support/oracle.js";
import { liveCells, load, shape } from "./support.js";

const GLIDER = [
  [0, 1],
  [1, 2],
  [2, 0],
  [2, 1],
  [2, 2],
];
const CELLS = "bo$2bo$3o!";
const withRule = (rule, cells = CELLS) => `x = 3, y = 3, rule = ${rule}\n${cells}\n`;
const picture = (world) => toPicture(toRows(world, world.space));

describe("files as they are really found", () => {
  test.each([
    ["CRLF", "#N Glider\r\nx = 3, y = 3\r\nbo$2bo$\r\n3o!\r\n"],
    ["CR alone", "#N Glider\rx = 3, y = 3\rbo$2bo$3o!\r"],
    ["no final newline", `x = 3, y = 3\n${CELLS}`],
    ["a byte-order mark", `\uFEFFx = 3, y = 3\n${CELLS}`],
    ["accents in comments", `#O Gérard Müller\n${withRule("B3/S23")}`],
    ["rule b3/s23", withRule("b3/s23")],
    ["rule 23/3", withRule("23/3")],
    ["rule S23/B3", withRule("S23/B3")],
    ["a header without spaces", `x=3,y=3,rule=B3/S23\n${CELLS}`],
    ["no header", CELLS],
    ["no header, and dots for dead cells", ".o$2.o$3o!"],
    ["no header, and wrapped before the first $", "b\no\n$2\nbo$3o!"],
    ["settings for a viewer", `x = 3, y = 3, rule = B3/S23, skip = 1, rate = 8\n${CELLS}`],
    ["no closing !", "x = 3, y = 3\nbo$2bo$3o\n"],
    ["! in a leading comment", `#C Look! It moves!\n${CELLS}`],
    ["text after the closing !", `${CELLS} 5o$ Found in 1969?\nMore text.`],
    ["cells outside the declared size", `x = 1, y = 1\n${CELLS}`],
    ["indenting and spaces", "  x = 3, y = 3\n  bo$ 2bo$\n\n\t3o !"],
    ["x, y and z as cells", withRule("B3/S23", "bx$2by$zxo!")],
    ["LifeHistory", withRule("LifeHistory", "BA$D.C$E2A2B!")],
    ["a declared area over 10^8", `x = 2000000000, y = 2000000000\n${CELLS}`],
    ["Life 1.05", "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n"],
    ["Life 1.05 with no first line", "#P 4 0\n.*\n..*\n#P 4 2\n***\n"],
    ["Life 1.06", "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"],
    ["Life 1.06 with no first line", "0\t-1\n1 0\n -1 1\n0 1\n1 1\n1 1\n"],
    ["RLE under a Life 1.05 line", `#Life 1.05\n${withRule("23/3")}`],
    ["plaintext with short rows", "!Name: Glider\n!\n.O\n..O\nOOO\n"],
    ["plaintext with * for alive", ".*.\r\n..*  \r\n***"],
    ["plaintext with o for alive", ".o.\n..o\nooo\n\n"],
  ])("%s gives the glider under Life", (_, text) => {
    const world = load(text);
    expect(shape(world)).toEqual(GLIDER);
    expect(formatRule(world.space.rule)).toBe("B3/S23");
    expect(world.space.boundary).toBe("plane");
  });

  test.each([
    [
      "o2$o!",
      [
        [0, 0],
        [2, 0],
      ],
    ],
    [
      "!Blank lines are dead rows\nO\n\nO\n",
      [
        [0, 0],
        [2, 0],
      ],
    ],
    ["x = 13, y = 1\n1\n2bo!", [[0, 12]]],
    ["1\n2bo!", [[0, 12]]],
    ["#CXRLE Pos=-7,3 Gen=12\nx = 1, y = 1\no!", [[3, -7]]],
    ["#Life 1.06\n-5 9\n", [[9, -5]]],
    [
      "o999999999$999999999bo!",
      [
        [0, 0],
        [999999999, 999999999],
      ],
    ],
    ["x = 0, y = 0, rule = B3/S23\n!", []],
  ])("%j puts its cells in their places", (text, cells) => {
    expect(liveCells(load(text))).toEqual(cells);
  });

  test.each([
    withRule("B36/S23"),
    `x = 3, y = 3, fps = 8, rule = B36/S23:T8,6, skip = 2\n${CELLS}`,
    `#r 23/36\n${CELLS}`,
    "#Life 1.05\n#R 23/36\n#P 0 0\n*\n",
    "#Life 1.06\n#R23/36\n0 0\n",
    "#R 23/36\n.*\n",
    "#R 23/36\n5 5\n",
  ])("%j keeps its own rule", (text) => expect(formatRule(load(text).space.rule)).toBe("B36/S23"));

  test.each(["#R B2-a/S12\n.*\n", "#R 12/2-a\n5 5\n", "#Life 1.06\n#RB2-a/S12\n0 0\n"])(
    "%j keeps its rule with letters",
    (text) => expect(formatRule(load(text).space.rule)).toBe("B2-a/S12"),
  );

  test.each([
    [":T30,20", { boundary: "torus", rows: 20, cols: 30 }],
    [":P30,20", { boundary: "dead", rows: 20, cols: 30 }],
    [":t30", { boundary: "torus", rows: 30, cols: 30 }],
  ])("the suffix %s bounds the grid", (suffix, space) => {
    expect(load(withRule(`B3/S23${suffix}`)).space).toMatchObject(space);
  });
});

describe("boards and files that are easy to misread", () => {
  test.each([
    ["000\n111\n000", 0, 3],
    ["0 0 0\n1 1 1\n0 0 0", 0, 3],
    ["....\n##..\n##..\n....", 0, 4],
    ["1 1\n1 1", 0, 4],
    ["3\n3 4\n4 4\n4 5", 0, 3],
    ["x = 3, y = 1, skip = 1, fps = 8\n3o!", 0, 3],
    ["#Life 1.05\n#R B234\n#P 0 0\n**\n**", 1, 8],
    ["#Life 1.05\n#P 0 0\n**\n\n**", 1, 4],
    ["#Life 1.06\n#R B2/S\n0 0\n1 0", 1, 4],
  ])("%j after %i steps has %i cells", (text, steps, population) => {
    const world = load(text);
    world.advance(steps);
    expect(world.population).toBe(population);
  });

  test.each(["000\n111\n000", "0 0 0\n1 1 1\n0 0 0"])(
    "%j is a 3x3 grid with dead edges",
    (text) => {
      expect(load(text).space).toMatchObject({ rows: 3, cols: 3, boundary: "dead" });
    },
  );

  test.each([
    ["B2", "B2/S"],
    ["S23", "B/S23"],
    ["B2-a", "B2-a/S"],
    ["B3/2a34", "B3/S2a34"],
    ["b2/34h", "B2/S34H"],
    ["B3_S23-a4ei6", "B3/S23-a4ei6"],
    ...["B3/23", "23/B3", "S23/3", "3/S23"].map((spelling) => [spelling, "B3/S23"]),
  ])("Golly's spelling %s means %s", (spelling, rule) => {
    expect(formatRule(readPattern(withRule(spelling)).rule)).toBe(rule);
  });

  test.each([
    [withRule("B0123478/S01234678:T8,8"), "with B0 and S8, Golly saves their complement"],
    [withRule("B0/S6H:T8,8"), "with B0 and S6, Golly saves their complement"],
    [`#CXRLE Gen=11\n${withRule("B03/S23:T8,8")}`, "at an odd generation"],
    [`x = 3, y = 3, rul = B2/S\n${CELLS}`, 'line 1: "rul = B2/S" is ignored'],
  ])("%j comes with a warning", (text, warning) => {
    expect(readPattern(text).warnings).toEqual([expect.stringContaining(warning)]);
  });

  test("B0 without S8 needs no warning at an even generation", () => {
    expect(readPattern(`#CXRLE Gen=10\n${withRule("B03/S23:T8,8")}`).warnings).toEqual([]);
  });
});

describe("refusals", () => {
  test.each([
    ...[":T0,20", ":P30,0"].map((suffix) => [
      withRule(`B3/S23${suffix}`),
      `line 1: the grid "${suffix}"`,
    ]),
    ...["WireWorld", "345/2/400", "B1a/S12", "B2/S37H", "B2o/S2mH", "L1R1/012"].map((rule) => [
      `#C\n${withRule(rule)}`,
      `"${rule}"`,
    ]),
    ["999999999999o!", "line 1: the pattern is over the limit of 50,000,000 live cells"],
    ["999999999999$o!", "limit of 1,073,741,824"],
    [withRule("B3/S23:T99999,99999"), "over the limit"],
    [withRule("B3/S23:T2,2"), "outside the grid of 2 rows and 2 columns"],
    [withRule("B3/S23", "bo$\n2bB!"), 'line 3: "B"'],
    ["x = 3\n3o!", "line 1:"],
    ["x = 3, y = 3\nbo$2\n\n", "line 2: the file ends in a count"],
    ["0o!", "line 1: a count of 0"],
    ["!Glider\r\n.O.\r\n..Q\r\n", 'line 3: "Q"'],
    ["#Life 1.06\n0 0\n1.5 2\n", 'line 3: "1.5 2"'],
    ["#Life 1.05\n#P one two\n*", "line 2:"],
    ["x = 3, y = 2, rule = LifeHistory\n2AF$2A!", 'line 2: LifeHistory\'s state "F" kills'],
    [withRule("B3/B2"), '"B3/B2"'],
    ["[M2] (golly 3.3)\n", "macrocell"],
    ["#MCell 4.20\n#GAME Life\n#L 3A\n", "an MCell file"],
    ["#C Only a comment\n", "no pattern"],
    ["", "no pattern"],
  ])("%j is refused", (text, message) => {
    expect(() => readPattern(text)).toThrow(InputError);
    expect(() => readPattern(text)).toThrow(message);
  });

  test.each([
    ["a zip file", Buffer.from("504b0304140000000800", "hex")],
    ["an Excel or Word file", Buffer.from("d0cf11e0a1b11ae10000", "hex")],
    ["a gzip file", gzipSync(CELLS)],
    ["a NumPy file", Buffer.from("\x93NUMPY\x01\x00", "latin1")],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex")],
    ["a picture", Buffer.from("ffd8ffe000104a464946", "hex")],
    ["rich text (RTF)", Buffer.from("{\\rtf1\\ansi 010}")],
    ["a web page", Buffer.from("<!DOCTYPE html>")],
    ["UTF-16 text", Buffer.from("\uFEFF010\r\n", "utf16le")],
  ])("%s is refused by name", (name, bytes) => {
    expect(() => readPattern(new TextDecoder().decode(bytes))).toThrow(`this is ${name},`);
  });
});

describe("placing", () => {
  test("a size centres the pattern, with dead edges", () => {
    const world = load("3o!", { size: "3x7" });
    expect(picture(world)).toBe(".......\n..OOO..\n.......");
    expect(world.space.boundary).toBe("dead");
  });

  test("a dead margin is kept if it fits, and dropped if not", () => {
    const text = "x = 5, y = 1\no!";
    expect(picture(load(text, { size: "1x5" }))).toBe("O....");
    expect(picture(load(text, { size: "1x3" }))).toBe(".O.");
  });

  test("a pattern too large for the size is refused with both sizes", () => {
    expect(() => load("200o!", { size: "50x50" })).toThrow(/1x200.*50x50/);
  });

  test("a torus needs a size", () => {
    expect(() => load(CELLS, { boundary: "torus" })).toThrow("needs a size");
  });
});

test("any text gives a pattern or an InputError", () => {
  const piece = fc.constantFrom(
    ..."bo$!.O*xAB#-, \n\r\t0139".split(""),
    "x = 3, y = 2",
    ", rule = ",
    "B3/S23",
    "B2-a",
    "H",
    "LifeHistory",
    ":T",
    ":P8,8",
    "99999999999",
    "#Life 1.05\n",
    "#Life 1.06\n",
    "#P ",
    "#R ",
    "#r ",
    "#CXRLE Pos=",
    "\n1 2\n",
    ...'[]{}|;"█'.split(""),
    "010\n",
    "1,0\n",
    "#..\n",
    "+--+\n",
    "[[0,1],",
    "true",
    "Title\n",
  );
  const texts = fc.oneof(fc.string({ unit: piece, maxLength: 14 }), fc.string({ unit: "binary" }));
  const seen = { read: 0, refused: 0 };
  fc.assert(
    fc.property(texts, (text) => {
      try {
        readPattern(text).cells.forEachLive((row, col) => {
          expect([row, col].every(Number.isInteger)).toBe(true);
        });
        seen.read++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^line \d+: |no pattern|outside the grid|^this is /);
        seen.refused++;
      }
    }),
    { numRuns: 5000 },
  );
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(100);
});

test("a saved line keeps its meaning with no-break spaces", () => {
  const text = "!Generation 0, rule B36/S23, boundary torus\n.O.\n.O.\n";
  expect(readPattern(text.replaceAll(" ", "\u00a0")).boundary).toBe("torus");
});
