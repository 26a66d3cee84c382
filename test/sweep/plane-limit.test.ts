import { expect, test, vi } from "vitest";
import handle from "../../src/sweep/threads/worker.js";

// The real limit takes minutes and hundreds of megabytes to reach.
vi.mock("../../src/input/limits.js", async (original) => ({
  LIMITS: { ...(await original()).LIMITS, planeTiles: 100 },
}));

test("without --settle, a trial that passes the plane's limit is named, and those before it kept", async () => {
  const series = { rule: "B2/S", boundary: "plane", rows: 4, cols: 4, chance: 0.25 };
  const { found, fault } = await handle({
    ranges: [{ series, first: 1, count: 5 }],
    measurements: { generations: [1000], settle: false },
    modules: [],
    seed: 1,
  });
  expect(fault).toMatchObject({
    trial: 2,
    isGrowth: true,
    point: { ...series, generations: 1000 },
  });
  expect(fault.reason).toContain("outgrew its memory limit of 100 tiles");
  expect(found).toMatchObject([{ first: 1, count: 1, values: Float64Array.of(3, 0) }]);
});
