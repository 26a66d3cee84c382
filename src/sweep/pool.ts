import { createRequire } from "node:module";
import type { Piscina } from "piscina";
import type { Block } from "../results/block.js";
import type { Spec, TrialRange } from "../results/spec.js";
import { piscina } from "./piscina.js";
import type { Batch } from "./worker.js";

/** A worker holds its next batch already, so it goes on while the main thread is busy. */
const BATCHES_IN_HAND = 2;

/** Worker threads that start when there is work and can be stopped at any moment. */
export class WorkerPool {
  private threads: Piscina<Batch, Block[]> | undefined;

  constructor(
    private readonly spec: Spec,
    readonly workers: number,
  ) {}

  /** Runs the batches, and hands each one's blocks to `keep` as they come. */
  async run(
    batches: Iterator<TrialRange[]>,
    keep: (blocks: Block[]) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    signal?.throwIfAborted();
    const { generations, settle, seed } = this.spec;
    const threads = (this.threads ??= this.start());
    let ended = false;
    let abort = (): void => {};
    const stopped = new Promise<never>((_, reject) => {
      abort = () => reject(signal?.reason);
      threads.on("error", (cause: unknown) => reject(workerFailure(cause)));
    });
    const feed = async (): Promise<void> => {
      for (let next = batches.next(); !next.done; next = batches.next()) {
        const batch = { ranges: next.value, goal: { generations, settle }, seed };
        const blocks = await threads
          .run(batch)
          .catch((cause) => Promise.reject(workerFailure(cause)));
        if (ended) return;
        keep(blocks);
      }
    };
    signal?.addEventListener("abort", abort);
    try {
      const feeders = Array.from({ length: this.workers * BATCHES_IN_HAND }, feed);
      await Promise.race([stopped, Promise.all(feeders)]);
    } finally {
      ended = true;
      signal?.removeEventListener("abort", abort);
      threads.removeAllListeners("error").on("error", () => {});
    }
  }

  async close(): Promise<void> {
    await this.threads?.destroy();
    this.threads = undefined;
  }

  private start(): Piscina<Batch, Block[]> {
    return new piscina.Piscina({
      filename: createRequire(import.meta.url).resolve("#worker"),
      minThreads: this.workers,
      maxThreads: this.workers,
      concurrentTasksPerWorker: BATCHES_IN_HAND,
      // The host's own flags, such as --input-type, can keep a worker from starting.
      execArgv: [],
      // A worker's garbage dies at once, so a larger nursery would only cost memory.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
      recordTiming: false,
    });
  }
}

function workerFailure(cause: unknown): Error {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new Error(`a worker failed: ${reason}`, { cause });
}
