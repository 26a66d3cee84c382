// Expected figures are from SciPy 1.17: t.interval, ttest_ind with equal_var=False, ttest_rel, binomtest's
// Wilson interval, and NumPy's polyfit with a numerical gradient.
import { describe, expect, it } from "vitest";
import { difference, interval95, meanOfTrials, shareInterval95 } from "../../src/stats/estimate.js";
import { pairedDifference, signChanges } from "../../src/stats/paired.js";
import { contenders } from "../../src/stats/plateau.js";
import { Tally } from "../../src/stats/tally.js";

const near = (value, low, high, digits = 5) => ({
  value: expect.closeTo(value, digits),
  low: expect.closeTo(low, digits),
  high: expect.closeTo(high, digits),
});

const point = (x, mean, sd, trials) => ({ x, mean: meanOfTrials(mean, sd, trials) });
const curveOf = (means, sds) => means.map((mean, at) => point(at / 10, mean, sds[at] ?? sds, 25));
const HILL = curveOf([0, 30, 79, 100, 98, 83, 20, 1], [0, 12, 20, 21, 22, 20, 15, 2]);
const places = (points) => points.map(({ x }) => x);

function meanOf(values) {
  const tally = new Tally();
  for (const value of values) if (!Number.isNaN(value)) tally.add(value);
  const { mean, sd, count } = tally.describe();
  return meanOfTrials(mean, sd, count);
}

describe("intervals", () => {
  it("gives Student's interval for one mean", () => {
    expect(interval95(meanOfTrials(83.5, 22, 20))).toEqual(near(83.5, 73.203683, 93.796317));
  });

  it("gives Welch's interval for a difference, alone and among 21 comparisons", () => {
    const [high, low] = [
      [12, 15, 11, 19, 14],
      [3, 9, 4, 8, 7, 1, 2],
    ].map(meanOf);
    const gap = difference(high, low);
    expect(gap.degrees).toBeCloseTo(8.803559, 5);
    expect(interval95(gap)).toEqual(near(9.342857, 5.193664, 13.49205));
    expect(interval95(gap, 21)).toEqual(near(9.342857, 1.643943, 17.041771));
  });

  it("is normal for a billion trials, and has no width where every trial agrees", () => {
    expect(interval95(meanOfTrials(0, Math.sqrt(1e9), 1e9)).high).toBeCloseTo(1.959964, 5);
    expect(interval95(difference(meanOfTrials(4, 0, 3), meanOfTrials(1, 0, 3)))).toEqual(
      near(3, 3, 3),
    );
  });

  it("gives Wilson's interval for a share", () => {
    expect(shareInterval95(0, 20)).toEqual(near(0, 0, 0.161125));
    expect(shareInterval95(0.35, 20)).toEqual(near(0.35, 0.181192, 0.567146));
    expect(shareInterval95(1, 400)).toEqual(near(1, 0.990488, 1));
  });
});

describe("paired differences", () => {
  const paired = (a, b) =>
    pairedDifference(
      meanOf(a),
      meanOf(b),
      b.map((value, at) => [a[at], value]),
    );
  const [A, B] = [
    [12, 15, 11, 19, 14],
    [9, 14, 7, 15, 13],
  ];

  it("are the paired t test where all trials have partners", () => {
    expect(interval95(paired(A, B))).toEqual(near(2.6, 0.716923, 4.483077));
  });

  it("keep the difference of the two means where some have none", () => {
    const [a, b] = [
      [...A, 30, 2],
      [NaN, ...B.slice(1)],
    ];
    expect(paired(a, b).value).toBeCloseTo(103 / 7 - 49 / 4, 10);
    expect(paired(a, b).variance).toBeLessThan(difference(meanOf(a), meanOf(b)).variance);
  });

  it("have no width where every pair differs by the same", () => {
    expect(
      paired(
        A,
        A.map((value) => value - 0.1),
      ).variance,
    ).toBe(0);
  });

  it("change sign only between clear differences", () => {
    const gaps = [3, 0.5, -0.5, 2, 0, -3].map((value) => ({
      value,
      low: value - 1,
      high: value + 1,
    }));
    expect(signChanges(gaps)).toEqual([[gaps[3], gaps[5]]]);
  });
});

describe("the top of a curve", () => {
  it("keeps a chance that only a test without allowance would rule out", () => {
    // Times 28 pairs, Welch's p is 0.02 at chance 0.2 and 0.14 at 0.5.
    expect(places(contenders(HILL))).toEqual([0.3, 0.4, 0.5]);
  });

  it("never keeps a lower mean while it rules out a higher one", () => {
    const curve = curveOf([10, 3965, 4065, 4085, 4096], [5, 300, 12, 11, 0]);
    expect(places(contenders(curve))).toEqual([0.1, 0.2, 0.3, 0.4]);
  });
});
