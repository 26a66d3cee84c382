import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../../src/players/world.js";
import { drawSoup } from "../../src/starts/soup.js";
import { whyGollyDiffers, writePlaintext, writeRle } from "../../src/patterns/write.js";
import { LIFE } from "../../src/rules/rule.js";
import { gridRule, planeRule, side, soupKey } from "../support/arbitraries.js";
import { scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";
import { liveCells, load, shape } from "./support.js";

const soups = (boundary, rule, least = 1) =>
  fc.record({
    space: fc.record({
      rule,
      boundary: fc.constant(boundary),
      rows: side(least, 40),
      cols: side(least, 70),
    }),
    key: soupKey,
    generations: fc.nat(30),
  });

const worldOf = ({ space, key }) => new World(space, drawSoup({ ...space, ...key }));

describe.each(["dead", "torus", "plane"])("boundary %s", (boundary) => {
  test("a saved world reads back as it was", () => {
    fc.assert(
      fc.property(soups(boundary, boundary === "plane" ? planeRule : gridRule), (soup) => {
        const world = worldOf(soup);
        world.advance(soup.generations);
        const rle = writeRle(world);
        const back = load(rle);
        expect(liveCells(back)).toEqual(liveCells(world));
        // The header cannot be broken, however long its rule is.
        expect(rle.split("\n").filter((line) => line.length > 70 && !line.startsWith("x"))).toEqual(
          [],
        );
        if (boundary === "plane") {
          expect(back.space).toMatchObject({ rule: soup.space.rule, boundary });
          expect(shape(load(writePlaintext(world)))).toEqual(shape(world));
        } else {
          expect(back.space).toMatchObject(soup.space);
          expect(
            liveCells(
              load(writePlaintext(world), { size: `${soup.space.rows}x${soup.space.cols}` }),
            ),
          ).toEqual(liveCells(world));
        }
      }),
      { numRuns: 25 },
    );
  });
});

test("plaintext of a vast sparse pattern is refused, and RLE is not", () => {
  const world = load("o99999$99999bo!");
  expect(() => writePlaintext(world)).toThrow("Save them as .rle");
  expect(writeRle(world)).toContain("o99999$99999bo!");
});

const bgolly = findProgram("bgolly");

describe.skipIf(!bgolly)("Golly", () => {
  /** Its output has no position, so cells are compared within their own rectangle. */
  function shapeInGolly(folder, text, generations) {
    const [input, output] = [join(folder, "in.rle"), join(folder, "out.rle")];
    writeFileSync(input, text);
    const flags = ["-q", "-q", "-m", String(generations), "-o", output];
    execFileSync(bgolly, [...flags, input], { stdio: "pipe" });
    return shape(load(readFileSync(output, "utf8").replace(/^x.*/m, "x = 0, y = 0")));
  }

  // Golly emulates B0 by inverting generations, so those rules are left to the naive oracle.
  test.each(["dead", "torus", "plane"])("runs a saved soup to the same cells: %s", (boundary) => {
    const folder = scratch();
    fc.assert(
      fc.property(soups(boundary, planeRule, 3), (soup) => {
        const world = worldOf(soup);
        world.advance(2);
        const rle = writeRle(world);
        world.advance(soup.generations + 1);
        expect(shapeInGolly(folder, rle, soup.generations + 1)).toEqual(shape(world));
      }),
      { numRuns: 25 },
    );
  });

  test.each([
    ...[
      "B2",
      "B2-c",
      "B3/2a34",
      "B2_S1e2",
      "B2/34H",
      "S23",
      "B3/23",
      "23/B3",
      "S23/3",
      "3/S23",
    ].map((rule) => `x = 4, y = 3, rule = ${rule}, fps = 8\nb3o$2o$b2o!\n`),
    "#Life 1.05\n#R B234\n#P 0 0\n**\n\n*.*\n#P 4 -1\n**\n",
    "#Life 1.05\n#R B2/S\n#N\n#P 0 0\n.**\n**\n.*\n",
    "#Life 1.06\n#RB2/S\n0 0\n\n1 0\n1 2\n",
  ])("reads %j as lifesweep does", (text) => {
    const world = load(text);
    world.advance(3);
    expect(world.population).toBeGreaterThan(0);
    expect(shapeInGolly(scratch(), text, 3)).toEqual(shape(world));
  });

  test("stores the complement of the cells under B0 with S8, as the warning says", () => {
    const rule = "B0123478/S01234678:T9,9";
    const stored = `x = 3, y = 3, rule = ${rule}\nb2o$2o$bo!\n`;
    const complement = (world) => {
      for (let row = 0; row < 9; row++) {
        for (let col = 0; col < 9; col++) world.cells.set(row, col, !world.cells.get(row, col));
      }
      return world;
    };
    const world = complement(load(stored));
    world.advance(3);
    expect(shapeInGolly(scratch(), stored, 3)).toEqual(shape(complement(world)));
  });

  test.each(["P9,12", "P10,11"])("puts a pattern on the grid %s where lifesweep does", (grid) => {
    for (const head of [
      "x = 3, y = 3",
      "x = 4, y = 6",
      "x = 0, y = 0",
      "#CXRLE Pos=-3,1\nx = 3, y = 3",
    ]) {
      const rle = `${head}, rule = B2/S01:${grid}\nb2o$2o$bo!\n`;
      const world = load(rle);
      world.advance(12);
      expect(shapeInGolly(scratch(), rle, 12)).toEqual(shape(world));
    }
  });
});

test("Golly has a torus that is shifted by more than its side, but no cylinder", () => {
  const differs = (boundary) => whyGollyDiffers({ rule: LIFE, boundary, rows: 5, cols: 5 });
  expect(["torus+7", "torus+5", "torus-sides-6"].map(differs)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(differs("cylinder")).toContain("will use another");
});
