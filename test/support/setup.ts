// Runs before each test file.
import { setFlagsFromString } from "node:v8";
import fc from "fast-check";

// The same cases on every run. Set PROPERTY_SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1970) });

// This process has taken its large nursery from vitest.config.ts by now. Left on, those flags would
// give every thread one, and V8 would refuse all stored bytecode, Node's own included.
setFlagsFromString("--min-semi-space-size=0 --max-semi-space-size=0");
