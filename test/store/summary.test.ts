import fc from "fast-check";
import { expect, test } from "vitest";
import { measuresOf } from "../../src/measures/measures.js";
import { formatCells } from "../../src/store/csv-style.js";
import { NumberReader } from "../../src/store/read/numbers.js";
import { PointSummary } from "../../src/store/summary.js";
import { halfWidth95 } from "../../src/stats/estimate.js";

function summarise(survivors, settledAt = []) {
  const summary = new PointSummary(
    {
      rule: "B3/S23",
      boundary: "dead",
      rows: 2,
      cols: 5,
      chance: 0.5,
      generations: 9,
    },
    measuresOf({ settle: settledAt.length > 0 }),
  );
  survivors.forEach((count, index) => summary.add([count, settledAt[index] ?? NaN]));
  return summary.row();
}

test("survivors 1, 2 and 3 have SD 1 and Student's interval", () => {
  const row = summarise([3, 1, 2]);
  expect(row).toMatchObject({
    mean_survivors: 2,
    sd_survivors: 1,
    median_survivors: 2,
    mean_density: 0.2,
  });
  // With two degrees of freedom the quantile has a closed form.
  const t = 0.95 * Math.sqrt(2 / (1 - 0.95 ** 2));
  expect(row.ci95_high).toBeCloseTo(2 + t / Math.sqrt(3), 6);
  expect(row.ci95_low).toBeCloseTo(2 - t / Math.sqrt(3), 6);
});

test("an even count has its median between the middle two", () => {
  expect(summarise([0, 9, 0, 4])).toMatchObject({
    min_survivors: 0,
    median_survivors: 2,
    max_survivors: 9,
    extinct_fraction: 0.5,
  });
});

test("a single trial has no SD or interval", () => {
  expect(summarise([7])).toMatchObject({ sd_survivors: null, ci95_low: null, ci95_high: null });
});

test.each([
  [[2, 4, 9], 1, 5, 4],
  [[2, null, 9, 4, null], 0.6, null, 9],
  [[2, null, 9, null], 0.5, null, null],
])("unsettled trials are never left out of %j", (times, fraction, mean, median) => {
  expect(
    summarise(
      times.map(() => 1),
      times,
    ),
  ).toMatchObject({
    settled_fraction: fraction,
    mean_settled_at: mean,
    median_settled_at: median,
  });
});

test("numbers are written without exponents", () => {
  expect(formatCells([1.5e-8, -2e-7, null, 1e12], "semicolon")).toBe(
    "0,000000015;-0,0000002;;1000000000000",
  );
});

test.each([1e6, 1e7 + 1, 1e7 + 2, 1e8, 1e9])(
  "Student's interval is right at %d trials",
  (count) => {
    // To this order t is the normal quantile z, plus (z^3 + z) / 4n. Abramowitz and Stegun, 26.7.5.
    const z = 1.959963984540054;
    const t = halfWidth95(Math.sqrt(count), count);
    expect(Math.abs(t - z - (z ** 3 + z) / (4 * count))).toBeLessThan(1e-7);
  },
);

test("any value of a measure is read back from its cell as the same number", () => {
  const values = fc.double({ min: -1e100, max: 1e100, noNaN: true });
  const property = fc.property(values, fc.boolean(), (value, comma) => {
    const reader = new NumberReader(comma ? "." : ",");
    const cell = formatCells([value], comma ? "comma" : "semicolon");
    expect(reader.read(cell, false)).toBe(value + 0);
  });
  fc.assert(property, { numRuns: 2000 });
});
