// Boards that skip work, against lanes, which skip none and are held to the oracle in boards.test.ts.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { scheduleTrials } from "../../src/players/course/scheduler.js";
import { handoverToRibbons } from "../../src/players/packed/handover.js";
import { BandBoard } from "../../src/players/packed/lanes/band-board.js";
import { LaneBoard } from "../../src/players/packed/lanes/lane-board.js";
import { RibbonBoard } from "../../src/players/packed/ribbons/ribbon-board.js";
import { TileBoard } from "../../src/players/plane/tiles/tile-board.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { boundedBoundary, gridRule, planeRule, side, soupKey } from "../support/arbitraries.js";
import { framed } from "../support/board-properties.js";
import { kernels } from "../support/kernels.js";
import { liveCells, toPicture, toRows } from "../support/oracle.js";
import { runs } from "../support/runs.js";

const ribbons = (space) => new RibbonBoard(space, kernels);
const wordsOf = (grid) => Buffer.from(grid.words.buffer).toString("base64");
const cellsOf = (board) => wordsOf(board.read(0));

/** Changes spread at a cell a generation in these, so a halo that is too narrow shows at once. */
const fastRule = fc
  .constantFrom("B1/S", "B1/S012345678", "B2/S", "B1357/S1357", "B1c/S", "B1/SH")
  .map(parseRule);
const calmingRule = fc
  .constantFrom("life", "highlife", "2x2", "B3/S2", "B5678/S45678", "tlife", "B2/S34H")
  .map(parseRule);
const stepLengths = (count) =>
  fc.array(fc.integer({ min: 1, max: 9 }), { minLength: count, maxLength: count });

/** Everything that some trials report on a board. */
function play(board, soups, goal, { look = wordsOf, handover } = {}) {
  const found = soups.map(() => []);
  const trials = soups.map((soup, index) => ({
    start: () => soup,
    measure: (view) => found[index].push(view.population(), view.activity(), look(view.cells())),
    settled: (settling) => found[index].push(settling),
  }));
  scheduleTrials(board, goal, () => trials.shift(), handover);
  return found;
}

const soupsOf = (size, key, count) =>
  Array.from({ length: count }, (_, trial) => drawSoup({ ...size, ...key, trial }));

test("a change that spreads through sleeping ribbons crosses every overlap and edge", () => {
  const space = fc.record({
    rule: fc.oneof(fastRule, gridRule),
    boundary: boundedBoundary,
    rows: side(32, 130),
    cols: fc.oneof({ arbitrary: side(16, 260), weight: 9 }, fc.integer({ min: 2020, max: 2060 })),
  });
  // Negative places count from the far edge.
  const place = fc.oneof(fc.integer({ min: -14, max: 14 }), fc.nat(3000));
  const property = fc.property(
    space,
    place,
    place,
    soupKey,
    stepLengths(9),
    (space, y, x, key, steps) => {
      const start = new BitGrid(space.rows, space.cols);
      toRows(drawSoup({ ...key, rows: 3, cols: 3, chance: 0.5 })).forEach((cells, row) =>
        cells.forEach((alive, col) => {
          start.set(
            (y + row + space.rows) % space.rows,
            (x + col + space.cols) % space.cols,
            alive,
          );
        }),
      );
      const boards = [ribbons(space), new LaneBoard(space, kernels)];
      for (const board of boards) board.load(0, start);
      let age = 0;
      for (const generations of steps) {
        age += generations;
        const [sleeping, plain] = boards.map((board) => {
          board.step(generations);
          return [cellsOf(board), board.population(0), age >= 2 && board.sameAsAgo(1, 2)];
        });
        expect(sleeping).toEqual(plain);
      }
    },
  );
  fc.assert(property, runs(400));
});

test("ribbons that sleep and wake for 1500 generations end as lanes do", () => {
  const size = fc.record({ boundary: boundedBoundary, rows: side(32, 260), cols: side(16, 260) });
  const property = fc.property(size, soupKey, (size, key) => {
    const space = { ...size, rule: LIFE };
    const [sleeping, plain] = [ribbons(space), new LaneBoard(space, kernels)].map((board) => {
      board.load(0, drawSoup({ ...space, ...key }));
      board.step(1500);
      return cellsOf(board);
    });
    expect(sleeping).toBe(plain);
  });
  fc.assert(property, runs(40));
});

