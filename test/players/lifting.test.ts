// Ships that are lifted off the board, against the oracle, which steps every cell.
import fc from "fast-check";
import { expect, test } from "vitest";
import { BitGrid } from "../../src/cells/bit-grid.js";
import { SparseCells } from "../../src/cells/sparse-cells.js";
import { WASM_KERNELS as kernels } from "../../src/kernels/kernels.js";
import { LiftingBoard } from "../../src/players/plane/ash/lifting-board.js";
import { ShipFinder } from "../../src/players/plane/ash/ships.js";
import { parseRule } from "../../src/rules/rule.js";
import { worldFrom } from "../census/support.js";
import { framed } from "../support/board-properties.js";
import { cellAt, cellsOf, stepCells } from "../support/plane-oracle.js";

const SIZE = { rows: 160, cols: 160 };
const GLIDER = "bo$2bo$3o!";

/** Each part is a pattern, its top row and left column, and which of its eight orientations. */
function gridOf(parts) {
  const grid = new BitGrid(SIZE.rows, SIZE.cols);
  for (const [pattern, top, left, turn] of parts) {
    worldFrom(pattern).cells.forEachLive((row, col) => {
      const [y, x] = turn & 4 ? [col, row] : [row, col];
      grid.set(top + (turn & 1 ? -y : y), left + (turn & 2 ? -x : x), true);
    });
  }
  return grid;
}

// Cells that are in tiles already stay there.
const STARTS = { frame: (grid) => grid, tiles: (grid) => SparseCells.from(grid) };

/** Plays a grid beside the oracle, and returns its end and the ships aloft at each look. */
function playBesideOracle(kind, ruleText, grid, stride, last) {
  const rule = parseRule(ruleText);
  // A narrow frame, so that some ships land outside it.
  const rest = framed({ ...SIZE, rule }, 0, kernels);
  rest.load(0, STARTS[kind](grid));
  const board = new LiftingBoard(rest, new ShipFinder(rule));
  const history = [new Set()];
  grid.forEachLive((row, col) => history[0].add(cellAt(row, col)));
  while (history.length <= last + 1) history.push(stepCells(history.at(-1), rule));
  const check = () => {
    const [now, next] = history.slice(board.generation);
    const cells = cellsOf(board.cells());
    const changes = [...now, ...next].filter((cell) => now.has(cell) !== next.has(cell)).length;
    const wrong = [...cells].filter((cell) => !now.has(cell));
    const found = [wrong, cells.size, board.population(), board.activity()];
    expect(found).toEqual([[], now.size, now.size, changes]);
  };
  const aloft = [];
  for (let look = 1; look * stride <= last; look++) {
    board.stepTo(look * stride);
    board.liftEscapes();
    if (look === 6) board.save(0);
    aloft.push(board.lifted.ships.length);
    check();
  }
  board.restore(0);
  check();
  board.stepTo(last);
  check();
  return { aloft, end: history[last] };
}

const hasLanded = (aloft) => aloft.some((count, look) => count < aloft[look - 1]);

test.each(Object.keys(STARTS))(
  "on %s, a lifted glider is back for the ship that hits it",
  (kind) => {
    const grid = gridOf([
      [GLIDER, 10, 100, 0],
      ["lwss", 108, 8, 2],
    ]);
    const { aloft, end } = playBesideOracle(kind, "life", grid, 20, 480);
    expect(hasLanded(aloft)).toBe(true);
    expect(end.size).not.toBe(grid.population);
  },
);

test("lifting, landing and restoring change no cell", () => {
  const place = fc.integer({ min: 10, max: 149 });
  const under = (rule, ...patterns) =>
    fc.tuple(
      fc.constant(rule),
      fc.array(fc.tuple(fc.constantFrom(...patterns), place, place, fc.nat(7)), {
        minLength: 2,
        maxLength: 5,
      }),
    );
  // A faster ship passes the glider's fence, and hits the glider or just misses it.
  const chase = fc
    .record({ row: fc.integer({ min: 85, max: 110 }), ship: fc.constantFrom("lwss", "hwss") })
    .map(({ row, ship }) => [
      "life",
      [
        [GLIDER, 10, 96, 0],
        [ship, row, 20, 2],
      ],
    ]);
  const search = fc.oneof(
    chase,
    {
      arbitrary: under("life", GLIDER, GLIDER, "lwss", "hwss", "2o$2o!", "3o!", "3o$bo!"),
      weight: 3,
    },
    // Its ships fly a cell a generation, and their collisions explode.
    under("B2/S", "b2o$o2bo!", "bo$o!"),
    under("B3/S23-a4i", GLIDER, "2o$2o!"),
  );
  const seen = { lifts: 0, landings: 0 };
  const kind = fc.constantFrom(...Object.keys(STARTS));
  const property = fc.property(
    search,
    kind,
    fc.integer({ min: 9, max: 40 }),
    ([rule, parts], kind, stride) => {
      const pace = rule === "B2/S" ? [9, 63] : [stride, 400];
      const { aloft } = playBesideOracle(kind, rule, gridOf(parts), ...pace);
      seen.lifts += Number(aloft.some(Boolean));
      seen.landings += Number(hasLanded(aloft));
    },
  );
  fc.assert(property, { numRuns: 36 });
  expect(seen.lifts).toBeGreaterThan(10);
  expect(seen.landings).toBeGreaterThan(0);
});
