export const SIGNALS = ["SIGINT", "SIGTERM"] as const;
export type Signal = (typeof SIGNALS)[number];

/** Thrown once a command has tidied up after a signal. The message says how to go on. */
export class Interrupted extends Error {
  constructor(
    readonly signal: Signal,
    message: string = "",
  ) {
    super(message);
  }
}

/** Runs `work` with a signal that Ctrl-C or SIGTERM aborts, with `advice` on how to go on. */
export async function untilInterrupted<T>(
  advice: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const stop = (signal: Signal): void => controller.abort(new Interrupted(signal, advice));
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    return await work(controller.signal);
  } finally {
    // One Ctrl-C can arrive twice, from the terminal and from a parent that passes it on. The
    // second must not end the process before it has said how to go on.
    if (!controller.signal.aborted) for (const signal of SIGNALS) process.off(signal, stop);
  }
}