test.each([
  ["lanes", LaneBoard, side(70, 130), side(70, 130), 20],
  ["bands", BandBoard, fc.integer({ min: 512, max: 545 }), fc.integer({ min: 256, max: 273 }), 2],
])(
  "trials that move from %s to ribbons give what they give if they stay",
  (_, Board, rows, cols, count) => {
    const space = fc.record({ rule: calmingRule, boundary: boundedBoundary, rows, cols });
    const last = fc.integer({ min: 140, max: 3000 });
    let moves = 0;
    const property = fc.property(space, soupKey, last, fc.boolean(), (space, key, last, settle) => {
      const [moving, staying] = [new Board(space, kernels), new Board(space, kernels)];
      const handover = handoverToRibbons(moving, space, kernels);
      const move = vi.spyOn(handover, "move");
      const [soups, goal] = [soupsOf(space, key, count), { generations: [33, 64, last], settle }];
      expect(play(moving, soups, goal, { handover })).toEqual(play(staying, soups, goal));
      moves += move.mock.calls.length;
    });
    fc.assert(property, runs(50));
    expect(moves).toBeGreaterThan(10);
  },
);

test("tiles wake in time for a change that spreads at full speed", () => {
  const [reach, corner] = [82, fc.nat(33)];
  const frame = { top: -reach, left: -reach, rows: 36 + 2 * reach, cols: 36 + 2 * reach };
  const rule = fc.oneof(fastRule, planeRule);
  const property = fc.property(
    rule,
    corner,
    corner,
    soupKey,
    stepLengths(9),
    (rule, y, x, key, steps) => {
      const [plane, start] = [
        new TileBoard({ rule }, kernels),
        new BitGrid(frame.rows, frame.cols),
      ];
      toRows(drawSoup({ ...key, rows: 3, cols: 3, chance: 0.5 })).forEach((cells, row) =>
        cells.forEach((alive, col) => {
          if (alive) plane.toggle([{ top: y + row, left: x + col, rows: 1, cols: 1, words: [1] }]);
          start.set(y + row + reach, x + col + reach, alive);
        }),
      );
      const grid = new LaneBoard({ ...frame, rule, boundary: "dead" }, kernels);
      grid.load(0, start);
      for (const generations of steps) for (const board of [plane, grid]) board.step(generations);
      expect(toPicture(toRows(plane.read(), frame))).toBe(toPicture(toRows(grid.read(0))));
    },
  );
  fc.assert(property, runs(80));
});

test.each([
  ["slowly", calmingRule, fc.integer({ min: 1, max: 2000 }), 60],
  ["at full speed", fastRule, fc.integer({ min: 90, max: 160 }), 12],
])(
  "soups on the plane that outgrow their ribbons %s give what tiles alone give",
  (_, rule, last, numRuns) => {
    const size = fc.record({ rows: side(1, 70), cols: side(16, 70) });
    let moved = 0;
    const property = fc.property(
      rule,
      size,
      soupKey,
      last,
      fc.boolean(),
      (rule, size, key, last, settle) => {
        const generations = [...new Set([0, last >> 1, last - 1, last])].sort((a, b) => a - b);
        const [frame, soups] = [framed({ ...size, rule }, 200, kernels), soupsOf(size, key, 3)];
        const [found, expected] = [frame, new TileBoard({ rule }, kernels)].map((board) =>
          play(board, soups, { generations, settle }, { look: liveCells }),
        );
        expect(found).toEqual(expected);
        moved += Number(frame.tiles !== undefined);
      },
    );
    fc.assert(property, runs(numRuns));
    expect(moved).toBeGreaterThan(1);
  },
);

test("the plane, dropping the tiles behind its gliders, ends as a grid too wide to reach", () => {
  const [generations, cells, margin] = [2400, 500, 1250];
  const soup = drawSoup({ seed: 3, rows: cells, cols: cells, chance: 0.08, trial: 1 });
  const size = { rows: cells + 2 * margin, cols: cells + 2 * margin };
  const wide = new BitGrid(size.rows, size.cols);
  toRows(soup).forEach((row, y) =>
    row.forEach((alive, x) => wide.set(y + margin, x + margin, alive)),
  );
  const [plane, grid] = [
    new TileBoard({ rule: LIFE }, kernels),
    ribbons({ ...size, rule: LIFE, boundary: "dead" }),
  ];
  plane.load(0, soup);
  grid.load(0, wide);
  for (let done = 0; done < generations; done += 3)
    for (const board of [plane, grid]) board.step(3);
  const end = grid.read();
  let shared = 0;
  plane.read().forEachRun((row, left, run) => {
    for (let bit = 0; bit < 32; bit++)
      shared += (run >> bit) & end.getRun(row + margin, left + bit + margin, 1);
  });
  expect(shared).toBeGreaterThan(1000);
  expect([plane.population(), grid.population()]).toEqual([shared, shared]);
});
