import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatRule } from "../../src/rules/rule.js";
import { Cell, InputError, Landscape } from "../../src/index.js";
import { landscapeOf, worldOf } from "../../src/life/landscape.js";
import { boundedBoundary, gridRule, side, soupKey } from "../support/arbitraries.js";
import { fromPicture, naiveHistory } from "../support/oracle.js";

const statesOf = (landscape) =>
  Array.from({ length: landscape.getRows() }, (_, row) =>
    Array.from({ length: landscape.getCols() }, (_, col) => landscape.getCell(row, col).getAlive()),
  );

describe("Cell", () => {
  test("is dead unless made alive, and prints as 0 or 1", () => {
    const cell = new Cell();
    expect([cell.getAlive(), cell.toString()]).toEqual([false, "0"]);
    cell.setAlive(true);
    expect([cell.getAlive(), cell.toString(), new Cell(true).toString()]).toEqual([true, "1", "1"]);
  });

  test("dies when reset, also in a landscape", () => {
    const [alone, landscape] = [new Cell(true), new Landscape(1, 2, 1)];
    alone.reset();
    landscape.getCell(0, 1).reset();
    expect([alone.getAlive(), landscape.toString()]).toEqual([false, "10\n"]);
  });

  test.each([
    [false, "000100000"],
    [true, "001100000"],
  ])("alive=%s follows Conway's rule", (alive, expected) => {
    const outcomes = Array.from({ length: 9 }, (_, count) => {
      const cell = new Cell(alive);
      cell.updateState(Array.from({ length: 8 }, (_, at) => new Cell(at < count)));
      return cell.toString();
    });
    expect(outcomes.join("")).toBe(expected);
  });
});

