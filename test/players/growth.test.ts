import fc from "fast-check";
import { expect, test } from "vitest";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { WASM_KERNELS as kernels } from "../../src/kernels/kernels.js";
import { TreeCells } from "../../src/cells/tree-cells.js";
import { World } from "../../src/players/world.js";
import { Growth } from "../../src/players/growth.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { runs } from "../support/runs.js";
import { soupWorld } from "../support/worlds.js";

/** The generation at which a trial whose population follows a formula is given up, if it is. */
function givenUpAt(populationAt, side = 16) {
  const growth = new Growth(new BitGrid(side, side), LIFE);
  for (let at = 0; at < 4e6; at += 60) if (growth.isEndless(at, populationAt(at))) return at;
  return undefined;
}

test("the rule of docs/formats.md gives up only on growth that is large, old and sustained", () => {
  expect(givenUpAt((age) => age / 8)).toBe(2_000_040);
  expect(givenUpAt((age) => age ** 2)).toBe(2760);
  expect(givenUpAt((age) => 4 * age ** 2)).toBe(2400);
  expect(givenUpAt((age) => 4 * age ** 2, 1000)).toBe(16_020);
  expect(givenUpAt((age) => 1e7 - age)).toBeUndefined();
  expect(givenUpAt((age) => 1e7 + age / 100)).toBeUndefined();
  expect(givenUpAt((age) => Math.min(age, 2000) ** 2)).toBeUndefined();
});

const onPlane = (rule, rows, cols, chance) => ({
  rule: parseRule(rule),
  boundary: "plane",
  rows,
  cols,
  chance,
});

test("a line of 1000 cells grows for a while, and settles", () => {
  const world = soupWorld(onPlane("life", 1, 1000, 1), 1, 1);
  expect(world.settle(1e5)).toMatchObject({ isGivenUp: false, settling: { settledAt: 4527 } });
  expect(world.population).toBe(14_904);
});

test("no thin, dense or ordinary soup that settles is given up, under any limit", () => {
  const rule = fc.constantFrom(
    "life",
    "B345/S4567",
    "daynight",
    "2x2",
    "B3/S238",
    "B368/S245",
    "B4678/S35678",
    "B3/S2-i34q",
  );
  const shape = fc.oneof(
    fc.tuple(fc.integer({ min: 1, max: 8 }), fc.integer({ min: 100, max: 400 })),
    fc.tuple(fc.integer({ min: 8, max: 60 }), fc.integer({ min: 8, max: 60 })),
  );
  const chance = fc.constantFrom(0.05, 0.4, 0.6, 0.8, 0.995, 1);
  let settled = 0;
  const property = fc.property(rule, shape, chance, fc.nat(), (rule, shape, chance, seed) => {
    const world = soupWorld(onPlane(rule, ...shape, chance), seed, 1);
    const { settling, isGivenUp } = world.lookAhead(12_000);
    expect(isGivenUp).toBe(false);
    if (!settling) return;
    settled++;
    for (const limit of [1e5, 1e12])
      expect(world.lookAhead(limit)).toMatchObject({ settling, isGivenUp });
  });
  fc.assert(property, { numRuns: 50 });
  expect(settled).toBeGreaterThan(30);
});

test(
  "a soup that fills the plane is given up at the same generation under any limit",
  { tags: "long" },
  () => {
    const world = soupWorld(onPlane("B1/S012345678", 4, 4, 0.5), 1, 1);
    const [near, far] = [1e9, 1e12].map((limit) => world.lookAhead(limit));
    expect([near.isGivenUp, far]).toEqual([true, near]);
  },
);

test("a world that meets a limit in a long run is left as it was", () => {
  const cells = new TreeCells();
  cells.set(2 ** 52 - 100, 0, true, 2);
  const world = new World(onPlane("B2/S", 1, 1, 0), cells);
  expect(() => world.advance(1000)).toThrow("2^52 cells from the origin");
  expect([world.generation, world.population]).toEqual([0, 2]);
});

test("a replicator is unsettled, and has the cells that plain stepping gives", () => {
  const point = onPlane("highlife", 16, 16, 0.5);
  const [world, plain] = [soupWorld(point, 1, 26), new TileBoard(point, kernels)];
  expect(world.settle(6000).settling).toBeUndefined();
  plain.load(0, drawSoup({ ...point, seed: 1, trial: 26 }));
  plain.step(6000);
  expect([world.population, plain.holds(world.cells)]).toEqual([plain.population(), true]);
});

test("tiles that are counted only when they have been awake still add up", () => {
  const place = fc.integer({ min: 0, max: 399 });
  const turn = fc.record({ top: place, left: place, steps: fc.nat(5) });
  const property = fc.property(fc.nat(), fc.array(turn, { minLength: 20 }), (seed, turns) => {
    const board = new TileBoard({ rule: LIFE }, kernels);
    for (const trial of [1, 2]) {
      board.load(0, drawSoup({ rows: 400, cols: 400, chance: 0.03, seed, trial }));
      for (const { top, left, steps } of turns) {
        board.toggle([{ top, left, rows: 1, cols: 3, words: [7] }]);
        board.step(steps);
        expect(board.population()).toBe(board.read().population);
      }
    }
  });
  fc.assert(property, runs(10));
});
