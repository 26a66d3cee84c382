import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { TileMap } from "../../src/players/plane/tiles/tile-map.js";
import { World } from "../../src/players/world.js";
import { LIFE } from "../../src/rules/rule.js";
import { planeRule } from "../support/arbitraries.js";
import { countLive, naiveHistory, toPicture, toRows } from "../support/oracle.js";
import { runs } from "../support/runs.js";
import { soupWorld } from "../support/worlds.js";

// The frame straddles the origin, so that edits fall on every side of a tile's edge.
const FRAME = { top: -22, left: -56, rows: 44, cols: 150 };

test("edits between steps on the plane wake whatever they touch", () => {
  const edit = fc.record({
    row: fc.integer({ min: -2, max: 2 }),
    col: fc.oneof(fc.constantFrom(-33, -32, -1, 0, 31, 32), fc.integer({ min: -34, max: 33 })),
    length: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 40 })),
    alive: fc.constantFrom(true, true, false),
    steps: fc.nat(3),
  });
  const property = fc.property(
    planeRule,
    fc.array(edit, { minLength: 1, maxLength: 6 }),
    (rule, edits) => {
      const world = new World({ rule, boundary: "plane", rows: 1, cols: 1 });
      let grid = toRows(world, FRAME);
      for (const { row, col, length, alive, steps } of edits) {
        world.cells.set(row, col, alive, length);
        world.advance(steps);
        grid[row - FRAME.top].fill(alive, col - FRAME.left, col - FRAME.left + length);
        grid = naiveHistory(grid, rule, "dead", steps).at(-1);
      }
      expect(toPicture(toRows(world, FRAME))).toBe(toPicture(grid));
      expect(world.clone().population).toBe(countLive(grid));
    },
  );
  fc.assert(property, runs(200));
});

test("a world that goes on where its board left off writes only the tiles that it edited", () => {
  const world = soupWorld({ rule: LIFE, boundary: "plane", rows: 90, cols: 90, chance: 0.4 }, 1, 1);
  world.advance(1);
  const write = vi.spyOn(TileMap.prototype, "forWriting");
  world.advance(1);
  world.cells.set(40, 40, !world.cells.get(40, 40));
  world.advance(1);
  expect(write).toHaveBeenCalledTimes(1);
  write.mockRestore();
});

test("a plane of very many tiles keeps every cell", () => {
  const world = new World({ rule: LIFE, boundary: "plane", rows: 1, cols: 1 });
  for (let blinker = 0; blinker < 400 * 400; blinker++) {
    world.cells.set(96 * Math.floor(blinker / 400) + 8, 96 * (blinker % 400) + 8, true, 3);
  }
  world.advance(3);
  expect(world.population).toBe(3 * 400 * 400);
  expect([7, 8, 9].map((row) => world.cells.get(row, 9))).toEqual([true, true, true]);
});

test("the example in docs/internals/engine.md settles when it says, in as many steps as it says", () => {
  const step = vi.spyOn(LaneBoard.prototype, "step");
  const point = { rule: LIFE, boundary: "torus", rows: 6, cols: 6, chance: 0.4 };
  expect(soupWorld(point, 1, 1714).lookAhead(2_000_000).settling).toEqual({
    settledAt: 28,
    period: 24,
  });
  expect(step.mock.calls.reduce((total, [generations]) => total + generations, 0)).toBe(192);
  step.mockRestore();
});

test.each([{ boundary: "dead" }, { boundary: "plane" }, { boundary: "torus", noise: 0.01 }])(
  "counts every generation on the way: %o",
  (space) => {
    const point = { rule: LIFE, ...space, rows: 24, cols: 40, chance: 0.4 };
    const [counting, stepping] = [1, 2].map(() => soupWorld(point, 5, 1));
    const expected = Array.from({ length: 600 }, () => (stepping.advance(1), stepping.population));
    expect([1, 99, 500].flatMap((stride) => counting.advanceCounting(stride))).toEqual(expected);
    expect([counting.generation, toRows(counting, FRAME)]).toEqual([600, toRows(stepping, FRAME)]);
  },
);
