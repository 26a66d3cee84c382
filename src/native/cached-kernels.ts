import type { Kernels } from "../kernels/kernels.js";
import { loadAddon } from "./addon.js";
import { KernelCache, digest } from "./cache.js";
import type { Compiler } from "./compiler.js";
import { NativeKernels } from "./native-kernels.js";
import type { AddonSource } from "./native-kernels.js";
import { Unavailable } from "./unavailable.js";

/** Plain data, so that the main thread finds it once and sends it to the workers. */
export interface NativeSetup {
  readonly compiler: Compiler;
  readonly cacheFolder: string;
  /**
   * A checksum of the code that writes and prints kernels. It stands for their C in the cache's keys,
   * because printing them all would take a tenth of a second in every worker.
   */
  readonly sources: string;
}

/** Here `addonOf` is given the key that the cache knows a kernel by. */
export const kernelsFrom = ({ compiler, sources }: NativeSetup, addonOf: AddonSource): Kernels =>
  new NativeKernels(compiler.processor, (key, print) =>
    addonOf(digest([sources, compiler.fingerprint, key].join()), print),
  );

/** The kernels in the cache. Starting any other throws Unavailable. */
export function cachedKernels(setup: NativeSetup): Kernels {
  const cache = new KernelCache(setup.cacheFolder);
  return kernelsFrom(setup, (key) => {
    const path = cache.find(key);
    if (path === undefined) throw new Unavailable(`a kernel is missing from ${cache.folder}.`);
    return loadAddon(path);
  });
}
