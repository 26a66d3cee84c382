import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scheduleTrials } from "../../src/players/course/scheduler.js";
import { BandBoard } from "../../src/players/packed/lanes/band-board.js";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { MaskBoard } from "../../src/players/packed/lanes/mask-board.js";
import { JoinedRibbons } from "../../src/players/packed/ribbons/joined-ribbons.js";
import { RibbonBoard } from "../../src/players/packed/ribbons/ribbon-board.js";
import { PlaneBoard } from "../../src/players/plane/plane-board.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { drawSoup } from "../../src/starts/soup.js";
import { anyGridRule, anyLineRule, boundedBoundary, fitted, gridRule } from "./arbitraries.js";
import { joinedBoundary, planeRule, side, soupKey } from "./arbitraries.js";
import { countLive, liveCells, naiveHistory, naiveLiveCells, naiveSettling } from "./oracle.js";
import { toPicture, toRows } from "./oracle.js";
import { runs } from "./runs.js";

const laneSpace = (most) =>
  fc.record({ rule: gridRule, boundary: boundedBoundary, rows: side(1, 20), cols: side(1, most) });
const ribbonSpace = (most) =>
  fc.record({
    rule: gridRule,
    boundary: boundedBoundary,
    rows: side(32, most),
    cols: side(16, most),
  });
const lineSpace = (most) =>
  fc.tuple(anyLineRule, side(1, most)).map(([rule, cols]) => ({
    rule,
    boundary: "dead",
    rows: 1,
    cols: Math.max(cols, rule.actions.length),
  }));
const largeSpace = fc.record({
  rule: gridRule,
  boundary: boundedBoundary,
  rows: fc.integer({ min: 512, max: 545 }),
  cols: fc.integer({ min: 256, max: 273 }),
});

const joinedSpace = (least) =>
  fc
    .record({
      rule: gridRule,
      boundary: joinedBoundary,
      rows: side(least, 70),
      cols: side(least, 140),
    })
    .map(fitted);

export function framed(space, generations, kernels) {
  const board = new PlaneBoard(space, kernels);
  board.expect(generations);
  return board;
}

/** Declares the tests that hold every layout to the oracle. A slow back end takes a `share` of the cases. */
export function boardProperties(kernels, share = 1) {
  const lanes = (space) => new LaneBoard(space, kernels);
  const ribbons = (space) => new RibbonBoard(space, kernels);

  describe("every generation equals the oracle's, cell for cell", () => {
    test.each([
      ["in lanes", laneSpace(260), lanes, 150],
      ["on lines", lineSpace(260), lanes, 150],
      ["in ribbons", ribbonSpace(100), ribbons, 60],
      ["in lanes with joined edges", joinedSpace(1), lanes, 60],
      [
        "in ribbons with joined edges",
        joinedSpace(32),
        (space) => new JoinedRibbons(space, kernels),
        30,
      ],
      ["in bands", largeSpace, (space) => new BandBoard(space, kernels), 8],
    ])("%s", (_, spaces, makeBoard, numRuns) => {
      const property = fc.property(spaces, soupKey, fc.nat(31), (space, key, anyLane) => {
        const board = makeBoard(space);
        const lane = anyLane % board.lanes;
        for (let other = 0; other < board.lanes; other++) {
          board.load(other, drawSoup({ ...space, seed: other, chance: 0.5, trial: 1 }));
        }
        board.step(1);
        const soup = drawSoup({ ...space, ...key });
        board.load(lane, soup);
        for (const expected of naiveHistory(toRows(soup), space.rule, space.boundary, 12)) {
          expect(toPicture(toRows(board.read(lane)))).toBe(toPicture(expected));
          expect(board.population(lane)).toBe(countLive(expected));
          board.step(1);
        }
      });
      fc.assert(property, runs(numRuns * share));
    });

    test("with a rule for each lane", () => {
      const rules = fc.array(anyGridRule, { minLength: 32, maxLength: 32 });
      const property = fc.property(laneSpace(40), rules, fc.nat(), (space, rules, seed) => {
        const board = new MaskBoard({ ...space, rule: rules[0] }, kernels);
        const histories = rules.slice(0, board.lanes).map((rule, lane) => {
          const soup = drawSoup({ ...space, seed, chance: (1 + (lane % 9)) / 10, trial: lane });
          board.load(lane, soup, rule);
          return naiveHistory(toRows(soup), rule, space.boundary, 5);
        });
        for (const [steps, generation] of [
          [1, 1],
          [4, 5],
        ]) {
          board.step(steps);
          expect(histories.map((_, lane) => toPicture(toRows(board.read(lane))))).toEqual(
            histories.map((history) => toPicture(history[generation])),
          );
        }
      });
      fc.assert(property, runs(25 * share));
    });

    test.each([
      ["in tiles", side(1, 40), (rule) => new TileBoard({ rule }, kernels)],
      ["in a frame", side(16, 40), (rule, size) => framed({ ...size, rule }, 36, kernels)],
    ])("on the plane, %s", (_, cols, makeBoard) => {
      const generations = 36;
      const size = fc.record({ rows: side(1, 40), cols });
      const property = fc.property(planeRule, size, soupKey, (rule, size, key) => {
        const [soup, board] = [drawSoup({ ...size, ...key }), makeBoard(rule, size)];
        board.load(0, soup);
        for (const expected of naiveHistory(toRows(soup), rule, "plane", generations)) {
          expect(liveCells(board.read(0))).toBe(naiveLiveCells(expected, generations));
          expect(board.population(0)).toBe(countLive(expected));
          board.step(1);
        }
      });
      fc.assert(property, runs(12 * share));
    });
  });

  describe("stopping early gives what running on gives, and the exact settling", () => {
    const generationLists = fc
      .uniqueArray(fc.oneof(fc.nat(12), fc.nat(330)), { minLength: 1, maxLength: 4 })
      .map((list) => list.sort((a, b) => a - b));
    const smallSpace = fc.record({
      rule: gridRule,
      boundary: boundedBoundary,
      rows: side(1, 9),
      cols: side(1, 9),
    });

    test.each([
      ["in lanes", smallSpace, lanes, 36, 40],
      ["on lines", lineSpace(24), lanes, 36, 60],
      ["in ribbons", ribbonSpace(35), ribbons, 2, 25],
    ])("%s", (_, spaces, makeBoard, count, numRuns) => {
      const property = fc.property(spaces, soupKey, generationLists, (space, key, generations) => {
        const soups = Array.from({ length: count }, (_, trial) =>
          drawSoup({ ...space, ...key, trial }),
        );
        const histories = soups.map((soup) =>
          naiveHistory(toRows(soup), space.rule, space.boundary, generations.at(-1)),
        );
        for (const settle of [false, true]) {
          const board = makeBoard(space);
          const found = soups.map(() => ({ pictures: [], settling: undefined }));
          const trials = soups.map((soup, index) => ({
            start: () => soup,
            measure: (view) => found[index].pictures.push(toPicture(toRows(view.cells()))),
            settled: (settling) => (found[index].settling = settling),
          }));
          scheduleTrials(board, { generations, settle }, () => trials.shift());
          expect(found).toEqual(
            histories.map((history) => ({
              pictures: generations.map((generation) => toPicture(history[generation])),
              settling: settle ? naiveSettling(history) : undefined,
            })),
          );
        }
      });
      fc.assert(property, runs(numRuns * share));
    });
  });
}
