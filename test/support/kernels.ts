import { WasmKernels } from "../../src/kernels/kernels.js";

const binaries = new Map();

/** Assembles no kernel twice. Properties go through many more than the engine keeps. */
export const kernels = new WasmKernels((key, assemble) => {
  if (!binaries.has(key)) binaries.set(key, assemble());
  return binaries.get(key);
});
