import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { heatMap } from "../../src/charts/heat-map.js";
import { CHART_LIMITS, planLayout } from "../../src/charts/layout.js";
import { CHART_ORDER } from "../../src/charts/levels.js";
import { renderSvg } from "../../src/charts/render.js";
import { spreadChart } from "../../src/charts/spread-chart.js";
import { sweepChart } from "../../src/charts/sweep-chart.js";
import { textWidth, wrapped } from "../../src/charts/text-width.js";
import { TrialSpread } from "../../src/charts/trial-spread.js";
import { InputError } from "../../src/input/input-error.js";
import { measuresOf, statisticsOf } from "../../src/measures/measures.js";
import { runs } from "../support/runs.js";
import { spreadOf } from "./gallery.js";
import { madeUpSummary, steps } from "./made-up-results.js";
import type { Shape } from "./made-up-results.js";

const SETTLING = measuresOf({ settle: true });
const dataOf = (spec) => spec.data.values;
const rules = (count: number) =>
  steps(count, 1).map((n) => `L4R4/${n.toString(2).padStart(9, "0")}`);

describe("the layout", () => {
  it.each<[string, Shape, object]>([
    ["the standard sweep", {}, { x: "chance", by: "size", split: [] }],
    ["twelve sizes", { sizes: steps(12, 10, 10), chances: [0.2, 0.4] }, { x: "chance" }],
    [
      "generations alone",
      { sizes: [9], chances: [0.3], generations: [1, 2] },
      { x: "generations" },
    ],
    ["sizes alone", { chances: [0.3] }, { x: "size", by: undefined }],
    ["two boundaries", { boundaries: ["dead", "torus"] }, { by: "size", dash: "boundary" }],
    ["two generations", { generations: [10, 1000] }, { x: "chance", split: ["generations"] }],
    ["many generations", { generations: steps(50, 1) }, { x: "generations", by: "chance" }],
    ["ten rules", { rules: rules(10) }, { x: "chance", by: "size", split: ["rule"] }],
    ["forty rules", { rules: rules(40), chances: [0.3] }, { x: "rule", by: "size" }],
  ])("shows %s", (_, shape, layout) => {
    expect(planLayout(madeUpSummary({ ...shape, trials: 1 }), "lines", {})).toMatchObject(layout);
  });

  it("refuses what is past a limit, and says how to draw a part", () => {
    const [row] = madeUpSummary({ sizes: [50], chances: [0.3] });
    const many = steps(CHART_LIMITS.points + 1, 1).map((generations) => ({ ...row, generations }));
    expect(() => sweepChart(many)).toThrow(/50,001 points .* 50,000 .* --sizes/);
    const panels = madeUpSummary({ rules: rules(13), generations: [1, 2, 3], trials: 1 });
    expect(() => sweepChart(panels)).toThrow(/39 panels .* 36/);
    expect(() => sweepChart([])).toThrow(InputError);
  });

  it("draws any measure against any axis, gives each point its own place, and never warns", () => {
    const some = <T>(...values: T[]) => fc.subarray(values, { minLength: 1, maxLength: 2 });
    const maybe = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
    const shapes = fc.record({
      rules: some("B3/S23", "B36/S23"),
      boundaries: some("dead" as const, "torus" as const),
      sizes: some<number | number[]>(10, 20, [10, 20], [20, 10]),
      chances: some(0, 0.1, 0.3, 0.5),
      generations: some(0, 100, 1000),
      trials: fc.constantFrom(1, 3),
      settle: fc.constant(true),
    });
    const choices = fc.record({
      x: maybe(...CHART_ORDER),
      y: maybe(...statisticsOf(SETTLING).map(({ name }) => name)),
      logX: maybe(true),
      logY: maybe(true),
    });
    const kinds = fc.constantFrom("lines", "lines", "heatmap", "spread");
    const property = fc.asyncProperty(shapes, choices, kinds, async (shape, options, kind) => {
      let spec;
      try {
        if (kind === "spread")
          spec = spreadChart(madeUpSummary(shape), spreadOf(shape, options.y), options);
        else spec = (kind === "lines" ? sweepChart : heatMap)(madeUpSummary(shape), options);
      } catch (error) {
        fc.pre(!(error instanceof InputError));
        throw error;
      }
      const places = dataOf(spec)
        .filter(({ rule }) => rule)
        .map(({ x, series, dash, panel }) => [x, series, dash, panel].join("|"));
      expect(new Set(places).size).toBe(places.length);
      const warnings: string[] = [];
      const svg = await renderSvg(spec, { onWarning: (message) => warnings.push(message) });
      expect(warnings).toEqual([]);
      expect(svg).not.toMatch(/NaN|undefined/);
    });
    return fc.assert(property, runs(50));
  });
});

