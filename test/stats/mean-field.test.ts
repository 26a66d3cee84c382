import { expect, it } from "vitest";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { MeanField } from "../../src/stats/mean-field.js";
import { naiveStep } from "../support/oracle.js";

const life = new MeanField(LIFE);
const under = (rule) => new MeanField(parseRule(rule));

it("gives Life's exact density after one generation", () => {
  expect(life.densityAfter(0.5, 1)).toBeCloseTo(35 / 128, 12);
  for (const p of [0, 0.05, 0.37, 0.9, 1]) {
    expect(life.next(p)).toBeCloseTo(28 * p ** 3 * (1 - p) ** 5 * (3 - p), 12);
  }
});

it.each([
  ["highlife", 3, 3, 1],
  ["B018/S47", 3, 3, 1],
  ["B2-a4z/S1e25-k", 3, 3, 1],
  ["B02/S346H", 3, 3, 1],
  ["B13/S014V", 3, 3, 1],
  ["L1R2/2130", 1, 4, 1],
  ["L2R2/00132", 1, 5, 2],
])("agrees under %s with every neighbourhood, stepped and weighed", (text, rows, cols, col) => {
  const [rule, p, cells] = [parseRule(text), 0.3, rows * cols];
  let expected = 0;
  for (let bits = 0; bits < 2 ** cells; bits++) {
    const grid = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, at) => ((bits >> (row * cols + at)) & 1) === 1),
    );
    const weight = grid.flat().reduce((product, alive) => product * (alive ? p : 1 - p), 1);
    if (naiveStep(grid, rule, "dead")[rows >> 1][col]) expected += weight;
  }
  expect(new MeanField(rule).next(p)).toBeCloseTo(expected, 12);
});

it("does not overflow on the widest line rule", () => {
  // SciPy's binom.cdf(2047, 4096, 0.5).
  const minority = under(`L2048R2048/${"1".repeat(2048)}${"0".repeat(2049)}`);
  expect(minority.next(0.5)).toBeCloseTo(0.4937669073, 8);
});

it("reaches any generation at once where the density rests or alternates", () => {
  expect(life.densityAfter(0.3, 0)).toBe(0.3);
  expect(life.densityAfter(0.3, 1e12)).toBeCloseTo(0.3702, 4);
  expect(life.densityAfter(0.19, 1e12)).toBe(0);
  const inverting = under("B012345678/S");
  expect(inverting.densityAfter(0.3, 1e12)).toBeCloseTo(0.3, 9);
  expect(inverting.densityAfter(0.3, 1e12 - 1)).toBeCloseTo(0.7, 9);
});

it("predicts nothing where the map is chaotic", () => {
  const chaotic = under("B123/S123");
  expect(chaotic.densityAfter(0.3, 3)).toBeDefined();
  expect(chaotic.densityAfter(0.3, 1000)).toBeUndefined();
  expect(chaotic.densityAfter(0.3, 1e12)).toBeUndefined();
});
