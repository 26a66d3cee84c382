// A sweep, from its options to its files. `runSweep` is the whole story, and each step has a file.
import { statSync } from "node:fs";
import { InputError } from "../input/input-error.js";
import { ownNamesIn } from "../measures/measures.js";
import { Journal } from "../store/disk/journal.js";
import { workPaths } from "../store/disk/paths.js";
import { TrialStore } from "../store/trial-store.js";
import { allTrials, trialsIn } from "../trials/spec.js";
import { claim, identify, lockName, prepareFolders, unguardedWarning } from "./claim.js";
import { Computation } from "./compute.js";
import { Warnings } from "./control.js";
import type { SweepControl } from "./control.js";
import { preloadCharts } from "./derived-files.js";
import type { Executor } from "./executor.js";
import { alreadyFinished, finishedResults, laidOver, publish } from "./finish.js";
import { playAgain, sampleOf } from "./repeatable.js";
import type { SweepRequest } from "./request/request.js";
import { shardResult } from "./result.js";
import type { SweepOutcome } from "./result.js";
import { shareOf } from "./shards.js";
import { takeOver } from "./take-over.js";
import { executorFor } from "./threads/pool.js";

export async function runSweep(
  request: SweepRequest,
  control: SweepControl,
): Promise<SweepOutcome> {
  const { out, shard, force, randomSeed } = request;
  const { signal } = control;
  signal?.throwIfAborted();

  // 1. Take the name. A lock keeps out any other process, and the journal holds what is finished.
  const { name, spec } = identify(request);
  const chart = request.chart && !shard;
  const warnings = new Warnings(control);
  for (const warning of request.warnings) warnings.add(warning);
  const to = { out, name, chart, force, startedAt: performance.now(), warnings, signal };
  prepareFolders(out, name, chart);
  const lock = lockName(out, name, shard);
  const journal = new Journal(workPaths(out, name, shard).journal, "write");
  let executor: Executor | undefined;
  try {
    if (lock.lacking) warnings.add(unguardedWarning(name, lock));

    // 2. See what the name holds already. Anything that this sweep would lose is refused.
    const claimed = await claim(journal, request, name, spec);
    const presentation = laidOver(journal.header?.presentation, request.presentation);
    const finished = finishedResults(claimed, spec, presentation);
    if (finished) {
      journal.remove();
      return await alreadyFinished(to, finished, shard ? {} : presentation);
    }

    // 3. Put the stored trials that are still wanted into the journal. From here on, a fresh sweep,
    // a resumed one and an extended one are all the same: a journal that lacks some trials.
    const { replaces, written } = claimed;
    const header = { spec, presentation, randomSeed, replaces, written };
    journal.declare(header);
    const store = new TrialStore([journal], spec);
    const share = shard ? shareOf(spec, shard) : allTrials(spec);
    await takeOver(claimed, share, store, signal);

    // 4. Play those trials. They go in batches to `runBatch`, and come back into the journal.
    executor = await executorFor(request, share);
    const onWarning = (warning: string): void => warnings.add(warning);
    const computation = new Computation(name, store, executor, { ...control, onWarning });
    if (ownNamesIn(spec).length > 0) {
      const held = share.filter((range) => store.missingValues(sampleOf([range])[0]).length === 0);
      await playAgain(sampleOf(held), store, computation, executor);
      // Every shard also measures the same few trials, for `merge` to compare.
      const common = shard
        ? await playAgain(sampleOf(allTrials(spec)), store, computation, executor)
        : [];
      for (const outcome of common) store.append(outcome);
    }
    const completing = computation.complete(share);
    if (chart) preloadCharts();
    const ranges = await completing;
    const { computed } = computation;
    await executor.close();

    // 5. A shard leaves its journal for `merge`. Otherwise the journal becomes the final files.
    if (shard) {
      journal.sync();
      return shardResult(to, spec, journal.path, trialsIn(ranges), computed);
    }
    const result = await publish(to, { header, claim: claimed, journal, store, ranges, computed });
    journal.remove();
    return result;
  } catch (error) {
    // A measure that fails at once will be mended, and is then another sweep.
    if (executor && error instanceof InputError && !journal.holdsTrials) journal.remove();
    throw error;
  } finally {
    await executor?.close();
    journal.close();
    const left = statSync(journal.path, { throwIfNoEntry: false });
    if (left?.isFile() && left.size === 0) journal.remove();
    lock.release();
  }
}