describe("sweepChart", () => {
  it("gives each datum its point and its figures", () => {
    const [row] = madeUpSummary({ sizes: [[40, 50]], chances: [0.3] });
    const figures = { mean_survivors: 100, mean_density: 0.05, ci95_low: -10, ci95_high: 210 };
    const { rule, boundary, rows, cols, chance, generations } = row;
    expect(dataOf(sweepChart([{ ...row, ...figures }]))).toMatchObject([
      {
        rule,
        boundary,
        rows,
        cols,
        chance,
        generations,
        mean_survivors: 100,
        survivors_low: 0,
        survivors_high: 210,
        mean_density: 0.05,
        density_low: 0,
        density_high: 0.105,
      },
    ]);
  });

  it("does not depend on the order of the rows", () => {
    const rows = madeUpSummary({ boundaries: ["dead", "torus"], generations: [5, 10] });
    expect(JSON.stringify(sweepChart(rows.toReversed()))).toBe(JSON.stringify(sweepChart(rows)));
  });

  it("says why a settling time cannot be drawn", () => {
    expect(() => sweepChart(madeUpSummary(), { y: "settling" })).toThrow(/--settle/);
    const early = madeUpSummary({ settle: true, chances: [0.3], generations: [10] });
    expect(() => sweepChart(early, { y: "settling" })).toThrow(/not every trial settled/);
  });
});

describe("spreadChart", () => {
  const [point] = madeUpSummary({ sizes: [100], chances: [0.3] });
  const drawn = (y, values: (number | null)[]) => {
    const spread = new TrialSpread(SETTLING, y);
    for (const value of values) spread.add(point, [value ?? 0, value ?? NaN]);
    const [box, ...dots] = dataOf(spreadChart([{ ...point, trials: values.length }], spread));
    return { box, dots: dots.map(({ value }) => value) };
  };

  it("has a spreadsheet's quartiles, and a dot for each trial", () => {
    expect(drawn("survivors", [10, 1, 4, 4, 2, 7])).toMatchObject({
      box: { lower: 2.5, median: 4, upper: 6.25 },
      dots: [1, 2, 4, 4, 7, 10],
    });
  });

  it("ranks unsettled trials last", () => {
    const { box, dots } = drawn("settling", [null, 5, 9, null, 7]);
    expect([box.median, box.upper, dots]).toEqual([9, undefined, [5, 7, 9]]);
  });

  it("keeps the lowest and the highest of very many trials", () => {
    const { dots } = drawn("density", steps(10_001, 1));
    expect([dots.length, dots[0], dots.at(-1)]).toEqual([100, 0, 1]);
  });
});

it("wraps any title to the width without losing a letter", () => {
  const fits = (line: string) => textWidth(line, 10, true) <= 80;
  const property = fc.property(
    fc.string({ unit: "grapheme-composite", size: "medium" }),
    (text) => {
      const lines = wrapped(text, fits, Infinity);
      expect(lines.every((line) => fits(line.trim()))).toBe(true);
      expect(lines.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
    },
  );
  fc.assert(property);
  expect(wrapped("word ".repeat(99), fits, 2)).toEqual(["word word", "word word…"]);
});
