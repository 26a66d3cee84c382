// The process that background-compiler.ts starts. It compiles the kernels of one space after another.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Series } from "../../axes/axes.js";
import { WASM_KERNELS } from "../../kernels/kernels.js";
import { ADDON_C, loadAddon } from "../../native/addon.js";
import { KernelCache, digest } from "../../native/cache.js";
import { kernelsFrom } from "../../native/cached-kernels.js";
import type { NativeSetup } from "../../native/cached-kernels.js";
import { compileAddon } from "../../native/compiler.js";
import { Unavailable } from "../../native/unavailable.js";
import type { Job } from "../../players/player.js";
import { selfTest } from "../../players/self-test.js";
import { spaceOf } from "../../trials/recipe.js";
import { useBuiltKernels } from "./kernel-files.js";

useBuiltKernels();

export interface Order extends Pick<Job, "expected" | "mixesRules"> {
  readonly series: Series;
  readonly setup: NativeSetup;
  /** A folder for the compiler to write in. */
  readonly drafts: string;
}

const waitingKey = (key: string): string => digest(`untried ${key}`);

/** Kernels reach the workers only if they give the same cells as WebAssembly does in a self-test. */
function compile({ series, expected, mixesRules, setup, drafts }: Order): void {
  const cache = new KernelCache(setup.cacheFolder);
  const untried = new Map<string, string>();
  const kernels = kernelsFrom(setup, (key, print) => {
    const trusted = cache.find(key);
    if (trusted) return loadAddon(trusted);
    // Until then they wait in the cache under another key, so a sweep that ends first loses little.
    // Other sweeps may take or replace that one at any time, so this process uses a copy.
    const draft = join(drafts, `${key}.node`);
    if (!cache.copy(waitingKey(key), draft)) {
      compileAddon(setup.compiler, print() + ADDON_C, draft);
      copyFileSync(draft, `${draft}.copy`);
      cache.keep(waitingKey(key), `${draft}.copy`);
    }
    untried.set(key, draft);
    return loadAddon(draft);
  });
  const job = { space: spaceOf(series), expected, mixesRules };
  const seen = selfTest(job, kernels);
  if (untried.size === 0) return;
  if (!isDeepStrictEqual(seen, selfTest(job, WASM_KERNELS))) {
    throw new Unavailable(
      `kernels from the C compiler ${setup.compiler.command[0]} gave other cells than ` +
        "WebAssembly does, and are not used. Name another compiler in CC.",
    );
  }
  for (const [key, draft] of untried) {
    cache.keep(key, draft);
    cache.remove(waitingKey(key));
  }
  cache.prune();
}

process.on("message", (order: Order) => {
  try {
    compile(order);
    process.send!("");
  } catch (error) {
    process.send!((error as Error).message);
  }
});
