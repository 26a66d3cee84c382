// Has an executor play whatever trials a store lacks. Nothing here needs Node.
import { axesAt } from "../axes/axes.js";
import { InputError, MeasureFault } from "../input/input-error.js";
import { ownNamesIn } from "../measures/measures.js";
import type { TrialStore } from "../store/trial-store.js";
import { breathe } from "../store/write-tables.js";
import type { Engine, Outcome } from "../trials/block.js";
import { Scoresheet } from "../trials/scoresheet.js";
import type { Batch } from "../trials/scoresheet.js";
import { trialsIn } from "../trials/spec.js";
import type { TrialRange } from "../trials/spec.js";
import { runCommand } from "./command-line.js";
import type { SweepControl } from "./control.js";
import type { Executor } from "./executor.js";
import { SHORTEST_BATCH, planBatches, secondsFor } from "./plan.js";
import { runRounds } from "./precision.js";

/** A worker holds its next batch already, so it goes on while this thread is busy. */
export const BATCHES_IN_HAND = 2;
/** How often the running batches are looked at, and how long one measurement may take unremarked. */
const WATCH = { everyMs: 250, patienceMs: 5000 };

export class Computation {
  /** The trials that this run has played. */
  computed = 0;
  private secondsComputed = 0;
  private readonly startedAt = performance.now();
  /** Each running batch, with the measurement that it was last seen at, and since when. */
  private readonly running = new Map<Scoresheet, { call: number | undefined; since: number }>();
  private readonly remarkedOn = new Set<string>();

  constructor(
    private readonly name: string,
    private readonly store: TrialStore,
    private readonly executor: Executor,
    private readonly control: SweepControl,
  ) {}

  /** Puts these trials in the store, and with a precision as many more as that takes. Returns them all. */
  complete(share: readonly TrialRange[]): Promise<TrialRange[]> {
    return runRounds(share, this.store, (wanted) => this.supply(wanted));
  }

  private async supply(wanted: readonly TrialRange[]): Promise<true> {
    const { store, name, executor } = this;
    const { spec } = store;
    const [total, totalSeconds] = [trialsIn(wanted), secondsFor(wanted, spec)];
    // A second pass means that batches ran into their deadline, so none is too short to hand out.
    for (let shortest = SHORTEST_BATCH; ; shortest = 0) {
      const missing = wanted.flatMap((range) => store.missing(range));
      if (missing.length === 0) return true;
      const [computedBefore, secondsBefore] = [this.computed, this.secondsComputed];
      const [trialsMissing, secondsMissing] = [trialsIn(missing), secondsFor(missing, spec)];
      const report = (): void => {
        let seconds = this.secondsComputed;
        for (const sheet of this.running.keys())
          seconds += sheet.progress * secondsFor(sheet.batch.ranges, spec);
        const done = total - trialsMissing + this.computed - computedBefore;
        const left = done === total ? 0 : Math.max(0, secondsMissing - (seconds - secondsBefore));
        const pace = (performance.now() - this.startedAt) / 1000 / seconds;
        const secondsLeft = seconds > 0 ? pace * left : undefined;
        this.control.onProgress?.({
          name,
          seed: spec.seed,
          done,
          total,
          fraction: 1 - left / totalSeconds,
          secondsLeft,
        });
      };
      report();
      await this.play(
        planBatches(missing, spec, executor, shortest),
        (outcome, engine) => {
          store.append(outcome, engine);
          if ("texts" in outcome) return;
          this.computed += outcome.count;
          this.secondsComputed += secondsFor([outcome], spec);
        },
        report,
      );
    }
  }

  /** However the batches end, `keep` is given every trial that was finished. */
  async play(
    batches: IterableIterator<[Batch, number]>,
    keep: (outcome: Outcome, engine?: Engine) => void,
    report: () => void = () => {},
  ): Promise<void> {
    const { executor, running } = this;
    const { signal } = this.control;
    let failure: { reason: unknown } | undefined;
    const stop = (reason: unknown): void => {
      failure ??= { reason };
      void executor.close();
    };
    const feed = async (): Promise<void> => {
      let memory: ArrayBufferLike | undefined;
      for (let next; !failure && !(next = batches.next()).done;) {
        const [batch, boardSeconds] = next.value;
        const bytes = Scoresheet.bytesFor(batch);
        if (!memory || memory.byteLength < bytes) memory = executor.allocate(bytes);
        const sheet = new Scoresheet(batch, memory);
        sheet.clear();
        running.set(sheet, { call: undefined, since: 0 });
        const played = await executor
          .run(sheet, boardSeconds)
          .catch((error: unknown) => stop(explained(error, sheet)));
        running.delete(sheet);
        for (const outcome of [...sheet.blocks(), ...(played?.sums ?? [])])
          keep(outcome, played?.engine);
        if (played) report();
        if (!failure) await breathe(signal);
      }
    };
    const abort = (): void => stop(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    const timer = setInterval(() => {
      try {
        this.remarkOnSlowMeasures();
        report();
      } catch (error) {
        stop(error);
      }
    }, WATCH.everyMs);
    await Promise.all(
      Array.from({ length: executor.workers * BATCHES_IN_HAND }, () => feed().catch(stop)),
    );
    clearInterval(timer);
    signal?.removeEventListener("abort", abort);
    if (failure) throw failure.reason;
  }

  /** Nothing can tell a function that is slow from one that never returns, so the user is to judge. */
  private remarkOnSlowMeasures(): void {
    for (const [sheet, seen] of this.running) {
      const now = sheet.measuring;
      if (now?.call !== seen.call) Object.assign(seen, { call: now?.call, since: Date.now() });
      if (!now || !ownNamesIn(sheet.batch.spec).includes(now.name) || this.remarkedOn.has(now.name))
        continue;
      if (Date.now() - seen.since < WATCH.patienceMs) continue;
      this.remarkedOn.add(now.name);
      this.control.onWarning?.(
        `${labelOfMeasure(now.name, sheet)} has not returned for ${WATCH.patienceMs / 1000} seconds. ` +
          `${whereIn(sheet)}\nIf it is stuck, stop the sweep. Finished trials are kept.`,
      );
    }
  }
}

function labelOfMeasure(name: string, { batch }: Scoresheet): string {
  const module = batch.spec.measures?.find((each) => each.name === name)?.module;
  return module === undefined ? name : `${name} in ${module}`;
}

function whereIn({ measuring, batch }: Scoresheet): string {
  const { point, trial } = measuring!;
  const where = axesAt(point).map((axis) => axis.phrase(point));
  return `That was in trial ${trial} of ${where.join(", ")}. To see it:\n  ${runCommand(point, batch.spec, trial)}`;
}

/** A failure during a measurement gains the measure's name and the trial. */
function explained(error: unknown, sheet: Scoresheet): unknown {
  const { name } = sheet.measuring ?? {};
  if (name === undefined || !(error instanceof Error)) return error;
  const label = labelOfMeasure(name, sheet);
  if (error instanceof InputError && !(error instanceof MeasureFault)) {
    return new InputError(`${error.message}\n${label} needs those cells. ${whereIn(sheet)}`);
  }
  if (!ownNamesIn(sheet.batch.spec).includes(name)) return error;
  const { message } = (error.cause as Error | undefined) ?? error;
  const reason = error instanceof MeasureFault ? error.message : `ended its worker (${message}).`;
  return new InputError(
    `${label} ${reason}\n${whereIn(sheet)}\nFinished trials are kept, and go on only with the same ` +
      "version of the measure. With a mended one, add --force.",
  );
}