describe("Landscape", () => {
  test("starts dead, and ends each row of its text with a newline", () => {
    const landscape = new Landscape(2, 3);
    expect([landscape.getRows(), landscape.getCols(), landscape.getPopulation()]).toEqual([
      2, 3, 0,
    ]);
    expect(landscape.toString()).toBe("000\n000\n");
  });

  test("hands out cells that stay live through advance and reset", () => {
    const landscape = new Landscape(fromPicture("... OO. ..."));
    const [top, right] = [landscape.getCell(0, 1), landscape.getCell(1, 2)];
    right.setAlive(true);
    expect(landscape.toString()).toBe("000\n111\n000\n");
    landscape.advance();
    expect([top.getAlive(), right.getAlive(), landscape.getGeneration()]).toEqual([true, false, 1]);
    landscape.reset();
    expect([top.getAlive(), landscape.getGeneration()]).toEqual([false, 0]);
    expect(top).toBeInstanceOf(Cell);
    expect(landscape.getCell(0, 1)).toBe(top);
  });

  test("resets to the grid as it was given, even if the caller has changed it since", () => {
    const grid = fromPicture("O. .O");
    const landscape = new Landscape(grid);
    grid[0][1] = true;
    landscape.getCell(1, 0).setAlive(true);
    landscape.reset();
    expect(landscape.toString()).toBe("10\n01\n");
  });

  test("resets to a fresh draw, which is the seed's next trial", () => {
    const landscape = new Landscape(100, 100, 1 / 3);
    const first = landscape.toString();
    landscape.reset();
    expect(landscape.toString()).not.toBe(first);
    const again = new Landscape(100, 100, 1 / 3, { seed: landscape.getSeed(), trial: 2 });
    expect(again.toString()).toBe(landscape.toString());
  });

  test.each([0, 0.3, 1])("draws cells at chance %d", (chance) => {
    expect(new Landscape(200, 200, chance, { seed: 1 }).getPopulation() / 40_000).toBeCloseTo(
      chance,
      1.7,
    );
  });

  test.each([
    ["dead", [3, 5, 8]],
    ["torus", [8, 8, 8]],
    ["plane", [8, 8, 8]],
  ])("counts neighbours at a corner, an edge and inside: %s", (boundary, counts) => {
    const landscape = new Landscape(4, 5, { boundary });
    [
      [3, 4],
      [0, 2],
      [1, 1],
    ].forEach(([row, col], at) => {
      expect(new Set(landscape.getNeighbors(row, col)).size).toBe(counts[at]);
      expect(landscape.getNeighbors(row, col)).not.toContain(landscape.getCell(row, col));
    });
  });

  test("advance() equals updateState(getNeighbors()) on every cell", () => {
    fc.assert(
      fc.property(
        side(2, 34),
        side(2, 34),
        soupKey,
        boundedBoundary,
        (rows, cols, key, boundary) => {
          const landscape = new Landscape(rows, cols, key.chance, { seed: key.seed, boundary });
          const expected = statesOf(landscape).map((states, row) =>
            states.map((alive, col) => {
              const cell = new Cell(alive);
              cell.updateState(landscape.getNeighbors(row, col));
              return cell.getAlive();
            }),
          );
          landscape.advance();
          expect(statesOf(landscape)).toEqual(expected);
        },
      ),
      { numRuns: 25 },
    );
  });

  test("advance(n) follows the rule and boundary given", () => {
    fc.assert(
      fc.property(gridRule, boundedBoundary, soupKey, (rule, boundary, { seed, chance }) => {
        const landscape = new Landscape(9, 14, chance, { seed, rule: formatRule(rule), boundary });
        const expected = naiveHistory(statesOf(landscape), rule, boundary, 12).at(-1);
        landscape.advance(12);
        expect(statesOf(landscape)).toEqual(expected);
      }),
      { numRuns: 15 },
    );
  });

  test("follows a pattern across the plane", () => {
    const landscape = Landscape.fromPattern("lwss");
    const start = landscape.toString();
    landscape.advance(400);
    expect(landscape.getBounds()).toEqual({ top: 0, left: -200, rows: 4, cols: 5 });
    expect(landscape.getCell(3, -200).getAlive()).toBe(true);
    expect(landscape.toString()).toBe(start);
  });

  test("reads its own text back as the same cells, and lists the same ones", () => {
    const boundaries = fc.constantFrom("dead", "torus", "plane");
    const sides = fc.oneof(side(1, 3), side(1, 40));
    fc.assert(
      fc.property(
        sides,
        sides,
        soupKey,
        boundaries,
        fc.nat(8),
        (rows, cols, key, boundary, steps) => {
          const landscape = new Landscape(rows, cols, key.chance, { seed: key.seed, boundary });
          landscape.advance(steps);
          const back = Landscape.fromPattern(landscape.toString());
          expect([back.toString(), back.getWarnings()]).toEqual([landscape.toString(), []]);
          expect(landscape.toArray()).toEqual(statesOf(back));
          const listed = statesOf(back).flatMap((states, row) =>
            states.flatMap((alive, col) => (alive ? [{ row, col }] : [])),
          );
          expect(back.liveCells()).toEqual(listed);
        },
      ),
      { numRuns: 120 },
    );
  });

  test("lists cells of the plane where they lie, in reading order", () => {
    const landscape = Landscape.fromPattern("#Life 1.06\n90 2\n-70 2\n0 -5\n1 3");
    expect(landscape.liveCells()).toEqual([
      { row: -5, col: 0 },
      { row: 2, col: -70 },
      { row: 2, col: 90 },
      { row: 3, col: 1 },
    ]);
  });

  test.each(["dead", "torus", "plane"])("has a clone that goes its own way: %s", (boundary) => {
    const original = new Landscape(12, 12, 0.4, { seed: 3, boundary, rule: "highlife" });
    original.reset();
    original.advance(2);
    const [before, copy] = [original.toRle(), original.clone()];
    expect([copy.toRle(), copy.getGeneration(), copy.getSeed()]).toEqual([before, 2, 3]);
    copy.advance(3);
    copy.getCell(0, 0).setAlive(!copy.getCell(0, 0).getAlive());
    expect(original.toRle()).toBe(before);
    copy.reset();
    original.reset();
    expect(copy.toRle()).toBe(original.toRle());
  });

  test("calls a subclass's reset when it is made", () => {
    class Dotted extends Landscape {
      override reset() {
        super.reset();
        this.getCell(0, 0).setAlive(true);
      }
    }
    expect(new Dotted(1, 2).toString()).toBe("10\n");
  });

  test("wraps a world without copying it", () => {
    const world = worldOf(new Landscape(2, 2));
    const wrapped = landscapeOf(world);
    world.cells.set(1, 0, true);
    expect(wrapped.liveCells()).toEqual([{ row: 1, col: 0 }]);
    expect(() => wrapped.reset()).toThrow("no start to reset to");
  });

  test.each([
    [() => Landscape.fromPattern(null), "the pattern is null"],
    [() => Landscape.fromPattern("glider", { rule: 23 }), "rule is 23"],
    [() => Landscape.fromPattern("o99999$99999bo!").toArray(), "Use liveCells()"],
    [() => new Landscape(4000, 4000, 1).liveCells(), "limit of 10,000,000"],
    [() => new Landscape(3, 4).getCell(3, 0), "Rows run from 0 to 2"],
    [() => new Landscape(3, 4).getNeighbors(0, -1), "column -1 is outside"],
    [() => new Landscape(3, 4).getCell(0.5, 0), "whole numbers"],
    [() => new Landscape(3, 4).advance(-1), 'generations: "-1"'],
    [() => new Landscape(fromPicture("OO O")), "row 1 has 1 cells, but row 0 has 2"],
    [() => new Landscape([]), "no cells"],
    [() => new Landscape(0, 4), 'rows: "0"'],
    [() => new Landscape(99_999, 99_999, 0.5), "over the limit"],
    [() => new Landscape(3, 4, 1.5), 'chance: "1.5"'],
    [() => new Landscape(3, 4, NaN), 'chance: "NaN"'],
    [() => new Landscape(3, 4, { rule: "B0/S/C3", boundary: "plane" }), "B0"],
    [() => Landscape.fromPattern("glidr"), "Did you mean glider?"],
  ])("refuses misuse %#", (misuse, message) => {
    expect(misuse).toThrow(InputError);
    expect(misuse).toThrow(message);
  });
});
