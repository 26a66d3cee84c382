import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawSoup } from "../../src/starts/soup.js";
import { anyLineRule, boundedBoundary, fitted, gridRule, joinedBoundary } from "./arbitraries.js";
import { planeRule, side, soupKey } from "./arbitraries.js";
import { naiveRandomStep } from "./coin-oracle.js";
import { countChanges, countLive, liveCells, naiveLiveCells, naiveStep, toRows } from "./oracle.js";
import { withMargin } from "./oracle.js";
import { runs } from "./runs.js";
import { playAll } from "./worlds.js";

const between = (least, most) => fc.integer({ min: least, max: most }).map((n) => n / 1e6);
const synchrony = fc.oneof(fc.constantFrom(0, 0.5, 0.85), between(1, 999_999));
const noise = fc.oneof(fc.constantFrom(0.005, 0.5, 1), between(1, 4999), between(5000, 1e6));
const updates = fc.oneof(
  fc.record({ synchrony }),
  fc.record({ noise }),
  fc.record({ synchrony, noise }),
);

const grids = (rows, cols) => fc.record({ rule: gridRule, boundary: boundedBoundary, rows, cols });
const lines = fc.tuple(anyLineRule, side(1, 700)).map(([rule, cols]) => ({
  rule,
  boundary: "dead",
  rows: 1,
  cols: Math.max(cols, rule.actions.length),
}));
const joined = fc
  .record({ rule: gridRule, boundary: joinedBoundary, rows: side(1, 20), cols: side(1, 40) })
  .map(fitted);
const planes = fc.record({
  rule: planeRule,
  boundary: fc.constant("plane"),
  rows: side(1, 34),
  cols: side(1, 34),
});

/** Declares the tests that hold random updates to the oracle. A slow back end takes a `share` of the cases. */
export function randomProperties(kernels, share = 1) {
  describe("under random updates, every generation equals the oracle's", () => {
    test.each([
      ["on small grids", grids(side(1, 34), side(1, 70)), updates, 5, 40],
      ["on grids that overflow the queue", grids(side(780, 900), side(33, 66)), updates, 1, 3],
      ["with joined edges", joined, updates, 5, 12],
      ["on lines", lines, updates, 5, 20],
      ["on the plane", planes, fc.record({ synchrony }), 36, 3],
    ])("%s", (_, spaces, anyUpdates, last, all) => {
      const property = fc.property(spaces, anyUpdates, soupKey, (place, chosen, key) => {
        const space = { ...place, ...chosen };
        const soup = drawSoup({ ...space, ...key });
        const margin = space.boundary === "plane" ? last + 1 : 0;
        let grid = withMargin(toRows(soup), margin);
        let measured = 0;
        const measure = (cells, generation) => {
          expect(liveCells(cells.cells())).toBe(naiveLiveCells(grid, margin));
          expect([cells.population(), cells.activity()]).toEqual([
            countLive(grid),
            countChanges(grid, naiveStep(grid, space.rule, space.boundary)),
          ]);
          grid = naiveRandomStep(grid, space, key, generation, margin);
          measured++;
        };
        const trials = [{ key, start: () => soup, measure }];
        const generations = Array.from({ length: last + 1 }, (_, generation) => generation);
        playAll(space, { generations, settle: false }, trials, 1, kernels);
        expect(measured).toBe(last + 1);
      });
      fc.assert(property, runs(all * share));
    });
  });
}
