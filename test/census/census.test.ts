import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { forEachCellOf, moved } from "../../src/cells/bitmap.js";
import { cellsOfApgcode } from "../../src/census/apgcode.js";
import { censusList, censusOf, forEachObject } from "../../src/census/census.js";
import { COMMON_NAMES, commonName } from "../../src/census/names.js";
import { World } from "../../src/players/world.js";
import { LIFE, formatRule, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { boundedBoundary, gridRule, joinedBoundary, planeRule } from "../support/arbitraries.js";
import { side, soupKey } from "../support/arbitraries.js";
import { fromPicture, liveCells, naiveStep } from "../support/oracle.js";
import { runs } from "../support/runs.js";
import { playAll, soupWorld } from "../support/worlds.js";
import { countsOf, worldFrom } from "./support.js";

const PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

/** A world that holds a picture, whose top left cell is at `top` and `left`. */
function drawn(picture, space, top = 0, left = 0) {
  const world = new World({ rule: LIFE, ...space });
  fromPicture(picture).forEach((cells, row) =>
    cells.forEach((alive, col) => {
      if (alive) world.cells.set((top + row) % space.rows, (left + col) % space.cols, true);
    }),
  );
  return world;
}

function objectsOf(world) {
  const objects = [];
  forEachObject(world.space, world.cells, (code, cells, from) =>
    objects.push({ code, cells: from ? moved(cells, from.top, from.left) : cells }),
  );
  return objects;
}

describe("separating objects", () => {
  test.each([
    ["two blocks side by side", "2ob2o$2ob2o!", { xs4_33: 2 }],
    ["two ships that touch", "2o$obo$b2o$3b2o$3bobo$4b2o!", { xs12_g8o653z11: 1 }],
    ["a pulsar", "pulsar", { [PULSAR]: 1 }],
    ["a traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", { xp2_7: 4 }],
    ["a table that needs its block", "2o$2o2$4o$o2bo!", { xs10_32qr: 1 }],
    ["the same with a spare block", "2o$2o2$2o$2o2$4o$o2bo!", { xs10_32qr: 1, xs4_33: 1 }],
    ["two gliders in a row", "bo$2bo$3o2$5bo$6bo$4b3o!", { xq4_153: 2 }],
    ["a queen bee shuttle", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", undefined],
  ])("%s, in every phase", (_, pattern, expected) => {
    const world = worldFrom(pattern);
    const first = countsOf(world);
    if (expected) expect(first).toEqual(expected);
    else expect(Object.keys(first)).toEqual([expect.stringMatching(/^xp30_/)]);
    for (let generation = 1; generation <= 30; generation++) {
      world.advance(1);
      expect(countsOf(world), `generation ${generation}`).toEqual(first);
    }
  });

  test("every named object is one object with its own code, in every phase", () => {
    for (const code of Object.keys(COMMON_NAMES)) {
      const world = new World({ rule: LIFE, boundary: "plane", rows: 1, cols: 1 });
      for (const { row, col } of cellsOfApgcode(code)) world.cells.set(col - 3, 30 - row, true);
      for (let phase = Number(/^x[pq](\d+)/.exec(code)?.[1] ?? 1); phase > 0; phase--) {
        expect(countsOf(world)).toEqual({ [code]: 1 });
        world.advance(1);
      }
    }
    expect(Object.keys(COMMON_NAMES).length).toBeGreaterThanOrEqual(100);
  });

  test("a pentadecathlon is found in every phase while something else is still going on", () => {
    const world = worldFrom("2bo4bo$2ob4ob2o$2bo4bo80$b2o$2o$bo!");
    for (let generation = 0; generation < 15; generation++, world.advance(1)) {
      expect(countsOf(world)).toMatchObject({ xp15_4r4z4r4: 1 });
    }
  });

  test("a glider that brushes past a block is a glider all the way", () => {
    const world = worldFrom("bo$2bo$3o4$12b2o$12b2o!");
    for (let generation = 0; generation < 60; generation++, world.advance(1)) {
      expect(countsOf(world), `generation ${generation}`).toEqual({ xq4_153: 1, xs4_33: 1 });
    }
  });

  test("a cluster that is not periodic is unsettled", () => {
    expect(countsOf(worldFrom("b2o$2o$bo9$2o$2o!"))).toEqual({ unsettled: 1, xs4_33: 1 });
  });

  test("a line has no census", () => {
    const line = new World({ rule: parseRule("L1R1/010"), boundary: "dead", rows: 1, cols: 9 });
    expect(() => countsOf(line)).toThrow("needs a grid rule");
  });
});

describe("the phase", () => {
  test.each([
    ["xp26_gglglggzwa0a", "B2-a/S12"],
    ["xq4_27de6z8smeeec", "life"],
    ["xp15_4r4y14r4z4r4y14r4", "life"],
    ["xp15_4r4y0oge2z4r4", "life"],
  ])("%s is itself in every phase", (code, rule) => {
    const world = worldFrom(code, { rule });
    for (let age = 0; age < 30; age++, world.advance(1))
      expect(countsOf(world), `generation ${age}`).toEqual({ [code]: 1 });
  });

  test("an object that is two clusters in some phases stays one, wherever it lies on a torus", () => {
    const [code, side] = ["xp15_4r4y0oge2z4r4", 100];
    const space = { rule: LIFE, boundary: "torus", rows: side, cols: side };
    const { cells } = worldFrom(code);
    for (let shift = 0; shift < 14; shift++) {
      for (const [top, left] of [
        [side - shift, side - shift],
        [32 - shift, side - shift],
        [side - shift, 64 - shift],
      ]) {
        const world = new World(space);
        cells.forEachLive((row, col) =>
          world.cells.set((top + row) % side, (left + col) % side, true),
        );
        for (let age = 0; age < 15; age++, world.advance(1))
          expect(countsOf(world), `at ${top}, ${left} after ${age}`).toEqual({ [code]: 1 });
      }
    }
  });

  test.each([
    ["cylinder", 8, 8, 33],
    ["torus", 20, 3, 105],
    ["torus", 20, 4, 44],
    ["klein", 20, 3, 20],
  ])(
    "rings of cells round a %s of %ix%i are objects in every phase",
    (boundary, rows, cols, trial) => {
      const world = soupWorld({ rule: LIFE, boundary, rows, cols, chance: 0.4 }, 1, trial);
      world.advance(3000);
      const first = countsOf(world);
      expect(first).not.toHaveProperty("unsettled");
      for (let age = 1; age < 4; age++) {
        world.advance(1);
        expect(countsOf(world)).toEqual(first);
      }
    },
  );

  test("settled ash holds nothing unsettled, and the same objects in every phase", () => {
    const rule = fc
      .constantFrom(
        "life",
        "B2-a/S12",
        "B2-a/S12",
        "tlife",
        "highlife",
        "2x2",
        "B2/S34H",
        "B2in3/S123a",
      )
      .map(parseRule);
    const boundary = fc.oneof(fc.constant("plane"), boundedBoundary, joinedBoundary);
    const property = fc.property(rule, boundary, fc.nat(), (rule, boundary, seed) => {
      fc.pre(formatRule(rule) !== "B2/S34H" || !["klein", "cross", "sphere"].includes(boundary));
      const side = boundary === "plane" ? 16 : 24;
      const world = soupWorld({ rule, boundary, rows: side, cols: side, chance: 0.4 }, seed, 1);
      const { settling } = world.settle(3000);
      fc.pre(settling?.period <= 1024);
      const first = countsOf(world);
      expect(first).not.toHaveProperty("unsettled");
      for (let age = 1; age < Math.min(settling.period, 30); age++) {
        world.advance(1);
        expect(countsOf(world), `${age} generations later`).toEqual(first);
      }
    });
    fc.assert(property, runs(400));
  });
});

describe("edges", () => {
  const [dead, torus] = ["dead", "torus"].map((boundary) => ({ boundary, rows: 12, cols: 40 }));

  test("what holds anywhere keeps its code against an edge, or across one", () => {
    expect(countsOf(drawn("OO OO", dead))).toEqual({ xs4_33: 1 });
    expect(countsOf(drawn(".OO. O..O .OO.", torus, 11, 38))).toEqual({ xs6_696: 1 });
    expect(countsOf(drawn(".OO. O..O .OO.", { ...torus, cols: 5 }))).toEqual({ xs6_696: 1 });
  });

  test("a blinker that an edge cuts short is unsettled", () => {
    expect(countsOf(drawn("OOO", dead, 0, 5))).toEqual({ unsettled: 1 });
  });

  test("what needs an edge is marked, and the block beside it is not", () => {
    expect(countsOf(drawn("OOOO.OO O..O.OO", dead, 0, 5))).toEqual({ edge_xs6_9f: 1, xs4_33: 1 });
  });

  test("a ring round a torus has the same code wherever it starts", () => {
    const ring = (left) => drawn("OO.OO. O.OO.O", { ...torus, cols: 6 }, 11, left);
    const counts = countsOf(ring(0));
    expect(Object.keys(counts)).toEqual([expect.stringMatching(/^edge_x/)]);
    for (const left of [1, 2]) expect(countsOf(ring(left))).toEqual(counts);
  });

  test("a glider on a torus is a glider wherever it is", () => {
    const world = drawn(".O. ..O OOO", { ...torus, rows: 6, cols: 5 });
    for (let generation = 0; generation < 120; generation++, world.advance(1)) {
      expect(countsOf(world)).toEqual({ xq4_153: 1 });
    }
  });
});

describe("other rules", () => {
  test("a name holds only where the object behaves as in Life", () => {
    expect(commonName("xq4_153", "B36/S23")).toBe("glider");
    expect(commonName("xs4_33", "B3/S2")).toBeUndefined();
    expect(commonName("constructor", "B3/S23")).toBeUndefined();
    const { space, cells } = worldFrom("o!", { rule: "B3/S0" });
    expect(censusList(space, censusOf(space, cells))).toEqual([
      { object: "xs1_1", name: "", count: 1 },
    ]);
  });

  test("under B0, objects stand out from a dead background, and a live one is one object", () => {
    const space = { rule: parseRule("B0/S"), boundary: "torus", rows: 20, cols: 20 };
    const world = drawn("OO......OO OO......OO", space, 5, 5);
    expect(countsOf(world)).toEqual({ xp2_33: 2 });
    world.advance(1);
    expect(Object.entries(countsOf(world))).toEqual([[expect.stringMatching(/^edge_xp2_/), 1]]);
  });

  test("a cluster too large to spell, or to keep, is still one object", () => {
    const rule = parseRule("B/S012345678");
    for (const size of [100, 600]) {
      const full = soupWorld({ rule, boundary: "dead", rows: size, cols: size, chance: 1 }, 1, 1);
      expect(countsOf(full)).toEqual({ [`ov_s${size * size}`]: 1 });
    }
  });
});

describe("any soup", () => {
  const size = { rows: side(1, 40), cols: side(1, 40) };
  const space = fc.oneof(
    fc.record({ rule: gridRule, boundary: boundedBoundary, ...size }),
    fc.record({ rule: planeRule, boundary: fc.constant("plane"), ...size }),
  );
  const aged = fc.tuple(space, soupKey, fc.constantFrom(0, 1, 5, 30, 500)).map(([at, key, age]) => {
    const world = soupWorld({ ...at, chance: key.chance }, key.seed, key.trial);
    world.advance(at.boundary === "plane" && at.rule !== LIFE ? Math.min(age, 30) : age);
    return world;
  });

  test("every live cell is in exactly one object, and each object has its period alone", () => {
    const check = (world) => {
      const { rule, boundary, rows, cols } = world.space;
      const wrap = (place, length) =>
        boundary === "torus" ? ((place % length) + length) % length : place;
      const all = [];
      for (const { code, cells } of objectsOf(world)) {
        expect(code).toMatch(/^[a-z0-9_]+$/);
        const own = [];
        forEachCellOf(cells, (row, col) => own.push([wrap(row, rows), wrap(col, cols)]));
        all.push(...own);
        const [, kind, number] = /x([sp])(\d+)_/.exec(code) ?? [];
        if (kind === "s") expect(own).toHaveLength(Number(number));
        if (!kind || boundary === "plane" || (formatRule(rule).startsWith("B0") && code[0] === "x"))
          continue;
        const start = Array.from({ length: rows }, () => Array(cols).fill(false));
        for (const [row, col] of own) start[row][col] = true;
        let grid = start;
        for (let age = kind === "s" ? 1 : number; age > 0; age--) {
          grid = naiveStep(grid, rule, boundary);
        }
        expect(grid.join()).toBe(start.join());
      }
      expect(all.sort((a, b) => a[0] - b[0] || a[1] - b[1]).join(" ")).toBe(liveCells(world));
    };
    fc.assert(fc.property(aged, check), runs(120));
  });

  test.each(["dead", "torus", "plane"])("a trial's census is its world's: %s", (boundary) => {
    const point = { rule: LIFE, boundary, rows: 24, cols: 24, chance: 0.4 };
    const goal = { generations: [40, 900], settle: false };
    const counted = [];
    const trials = Array.from({ length: 16 }, (_, trial) => ({
      start: () => drawSoup({ ...point, seed: 1, trial }),
      measure: (view, index) =>
        counted.push({ trial, index, counts: countsOf({ space: point, cells: view.cells() }) }),
    }));
    playAll(point, goal, trials);
    expect(counted).toHaveLength(32);
    for (const { trial, index, counts } of counted) {
      const world = soupWorld(point, 1, trial);
      world.advance(goal.generations[index]);
      expect(counts).toEqual(countsOf(world));
    }
  });
});
