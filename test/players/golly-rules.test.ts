// Rules and surfaces must mean here what they mean in Golly.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../../src/players/world.js";
import { fillsEmptySpace, keepsFullSpace } from "../../src/rules/grid-rule.js";
import { formatRule, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { writeRle } from "../../src/patterns/write.js";
import { load, shape } from "../patterns/support.js";
import { SPELLINGS } from "../support/arbitraries.js";
import { scratch } from "../support/cli.js";
import { findProgram } from "../support/programs.js";

const bgolly = findProgram("bgolly");

function inGolly(folder, rle, generations) {
  const [input, output] = [join(folder, "in.rle"), join(folder, "out.rle")];
  writeFileSync(input, rle);
  execFileSync(bgolly, ["-q", "-q", "-m", `${generations}`, "-o", output, input], {
    stdio: "pipe",
  });
  const saved = readFileSync(output, "utf8");
  // Its output has no position, so cells are compared within their own rectangle.
  const cells = shape(load(saved.replace(/^x.*/m, "x = 0, y = 0")));
  return { spelling: /rule = ([^:\s]*)/.exec(saved)[1], cells };
}

function complement(world) {
  for (let row = 0; row < world.space.rows; row++) {
    for (let col = 0; col < world.space.cols; col++)
      world.cells.set(row, col, !world.cells.get(row, col));
  }
}

describe.skipIf(!bgolly).each(Object.keys(SPELLINGS))("random %s rules", (kind) => {
  test.each(["dead", "torus", "plane"])("run and are spelled as in Golly: %s", (boundary) => {
    const folder = scratch();
    // Golly emulates B0 by complementing the cells. Only on a torus is that the same thing.
    const spellings = SPELLINGS[kind].map((typed) =>
      boundary === "torus" ? typed : typed.replace(/^B0-?/, "B"),
    );
    const property = fc.property(spellings, fc.nat(), fc.nat(5), (typed, seed, more) => {
      const space = { rule: parseRule(typed), boundary, rows: 45, cols: 70 };
      const world = new World(space, drawSoup({ ...space, chance: 0.5, seed, trial: 1 }));
      const rle = writeRle(world).replace(formatRule(space.rule), typed);
      const generations = 1 + more;
      const isB0 = fillsEmptySpace(space.rule);
      const isAlwaysComplement = isB0 && keepsFullSpace(space.rule);
      world.advance(generations);
      if (isAlwaysComplement || (isB0 && generations % 2 === 1)) complement(world);
      expect(inGolly(folder, rle, generations)).toEqual({
        spelling: formatRule(space.rule),
        cells: shape(world),
      });
    });
    fc.assert(property, { numRuns: 25 });
  });
});

test
  .skipIf(!bgolly)
  .each([
    "klein",
    "klein-sides",
    "klein+1",
    "klein-sides+1",
    "cross",
    "sphere",
    "torus+5",
    "torus-sides-3",
  ])("%s is what Golly makes of our file, and its file comes back as that", (boundary) => {
  const folder = scratch();
  const half = fc.integer({ min: 3, max: 30 });
  const rule = fc.constantFrom("life", "B36/S125", "B2-a/S12", "B34/S34").map(parseRule);
  const property = fc.property(rule, half, half, fc.nat(), (rule, down, across, seed) => {
    const space = {
      rule,
      boundary,
      rows: 2 * down,
      cols: 2 * (boundary === "sphere" ? down : across),
    };
    const world = new World(space, drawSoup({ ...space, chance: 0.4, seed, trial: 1 }));
    const rle = writeRle(world);
    world.advance(9);
    fc.pre(world.population > 0);
    expect(inGolly(folder, rle, 9).cells).toEqual(shape(world));
    expect(load(readFileSync(join(folder, "out.rle"), "utf8")).space).toMatchObject(space);
  });
  fc.assert(property, { numRuns: 10 });
});
