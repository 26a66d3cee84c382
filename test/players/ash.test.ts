import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { censusList, censusOf } from "../../src/census/census.js";
import { AshFinder } from "../../src/players/plane/ash/find-ash.js";
import { World } from "../../src/players/world.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { worldFrom } from "../census/support.js";
import { cellsOf, naivePlane } from "../support/plane-oracle.js";
import { runs } from "../support/runs.js";
import { playAll, soupWorld } from "../support/worlds.js";

const GLIDER = "bo$2bo$3o!";
const BLOCK = "2o$2o!";

/** Patterns on one plane. Each is given with its top row, its left column, and any mirroring. */
function arranged(...placements) {
  const world = new World({ rule: LIFE, boundary: "plane", rows: 1, cols: 1 });
  for (const [pattern, top, left, across = 1] of placements) {
    const part = typeof pattern === "string" ? worldFrom(pattern) : pattern;
    part.cells.forEachLive((row, col) => world.cells.set(top + row, left + across * col, true));
  }
  return world;
}

/** Plays one soup as a sweep does, and gives what `look` sees at each generations value. */
function played(point, key, generations, look) {
  const outcome = { seen: [], settling: undefined };
  const trials = [
    {
      start: () => drawSoup({ ...point, ...key }),
      measure: (cells) => outcome.seen.push(look(cells)),
      settled: (settling) => (outcome.settling = settling),
    },
  ];
  playAll(point, { generations, settle: true }, trials);
  return outcome;
}

describe("published lifespans", () => {
  test.each([
    ["r-pentomino", 1103, 4, "8 block, 4 blinker, 6 glider, 4 beehive, 1 boat, 1 loaf, 1 ship"],
    [
      "acorn",
      5206,
      4,
      "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango",
    ],
    ["thunderbird", 243, 2, "4 beehive, 4 blinker, 2 boat"],
    ["2ob2o$2ob2o!", 0, 1, "2 block"],
    ["2o$obo$b2o$3b2o$3bobo$4b2o!", 0, 1, "1 ship-tie"],
    ["pulsar", 0, 3, "1 pulsar"],
  ])("%s settles at %d", (pattern, settledAt, period, ash) => {
    const world = worldFrom(pattern);
    expect(world.lookAhead(100_000).settling).toEqual({ settledAt, period });
    expect(world.lookAhead(settledAt + period).settling).toEqual({ settledAt, period });
    expect(world.lookAhead(settledAt + period - 1).settling).toBeUndefined();
    for (const generations of [settledAt, 1e9 + 1]) {
      world.advance(generations);
      const objects = censusList(world.space, censusOf(world.space, world.cells)).map(
        ({ count, name }) => `${count} ${name}`,
      );
      expect(objects.sort()).toEqual(ash.split(", ").sort());
    }
  });

  test("a gun never settles", () => {
    expect(worldFrom("gosper-gun").lookAhead(2000).settling).toBeUndefined();
  });
});

