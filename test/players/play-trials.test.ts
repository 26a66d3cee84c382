import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { BandBoard } from "../../src/players/packed/lanes/band-board.js";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { RibbonBoard } from "../../src/players/packed/ribbons/ribbon-board.js";
import { plainPlayer } from "../../src/players/plain/plain-player.js";
import { FramedRibbons } from "../../src/players/plane/frame/framed-ribbons.js";
import { PlaneBoard } from "../../src/players/plane/plane-board.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { World } from "../../src/players/world.js";
import { LIFE, formatRule, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { anyLineRule, boundedBoundary, fitted, gridRule } from "../support/arbitraries.js";
import { joinedBoundary, planeRule, side, soupKey } from "../support/arbitraries.js";
import { kernels } from "../support/kernels.js";
import { countChanges, countLive, liveCells, naiveHistory } from "../support/oracle.js";
import { naiveLiveCells, naiveSettling, toRows } from "../support/oracle.js";
import { runs } from "../support/runs.js";
import { playAll, soupWorld } from "../support/worlds.js";

afterEach(() => vi.restoreAllMocks());

const generationList = (most) =>
  fc
    .uniqueArray(fc.oneof(fc.nat(Math.min(6, most)), fc.nat(most)), { minLength: 1, maxLength: 5 })
    .map((list) => list.sort((a, b) => a - b));

/** All that some soups report. `meddle` gets each copy of the cells once they have been noted. */
function play(space, goal, soups, expectedTrials, meddle = () => {}) {
  const found = soups.map(() => ({ measured: [], settling: undefined }));
  const trials = soups.map((soup, index) => ({
    start: () => soup,
    measure(cells, at) {
      const [activity, world] = [cells.activity(), new World(space, cells.cells())];
      const [generation, live] = [goal.generations[at], liveCells(world)];
      meddle(world);
      expect(cells.activity()).toBe(activity);
      found[index].measured.push({ generation, live, activity, population: cells.population() });
    },
    settled: (settling) => (found[index].settling = settling),
  }));
  playAll(space, goal, trials, expectedTrials, kernels);
  return found;
}

const naiveMeasure = (history, index, generation, margin) => ({
  generation,
  live: naiveLiveCells(history[index], margin),
  activity: countChanges(history[index], history[index + 1]),
  population: countLive(history[index]),
});

function naiveReport({ rule, boundary }, { generations, settle }, soup) {
  const steps = generations.at(-1) + 1;
  const history = naiveHistory(toRows(soup), rule, boundary, steps);
  const margin = boundary === "plane" ? steps : 0;
  return {
    measured: generations.map((each) => naiveMeasure(history, each, each, margin)),
    settling: settle ? naiveSettling(history.slice(0, -1)) : undefined,
  };
}

/** Advances and edits a copy, on a board of the very space that is being played. */
function meddle(world) {
  world.lookAhead(5);
  world.cells.set(0, 0, true);
  world.advance(3);
}

const spaces = (rule, boundary, rows, cols) => fc.record({ rule, boundary, rows, cols });
const rules = (...names) => fc.constantFrom(...names).map(parseRule);
const lines = fc.tuple(anyLineRule, side(1, 70)).map(([rule, cols]) => ({
  rule,
  boundary: "dead",
  rows: 1,
  cols: Math.max(cols, rule.actions.length),
}));

/** For each way of playing: spaces and a count of trials that lead to it, and its last board. */
const bounded = (Board, trials, rows, cols) => (rule) => ({
  Board,
  trials,
  spaces: spaces(rule, boundedBoundary, rows, cols),
});
const plane = (Board, rows, cols) => (rule) => ({
  Board,
  trials: 2,
  spaces: spaces(rule, fc.constant("plane"), rows, cols),
});
const joined = (Board, trials, sides) => ({
  Board,
  trials,
  spaces: spaces(gridRule, joinedBoundary, sides, sides).map(fitted),
});
const inLanes = bounded(LaneBoard, 20, side(1, 12), side(1, 20));
const inRibbons = bounded(RibbonBoard, 1, side(32, 70), side(16, 40));
const inBands = bounded(BandBoard, 2, side(512, 530), side(256, 260));
const handedOver = bounded(RibbonBoard, 16, side(70, 75), side(70, 75));
const onLines = { Board: LaneBoard, trials: 20, spaces: lines };
const inFrame = plane(FramedRibbons, side(1, 34), side(16, 34));
const inTiles = plane(TileBoard, side(1, 40), side(1, 15));
const movedToTiles = plane(TileBoard, side(4, 8), side(16, 20));

/** Dead space comes alive under these, and so would any bit of a board that is not a real cell. */
const b0Rule = planeRule.map((rule) => parseRule(formatRule(rule).replace("B", "B0")));
/** Life with live and dead exchanged, which becomes quiet on a background of live cells. */
const invertedLife = rules("B0123478/S01234678");
const calmingRule = rules("2x2", "life", "B36/S245");
const aroundHandovers = fc.constant([31, 33, 70, 141, 200]);

const soupsOf = (space, key, count) =>
  Array.from({ length: count }, (_, trial) =>
    drawSoup({ ...space, ...key, trial, ...(trial === 0 && { chance: 0.3 }) }),
  );

describe("a measure sees the oracle's population, activity and cells, whatever it does to its copy", () => {
  test.each([
    // The last two are the soups in a run, and the runs.
    ["in lanes", inLanes(gridRule), generationList(150), 20, 20],
    ["in lanes, with B0", inLanes(b0Rule), generationList(40), 20, 8],
    ["on lines", onLines, generationList(150), 20, 30],
    ["in ribbons", inRibbons(gridRule), generationList(120), 2, 15],
    ["in ribbons, with B0", inRibbons(b0Rule), generationList(40), 2, 8],
    ["in bands", inBands(gridRule), generationList(2), 1, 2],
    ["in bands, with B0", inBands(b0Rule), fc.constant([1]), 1, 2],
    ["after a handover", handedOver(calmingRule), aroundHandovers, 1, 6],
    ["after a handover, with B0", handedOver(invertedLife), aroundHandovers, 1, 4],
    ["with joined edges", joined(LaneBoard, 20, side(1, 20)), generationList(150), 20, 20],
    [
      "with joined edges, in ribbons",
      joined(RibbonBoard, 1, side(32, 50)),
      generationList(120),
      2,
      12,
    ],
    ["in a frame", inFrame(planeRule), generationList(30), 2, 15],
    ["in tiles", inTiles(planeRule), generationList(40), 2, 15],
    ["after a move to tiles", movedToTiles(rules("B1/S")), fc.constant([50, 70, 71, 100]), 1, 2],
  ])("%s", (_, { Board, trials, spaces }, generationLists, count, numRuns) => {
    // The oracle would take long to reach the edge of a frame of the usual width.
    const sizeFrame = Reflect.get(PlaneBoard.prototype, "expect");
    vi.spyOn(PlaneBoard.prototype, "expect").mockImplementation(function () {
      sizeFrame.call(this, 100);
    });
    const counted = vi.spyOn(Board.prototype, "activity");
    const goals = fc.record({ generations: generationLists, settle: fc.boolean() });
    const property = fc.property(spaces, goals, soupKey, (space, goal, key) => {
      const soups = soupsOf(space, key, count);
      expect(play(space, goal, soups, trials, meddle)).toEqual(
        soups.map((soup) => naiveReport(space, goal, soup)),
      );
    });
    fc.assert(property, runs(numRuns));
    expect(counted).toHaveBeenCalled();
  });
});

describe("a measure sees the oracle's cycle after whole cycles were skipped", () => {
  const quickRule = rules("B3/S2", "B3/S", "B4/S234");

  test.each([
    // The oracle goes on for so many steps, and the trial is measured from a far generation on.
    ["in lanes", inLanes(gridRule), 100, 1e12, 40],
    ["on lines", onLines, 100, 1e12, 40],
    ["in ribbons", inRibbons(fc.oneof(quickRule, rules("B01/S"))), 60, 1e12, 8],
    ["in bands", inBands(rules("B0/S")), 4, 1e12, 1],
    ["after a handover", handedOver(calmingRule), 500, 1e12, 2],
    ["in a frame", inFrame(quickRule), 30, 1500, 8],
    ["in tiles", inTiles(quickRule), 30, 1e12, 8],
  ])("%s", (_, { Board, trials, spaces }, steps, far, numRuns) => {
    const counted = vi.spyOn(Board.prototype, "step");
    const property = fc.property(spaces, soupKey, generationList(30), (space, key, offsets) => {
      const [soup] = soupsOf(space, key, 1);
      const history = naiveHistory(toRows(soup), space.rule, space.boundary, steps);
      const cycle = naiveSettling(history);
      fc.pre(cycle !== undefined);
      const { settledAt, period } = cycle;
      const generations = offsets.slice(0, 2).map((offset) => far + offset);
      const expected = generations.map((generation) => {
        const same = settledAt + ((generation - settledAt) % period);
        return naiveMeasure(history, same, generation, space.boundary === "plane" ? steps : 0);
      });
      for (const settle of [false, true]) {
        expect(play(space, { generations, settle }, [soup], trials)).toEqual([
          { measured: expected, settling: settle ? cycle : undefined },
        ]);
      }
    });
    fc.assert(property, runs(numRuns));
    expect(counted).toHaveBeenCalled();
  });
});

test.each([
  ["dead", 9, 16],
  ["torus", 40, 1],
  ["plane", 9, 1],
  ["plane", 16, 1],
])("a blinker is measured rightly after skipped cycles: %s, side %d", (boundary, size, trials) => {
  const soup = new BitGrid(size, size);
  for (const col of [3, 4, 5]) soup.set(4, col, true);
  const generations = boundary === "plane" && size === 16 ? [1500, 1501] : [1e12 - 2, 1e12 - 1];
  const space = { rule: LIFE, boundary, rows: size, cols: size };
  expect(play(space, { generations, settle: false }, [soup], trials)[0].measured).toEqual([
    { generation: generations[0], live: "4,3 4,4 4,5", activity: 4, population: 3 },
    { generation: generations[1], live: "3,4 4,4 5,4", activity: 4, population: 3 },
  ]);
});

test.each(["dead", "plane"])(
  "a measure that throws leaves the next trials whole: %s",
  (boundary) => {
    const space = { rule: LIFE, boundary, rows: 32, cols: 32 };
    const goal = { generations: [5, 20], settle: true };
    const soups = [1, 2, 3].map((trial) => drawSoup({ ...space, seed: 1, chance: 0.4, trial }));
    const fail = () => {
      throw new Error("no good");
    };
    for (const trials of [1, 16]) {
      expect(() => play(space, goal, soups, trials, fail)).toThrow("no good");
      expect(play(space, goal, soups, trials)).toEqual(
        soups.map((soup) => naiveReport(space, goal, soup)),
      );
    }
  },
);

test.each(["torus", "plane"])("a trial's world starts from the trial's soup: %s", (boundary) => {
  const space = { rule: LIFE, boundary, rows: 7, cols: 45 };
  const world = soupWorld({ ...space, chance: 0.3 }, 5, 9);
  const soup = drawSoup({ rows: 7, cols: 45, chance: 0.3, seed: 5, trial: 9 });
  expect(world).toMatchObject({ space, generation: 0 });
  expect(liveCells(world)).toBe(naiveLiveCells(toRows(soup)));
});

test("the plain player agrees with the oracle on every surface", () => {
  const grids = spaces(
    gridRule,
    fc.oneof(boundedBoundary, joinedBoundary),
    side(1, 9),
    side(1, 9),
  ).map(fitted);
  const planes = spaces(planeRule, fc.constant("plane"), side(1, 5), side(1, 5));
  const property = fc.property(
    fc.oneof(grids, lines, planes),
    soupKey,
    generationList(20),
    (space, key, generations) => {
      const [[soup], goal] = [soupsOf(space, key, 1), { generations, settle: true }];
      const found = { measured: [], settling: undefined };
      const measure = (view, at) =>
        found.measured.push({
          generation: generations[at],
          live: liveCells(view.cells()),
          activity: view.activity(),
          population: view.population(),
        });
      const trials = [
        {
          start: () => new World(space, soup).cells,
          measure,
          settled: (settling) => (found.settling = settling),
        },
      ];
      plainPlayer.play({ ...goal, space, kernels }, () => trials.pop());
      expect(found).toEqual(naiveReport(space, goal, soup));
    },
  );
  fc.assert(property, runs(80));
});
