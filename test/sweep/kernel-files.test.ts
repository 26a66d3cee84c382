import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BitGrid } from "#dist/cells/bit-grid.js";
import { playTrials } from "#dist/players/choose.js";
import { LIFE } from "#dist/rules/rule.js";
import { fillSoup } from "#dist/starts/soup.js";
import { BOUNDARIES } from "#dist/rules/space.js";
import { WasmKernels } from "#dist/kernels/kernels.js";
import { builtSources, checksumOfSources, kernelFile } from "#dist/sweep/threads/kernel-files.js";
import { ROOT, scratch } from "../support/cli.js";

test("the build holds every kernel that Life needs on the usual sizes, as it would be assembled", () => {
  const assembled = new Map();
  const kernels = new WasmKernels((key, assemble) => assembled.set(key, assemble()).get(key));
  fillSoup({ rows: 9, cols: 9, chance: 0.3, seed: 1, trial: 1 }, new BitGrid(9, 9), kernels);
  const goal = { generations: [1000], settle: false };
  for (const boundary of BOUNDARIES) {
    for (const side of [10, 20, 30, 50, 64, 100, 128, 200, 256, 300]) {
      const space = { rule: LIFE, boundary, rows: side, cols: side };
      for (const trials of [1, 100]) playTrials(space, goal, trials, () => undefined, kernels);
    }
  }
  expect(assembled.size).toBeGreaterThan(15);
  for (const [key, binary] of assembled) {
    expect(readFileSync(kernelFile(key)), key).toEqual(Buffer.from(binary));
  }
});

test("the checksum in the keys of native kernels changes with the code that writes or prints them", () => {
  const copy = scratch();
  for (const folder of ["engine", "native"])
    cpSync(join(ROOT, "dist", folder), join(copy, folder), { recursive: true });
  const checksums = new Set([builtSources(), checksumOfSources(copy)]);
  expect(checksums.size).toBe(1);
  for (const file of ["engine/lanes/grid-kernel.js", "native/prelude.js"]) {
    appendFileSync(join(copy, file), ";");
    checksums.add(checksumOfSources(copy));
  }
  expect(checksums.size).toBe(3);
});
