import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
// Only the built form of this module has the kernels beside it.
import { builtSources, checksumOfSources, kernelFile } from "#dist/sweep/threads/kernel-files.js";
import { WasmKernels } from "../../src/kernels/kernels.js";
import { playTrials } from "../../src/players/choose.js";
import { LIFE } from "../../src/rules/rule.js";
import { drawSoup } from "../../src/starts/soup.js";
import { ROOT, scratch } from "../support/cli.js";

test("the build holds every kernel that Life needs on the usual sizes, as it would be assembled", () => {
  const assembled = new Map();
  const kernels = new WasmKernels((key, assemble) => assembled.set(key, assemble()).get(key));

  const goal = { generations: [1000], settle: false };
  for (const boundary of ["dead", "torus", "plane"]) {
    for (const side of [10, 20, 30, 50, 64, 100, 128, 200, 256, 300]) {
      const space = { rule: LIFE, boundary, rows: side, cols: side };
      for (const trials of [1, 100]) {
        const start = () => drawSoup({ ...space, chance: 0.3, seed: 1, trial: 1 }, kernels);
        const [waiting, expected] = [[{ start, measure() {} }], { trials, generations: 1000 }];
        playTrials({ ...goal, space, expected, kernels }, () => waiting.pop());
      }
    }
  }
  expect(assembled.size).toBeGreaterThan(15);
  for (const [key, binary] of assembled) {
    expect(readFileSync(kernelFile(key)), key).toEqual(Buffer.from(binary));
  }
});

test("the checksum in the keys of native kernels changes with the code that writes or prints them", () => {
  const copy = scratch();
  cpSync(join(ROOT, "dist"), copy, {
    recursive: true,
    filter: (path) => !/bundles|web/.test(path.slice(ROOT.length)),
  });
  const checksums = new Set([builtSources(), checksumOfSources(copy)]);
  expect(checksums.size).toBe(1);
  for (const file of ["players/packed/lanes/grid-kernel.js", "native/prelude.js"]) {
    appendFileSync(join(copy, file), ";");
    checksums.add(checksumOfSources(copy));
  }
  expect(checksums.size).toBe(3);
});
