// What a worker thread does. pool.ts hands it the work.
import { setImmediate } from "node:timers/promises";
import { InputError, MeasureFault } from "../../input/input-error.js";
import { WASM_KERNELS } from "../../kernels/kernels.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { Observe } from "../../measures/measure.js";
import type { NativeSetup } from "../../native/cached-kernels.js";
import { Unavailable } from "../../native/unavailable.js";
import { runBatch } from "../../trials/run-batch.js";
import { Scoresheet } from "../../trials/scoresheet.js";
import type { Batch } from "../../trials/scoresheet.js";
import type { Played } from "../executor.js";
import type { MeasureModule, ModuleFile } from "../request/measure-modules.js";
import { useBuiltKernels } from "./kernel-files.js";

useBuiltKernels();

export interface Task {
  readonly batch: Batch;
  /** The memory of its scoresheet. */
  readonly memory: ArrayBufferLike;
  readonly modules: readonly MeasureModule[];
  /** With this, the batch is played with compiled kernels if the cache has them. */
  readonly native: NativeSetup | undefined;
  /** Whether to leave it unplayed otherwise. */
  readonly onlyNative: boolean;
}

/** An error's class does not survive the way between threads, so the faults of input are told. */
export type Answer<T> =
  { readonly value: T } | { readonly fault: string; readonly isInMeasure: boolean };

async function answer<T>(work: () => Promise<T>): Promise<Answer<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { fault: error.message, isInMeasure: error instanceof MeasureFault };
  }
}

async function ownCode(): Promise<typeof import("./own-measures.js")> {
  const code = await import("./own-measures.js");
  code.divertOutput();
  return code;
}

export const examine = (file: ModuleFile): Promise<Answer<MeasureModule>> =>
  answer(async () => (await ownCode()).examine(file));

// All the tasks of a worker belong to one sweep.
let observers: Promise<Map<string, Observe>> | undefined;
let compiled: Kernels | undefined;

export default (task: Task): Promise<Answer<Played | undefined>> =>
  answer(async () => {
    // Two batches that came together would else both be played before either was handed in.
    await setImmediate();
    if (task.modules.length > 0)
      observers ??= ownCode().then((code) => code.ownMeasures(task.modules));
    const own = await observers;
    const sheet = new Scoresheet(task.batch, task.memory);
    if (task.native) {
      const { cachedKernels } = await import("../../native/cached-kernels.js");
      try {
        compiled ??= cachedKernels(task.native);
        return { sums: runBatch(sheet, compiled, own), engine: "native" };
      } catch (error) {
        // A kernel is missing, which nearly always shows before the first trial.
        if (!(error instanceof Unavailable)) throw error;
        sheet.clear();
        if (task.onlyNative) return undefined;
      }
    }
    return { sums: runBatch(sheet, WASM_KERNELS, own), engine: "wasm" };
  });
