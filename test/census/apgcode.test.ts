import fc from "fast-check";
import { expect, test } from "vitest";
import { apgcodeOf, cellsOfApgcode, readApgcode } from "../../src/census/apgcode.js";
import { bitmapOfCells } from "../../src/cells/bitmap.js";
import { InputError, Landscape } from "../../src/index.js";

const codeOf = (cells) =>
  apgcodeOf({
    phases: [bitmapOfCells(cells.flatMap(({ row, col }) => [row, col]))],
    down: 0,
    across: 0,
  });

const ORIENTATIONS = [1, -1].flatMap((down) =>
  [1, -1].flatMap((across) => [
    ({ row, col }) => ({ row: down * row, col: across * col }),
    ({ row, col }) => ({ row: across * col, col: down * row }),
  ]),
);

/** The same text for cells that differ only in where they lie. */
function shapeOf(cells) {
  const [top, left] = ["row", "col"].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells
    .map(({ row, col }) => `${row - top},${col - left}`)
    .sort()
    .join(" ");
}

test("a shape has one code in every orientation, and the code spells that shape", () => {
  const place = fc.record({ row: fc.nat(14), col: fc.oneof(fc.nat(9), fc.nat(130)) });
  const shapes = fc.uniqueArray(place, {
    minLength: 1,
    selector: ({ row, col }) => `${row},${col}`,
  });
  const property = fc.property(shapes, (cells) => {
    const turned = ORIENTATIONS.map((turn) => cells.map(turn));
    expect(new Set(turned.map(codeOf)).size).toBe(1);
    expect(turned.map(shapeOf)).toContain(shapeOf(readApgcode(codeOf(cells))));
  });
  fc.assert(property, { numRuns: 200 });
});

test.each([
  ["101", 1],
  ["1w1", 2],
  ["1x1", 3],
  ["1y01", 4],
  ["1yz1", 39],
  ["1yz01", 40],
  ["1yzy01", 43],
])("%s has %d blank columns", (spelling, blanks) => {
  expect(readApgcode(`xs2_${spelling}`)).toEqual([0, blanks + 1].map((col) => ({ row: 0, col })));
});

test("a census's codes give cells to draw, where they have any", () => {
  expect(cellsOfApgcode("edge_xs6_9f")).toHaveLength(6);
  for (const code of ["unsettled", "ov_s9000", "edge_ov_p2"]) {
    expect(cellsOfApgcode(code)).toBeUndefined();
  }
});

test("a landscape opens an apgcode as people paste it", () => {
  expect(Landscape.fromPattern(" XQ4_153\r\n").census()[0].name).toBe("glider");
  expect(Landscape.fromPattern("xs4_33", { size: 4 }).toString()).toBe("0000\n0110\n0110\n0000\n");
  expect(Landscape.fromPattern("edge_xs6_9f").getWarnings()[0]).toContain("dead edge");
});

test.each([
  ["xs5_33", "promises 5 live cells, but spells 4"],
  ["xp2_7y", "needs a letter or digit"],
  ["xp2_", "spells no cells"],
  ["xs4_3\n3", "has no meaning in an apgcode"],
  ["xp2_7_3", "more than two states"],
  ["ov_s1300", "Only codes that start with xs, xp or xq"],
  ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "Only codes that start with"],
  [`xp2_${"7".repeat(100_000)}`, "over the limit of 100,000 characters"],
])("code %#, which is not sound, is refused with the reason", (code, reason) => {
  expect(() => Landscape.fromPattern(code)).toThrow(reason);
});

test("any text after a code's prefix gives cells or an InputError", () => {
  const prefix = fc.constantFrom("xs4_", "xs0_", "xp2_", "xq99999999999999999999_", "edge_xp3_");
  const rest = fc.string({
    unit: fc.constantFrom(..."013vwxyzzyY_ -\né".split("")),
    maxLength: 30,
  });
  const property = fc.property(prefix, rest, (start, end) => {
    let landscape;
    try {
      landscape = Landscape.fromPattern(start + end);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(landscape.getPopulation()).toBe(readApgcode(start + end).length);
  });
  fc.assert(property, { numRuns: 500 });
});