describe("ships that will meet something", () => {
  test("a glider keeps the plane unsettled until it has hit a block, however far", () => {
    expect(arranged([GLIDER, 0, 0], [BLOCK, 1e8, 1e8]).lookAhead(10_000).settling).toBeUndefined();
    const [near, far] = [10, 1010].map(
      (at) => arranged([GLIDER, 0, 0], [BLOCK, at, at]).lookAhead(10_000).settling,
    );
    expect(far.settledAt).toBe(near.settledAt + 4000);
    expect(near.settledAt).toBeGreaterThan(20);
  });

  test("one that will miss it has settled from the start", () => {
    const world = arranged([GLIDER, 0, 0], [BLOCK, 1e8, 1e8 + 7]);
    expect(world.lookAhead(4).settling).toEqual({ settledAt: 0, period: 4 });
  });

  test("crossing courses matter only if both ships are there at once", () => {
    const crossing = (late) => arranged([GLIDER, 0, 0], [GLIDER, -late, 2e6 + late, -1]);
    expect(crossing(0).lookAhead(10_000).settling).toBeUndefined();
    expect(crossing(20).lookAhead(10_000).settling).toEqual({ settledAt: 0, period: 4 });
  });

  test("ships that only disturb a spark in passing have not settled until then", () => {
    const other = worldFrom("lwss");
    other.advance(1);
    const world = arranged(["mwss", 0, 0], [other, -6, -30, -1]);
    const { history, settling } = naivePlane(cellsOf(world), LIFE, 120);
    expect(settling).toEqual({ settledAt: 38, period: 4 });
    expect(history[120].size).toBe(history[0].size);
    expect(world.lookAhead(100).settling).toEqual(settling);
  });

  test("near misses and glancing blows agree with the oracle", () => {
    const ship = fc.constantFrom(GLIDER, "lwss", "hwss");
    const target = fc.constantFrom(BLOCK, "blinker", "beehive", "pentadecathlon", "eater", "lwss");
    const sideways = fc.integer({ min: -9, max: 9 });
    const property = fc.property(ship, target, sideways, fc.nat(14), (flying, other, off, age) => {
      const second = worldFrom(other);
      second.advance(age);
      const place = flying === GLIDER ? [12, 12 + off] : [off, -30, -1];
      const world = arranged([flying, 0, 0], [second, ...place]);
      const { settling } = naivePlane(cellsOf(world), LIFE, 320);
      fc.pre(settling?.settledAt < 200);
      expect(world.lookAhead(settling.settledAt + settling.period).settling).toEqual(settling);
    });
    fc.assert(property, runs(60));
  });
});

describe("objects that are not one small cluster", () => {
  const GUN_AND_EATER = [
    ["gosper-gun", 0, 0],
    ["eater", 60, 74],
  ];

  test("gliders that are part of an oscillator are no ships", () => {
    const world = arranged(...GUN_AND_EATER);
    const { history } = naivePlane(cellsOf(world), LIFE, 330);
    const texts = history.map((cells) => [...cells].sort((a, b) => a - b).join());
    const settledAt = texts.findIndex((text, generation) => text === texts[generation + 30]);
    expect(world.lookAhead(1000).settling).toEqual({ settledAt, period: 30 });
    world.advance(300);
    expect([...censusOf(world.space, world.cells).keys()]).toEqual([
      expect.stringMatching(/^xp30_/),
    ]);
    const withShip = arranged([world, 0, 0], [GLIDER, 30, 10, -1]);
    expect(withShip.lookAhead(60).settling).toEqual({ settledAt: 0, period: 60 });
  });

  test("a ship with a trail of sparks is one ship in every phase", () => {
    const schick = worldFrom(
      "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!",
    );
    const codes = new Set();
    for (let phase = 0; phase < 12; phase++, schick.advance(1)) {
      const world = arranged([schick, 0, 0], [BLOCK, 4, 60]);
      expect(world.lookAhead(12).settling).toEqual({ settledAt: 0, period: 12 });
      for (const code of censusOf(world.space, world.cells).keys()) codes.add(code);
    }
    expect(codes).toEqual(new Set(["xq12_fh1i0i1hfzw8sms8zxfjf", "xs4_33"]));
  });
});

