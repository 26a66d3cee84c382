// Generations, Larger than Life, MAP rules and B0 on the plane must mean here what they mean in Golly.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readPattern } from "../../src/patterns/read.js";
import { rleOf, writeRle } from "../../src/patterns/write.js";
import { World } from "../../src/players/world.js";
import { parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { scratch } from "../support/cli.js";
import { FAMILIES, isBornAlone } from "../support/family-oracle.js";
import { findProgram } from "../support/programs.js";

const bgolly = findProgram("bgolly");

/** Golly's output has no position, so cells are compared within their own rectangle. */
const shapeOf = (cells) => cells.bounds() && rleOf(cells, cells.bounds(), 256);

const withoutB0 = (rules) => rules.filter((rule) => !isBornAlone(rule));
const JOINED = ["dead", "torus", "plane", "klein", "cross", "sphere"];

const CASES = [
  ["Generations", withoutB0(FAMILIES.generations), JOINED],
  ["Larger than Life", FAMILIES.largerThanLife, ["dead", "torus", "plane"]],
  ["QuickLife", withoutB0(FAMILIES.map), JOINED],
  ["QuickLife", FAMILIES.map.filter(isBornAlone), ["plane"]],
];

describe.skipIf(!bgolly)("random rules run as in Golly", () => {
  test.each(CASES)("%s, case %#", (algorithm, rules, boundaries) => {
    const [input, output] = ["in.rle", "out.rle"].map((file) => join(scratch(), file));
    const side = fc.integer({ min: 20, max: 70 });
    const inputs = [
      rules,
      fc.constantFrom(...boundaries),
      side,
      side,
      fc.integer({ min: 1, max: 9 }),
    ];
    const property = fc.property(...inputs, (rule, boundary, rows, width, generations) => {
      const cols = boundary === "sphere" ? rows : width;
      const space = { rule: parseRule(rule.text), boundary, rows, cols };
      const world = new World(space, drawSoup({ rows, cols, chance: 0.4, seed: width, trial: 1 }));
      // So the file holds dying cells too, or a live background.
      world.advance(rows % 3);
      fc.pre(world.population > 0);
      writeFileSync(input, writeRle(world));
      // Golly counts on from the generation that the file gives.
      const until = generations + Number(world.cells.hasLiveBackground);
      const words = ["-q", "-q", "-a", algorithm, "-m", `${until}`, "-o", output, input];
      execFileSync(bgolly, words, { stdio: "pipe" });
      world.advance(generations);
      const saved = readFileSync(output, "utf8").replace(/^(x.*?):.*/m, "$1");
      expect(shapeOf(readPattern(saved).cells)).toBe(shapeOf(world.cells));
    });
    fc.assert(property, { numRuns: 60 });
  });
});
