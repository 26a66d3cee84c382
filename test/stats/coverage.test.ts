// @module-tag long
// Sweeps are simulated from curves whose true values are known, with skewed noise like Life's.
import { createCipheriv } from "node:crypto";
import { describe, expect, it } from "vitest";
import { interval95, meanOfTrials, shareInterval95 } from "../../src/stats/estimate.js";
import { pairedDifference, signChanges, signOf } from "../../src/stats/paired.js";
import { contenders, topLevel } from "../../src/stats/plateau.js";
import { shapeOf, turnsOf } from "../../src/stats/shape.js";
import { RunningMean } from "../../src/stats/tally.js";

const SWEEPS = 600;
/** Three standard errors below 95% of that many sweeps. */
const ENOUGH = 0.923;
const SHAPE = [0, 0.13, 0.72, 0.96, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0.96, 0.78, 0.44, 0.17, 0.06, 0];

/** The same uniform numbers every time: AES in counter mode, under a key of zeros. */
function seededUniform() {
  const cipher = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
  const numbers = new Float64Array(2 ** 14);
  let used = numbers.length;
  const refill = () => {
    const bytes = cipher.update(Buffer.alloc(4 * numbers.length));
    for (let at = 0; at < numbers.length; at++)
      numbers[at] = (bytes.readUInt32LE(4 * at) + 0.5) / 2 ** 32;
    used = 0;
  };
  return () => {
    if (used === numbers.length) refill();
    return numbers[used++];
  };
}

let uniform;
/** A gamma variate of mean 1 and SD 0.35. */
function noise() {
  let product = 1;
  for (let factor = 0; factor < 8; factor++) product *= uniform();
  return -Math.log(product) / 8;
}

function meanOf(values) {
  const running = new RunningMean();
  for (const value of values) running.add(value);
  const { mean, sd, count } = running.describe();
  return meanOfTrials(mean, sd, count);
}

function drawn(trials, draw) {
  const values = [];
  while (values.length < trials) values.push(draw());
  return values;
}

function simulate(means, trials, extinct = []) {
  return means.map((truth, at) => {
    const dying = extinct[at] ?? 0;
    const values = drawn(trials, () => (uniform() < dying ? 0 : truth * noise()));
    const extinct_fraction = values.filter((value) => value === 0).length / trials;
    return { x: at / 20, mean: meanOf(values), trials, extinct_fraction };
  });
}

/** The share of simulated sweeps for which each of the named claims came out true. */
function shares(claims) {
  uniform = seededUniform();
  const outcomes = Array.from({ length: SWEEPS }, claims);
  return Object.fromEntries(
    Object.keys(outcomes[0]).map((key) => [
      key,
      outcomes.filter((each) => each[key]).length / SWEEPS,
    ]),
  );
}

const holds = (interval, truth) => interval?.low <= truth && truth <= interval.high;

function expectAbout95(share) {
  expect(share).toBeGreaterThan(ENOUGH);
  expect(share).toBeLessThan(0.98);
}

describe.each([20, 60])("with %i trials at each point", (trials) => {
  it("covers a mean and a share 95 times in 100", () => {
    const found = shares(() => {
      // Counts are whole, so Wilson's coverage swings about 95% from one true share to the next.
      const dying = 0.1 + 0.4 * uniform();
      const [{ mean, extinct_fraction }] = simulate([10], trials, [dying]);
      return {
        mean: holds(interval95(mean), 10 * (1 - dying)),
        share: holds(shareInterval95(extinct_fraction, trials), dying),
      };
    });
    expectAbout95(found.mean);
    expectAbout95(found.share);
  });

  it("keeps all the truly best chances,  and covers the plateau", () => {
    const found = shares(() => {
      const curve = simulate(SHAPE, trials);
      const tied = contenders(curve);
      return {
        keepsBest: curve.every((point, at) => SHAPE[at] < 1 || tied.includes(point)),
        dropsPoor: curve.every((point, at) => SHAPE[at] > 0.5 || !tied.includes(point)),
        level: holds(interval95(topLevel(curve)), 1),
        noFalseTurn: ["plateau", "peak"].includes(shapeOf(curve).kind),
        plateau: trials < 60 || shapeOf(curve).kind === "plateau",
      };
    });
    for (const [claim, share] of Object.entries(found))
      expect(share, claim).toBeGreaterThan(ENOUGH);
  });

  it("sees no turn in a flat curve, and only one leg in a rising one", () => {
    const found = shares(() => ({
      flat: turnsOf(simulate([1, 1, 1, 1, 1, 1, 1, 1], trials)).length === 0,
      rising: shapeOf(simulate([0.2, 0.4, 0.6, 0.8, 1], trials)).turns.length === 2,
    }));
    expect(found.flat).toBeGreaterThan(ENOUGH);
    expect(found.rising).toBeGreaterThan(ENOUGH);
  });

  /** Two points whose trials owe most of their luck to the soup that they share. */
  function pairedGap(gap, extraTrials = 0) {
    const soups = drawn(trials + extraTrials, noise);
    const a = soups.map((soup) => soup + gap + 0.5 * noise());
    const b = soups.slice(0, trials).map((soup) => soup + 0.5 * noise());
    return pairedDifference(
      meanOf(a),
      meanOf(b),
      b.map((value, at) => [a[at], value]),
    );
  }

  it("covers a paired difference, also where one point has more trials", () => {
    const found = shares(() => ({
      equal: holds(interval95(pairedGap(0.1)), 0.1),
      unequal: holds(interval95(pairedGap(0.1, trials)), 0.1),
    }));
    expectAbout95(found.equal);
    expectAbout95(found.unequal);
  });

  it("covers all the differences along a curve together, and brackets their change of sign", () => {
    const truths = [0.4, 0, 0, -0.4];
    const found = shares(() => {
      const gaps = truths.map((truth) => interval95(pairedGap(truth), truths.length));
      return {
        together: gaps.every((gap, at) => holds(gap, truths[at])),
        oneChange: signChanges(gaps).length === 1 && signOf(gaps[0]) === 1,
      };
    });
    expectAbout95(found.together);
    expect(found.oneChange).toBeGreaterThan(ENOUGH);
  });
});
