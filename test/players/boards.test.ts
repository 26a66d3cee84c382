import { expect, test } from "vitest";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { worldFrom } from "../census/support.js";
import { boardProperties } from "../support/board-properties.js";
import { kernels } from "../support/kernels.js";
import { naiveHistory, toPicture, toRows } from "../support/oracle.js";

boardProperties(kernels);

test("Life's own circuit is right on all 4096 bitmaps of four rows by three columns", () => {
  const space = { rule: LIFE, boundary: "dead", rows: 6, cols: 3 };
  const board = new LaneBoard(space, kernels);
  const grid = drawSoup({ ...space, seed: 1, chance: 0, trial: 1 });
  for (let bitmap = 0; bitmap < 4096; bitmap++) {
    grid.words[0] = bitmap << 3;
    board.load(0, grid);
    board.step(1);
    const [, expected] = naiveHistory(toRows(grid), LIFE, "dead", 1);
    expect(toPicture(toRows(board.read(0)))).toBe(toPicture(expected));
  }
});

test("endless growth on the plane meets the memory limit", () => {
  const board = new TileBoard({ rule: parseRule("B1/S") }, kernels, 100);
  board.load(0, worldFrom("o!").cells);
  const grow = () => Array.from({ length: 1000 }, () => board.step(1));
  expect(grow).toThrow(/outgrew its memory limit of 100 tiles/);
});

test("a glider's memory stays the same however far it flies", () => {
  const board = new TileBoard({ rule: LIFE }, kernels, 600);
  board.load(0, worldFrom("glider").cells);
  for (let generation = 0; generation < 400_000; generation++) board.step(1);
  expect([board.population(), board.read().get(100_000, 100_001)]).toEqual([5, true]);
});
