import { OptionError } from "../../input/input-error.js";
import { scriptUrl } from "./script.js";
import type { Jobs } from "./worker/jobs.js";
import type { Answer, Call } from "./worker/worker.js";

type Methods<Served> = { [Name in keyof Served]: (...args: never[]) => unknown };

/** The end of a call whose job was dropped for a newer one. It is not a fault. */
export class Abandoned extends Error {}

/** Calls the methods of an object in a Web Worker. Calls are answered in the order they were made. */
export class WorkerLink<Served extends Methods<Served>> {
  private readonly worker: Worker;
  private readonly waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];

  constructor(name: "landscape" | "jobs", signal?: AbortSignal) {
    this.worker = new Worker(scriptUrl(), { name });
    signal?.addEventListener("abort", () => this.close());
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      const caller = this.waiting.shift();
      if ("error" in data)
        caller?.reject(
          data.option ? new OptionError(data.option, data.error) : new Error(data.error),
        );
      else caller?.resolve(data.value as never);
    };
    this.worker.onerror = () =>
      this.rejectAll(new Error("The engine did not start. Reload the page."));
  }

  get unanswered(): number {
    return this.waiting.length;
  }

  call<Method extends keyof Served & string>(
    method: Method,
    ...args: Parameters<Served[Method]>
  ): Promise<Awaited<ReturnType<Served[Method]>>> {
    this.worker.postMessage({ method, args } satisfies Call);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** The only way to stop a worker in the middle of a job. */
  close(): void {
    this.worker.terminate();
    this.rejectAll(new Abandoned());
  }

  private rejectAll(error: Error): void {
    for (const caller of this.waiting.splice(0)) caller.reject(error);
  }
}

/** Does one job in a worker of its own, which the signal stops. */
export async function inWorker<T>(
  use: (worker: WorkerLink<Jobs>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new WorkerLink<Jobs>("jobs", signal);
  return use(worker).finally(() => worker.close());
}
