// Answers a WorkerLink's calls with the methods of an object. The worker's name says which.
import type { OptionError } from "../../../input/input-error.js";

export interface Call {
  readonly method: string;
  readonly args: readonly unknown[];
}

export type Answer =
  { readonly value: unknown } | { readonly error: string; readonly option?: string | undefined };

const loading: Promise<object> =
  self.name === "landscape"
    ? import("./simulation.js").then(({ Simulation }) => new Simulation())
    : import("./jobs.js").then(({ JOBS }) => JOBS);

async function answer({ method, args }: Call): Promise<void> {
  try {
    const served = await loading;
    const value = (await Reflect.apply(Reflect.get(served, method), served, args)) as
      { picture?: ImageBitmap } | undefined;
    const transfer = value?.picture ? [value.picture] : [];
    postMessage({ value } satisfies Answer, { transfer });
  } catch (error) {
    const { message, reason = message, option } = error as Error & Partial<OptionError>;
    postMessage({ error: reason, option } satisfies Answer);
  }
}

let last = Promise.resolve();
addEventListener("message", ({ data }: MessageEvent<Call>) => {
  last = last.then(() => answer(data));
});
