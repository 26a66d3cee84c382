import { decode } from "fast-png";
import { expect, it } from "vitest";
import { World } from "../../src/players/world.js";
import { parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { pictureTrial, trialToPicture } from "../../src/report/trial-pictures.js";
import { toPicture, toRows } from "../support/oracle.js";
import { summaryOf, sweepOf } from "./rows.js";

/** The cells of a PNG, read at the middle of each. */
function cellsOf(png, { rows, cols }) {
  const { data, width } = decode(png);
  const scale = width / cols;
  const middle = (index) => Math.floor((index + 0.5) * scale);
  return toRows({ get: (row, col) => data[middle(row) * width + middle(col)] > 8 }, { rows, cols });
}

it.each([
  ["B3/S23", "dead", 30, 40, 1000],
  ["B3/S23", "plane", 20, 20, 1000],
  ["L2R2/00132", "dead", 1, 900, 1000],

  ["B1357/S1357", "torus", 501, 10, 1e9],
  ["B1357/S1357", "dead", 450, 473, 1e9],
  ["B3/S23", "plane", 440, 441, 1e9],
])(
  "pictures the sweep's own trial: %s, %s, %i by %i",
  (rule, boundary, rows, cols, generations) => {
    const point = { rule, boundary, rows, cols, chance: 0.35, generations };
    const { stills } = pictureTrial(point, { seed: 7 }, 1);
    expect(stills.map(({ generation }) => generation)).toEqual([
      0,
      1,
      generations > 1000 ? 150 : 1000,
    ]);

    const soup = drawSoup({ ...point, seed: 7, trial: 1 });
    const world = new World({ ...point, rule: parseRule(rule) }, soup);
    for (const { generation, frame, png, alive } of stills) {
      const middle = { ...frame, top: (rows - frame.rows) >> 1, left: (cols - frame.cols) >> 1 };
      world.advance(generation - world.generation);
      const expected = toRows(world, middle);
      expect(toPicture(cellsOf(png, frame))).toBe(toPicture(expected));
      expect(alive).toBe(expected.flat().filter(Boolean).length);
    }
  },
);

it("picks the best chance of a handy size, or a half-full soup if all die", () => {
  const axes = { sizes: [5, 60, 2000], chances: [0, 0.3, 0.5, 0.7, 1], generations: [0, 100] };
  const pointToPicture = (rows) => trialToPicture(sweepOf(rows)).point;
  const peaked = summaryOf(axes, (at) =>
    at.generations === 0 ? at.chance : 9 * +(at.chance === 0.3),
  );
  expect(pointToPicture(peaked)).toMatchObject({ rows: 60, chance: 0.3, generations: 100 });
  expect(pointToPicture(summaryOf(axes, () => 0)).chance).toBe(0.5);
});
