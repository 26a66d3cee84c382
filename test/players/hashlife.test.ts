import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SparseCells } from "../../src/cells/sparse-cells.js";
import { TreeCells } from "../../src/cells/tree-cells.js";
import { Landscape, sweep } from "../../src/index.js";
import { InputError } from "../../src/input/input-error.js";
import { readPattern } from "../../src/patterns/read.js";
import { writeMacrocell } from "../../src/patterns/write.js";
import { HashLife } from "../../src/players/hashlife/hashlife.js";
import { World } from "../../src/players/world.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { SPELLINGS, planeRule } from "../support/arbitraries.js";
import { FAMILIES, isBornAlone } from "../support/family-oracle.js";
import { liveCells } from "../support/oracle.js";
import { runs } from "../support/runs.js";

const SWITCH_ENGINE = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

const offset = fc.integer({ min: -300, max: 300 });
const side = fc.integer({ min: 1, max: 40 });
const soups = fc
  .tuple(side, side, fc.nat(999), offset, offset)
  .map(([rows, cols, seed, down, across]) =>
    SparseCells.moved(drawSoup({ rows, cols, chance: 0.35, seed, trial: 1 }), down, across),
  );

const onPlane = (rule, cells) =>
  new World({ rule, boundary: "plane", rows: 1, cols: 1 }, cells.clone());

describe("a tree", () => {
  test("has the cells, bounds and differences of the tiles that it was made from", () => {
    const property = fc.property(soups, soups, offset, offset, (cells, other, row, col) => {
      const [tree, copy] = [TreeCells.from(cells), cells.clone()];
      const before = tree.clone();
      for (const each of [tree, copy]) each.set(row, col, !each.get(row, col), 3);
      expect([liveCells(tree), liveCells(before)]).toEqual([liveCells(copy), liveCells(cells)]);
      expect([tree.population, tree.bounds(), tree.differencesFrom(other)]).toEqual([
        copy.population,
        copy.bounds(),
        copy.differencesFrom(other),
      ]);
    });
    fc.assert(property, runs(60));
  });

  test("seen from afar, has a cell in each square that has any", () => {
    const life = Landscape.fromPattern("gosper-gun");
    life.advance(1e9);
    const tree = readPattern(life.toMacrocell()).cells;
    const seen = [];
    tree.forEachLive((row, col) => seen.push(Math.abs(row - col)), tree.bounds(), 2 ** 20);
    expect(seen.length).toBeGreaterThan(2.5e8 / 2 ** 20);
    expect(Math.max(...seen)).toBeLessThanOrEqual(2 ** 20 + 1);
  });
});

describe("HashLife", () => {
  const rules = fc.oneof(
    fc.constant(LIFE),
    planeRule,
    // Under these, the background flashes.
    fc
      .tuple(fc.subarray([1, 2, 3, 4, 5, 6, 7, 8]), fc.subarray([0, 1, 2, 3, 4, 5, 6, 7]))
      .map(([birth, survival]) => parseRule(`B0${birth.join("")}/S${survival.join("")}`)),
    ...Object.values(SPELLINGS).map((each) =>
      each.map((typed) => parseRule(typed.replace(/^B0-?/, "B"))),
    ),
    FAMILIES.map.filter((rule) => !isBornAlone(rule)).map(({ text }) => parseRule(text)),
  );

  test("gives the cells that stepping does, after any leaps", () => {
    const leaps = fc.array(fc.nat(45), { minLength: 1, maxLength: 3 });
    const property = fc.property(rules, soups, leaps, (rule, cells, generations) => {
      const [life, world] = [new HashLife(rule), onPlane(rule, cells)];
      life.load(cells);
      for (const more of generations) {
        life.advanceTo(life.elapsed + more);
        world.advance(more);
        expect(life.cells().differencesFrom(world.cells)).toBe(0);
        expect(life.cells().hasLiveBackground).toBe(world.cells.hasLiveBackground);
        if (more % 3 === 0) life.load(world.cells);
      }
    });
    fc.assert(property, runs(100));
  });

  test("at its memory limit, slows down or stops with a message", () => {
    const { cells } = readPattern("bo$3bo$2o2b3o!");
    const [life, world] = [new HashLife(LIFE, 4096), onPlane(LIFE, cells)];
    let most = 0;
    life.onGrowth = (nodes) => (most = Math.max(most, nodes));
    life.load(cells);
    for (const each of [life, world]) (each.advanceTo ?? each.advance).call(each, 5001);
    expect([life.cells().differencesFrom(world.cells), most]).toEqual([0, 3072]);

    const seeds = new HashLife(parseRule("seeds"), 4096);
    seeds.load(cells);
    expect(() => seeds.advanceTo(1000)).toThrow("memory limit of 4,096 nodes");
  });
});

