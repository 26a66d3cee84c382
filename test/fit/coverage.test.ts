// @module-tag long
// Curves with exact answers, and skewed noise that the generations of one trial share.
import { expect, test } from "vitest";
import { crossingsOf } from "../../src/stats/crossing.js";
import { interval95, meanOfTrials, withSkew } from "../../src/stats/estimate.js";
import { POWER, exponential, fitModel, tail } from "../../src/stats/models.js";
import {
  TrialBlocks,
  fromEstimates,
  fromTrials,
  partOf,
  seededRandom,
} from "../../src/stats/resample.js";
import { RunningMean } from "../../src/stats/tally.js";
import { sweep } from "../../src/index.js";

/** Set this to 2000 to measure the rates. */
const RUNS = Number(process.env.COVERAGE_RUNS ?? 100);
const random = seededRandom(7);
/** Of mean 1 and SD 0.35. */
const noise = () => -Math.log(Array.from({ length: 8 }, random).reduce((a, b) => a * b)) / 8;
const holds = ({ low, high }, truth) => low <= truth && truth <= high;

function expectRate(name, outcome, least = 0.95, most = 0.99) {
  const rate = Array.from({ length: RUNS }, outcome).filter(Boolean).length / RUNS;
  if (process.env.COVERAGE_RUNS) console.log(name, rate);
  const slack = 3 * Math.sqrt((0.05 * 0.95) / RUNS);
  expect(rate).toBeGreaterThan(least - slack);
  expect(rate).toBeLessThan(most + slack);
}

function simulate(xs, trials, trialOf) {
  const blocks = xs.map(() => new TrialBlocks());
  const means = xs.map(() => new RunningMean());
  for (let trial = 1; trial <= trials; trial++) {
    xs.map(trialOf()).forEach((value, at) => [blocks[at].add(trial, value), means[at].add(value)]);
  }
  const curve = means.map((each, at) => ({
    x: xs[at],
    mean: meanOfTrials(each.describe().mean, each.describe().sd, trials),
  }));
  return { curve, data: fromTrials(xs, blocks) };
}

const SIDES = [16, 32, 64, 128, 256];

test("the exponent of a power law, from trials and from their summary", () => {
  const draw = () => simulate(SIDES, 20, () => (x) => x ** 2.1 * noise());
  expectRate("power", () => holds(fitModel(POWER, draw().data), 2.1));
  expectRate("power, summary", () => holds(fitModel(POWER, fromEstimates(draw().curve)), 2.1));
  expectRate("power passes", () => !fitModel(POWER, draw().data).isRuledOut, 0.98, 1);
  const bent = simulate(SIDES, 100, () => (x) => x * (x === 64 ? 0.7 : 1) * noise());
  expect(fitModel(POWER, bent.data).isRuledOut).toBe(true);
});

test("a time constant, where a trial keeps its luck from one generation to the next", () => {
  const xs = [0, 50, 100, 200, 300, 500, 800];
  const trial = () => {
    const [gap, level] = [noise(), noise()];
    return (x) => level + 3 * gap * Math.exp(-x / 150) + 0.3 * noise();
  };
  expectRate("exponential", () =>
    holds(fitModel(exponential(), simulate(xs, 30, trial).data), 150),
  );
});

test.each([0.01, 0.04, 0.15])("a crossing, between points %d apart", (step) => {
  const xs = Array.from({ length: 0.6 / step + 1 }, (_, at) => 0.2 + at * step);
  expectRate(
    `crossing ${step}`,
    () => {
      const truth = 0.45 + 0.1 * random();
      const { curve, data } = simulate(
        xs,
        100,
        () => (x) => Number(random() < 1 / (1 + Math.exp((truth - x) / 0.04))),
      );
      const found = crossingsOf(curve, 0.5, (from, to) => partOf(data, from, to));
      return found.length === 1 && holds(found[0], truth);
    },
    0.95,
    1,
  );
});

test("the exponent of a tail", () => {
  const xs = [1, 2, 4, 8, 16, 32];
  expectRate("tail", () => {
    // These have the density x ** -1.5 from 1 to 64.
    const trial = () => {
      const value = (1 - random() * (1 - 64 ** -0.5)) ** -2;
      return (x) => Number(value >= x && value < 2 * x);
    };
    return holds(
      fitModel(
        tail((x) => 2 * x, false),
        simulate(xs, 60, trial).data,
      ),
      1.5,
    );
  });
});

test("the mean lifespan of 20 soups, whose tail is long", async () => {
  const options = {
    sizes: 20,
    chances: 0.375,
    boundaries: "plane",
    generations: "settled",
    trials: 4000,
    save: false,
  };
  const { trialRows, summary } = await sweep(options);
  expectRate("lifespan", () => {
    const running = new RunningMean();
    for (let trial = 0; trial < 20; trial++)
      running.add(trialRows[Math.floor(4000 * random())].settled_at);
    const { mean, sd } = running.describe();
    return holds(interval95(withSkew(meanOfTrials(mean, sd, 20))), summary[0].mean_settled_at);
  });
});
