import { expect, test } from "vitest";
import { rehearse } from "../../src/native/self-test.js";
import { LIFE, parseRule } from "../../src/rules/rule.js";
import { NativeKernels } from "../../src/native/native-kernels.js";

// Otherwise a new instruction would send `auto` back to WebAssembly in silence.
test("every instruction in every kernel has its C, which takes no compiler to find out", () => {
  const printed = [];
  const kernels = new NativeKernels({ vectorBytes: 64, hasTernary: true }, (key, print) => {
    printed.push(key);
    expect(print(), key).not.toContain("undefined");
    return () => () => {};
  });
  for (const space of [
    { rule: LIFE, boundary: "torus", rows: 512, cols: 256 },
    { rule: LIFE, boundary: "plane", rows: 20, cols: 20 },
    { rule: parseRule("L2R2/00132"), boundary: "dead", rows: 1, cols: 50 },
  ]) {
    rehearse(space, { trials: 100, generations: 100 }, kernels);
  }
  expect(printed).toEqual(expect.arrayContaining(["soup", "band tools", "tiles B3/S23"]));
});
