import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachRunOf, bitmapOfCells } from "../../src/cells/bitmap.js";
import { boxAround } from "../../src/cells/rect.js";
import { censusOf } from "../../src/census/census.js";
import { Sandbox } from "../../src/census/sandbox.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { planeRule } from "../support/arbitraries.js";
import {
  countLive,
  fromPicture,
  naiveStep,
  toPicture,
  toRows,
  withMargin,
} from "../support/oracle.js";
import { runs } from "../support/runs.js";
import { soupWorld } from "../support/worlds.js";

const [GENERATIONS, MARGIN] = [30, 30];

function bitmapOf(rows, margin = 0) {
  const places = rows.flatMap((cells, row) =>
    cells.flatMap((alive, col) => (alive ? [row - margin, col - margin] : [])),
  );
  return places.length > 0 ? bitmapOfCells(places) : undefined;
}

test("a sandbox steps as the oracle does, and gives up only on cells that spread far", () => {
  const side = fc.integer({ min: 1, max: 14 });
  const soup = fc.record({ rows: side, cols: side, seed: fc.nat() });
  const seen = { givenUp: 0, atRest: 0, busy: 0 };
  fc.assert(
    fc.property(planeRule, fc.array(soup, { minLength: 3, maxLength: 3 }), (rule, soups) => {
      // One sandbox plays them all, so that none may leave anything behind for the next.
      const sandbox = new Sandbox(rule, GENERATIONS);
      for (const { seed, ...size } of soups) {
        const world = soupWorld({ ...size, rule, boundary: "dead", chance: 0.5 }, seed, 1);
        const rows = toRows(world, size);
        const start = bitmapOf(rows);
        if (!start) continue;
        const trace = sandbox.play(start, (visit) => forEachRunOf(start, visit));
        const history = [withMargin(rows, MARGIN)];
        while (history.length <= GENERATIONS) history.push(naiveStep(history.at(-1), rule, "dead"));
        const boxes = history.flatMap((grid) => bitmapOf(grid, MARGIN) ?? []);
        const all = boxAround(boxes);
        if (!trace) {
          expect(Math.max(all.rows, all.cols)).toBeGreaterThan(56);
          seen.givenUp++;
          continue;
        }
        const pictures = history.map(toPicture);
        const restsAt = pictures.findIndex((each, age) => age > 2 && each === pictures[age - 2]);
        expect(trace).toEqual({
          populations: history.slice(0, restsAt < 0 ? undefined : restsAt + 1).map(countLive),
          envelope: { ...all, top: all.top - start.top, left: all.left - start.left },
          largest: {
            rows: Math.max(...boxes.map((box) => box.rows)),
            cols: Math.max(...boxes.map((box) => box.cols)),
          },
        });
        const area = {
          top: -MARGIN,
          left: -MARGIN,
          rows: history[0].length,
          cols: history[0][0].length,
        };
        for (const age of [0, 1, GENERATIONS - 1, GENERATIONS])
          expect(toPicture(toRows(sandbox.cellsAt(age), area))).toBe(pictures[age]);
        seen[restsAt < 0 ? "busy" : "atRest"]++;
      }
    }),
    runs(20),
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2);
});

test("a ship that would leave from the middle gets the room behind it", () => {
  // Under Seeds, this ship moves a cell in every generation.
  const moon = bitmapOf(fromPicture("O. .O .O O."));
  const sandbox = new Sandbox(parseRule("B2/S"), 40);
  expect(sandbox.play(moon, (visit) => forEachRunOf(moon, visit))).toEqual({
    populations: Array(41).fill(4),
    envelope: { top: 0, left: 0, rows: 4, cols: 42 },
    largest: { rows: 4, cols: 2 },
  });
  expect(toPicture(toRows(sandbox.cellsAt(40), { ...moon, left: 40 }))).toBe("O.\n.O\n.O\nO.");
});

test("young soups are counted alike with sandboxes and without", () => {
  const space = { rule: LIFE, boundary: "plane", rows: 6, cols: 6 };
  const soups = Array.from({ length: 400 }, (_, at) => {
    const world = soupWorld({ ...space, chance: 0.5 }, 1, at + 1);
    world.advance(at % 40);
    return world.cells;
  });
  const inARow = soups.map((cells) => censusOf(space, cells));
  // A census of another rule in between makes each begin afresh, and so too early for a sandbox.
  const other = soupWorld({ ...space, rule: { ...LIFE, birth: [3, 6] }, chance: 0 }, 1, 1);
  const afresh = soups.map((cells) => {
    censusOf(other.space, other.cells);
    return censusOf(space, cells);
  });
  expect(inARow).toEqual(afresh);
});