describe("the far future", () => {
  test("a gun has its known cells, and is saved, edited and advanced without listing them", () => {
    const life = Landscape.fromPattern("gosper-gun");
    life.advance(1e9);
    expect(life.getPopulation()).toBe(166_666_713);
    const copy = Landscape.fromPattern(life.toMacrocell());
    expect([copy.getPopulation(), copy.getBounds()]).toEqual([166_666_713, life.getBounds()]);
    copy.getCell(-1e12, 5).setAlive(true);
    expect(copy.getPopulation()).toBe(166_666_714);
    copy.advance(30 * 33e9);
    expect(copy.getPopulation()).toBe(166_666_713 + 5 * 33e9);
    for (const list of ["toRle", "toString", "toArray", "liveCells", "census"])
      expect(() => life[list](), list).toThrow(InputError);
  });

  test("a glider flies beyond the reach of tiles, and on from there", () => {
    const life = Landscape.fromPattern("glider");
    const start = life.liveCells();
    for (const _ of [1, 2]) life.advance(1e12);
    expect(life.liveCells()).toEqual(
      start.map(({ row, col }) => ({ row: row + 5e11, col: col + 5e11 })),
    );
  });

  test("a replicator in a flashing background is followed, in either phase", async () => {
    // The cells that differ from the background follow Fredkin's B1357/S02468 in both.
    const rule = "B02468/S1357";
    const cellsAt = (generations, ...more) => {
      const life = Landscape.fromPattern("o!", { rule });
      life.advance(generations);
      const copy = Landscape.fromPattern(life.toMacrocell());
      for (const each of more) copy.advance(each);
      return copy.liveCells();
    };
    expect(cellsAt(2 ** 30 + 1, 1, 2)).toEqual(cellsAt(2 ** 30 + 4));
    expect(cellsAt(2 ** 30 + 1)).toHaveLength(9 * 9);
    const options = { rules: rule, sizes: 1, chances: 1, trials: 1, boundaries: "plane" };
    const { summary } = await sweep({ ...options, generations: 2 ** 30 + 1, save: false });
    expect(summary[0].mean_survivors).toBe(cellsAt(2 ** 30 + 1).length);
  });

  test("a population that cannot be exact is refused", () => {
    const life = Landscape.fromPattern("o!", { rule: "replicator" });
    life.advance(2 ** 17 - 1);
    const eightfold = life.getPopulation();
    expect(Number.isSafeInteger(eightfold) && eightfold > 2 ** 32).toBe(true);
    life.advance(2 ** 39 - 2 ** 17);
    expect(() => life.getPopulation()).toThrow("exact only up to");
  });

  test(
    "a soup that replicates has its survivors, and has not settled",
    { tags: "long" },
    async () => {
      const options = { rules: "replicator", sizes: 4, chances: 1, trials: 1, boundaries: "plane" };
      const { summary } = await sweep({
        ...options,
        generations: 2 ** 30,
        settle: true,
        save: false,
      });
      expect(summary).toMatchObject([{ mean_survivors: 8 * 16, settled_fraction: 0 }]);
    },
  );

  test.each([false, true])("a sweep follows steady growth, with settle %s", async (settle) => {
    const { summary, trialRows, censusRows } = await sweep({
      pattern: SWITCH_ENGINE,
      sizes: 16,
      boundaries: "plane",
      trials: 1,
      generations: [1000, 20_000, 1e12],
      measure: ["activity", "clusters"],
      census: true,
      settle,
      save: false,
    });
    const life = Landscape.fromPattern(SWITCH_ENGINE);
    const populations = [1000, 19_000, 1e12 - 20_000].map((more) => {
      life.advance(more);
      return life.getPopulation();
    });
    expect(summary.map((row) => row.mean_survivors)).toEqual(populations);
    expect(trialRows.map(({ clusters }) => clusters !== null)).toEqual([true, true, false]);
    expect(summary[2]).toMatchObject({
      mean_clusters: null,
      ...(settle && { settled_fraction: 0 }),
    });
    expect(summary[2].mean_activity).toBeGreaterThan(0);
    expect(censusRows.at(-1)).toMatchObject({ generations: 1e12, object: "unsettled", count: 1 });
  });
});

