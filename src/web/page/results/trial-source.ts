import { pointOf } from "../../../axes/axes.js";
import type { TrialRow } from "../../../store/rows.js";
import { WorkerLink } from "../worker-link.js";
import type { Jobs } from "../worker/jobs.js";
import { faultOf } from "./choice.js";
import type { Choice } from "./choice.js";

/** Batches grow until one takes this long. Large ones fill more lanes, and small ones show sooner. */
const BATCH_MS = 200;

/** Some trials of a point, in batches: from the trials file, or else computed from their seed. */
export async function* trialsOf(
  { sweep, point }: Choice,
  first: number,
  count: number,
  signal: AbortSignal,
): AsyncGenerator<readonly TrialRow[]> {
  if (!faultOf(sweep, "trials")) {
    const rows = await sweep.trials(point, first, count);
    signal.throwIfAborted();
    return yield rows;
  }
  const worker = new WorkerLink<Jobs>("jobs", signal);
  const recipe = { seed: sweep.seed, patterns: sweep.patterns, measured: sweep.measured };
  try {
    for (let [done, batch] = [0, 1]; done < count;) {
      const [start, size] = [performance.now(), Math.min(batch, count - done)];
      yield await worker.call("trials", pointOf(point), recipe, first + done, size);
      signal.throwIfAborted();
      done += size;
      if (performance.now() - start < BATCH_MS) batch *= 2;
    }
  } finally {
    worker.close();
  }
}
