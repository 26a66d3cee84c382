import fc from "fast-check";
import { expect, it } from "vitest";
import { AXIS } from "../../src/axes/axes.js";
import { histogram } from "../../src/charts/histogram.js";
import { populationChart } from "../../src/charts/population-chart.js";
import { renderSvg } from "../../src/charts/render.js";
import { spreadChart } from "../../src/charts/spread-chart.js";
import { survivalChart } from "../../src/charts/survival-chart.js";
import { TrialSpread } from "../../src/charts/trial-spread.js";
import { InputError } from "../../src/input/input-error.js";
import { ownMeasure } from "../../src/measures/measures.js";
import { settling } from "../../src/measures/settling.js";
import { survivors } from "../../src/measures/survivors.js";
import { NAMED_RULES } from "../../src/rules/names.js";
import { spreadOf } from "./gallery.js";
import { madeUpSummary } from "./made-up-results.js";

const [POINT] = madeUpSummary({ sizes: [100], chances: [0.3] });

function dataOf(chart, measure, values, options = {}) {
  const spread = new TrialSpread([measure], measure.name);
  for (const value of values) spread.add(POINT, [value]);
  return chart([{ ...POINT, trials: values.length }], spread, options).data.values;
}

it("counts each trial once, in the bin that holds it", () => {
  const fractions = fc.integer({ min: -500, max: 500 }).map((count) => count / 100);
  const samples = fc.oneof(
    ...[fc.nat(3), fc.nat(1e6), fractions].map((each) =>
      fc.array(each, { minLength: 1, maxLength: 60 }),
    ),
  );
  const property = fc.property(samples, fc.boolean(), (values, logX) => {
    const placed = values.filter((value) => !logX || value > 0);
    fc.pre(placed.length > 0);
    const bars = dataOf(histogram, ownMeasure("mine"), values, { logX });
    for (const { x, end, count, share } of bars) {
      expect(count).toBe(values.filter((value) => value >= x && value < end).length);
      expect(share).toBeCloseTo(count / values.length, 5);
    }
    expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(placed.length);
  });
  fc.assert(property);
});

it("counts unsettled trials as lasting to the end of the run, never as absent", () => {
  const times = [0, 100, NaN, 400, NaN];
  const corners = (options) =>
    dataOf(survivalChart, settling, times, options).map(({ x, share }) => [x, share]);
  expect(corners({})).toEqual([
    [0, 1],
    [0, 0.8],
    [100, 0.6],
    [400, 0.4],
    [1000, 0.4],
  ]);
  expect(corners({ logX: true })[0]).toEqual([100, 0.8]);
  const bars = dataOf(histogram, settling, times);
  expect(bars.map(({ share }) => share)).toEqual([0.2, 0.2, 0.2, 0.4]);
  expect(bars.at(-1)).toMatchObject({ x: 1000, unsettled: true });
  expect(() => dataOf(histogram, settling, [NaN])).toThrow(/--generations settled/);
});

it("counts soups that were given up as having the most survivors, never as absent", () => {
  const alive = [0, NaN, 8, NaN, 0];
  const bars = dataOf(histogram, survivors, alive);
  expect(bars.map(({ x, share }) => [x, share])).toEqual([
    [0, 0.4],
    [8, 0.2],
    [9, 0.4],
  ]);
  expect(dataOf(survivalChart, survivors, alive).at(-1)).toMatchObject({ x: 8, share: 0.4 });
  expect(dataOf(spreadChart, survivors, alive)[0]).toMatchObject({ trials: 5, median: 8 });
});

it("does not advise more generations where every soup was given up", () => {
  const row = { ...POINT, trials: 1, mean_survivors: NaN };
  for (const measure of [survivors, settling]) {
    const spread = new TrialSpread([measure], measure.name);
    spread.add(row, [NaN]);
    for (const chart of [histogram, spreadChart])
      expect(() => chart([row], spread)).toThrow(/kept growing.*fewer generations/);
  }
});

it("takes a log x for several points if the end of the run would squeeze them together", () => {
  const rows = madeUpSummary({ sizes: [100], chances: [0.3, 0.4] });
  const scaleWith = (last) => {
    const spread = new TrialSpread([settling], "settling");
    for (const row of rows) for (const time of [5, 10, last]) spread.add(row, [time]);
    return JSON.stringify(survivalChart(rows, spread)).includes('"type":"log"') ? "log" : "linear";
  };
  expect([scaleWith(NaN), scaleWith(999)]).toEqual(["log", "linear"]);
});

it("keeps every step of a long tail, and thins only the bulk", () => {
  const values = Array.from({ length: 20_000 }, (_, index) => index);
  const corners = dataOf(survivalChart, ownMeasure("mine"), values, { logY: true });
  expect(corners.length).toBeLessThan(1500);
  expect(corners.slice(-100).map(({ x }) => x)).toEqual(values.slice(-100));
});

it("draws any sweep's distributions on any scales, and never warns", () => {
  const some = (...values) => fc.subarray(values, { minLength: 1, maxLength: 2 });
  const shapes = fc.record({
    sizes: some(10, 200),
    chances: some(0, 0.1, 0.3),
    generations: some(0, 100, 1000),
    trials: fc.constantFrom(1, 5),
    settle: fc.constant(true),
  });
  const choices = fc.record({
    y: fc.constantFrom("survivors", "density", "settling"),
    by: fc.constantFrom(undefined, "size", "chance"),
    logX: fc.boolean(),
    logY: fc.boolean(),
  });
  const property = fc.asyncProperty(
    shapes,
    choices,
    fc.constantFrom(histogram, survivalChart),
    async (shape, options, chart) => {
      let spec;
      try {
        spec = chart(madeUpSummary(shape), spreadOf(shape, options.y), options);
      } catch (error) {
        fc.pre(!(error instanceof InputError));
        throw error;
      }
      const warnings = [];
      expect(await renderSvg(spec, { onWarning: (message) => warnings.push(message) })).not.toMatch(
        /NaN|undefined/,
      );
      expect(warnings).toEqual([]);
    },
  );
  return fc.assert(property, { numRuns: 8 });
});

it("keeps a long run's spikes in its population chart", () => {
  const populations = new Float64Array(100_001).fill(5).with(77_777, 900).with(12_345, 1);
  const { values } = populationChart(populations, 10, "").data;
  expect(values.length).toBeLessThanOrEqual(4002);
  expect(values).toEqual(
    expect.arrayContaining([
      { generation: 777_770, population: 900 },
      { generation: 123_450, population: 1 },
    ]),
  );
});

it("shows a name for every rule that can be typed by one", () => {
  for (const rule of NAMED_RULES.values())
    expect(AXIS.rule.label({ rule })).toMatch(/^\S+ \(.+\)$/);
  expect(AXIS.rule.label({ rule: "B4/S4" })).toBe("B4/S4");
});
