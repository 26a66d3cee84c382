import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_KERNELS as kernels } from "../../src/kernels/kernels.js";
import { playTrials } from "../../src/players/choose.js";
import { GrowthWatch } from "../../src/players/growth.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { trialWorld } from "../../src/trials/recipe.js";
import { countLive } from "../support/oracle.js";

/** The generation at which a trial whose population follows a formula is given up, if it is. */
function givenUpAt(generations, populationAt, { size = 256, settle = true } = {}) {
  const watch = new GrowthWatch({ generations, settle }, size);
  for (let at = 60; at < watch.last; at += 60) watch.note(at, populationAt(at));
  return watch.givesUp ? watch.last : undefined;
}

test("when a soup is given up never changes, since stored results depend on it", () => {
  const trail = (generation) => generation / 8;
  expect(givenUpAt([2e6], trail)).toBeUndefined();
  expect(givenUpAt([2e6 + 1], trail)).toBe(139_320);
  expect(givenUpAt([1e6, 1e9], trail)).toBe(1e6);
  expect(givenUpAt([1e9], trail, { size: 1e4 })).toBe(451_080);
  expect(givenUpAt([1e9], trail, { size: 1e6 })).toBe(1_000_020);
  const flood = (generation) => generation ** 2;
  expect(givenUpAt([2700], flood)).toBeUndefined();
  expect(givenUpAt([2800], flood)).toBe(2580);
  expect(givenUpAt([100, 2800, 1e5], flood)).toBe(2580);
  expect(givenUpAt([1e5], flood)).toBe(180);
  expect(givenUpAt([1e5], flood, { settle: false })).toBeUndefined();
  expect(givenUpAt([1e7], () => 17_408)).toBeUndefined();
});

/** As docs/formats.md words it. The soup must not settle. */
function survivorsByTheManual(world, size, end) {
  while (world.generation + 60 < end) {
    world.advance(60);
    const { generation, population } = world;
    const cells = (population * end) / generation;
    if (population > 16_384 + 4 * size && cells > 250_000 && cells * end > 2e10) return undefined;
  }
  world.advance(end - world.generation);
  return world.population;
}

test("a growing soup has the survivors of plain stepping, as far as the manual says", () => {
  const space = fc.record({
    rule: fc.constantFrom("B2/S", "B1357/S1357", "B3/S12345", "B2-c/S1234").map(parseRule),
    boundary: fc.constant("plane"),
    rows: fc.integer({ min: 12, max: 70 }),
    cols: fc.integer({ min: 12, max: 70 }),
    synchrony: fc.constantFrom(1, 1, 0.9),
  });
  const ends = fc.tuple(
    fc.nat(200),
    fc.integer({ min: 201, max: 700 }),
    fc.constantFrom(1e5, 1e12),
  );
  const property = fc.property(space, ends, fc.nat(), (space, generations, seed) => {
    const key = { ...space, chance: 0.3, seed, trial: 1 };
    const found = generations.map(() => undefined);
    const calls = [];
    const trials = [
      {
        key,
        start: () => drawSoup(key),
        measure: (cells, index) => (found[index] = cells.population()),
        settled: () => calls.push("settled"),
        givenUp: (generation) => calls.push(generation >= generations[1]),
      },
    ];
    playTrials(space, { generations, settle: true }, 1, () => trials.pop());
    const expected = generations.map((end) =>
      survivorsByTheManual(trialWorld(key, seed, 1), space.rows * space.cols, end),
    );
    expect([found, calls]).toEqual([expected, [true]]);
  });
  fc.assert(property, { numRuns: 12 });
});

test.each([1, 0.9])(
  "a search for the settling gives up at synchrony %d, and says when",
  (synchrony) => {
    const point = { rule: parseRule("B2/S"), boundary: "plane", rows: 16, cols: 16, chance: 0.5 };
    const world = trialWorld({ ...point, synchrony }, 1, 1);
    const heard = [];
    expect(world.findSettling(1e9, (after) => heard.push(after))).toBeUndefined();
    expect([world.generation, heard.length]).toEqual([0, 1]);
    world.advance(heard[0] - 60);
    expect(world.population).toBeLessThanOrEqual(17_408);
    world.advance(60);
    expect(world.population).toBeGreaterThan(17_408);
  },
);

test("cells that were added to a small start do not count as growth", () => {
  const world = trialWorld({ rule: LIFE, boundary: "plane", rows: 1, cols: 1, chance: 0 }, 1, 1);
  for (let block = 0; block < 5000; block++) {
    for (const row of [0, 1]) world.set(row, 4 * block, true, 2);
  }
  for (const [row, col, length] of [
    [10, -999, 2],
    [11, -1000, 2],
    [12, -999, 1],
  ])
    world.set(row, col, true, length);
  expect(world.findSettling(1e9)).toEqual({ settledAt: 1103, period: 4 });
});

test("a world that meets a limit in a long run is left as it was", () => {
  const world = trialWorld(
    { rule: parseRule("B2/S"), boundary: "plane", rows: 1, cols: 1, chance: 0 },
    1,
    1,
  );
  world.set(2 ** 30 - 100, 0, true, 2);
  const bounds = world.bounds();
  expect(() => world.advance(1e6)).toThrow("the plane ends");
  expect([world.generation, world.population, world.bounds()]).toEqual([0, 2, bounds]);
});

test("a replicator is unsettled, and has the cells that plain stepping gives", () => {
  const point = { rule: parseRule("highlife"), boundary: "plane", rows: 16, cols: 16, chance: 0.5 };
  const [world, plain] = [trialWorld(point, 1, 26), new TileBoard(point, kernels)];
  expect(world.findSettling(6000)).toBeUndefined();
  world.advance(6000);
  plain.load(0, drawSoup({ ...point, seed: 1, trial: 26 }));
  plain.step(6000);
  expect([world.population, plain.holds(world.copyCells())]).toEqual([plain.population(), true]);
});

test("tiles that are counted only when they have been awake still add up", () => {
  const place = fc.integer({ min: 0, max: 399 });
  const turn = fc.record({ row: place, col: place, length: fc.nat(4), steps: fc.nat(5) });
  const property = fc.property(fc.nat(), fc.array(turn, { minLength: 20 }), (seed, turns) => {
    const board = new TileBoard({ rule: LIFE }, kernels);
    for (const trial of [1, 2]) {
      board.load(0, drawSoup({ rows: 400, cols: 400, chance: 0.03, seed, trial }));
      for (const { row, col, length, steps } of turns) {
        board.set(row, col, true, length);
        board.step(steps);
        expect(board.population()).toBe(countLive(board.read()));
      }
    }
  });
  fc.assert(property, { numRuns: 10 });
});
