import { expect, test, vi } from "vitest";
import { lanesFor, withBoundedBoard, withPlaneBoard } from "../../src/players/packed/packed-player.js";
import { createWorld } from "../../src/players/world.js";
import { playTrials } from "../../src/players/choose.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { DEFAULT_KERNELS } from "../../src/kernels/kernels.js";
import { InputError } from "../../src/input/input-error.js";

const square = (side, boundary, rule = LIFE) => ({ rule, boundary, rows: side, cols: side });
const line = (boundary) => ({ rule: parseRule("L2R2/00132"), boundary, rows: 1, cols: 9000 });

const chosen = (space, trials) =>
  withBoundedBoard(space, trials, DEFAULT_KERNELS, ({ board, handover }) =>
    handover ? `${board.constructor.name}, then ribbons` : board.constructor.name,
  );

test.each([
  ["LaneBoard", square(50, "dead"), 100],
  ["LaneBoard", square(20, "torus"), 1],
  ["LaneBoard", line("dead"), 1],
  ["LaneBoard, then ribbons", square(100, "torus"), 100],
  ["RibbonBoard", square(100, "torus"), 1],
  ["BandBoard, then ribbons", square(512, "dead"), 100],
])("%s plays %j, %d times", (board, space, trials) => {
  expect(chosen(space, trials)).toBe(board);
});

test.each([
  ["PlaneBoard", 50],
  ["TileBoard", 8],
])("%s plays soups of side %d on the plane", (board, side) => {
  const chosenBoard = withPlaneBoard(
    square(side, "plane"),
    1000,
    DEFAULT_KERNELS,
    (it) => it.board,
  );
  expect(chosenBoard.constructor.name).toBe(board);
});

test.each([
  ["boundary", (side) => square(side, "klein"), "a grid rule with boundary klein"],
  [
    "family of rules",
    (side) => square(side, "torus", { ...LIFE, kind: "hexagonal" }),
    "a hexagonal rule with boundary torus",
  ],
])("a %s that no layout supports is refused, whatever the size", (_, spaceOf, named) => {
  const next = vi.fn();
  for (const space of [8, 100, 600].map(spaceOf)) {
    const goal = { generations: [10], settle: false };
    for (const attempt of [
      () => chosen(space, 1),
      () => chosen(space, 100),
      () => lanesFor(space),
      () => createWorld(space),
      () => playTrials(space, goal, 100, next),
    ]) {
      expect(attempt).toThrow(InputError);
      expect(attempt).toThrow(`the engine cannot run ${named}.`);
    }
  }
  expect(next).not.toHaveBeenCalled();
});

test("a line is not played with dead ends when another boundary was asked for", () => {
  for (const boundary of ["torus", "plane"]) {
    expect(() => chosen(line(boundary), 100)).toThrow(`a line rule with boundary ${boundary}`);
  }
});

test("trials of a B0 rule on the plane are refused", () => {
  const space = square(20, "plane", parseRule("B03/S23"));
  const goal = { generations: [10], settle: false };
  expect(() => playTrials(space, goal, 1, () => undefined)).toThrow("has B0");
});
