import { expect, test } from "vitest";

import { WASM_KERNELS, WASM } from "../../src/kernels/kernels.js";
import { NativeKernels } from "../../src/native/native-kernels.js";
import { selfTest } from "../../src/players/self-test.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";

// Otherwise a new instruction would send `auto` back to WebAssembly in silence.
test("every instruction in every kernel has its C, which takes no compiler to find out", () => {
  const printed = [];
  const native = new NativeKernels({ vectorBytes: 16, hasTernary: true }, (key, print) => {
    printed.push(key);
    expect(print(), key).not.toContain("undefined");
    return () => () => {};
  });
  // Each kernel is printed as C, and then runs as WebAssembly.
  const start = (...kernel) => (native.start(...kernel), WASM_KERNELS.start(...kernel));
  const kernels = { processor: WASM, start };
  for (const space of [
    { rule: LIFE, boundary: "torus", rows: 512, cols: 256 },
    { rule: LIFE, boundary: "klein", rows: 20, cols: 20 },
    { rule: LIFE, boundary: "dead", rows: 20, cols: 20, noise: 0.1 },
    { rule: LIFE, boundary: "plane", rows: 20, cols: 20 },
    { rule: parseRule("L2R2/00132"), boundary: "dead", rows: 1, cols: 50 },
  ]) {
    selfTest({ space, expected: { trials: 100, generations: 100 } }, kernels);
  }
  expect(printed).toEqual(expect.arrayContaining(["soup", "band tools", "tiles B3/S23"]));
});
