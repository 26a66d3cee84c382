import type { Setup } from "../setup.js";
import { WorkerLink } from "../worker-link.js";
import type { Loaded, Simulation } from "../worker/simulation.js";

/** A worker that has not answered for this long counts as busy with a long job. */
const BUSY_AFTER_MS = 1500;

const startWorker = (): WorkerLink<Simulation> => new WorkerLink("landscape");

/** The Simulation's worker, which is replaced when a long job must make way for other cells. */
export class EngineLink {
  private worker = startWorker();
  private busy = false;
  /** Tells a new start, which is waiting behind a job, that the job is a long one. */
  private onLongJob = (): void => {};

  /** `onBusy` hears when the worker enters and leaves a long job. */
  constructor(private readonly onBusy: (busy: boolean) => void) {}

  readonly call: WorkerLink<Simulation>["call"] = (method, ...args) => {
    const timer = setTimeout(() => this.setBusy(true), BUSY_AFTER_MS);
    return this.worker.call(method, ...args).finally(() => {
      clearTimeout(timer);
      if (this.worker.unanswered === 0) this.setBusy(false);
    });
  };

  /**
   * Goes to other cells, even in the middle of a long job. The set-up is then tried in a second
   * worker, so that the first one and its cells are given up only for a set-up that is sound.
   */
  async load(name: string, setup: Setup): Promise<Loaded> {
    if (!this.busy) {
      const isBehindJob = this.worker.unanswered > 0;
      const answer = this.call("load", name, setup);
      if (!isBehindJob) return answer;
      const longJob = new Promise<undefined>((tell) => (this.onLongJob = () => tell(undefined)));
      const loaded = await Promise.race([answer, longJob]);
      if (loaded) return loaded;
    }
    let spare = startWorker();
    try {
      const loaded = await spare.call("load", name, setup);
      if (!loaded.problems) [this.worker, spare] = [spare, this.worker];
      return loaded;
    } finally {
      spare.close();
    }
  }

  private setBusy(busy: boolean): void {
    if (busy) this.onLongJob();
    if (busy !== this.busy) this.onBusy((this.busy = busy));
  }
}
