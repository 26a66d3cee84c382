import { expect, test } from "vitest";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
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
  board.set(5, 5, true);
  const grow = () => Array.from({ length: 1000 }, () => board.step(1));
  expect(grow).toThrow(/outgrew its memory limit of 100 tiles/);
});

test("a run of cells too long for the plane is refused before any of it is set", () => {
  const board = new TileBoard({ rule: LIFE }, kernels, 100);
  expect(() => board.set(0, 0, true, 1800)).toThrow(/outgrew its memory limit/);
  expect(board.population()).toBe(0);
  board.set(10, 0, true, 1800);
  expect(board.population()).toBe(1800);
});

test("a glider's memory stays the same however far it flies", () => {
  const board = new TileBoard({ rule: LIFE }, kernels, 600);
  for (const [row, col] of [
    [0, 1],
    [1, 2],
    [2, 0],
    [2, 1],
    [2, 2],
  ])
    board.set(row, col, true);
  for (let generation = 0; generation < 400_000; generation++) board.step(1);
  expect([board.population(), board.get(100_000, 100_001)]).toEqual([5, true]);
});
