import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WASM_KERNELS } from "../../src/kernels/kernels.js";
import { World } from "../../src/players/world.js";
import { actionRule } from "../../src/rules/line-rule.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { soupKey } from "../support/arbitraries.js";
import { naiveRandomStep } from "../support/coin-oracle.js";
import { liveCells, naiveLiveCells, naiveStep, toPicture, toRows } from "../support/oracle.js";
import { withMargin } from "../support/oracle.js";
import { randomProperties } from "../support/random-properties.js";
import { soupWorld } from "../support/worlds.js";

randomProperties(WASM_KERNELS);

const TORUS = { rule: LIFE, boundary: "torus", rows: 40, cols: 70, chance: 0.35 };
const KEY = { seed: 1, chance: 0.35, trial: 1 };
const picture = (world) => toPicture(toRows(world, world.space));

// Published results depend on these. If this test fails, the code is wrong, not the test.
test("the coins are those of every release", () => {
  const points = [
    { ...TORUS, synchrony: 0.85 },
    { ...TORUS, noise: 0.001 },
    { ...TORUS, boundary: "dead", synchrony: 0.3, noise: 0.02 },
    { ...TORUS, boundary: "plane", synchrony: 0.5 },
    {
      ...TORUS,
      rule: parseRule("L2R2/00132"),
      boundary: "dead",
      rows: 1,
      synchrony: 0.9,
      noise: 0.1,
    },
  ];
  const prints = points.map((point) => {
    const world = soupWorld(point, 7, 3);
    world.advance(100);
    return createHash("sha256").update(liveCells(world)).digest("hex").slice(0, 16);
  });
  expect(prints).toMatchInlineSnapshot(`
    [
      "50b95e4467e15c7a",
      "39e45177e03a3424",
      "0337ac10958d2d71",
      "89deca86fb5a7614",
      "c6862cf7b3e4212c",
    ]
  `);
});

test.each(["torus", "plane"])(
  "on a %s, the cells do not depend on how advance is called",
  (boundary) => {
    const steps = fc.array(fc.nat(45), { maxLength: 4 });
    const property = fc.property(soupKey, steps, ({ seed, trial }, parts) => {
      const whole = soupWorld({ ...TORUS, boundary, synchrony: 0.7 }, seed, trial);
      let inParts = whole.clone();
      whole.advance(parts.reduce((sum, part) => sum + part, 0));
      for (const part of parts) {
        inParts.lookAhead(3);
        inParts.advance(part);
        inParts = inParts.clone();
      }
      expect(liveCells(inParts)).toBe(liveCells(whole));
    });
    fc.assert(property, { numRuns: 10 });
  },
);

test("generations past 2^32 have coins of their own", () => {
  const space = { ...TORUS, synchrony: 0.5, noise: 0.001 };
  const [soup, generation] = [drawSoup({ ...TORUS, ...KEY }), 5 * 2 ** 32 + 9];
  const world = new World(space, soup.clone(), KEY, generation);
  world.advance(1);
  expect(picture(world)).toBe(toPicture(naiveRandomStep(toRows(soup), space, KEY, generation)));
});

test("a line rule may reach across several words", () => {
  const rule = actionRule(
    100,
    33,
    Array.from({ length: 134 }, (_, count) => count % 4),
  );
  const space = { rule, boundary: "dead", rows: 1, cols: 300, chance: 0.35, synchrony: 0.6 };
  const world = soupWorld(space, 1, 1);
  const expected = naiveRandomStep(toRows(world, space), space, KEY, 0);
  world.advance(1);
  expect(picture(world)).toBe(toPicture(expected));
});

test("on the plane, a front that moves at full speed never runs out of room", () => {
  // It starts in a corner of its tile, and all but never misses a step.
  const space = { rule: parseRule("B1/S"), boundary: "plane", rows: 1, cols: 1 };
  const updates = { synchrony: 0.9999 };
  const world = new World({ ...space, ...updates }, undefined, KEY);
  world.cells.set(0, 0, true);
  let grid = withMargin([[true]], 70);
  for (let generation = 0; generation < 70; generation++) {
    grid = naiveRandomStep(grid, { ...space, ...updates }, KEY, generation, 70);
  }
  world.advance(70);
  expect(world.cells.bounds().top).toBeLessThan(-66);
  expect(liveCells(world)).toBe(naiveLiveCells(grid, 70));
});

