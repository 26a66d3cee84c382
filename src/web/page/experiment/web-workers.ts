import { SECONDS_FOR_WASM_KERNEL } from "../../../sweep/executor.js";
import type { Executor, Played } from "../../../sweep/executor.js";
import type { Scoresheet } from "../../../trials/scoresheet.js";
import { WorkerLink } from "../worker-link.js";
import type { Jobs } from "../worker/jobs.js";

/** Plays batches on a web worker for each core. */
export class WebWorkers implements Executor {
  readonly workers: number = navigator.hardwareConcurrency;
  readonly secondsForOwnKernel: number = SECONDS_FOR_WASM_KERNEL;
  private readonly links: WorkerLink<Jobs>[] = [];

  /** A page can share no memory unless its server sends special headers, so a sheet is copied back. */
  allocate(bytes: number): ArrayBuffer {
    return new ArrayBuffer(bytes);
  }

  async run(sheet: Scoresheet): Promise<Played> {
    const { links } = this;
    if (links.length < this.workers && links.every(({ unanswered }) => unanswered > 0))
      links.push(new WorkerLink("jobs"));
    const freest = links.reduce((a, b) => (b.unanswered < a.unanswered ? b : a));
    const { memory, sums } = await freest.call("play", sheet.batch);
    new Uint8Array(sheet.memory).set(new Uint8Array(memory));
    return { sums, engine: "wasm" };
  }

  async close(): Promise<void> {
    for (const link of this.links.splice(0)) link.close();
  }
}