describe("macrocell files", () => {
  test.each(["plane", "torus", "cylinder"])("open as they were saved: %s", (boundary) => {
    const property = fc.property(side, side, fc.nat(99), (rows, cols, seed) => {
      const life = new Landscape(rows, cols, 0.4, { seed, boundary, rule: "highlife" });
      const copy = Landscape.fromPattern(life.toMacrocell().replaceAll("\n", "\r\n"));
      fc.pre(boundary !== "plane" || life.getPopulation() > 0);
      expect(copy.toRle()).toBe(life.toRle());
    });
    fc.assert(property, runs(20));
  });

  test.each([
    ["[M2]\n.*$\n4 1 0 0 2\n", "line 3: there is no node 2"],
    ["[M2]\n.*$\n5 1 0 0 0\n", "line 3: node 1 has level 3"],
    ["[M2]\n.........*$\n", "line 2"],
    ["[M2]\n#R B3/S23\n.*$\n4 1 0\n", "line 4"],
    ["[M2]\n.*$\n4 1 0 0 0\n*$\n", "line 3: this node is no part"],
    ["[M2]\n1 0 2 0 1\n", "two-state"],
    ["[M2]\n#R /2/3\n", "line 2"],
  ])("%j is refused", (text, reason) => {
    expect(() => readPattern(text)).toThrow(reason);
  });

  test("keep a live background, however large they are", () => {
    const life = new Landscape(2200, 2200, 0.002, { seed: 1, boundary: "plane", rule: "B01/S2" });
    life.advance();
    const copy = Landscape.fromPattern(life.toMacrocell());
    for (const each of [life, copy]) each.advance();
    expect(copy.getPopulation()).toBe(life.getPopulation());
  });

  test("a damaged one is refused with its line, or is a pattern", () => {
    const text = writeMacrocell(
      onPlane(LIFE, drawSoup({ rows: 30, cols: 70, chance: 0.1, seed: 1, trial: 1 })),
    );
    const piece = fc.constantFrom(
      "",
      "\n",
      "$",
      "*",
      " ",
      "0",
      "7",
      "60 ",
      "99999999999",
      "#",
      "-",
      "é",
    );
    const property = fc.property(
      fc.integer({ min: 4, max: text.length }),
      fc.nat(40),
      piece,
      (at, cut, put) => {
        try {
          const { cells } = readPattern(text.slice(0, at) + put + text.slice(at + cut));
          expect(cells.population).toBeLessThan(1000);
        } catch (error) {
          expect([error instanceof InputError, error.message]).toEqual([
            true,
            expect.stringContaining("line"),
          ]);
        }
      },
    );
    fc.assert(property, runs(1500));
  });
});
