// Elementary rules, rings, Generations, Larger than Life, MAP rules and B0 on the plane.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Landscape } from "../../src/index.js";
import { WASM_KERNELS } from "../../src/kernels/kernels.js";
import { readPattern } from "../../src/patterns/read.js";
import { writeRle } from "../../src/patterns/write.js";
import { playTrials } from "../../src/players/choose.js";
import { plainPlayer } from "../../src/players/plain/plain-player.js";
import { Growth } from "../../src/players/growth.js";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { World } from "../../src/players/world.js";
import { RULE_NAMES } from "../../src/rules/names.js";
import { expandRules, parseRuleList } from "../../src/rules/rule-sets.js";
import { formatRule, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { InputError } from "../../src/input/input-error.js";
import { FAMILIES, isBornAlone, statesIn, stepStates } from "../support/family-oracle.js";
import { runs } from "../support/runs.js";

const isLine = (family) => ["elementary", "line"].includes(family);

const sizes = (family) =>
  isLine(family)
    ? fc.record({ rows: fc.constant(1), cols: fc.integer({ min: 19, max: 150 }) })
    : fc.record({ rows: fc.integer({ min: 1, max: 14 }), cols: fc.integer({ min: 1, max: 36 }) });

/** With some cells in a rule's last state. */
function soupOf(size, seed, states) {
  const cells = drawSoup({ ...size, chance: 0.4, seed, trial: 1 });
  if (states > 2) cells.setState(seed % size.rows, seed % size.cols, states - 1);
  return cells;
}

/** What some trials show at some generations. */
function played(play, space, starts, generations, settle = false) {
  const seen = starts.map(() => ({ views: [], settling: undefined }));
  const trials = starts.map((cells, at) => ({
    key: { seed: 1, chance: 0.4, trial: at + 1 },
    start: () => cells,
    measure: (view) =>
      seen[at].views.push([statesIn(view.cells(), space), view.population(), view.activity()]),
    settled: (settling) => (seen[at].settling = settling),
  }));
  const expected = { trials: starts.length, generations: generations.at(-1) };
  play({ space, generations, settle, expected, kernels: WASM_KERNELS }, () => trials.shift());
  return seen;
}

const playPlainly = (job, next) => plainPlayer.play(job, next);

describe.each(Object.keys(FAMILIES))("%s rules", (family) => {
  const boundaries = fc.constantFrom("dead", "torus", ...(isLine(family) ? [] : ["cylinder"]));
  const cases = [FAMILIES[family], sizes(family), boundaries, fc.nat(999)];

  test("step, count and settle as the oracle does", () => {
    const property = fc.property(...cases, (rule, size, boundary, seed) => {
      const space = { rule: parseRule(rule.text), boundary, ...size };
      const generations = [0, 1, 2, 7, 14];
      const starts = [seed, seed + 1].map((each) => soupOf(size, each, rule.states));
      const expected = starts.map((start) => {
        const history = [statesIn(start, size)];
        while (history.length < 16) history.push(stepStates(history.at(-1), rule, boundary));
        const texts = history.slice(0, 15).map(String);
        const again = texts.findIndex((text, at) => texts.indexOf(text) < at);
        const settledAt = texts.indexOf(texts[again]);
        const views = generations.map((at) => {
          const [now, next] = [history[at].flat(), history[at + 1].flat()];
          const changes = now.filter((state, cell) => state !== next[cell]);
          return [history[at], now.filter((state) => state === 1).length, changes.length];
        });
        return {
          views,
          settling: again < 0 ? undefined : { settledAt, period: again - settledAt },
        };
      });
      for (const play of [playTrials, playPlainly])
        expect(played(play, space, starts, generations, true)).toEqual(expected);
    });
    fc.assert(property, runs(20));
  });

  test("under random updates, each cell either follows the rule or stays", () => {
    const property = fc.property(...cases, (rule, size, boundary, seed) => {
      const space = { rule: parseRule(rule.text), boundary, ...size, synchrony: 0.5 };
      const starts = [soupOf(size, seed, rule.states)];
      const [{ views }] = played(playTrials, space, starts, [0, 1, 2, 3]);
      expect(played(playPlainly, space, starts, [0, 1, 2, 3])[0].views).toEqual(views);
      const [before, after] = [views[2][0], views[3][0].flat()];
      const [stayed, ruled] = [before.flat(), stepStates(before, rule, boundary).flat()];
      expect(after.filter((state, at) => state !== stayed[at] && state !== ruled[at])).toEqual([]);
      const noisy = { ...space, noise: 0.1 };
      expect(played(playTrials, noisy, starts, [4])).toEqual(
        played(playPlainly, noisy, starts, [4]),
      );
    });
    fc.assert(property, runs(8));
  });

  test.skipIf(isLine(family))("spread over the plane, and are saved and read again", () => {
    const rules = FAMILIES[family].filter((rule) => !isBornAlone(rule));
    const property = fc.property(rules, sizes(family), fc.nat(999), (rule, size, seed) => {
      const space = { rule: parseRule(rule.text), boundary: "plane", ...size };
      const world = new World(space, soupOf(size, seed, rule.states));
      const steps = rule.reach > 3 ? 1 : 4;
      let grid = statesIn(world.cells, size, steps * rule.reach);
      for (let step = 0; step < steps; step++) grid = stepStates(grid, rule, "dead");
      world.advance(steps);
      expect(statesIn(world.cells, size, steps * rule.reach)).toEqual(grid);
      const saved = readPattern(writeRle(world));
      expect(formatRule(saved.rule)).toBe(formatRule(space.rule));
      expect(saved.cells.differencesFrom(world.cells)).toBe(0);
    });
    fc.assert(property, runs(10));
  });
});

test.each([130, 500])(
  "range %i counts every cell of a small torus as often as it comes round",
  (range) => {
    const side = 2 * range + 1;
    // On a torus of 3 x 3, each cell lies in the square this many times. 1001 has a remainder.
    const [fewest, most] = [Math.floor(side / 3) ** 2, Math.ceil(side / 3) ** 2];
    const run = (span) => {
      const options = { rule: `R${range},C0,M1,S${span},B${span},NM`, boundary: "torus", size: 3 };
      const life = Landscape.fromPattern("cell", options);
      life.advance();
      return life.getPopulation();
    };
    expect([
      run(`${fewest}..${most}`),
      run(`${most + 1}..${most + 9}`),
      run(`1..${fewest - 1}`),
    ]).toEqual([9, 0, 0]);
  },
);

describe("B0 on the plane", () => {
  test("a domino in a flashing background has period 2", () => {
    const life = Landscape.fromPattern("2o!", { rule: "B02-ak3ai/S1" });
    expect(life.findSettling(100)).toEqual({ settledAt: 0, period: 2 });
    for (const _ of ["even", "odd"]) {
      expect(life.census()).toMatchObject([{ object: "xp2_3", count: 1 }]);
      life.advance();
    }
  });

  test("a file that is saved at an odd generation goes on as the run does", () => {
    const life = Landscape.fromPattern("acorn", { rule: "B013/S2" });
    life.advance(3);
    const copies = [life.toRle(), life.toPlaintext()].map((text) => Landscape.fromPattern(text));
    for (const each of [life, ...copies]) each.advance(5);
    expect(copies.map((copy) => copy.getPopulation())).toEqual([
      life.getPopulation(),
      life.getPopulation(),
    ]);
    expect(copies[0].liveCells()).toEqual(life.liveCells());
  });

  test("AntiLife's dead cells behave as Life's live ones", () => {
    const [anti, life] = ["antilife", "life"].map((rule) =>
      Landscape.fromPattern("r-pentomino", { rule }),
    );
    expect(anti.findSettling(2000)).toEqual(life.findSettling(2000));
    for (const each of [anti, life]) each.advance(1200);
    expect(anti.liveCells()).toEqual(life.liveCells());
    expect(anti.census().map(({ object }) => object)).toEqual(
      life.census().map(({ object }) => object),
    );
  });
});

describe("spellings", () => {
  test.each([
    ["w30", "W30"],
    ["Rule 110", "W110"],
    ["/2/3", "B2/S/C3"],
    ["345/2/4", "B2/S345/C4"],
    ["b2/s/g3", "B2/S/C3"],
    ["g4b2s345", "B2/S345/C4"],
    ["B2-a/S12/3", "B2-a/S12/C3"],
    ["23/3/2", "B3/S23"],
    ["/2/3H", "B2/S/C3H"],
    ["Brian’s Brain", "B2/S/C3"],
    ["DryLife", "B37/S23"],
    ["Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"],
    ["5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"],
    ["r5, c2, m1, s34..58, b34..45", "R5,C0,M1,S34..58,B34..45,NM"],
    ["R2,C0,S9,6-8,B7-8,NM", "R2,C2,S6-9,B7-8"],
    ["R2,C3,S,B3,5,NN", "R2,C3,S,B3,5,NN"],
    [
      "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
      "B3/S23",
    ],
    ["MAPAAD//w/4", "MAPAAD//w/4"],
  ])("%s is %s, alone and in a list", (typed, spelling) => {
    expect(formatRule(parseRule(typed))).toBe(spelling);
    expect(parseRuleList(`seeds,${typed},${typed}`)).toEqual(["B2/S", spelling].sort());
  });

  test("each name has its rule's own spelling", () => {
    const rules = [...RULE_NAMES.keys()];
    expect(parseRuleList([...RULE_NAMES.values()])).toEqual(rules.toSorted());
    expect(rules.map((rule) => formatRule(parseRule(rule)))).toEqual(rules);
  });

  test("a name that starts with a number is no count of the rule before it", () => {
    expect(parseRuleList("R2,C2,S4,B7,34 Life")).toEqual(["B34/S34", "R2,C2,S4,B7"]);
  });

  test("W* holds each elementary rule once", () => {
    expect(parseRuleList("w*,W30,life")).toEqual(["B3/S23", "W*"]);
    expect(new Set(expandRules(["W*"])).size).toBe(256);
  });

  test.each([
    ["W256", "W0 to W255"],
    ["B2/S/C257", "2 to 256 states"],
    ["R501,C0,M0,S1..2,B1..2,NM", "range from 1 to 500"],
    ["R2,C2,S6-9,B7-8,N+", 'neighbourhood "N+"'],
    ["R1,C0,M0,S2..9,B3..3,NM", "has only 8"],
    ["R2,C2,S9-6,B7", "runs backwards"],
    ["MAPAAAAAAAA", "has 86"],
    ["WireWorld", "rule tables"],
    ["B4/S456L", "triangles"],
  ])("%s is refused", (typed, reason) => {
    expect(() => parseRule(typed)).toThrow(reason);
  });

  test("any text is refused, or is a rule whose spelling means the same", () => {
    const pieces = fc.constantFrom(
      ..."R C M S B N W G MAP 0 1 2 3 25 , .. - / H * AAD//w".split(" "),
    );
    const damaged = fc
      .tuple(fc.oneof(...Object.values(FAMILIES)), fc.nat(30), fc.nat(3), pieces)
      .map(([{ text }, at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut));
    const property = fc.property(damaged, (text) => {
      let rule;
      try {
        rule = parseRule(text);
      } catch (error) {
        return error instanceof InputError;
      }
      expect(parseRule(formatRule(rule))).toEqual(rule);
      expect(parseRuleList(formatRule(rule))).toEqual([formatRule(rule)]);
    });
    fc.assert(property, runs(1500));
  });
});

test("a landscape's cells have states", () => {
  const life = new Landscape(3, 4, { rule: "B2/S/C4" });
  life.getCell(1, 1).setAlive(true);
  life.getCell(1, 2).setState(2);
  life.advance();
  expect([life.toString(), life.getPopulation(), life.getDying()]).toEqual([
    "0000\n0230\n0000\n",
    0,
    2,
  ]);
  expect([life.getCell(1, 2).getState(), life.getCell(1, 2).getAlive()]).toEqual([3, false]);
  expect(() => life.getCell(0, 0).setState(life.getStates())).toThrow("from 0 to 3");
  expect(() => life.census()).toThrow("more than two states");
  expect(() => life.toPlaintext()).toThrow("only RLE");
  expect(() => Landscape.fromPattern(life.toRle(), { rule: "life" })).toThrow("state 3");
});

test("growth is given up sooner where it is slow to step", () => {
  const space = { rule: parseRule("B2/S/C3"), boundary: "plane", rows: 2, cols: 2 };
  const growth = new Growth(new BitGrid(2, 2), space.rule);
  const ages = Array.from({ length: 100 }, (_, sample) => 60 * sample);
  expect(ages.find((age) => growth.isEndless(age, 4 * age))).toBe(2280);
});