describe("soups", () => {
  const soups = fc.record({
    rule: fc
      .constantFrom(
        "life",
        "life",
        "highlife",
        "2x2",
        "daynight",
        "B36/S245",
        "tlife",
        "justfriends",
        "B2/S34H",
      )
      .map(parseRule),
    rows: fc.constantFrom(4, 6, 9),
    // Soups this narrow are played on tiles, and the others in a frame of ribbons.
    cols: fc.constantFrom(7, 16),
    seed: fc.nat(),
  });

  test("settle when the oracle does, and are measured right before and after", () => {
    const horizon = 400;
    const property = fc.property(soups, fc.nat(horizon - 1), ({ seed, ...space }, generation) => {
      const [point, key] = [
        { ...space, boundary: "plane", chance: 0.45 },
        { seed, trial: 1 },
      ];
      const start = cellsOf(soupWorld(point, seed, 1));
      const { history, settling } = naivePlane(start, space.rule, horizon);
      const generations = [generation, horizon - 1].filter(
        (each, at, all) => all.indexOf(each) === at,
      );
      const outcome = played(point, key, generations, (cells) => ({
        cells: cellsOf(cells.cells()),
        population: cells.population(),
        activity: cells.activity(),
      }));
      const changes = (a, b) => [...a].filter((cell) => !b.has(cell)).length;
      expect(outcome.seen).toEqual(
        generations.map((each) => {
          const [cells, next] = history.slice(each);
          const activity = changes(cells, next) + changes(next, cells);
          return { cells, population: cells.size, activity };
        }),
      );
      // Near its horizon, the oracle cannot know what is still to come.
      if (!settling) expect(outcome.settling?.settledAt ?? horizon).toBeGreaterThan(horizon - 100);
      if (!(settling?.settledAt < horizon / 2)) return;
      const cycleEnds = settling.settledAt + settling.period;
      expect(played(point, key, [cycleEnds], () => {}).settling).toEqual(settling);
      expect(played(point, key, [cycleEnds - 1], () => {}).settling).toBeUndefined();
      expect(played(point, key, [1e5], () => {}).settling).toEqual(settling);
    });
    fc.assert(property, runs(40));
  });

  test("long lives are the same in a frame, on tiles, and for any last generation", () => {
    const point = { rule: LIFE, boundary: "plane", rows: 32, cols: 32, chance: 0.4 };
    for (let trial = 1; trial <= 25; trial++) {
      const world = soupWorld(point, 1, trial);
      const settling = world.lookAhead(50_000).settling;
      const end = settling.settledAt + settling.period;
      const outcome = played(point, { seed: 1, trial }, [end, 60_001], (view) =>
        censusOf(point, view.cells()),
      );
      expect(outcome.settling).toEqual(settling);
      expect(world.lookAhead(end).settling).toEqual(settling);
      expect(outcome.seen[0]).toEqual(outcome.seen[1]);
    }
  });

  test("a soup that grows for ever is measured to the end, and is unsettled", () => {
    const point = { rule: LIFE, boundary: "plane", rows: 16, cols: 16, chance: 0.5 };
    const outcome = played(point, { seed: 1, trial: 352_377 }, [100_000], (it) => it.population());
    expect(outcome).toEqual({ seen: [11_659], settling: undefined });
  });

  test("an empty soup has settled from the start", () => {
    const point = { rule: LIFE, boundary: "plane", rows: 17, cols: 17, chance: 0 };
    const outcome = played(point, { seed: 1, trial: 1 }, [1], (it) => it.population());
    expect(outcome).toEqual({ seen: [0], settling: { settledAt: 0, period: 1 } });
  });

  test("ships that have left the plane still count", () => {
    const point = { rule: LIFE, boundary: "plane", rows: 32, cols: 32, chance: 0.4 };
    const look = (cells) => [
      cells.population(),
      cells.activity(),
      censusOf(point, cells.cellsWithinReach?.() ?? cells.cells()),
    ];
    const { seen } = played(point, { seed: 1, trial: 1 }, [100_000, 1e12], look);
    expect(seen[0][2].get("xq4_153")).toBeGreaterThan(0);
    expect(seen[1]).toEqual(seen[0]);
  });
});

test("a growing square, whose populations recur by chance, is not searched for ash", () => {
  const search = vi.spyOn(AshFinder.prototype, "thoroughly");
  const point = { rule: parseRule("B0/S8"), boundary: "plane", rows: 16, cols: 16, chance: 1 };
  expect(soupWorld(point, 1, 1).lookAhead(51).settling).toBeUndefined();
  expect(search).not.toHaveBeenCalled();
  search.mockRestore();
});