test("cells far apart on the plane take no room in between", () => {
  const world = new World({ rule: LIFE, boundary: "plane", rows: 1, cols: 1 });
  for (let block = -100; block < 100; block++) {
    for (const row of [0, 1]) world.cells.set(block * 1e7 + row, block * 1e6, true, 2);
  }
  const [before, random] = [
    liveCells(world),
    new World({ ...world.space, synchrony: 0.5 }, world.cells, KEY),
  ];
  random.advance(1e12);
  expect(liveCells(random)).toBe(before);
});

describe("settling", () => {
  test("is at the first generation that the rule leaves unchanged, whatever repeats before", () => {
    let [frozen, repeated] = [0, 0];
    for (let trial = 1; trial <= 30; trial++) {
      const space = { ...TORUS, rows: 5, cols: 5, synchrony: 0.3 };
      const world = soupWorld(space, 1, trial);
      let [grid, settledAt] = [toRows(world, space), 0];
      while (settledAt < 100 && toPicture(naiveStep(grid, LIFE, "torus")) !== toPicture(grid)) {
        const next = naiveRandomStep(grid, space, { ...KEY, trial }, settledAt++);
        if (toPicture(next) === toPicture(grid)) repeated++;
        grid = next;
      }
      expect(world.lookAhead(settledAt).settling).toBeUndefined();
      if (settledAt === 100) continue;
      expect(world.lookAhead(settledAt + 1).settling).toEqual({ settledAt, period: 1 });
      world.advance(1e12);
      expect(picture(world)).toBe(toPicture(grid));
      frozen++;
    }
    expect(Math.min(frozen, repeated)).toBeGreaterThan(5);
  });

  test("at synchrony 0 is at once", () => {
    const world = soupWorld({ ...TORUS, synchrony: 0 }, 1, 1);
    expect(world.lookAhead(1e12).settling).toEqual({ settledAt: 0, period: 1 });
  });

  test("is refused under noise", () => {
    expect(() => soupWorld({ ...TORUS, noise: 0.1 }, 1, 1).lookAhead(5).settling).toThrow(/noise/);
  });
});

describe("the coins are fair and independent", () => {
  /** The cells that noise flips in each of some generations of an empty grid under B/S. */
  function flips(noise, size, generations) {
    const space = { rule: parseRule("B/S"), boundary: "dead", rows: size, cols: size };
    const world = soupWorld({ ...space, chance: 0, noise }, 1, 1);
    return Array.from({ length: generations }, () => {
      world.advance(1);
      return world.cells.clone();
    });
  }
  const deviations = (count, trials, chance) =>
    Math.abs(count - trials * chance) / Math.sqrt(trials * chance * (1 - chance));

  test.each([0.00001, 0.001, 0.004999, 0.005, 0.3])("a noise of %f flips that share", (noise) => {
    const count = flips(noise, 1024, 20).reduce((sum, grid) => sum + grid.population, 0);
    expect(deviations(count, 20 * 2 ** 20, noise)).toBeLessThan(4);
  });

  test("a cell's coin says nothing of those nearby, or of its next", () => {
    const [now, next] = flips(0.3, 1024, 2);
    const others = [
      ...Array.from({ length: 33 }, (_, across) => [now, 0, across + 1]),
      ...[1, 2, 4].map((down) => [now, down, 0]),
      [next, 0, 0],
    ];
    for (const [other, down, across] of others) {
      let [live, both] = [0, 0];
      now.forEachLive((row, col) => {
        if (row >= 1000 || col >= 990) return;
        live++;
        if (other.get(row + down, col + across)) both++;
      });
      expect(deviations(both, live, 0.3)).toBeLessThan(4);
    }
  });
});
