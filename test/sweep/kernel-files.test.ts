import { expect, test } from "vitest";
import { borrowBoard } from "#dist/engine/choose-board.js";
import { LIFE } from "#dist/engine/rule.js";
import { drawSoup } from "#dist/engine/soup.js";
import { BOUNDARIES } from "#dist/engine/space.js";
import { binaries } from "#dist/engine/wasm/module.js";
import { useKernelFiles } from "#dist/sweep/kernel-files.js";

test("the build holds every kernel that Life needs on the usual sizes, as it would be assembled", () => {
  useKernelFiles();
  const [built, assembled] = [binaries.find, new Map()];
  binaries.find = undefined;
  binaries.onAssembled = (key, binary) => assembled.set(key, Buffer.from(binary));
  drawSoup({ rows: 9, cols: 9, chance: 0.3, seed: 1, trial: 1 });
  for (const boundary of BOUNDARIES) {
    for (const side of [10, 20, 30, 50, 64, 100, 128, 200, 256, 300]) {
      for (const trials of [1, 100])
        borrowBoard({ rule: LIFE, boundary, rows: side, cols: side }, trials, 1000);
    }
  }
  expect(assembled.size).toBeGreaterThan(15);
  for (const [key, binary] of assembled) expect(built(key), key).toEqual(binary);
});
