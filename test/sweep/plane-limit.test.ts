import { expect, test, vi } from "vitest";
import { WASM_KERNELS } from "../../src/kernels/kernels.js";
import { runBatch } from "../../src/trials/run-batch.js";
import { Scoresheet } from "../../src/trials/scoresheet.js";

// The real limit takes minutes and hundreds of megabytes to reach.
vi.mock("../../src/input/limits.js", async (original) => ({
  LIMITS: { ...(await original()).LIMITS, planeTiles: 100 },
}));

test("a trial that passes the plane's limit is given up, and the batch goes on", () => {
  const series = { rule: "B2/S", boundary: "plane", rows: 4, cols: 4, chance: 0.25 };
  const spec = { generations: [1000], settle: false, seed: 1 };
  const sheet = new Scoresheet({ spec, ranges: [{ series, first: 1, count: 5 }] });
  sheet.clear();
  runBatch(sheet, WASM_KERNELS);
  const [{ count, values }] = sheet.blocks();
  expect([count, values[5], values[6]]).toEqual([5, 0, NaN]);
});
