// Expected figures are from SciPy 1.17: t.interval, ttest_ind with equal_var=False, ttest_rel, binomtest's
// Wilson interval, and NumPy's polyfit with a numerical gradient.
import { describe, expect, it } from "vitest";
import { crossingsAround } from "../../src/stats/crossing.js";
import { difference, interval95, meanOfTrials, shareInterval95 } from "../../src/stats/estimate.js";
import { extinction } from "../../src/stats/extinction.js";
import { pairedDifference, signChanges } from "../../src/stats/paired.js";
import { contenders, halfPoints, topLevel } from "../../src/stats/plateau.js";
import { powerLaw } from "../../src/stats/power-law.js";
import { shapeOf } from "../../src/stats/shape.js";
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

  it("has a level, and half of it between two swept chances on each side", () => {
    expect(interval95(topLevel(HILL))).toEqual(near(93.666667, 88.828624, 98.50471));
    expect(halfPoints(HILL)).toEqual({
      lower: { above: HILL[2], below: HILL[1] },
      upper: { above: HILL[5], below: HILL[6] },
    });
    expect(halfPoints(HILL.slice(2, 6))).toEqual({ lower: undefined, upper: undefined });
  });

  it("brackets the first clear fall, past any unclear points", () => {
    const margin = (value) => ({ value, low: value - 1, high: value + 1 });
    expect(crossingsAround([4, 3, 0, -3, 5, -4], 4, margin).upper).toEqual({ above: 3, below: -3 });
  });
});

it.each([
  ["level", [80, 84, 79]],
  ["level", [1000, 1020, 1040]],
  ["rising", [0, 25, 50, 75, 100]],
  ["falling", [100, 50, 25, 12]],
  ["peak", [0, 36, 64, 84, 96, 100, 96, 84, 64, 36, 0]],
  ["plateau", [0, 70, 98, 100, 99, 101, 100, 60, 0]],
  ["plateau", [0, 10, 98, 100, 99]],
  ["U", [100, 60, 50, 70, 120]],
  ["U", [0, -30, -50, -30, 0]],
  ["uneven", [0, 100, 20, 100, 0]],
])("calls a curve %s: %j", (kind, means) => {
  expect(shapeOf(curveOf(means, 8)).kind).toBe(kind);
});

describe("a power law", () => {
  const SIZES = [point(2500, 84, 23, 20), point(10000, 365, 80, 30), point(40000, 1530, 200, 40)];

  it("has an exponent, and a test of its fit", () => {
    // With three points the test is Welch's t of the middle one against the line through the others.
    expect(powerLaw(SIZES)).toEqual({
      exponent: near(1.04675, 0.998585, 1.094915),
      p: expect.closeTo(0.7281, 5),
      fits: true,
    });
    expect(powerLaw(SIZES.with(1, point(10000, 250, 80, 30))).fits).toBe(false);
  });

  it("fits exact means exactly", () => {
    const full = [9, 100, 2500, 40000].map((area) => point(area, area, 0, 20));
    expect(powerLaw(full)).toMatchObject({ exponent: near(1, 1, 1), fits: true });
  });

  it("is not claimed for two areas, or for a mean that may be 0", () => {
    expect(powerLaw(SIZES.slice(1))).toBeUndefined();
    expect(powerLaw([SIZES[0], SIZES[0], SIZES[1]])).toBeUndefined();
    expect(powerLaw([point(9, 0.1, 1, 20), ...SIZES])).toBeUndefined();
  });
});

describe("extinction", () => {
  const dying = (shares, trials = 20) =>
    shares.map((share) => ({ trials, extinct_fraction: share }));

  it("takes over between the nearest chances that are clearly on either side of half", () => {
    const curve = dying([1, 0, 0.1, 0.35, 0.6, 0.9, 1]);
    expect(extinction(curve)).toEqual({
      lower: { above: curve[1], below: curve[0] },
      upper: { above: curve[2], below: curve[5] },
    });
  });

  it("does not where few die, or the trials are too few", () => {
    for (const curve of [dying([0, 0.4]), dying([1, 0, 1], 3)]) {
      expect(extinction(curve)).toEqual({ lower: undefined, upper: undefined });
    }
  });
});
