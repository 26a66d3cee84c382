import type { Kernels } from "../kernels/kernels.js";
import type { Observe } from "../measures/measure.js";
import type { Engine } from "../trials/block.js";
import { runBatch } from "../trials/run-batch.js";
import type { Scoresheet } from "../trials/scoresheet.js";
import type { Sums } from "../trials/sums.js";

/** Where `runBatch` is called: on the calling thread, or in threads/pool.ts on others. */
export interface Executor {
  /** How many batches it plays at once. */
  readonly workers: number;
  /** A rule gets a kernel of its own if its trials take this long. Otherwise it shares one. */
  readonly secondsForOwnKernel: number;
  /** Memory for a scoresheet, which the batch and the caller can both see. */
  allocate(bytes: number): ArrayBufferLike;
  /** `seconds` is a guess at the time for all the batches that need the same kernels. */
  run(sheet: Scoresheet, seconds: number): Promise<Played>;
  /** Stops whatever is running, which makes those calls reject. */
  close(): Promise<void>;
}

export interface Played {
  readonly sums: readonly Sums[];
  readonly engine: Engine;
}

/** The kernel that mixes rules takes three times as long, but assembling a rule's own takes 7 ms. */
export const SECONDS_FOR_WASM_KERNEL = 0.005;

export const onThisThread = (kernels: Kernels, own?: ReadonlyMap<string, Observe>): Executor => ({
  workers: 1,
  secondsForOwnKernel: SECONDS_FOR_WASM_KERNEL,
  allocate: (bytes) => new ArrayBuffer(bytes),
  run: async (sheet) => ({ sums: runBatch(sheet, kernels, own), engine: "wasm" }),
  close: async () => {},
});
