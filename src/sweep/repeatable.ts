// A user's measure may read a file, or depend on something else that no checksum covers. So before
// its values are put beside stored ones, a few trials that both have are compared.
import { InputError } from "../input/input-error.js";
import type { Measure } from "../measures/measure.js";
import { ownMeasure, ownNamesIn } from "../measures/measures.js";
import { MemoryStorage } from "../store/storage.js";
import { TrialStore } from "../store/trial-store.js";
import type { Outcome } from "../trials/block.js";
import type { TrialRange } from "../trials/spec.js";
import type { Computation } from "./compute.js";
import type { Executor } from "./executor.js";
import { planBatches } from "./plan.js";

const SAMPLE = { series: 4, trials: 2 };

/** The first trials of a few ranges, from all over the list. */
export function sampleOf(ranges: readonly TrialRange[]): TrialRange[] {
  const length = Math.min(SAMPLE.series, ranges.length);
  return Array.from({ length }, (_, at) => {
    const range = ranges[Math.floor(((at + 0.5) * ranges.length) / length)];
    return { ...range, count: Math.min(range.count, SAMPLE.trials) };
  });
}

/** Plays a sample again, and refuses to go on if the store holds other values for it. */
export async function playAgain(
  sample: readonly TrialRange[],
  store: TrialStore,
  computation: Computation,
  executor: Executor,
): Promise<Outcome[]> {
  const spec = { ...store.spec, census: undefined };
  const again = new TrialStore([new MemoryStorage(spec)], spec);
  const outcomes: Outcome[] = [];
  for (
    let missing = sample;
    missing.length > 0;
    missing = sample.flatMap((range) => again.missing(range))
  ) {
    await computation.play(planBatches(missing, spec, executor, 0), (outcome) => {
      again.append(outcome);
      outcomes.push(outcome);
    });
  }
  const difference = differenceIn(sample, [store, again]);
  if (difference === undefined) return outcomes;
  throw new InputError(
    `${difference} Something that the measure imports or reads has changed since the stored trials ` +
      "were measured.\nChoose another --name, or add --force to replace what is stored.",
  );
}

/** In words, the first value on which two of some stores disagree. */
export function differenceIn(
  sample: readonly TrialRange[],
  stores: readonly TrialStore[],
): string | undefined {
  const disagreeOn = (measure: Measure, range: TrialRange): boolean => {
    const holding = stores.filter((store) => store.missingValues(range).length === 0);
    return new Set(holding.map((store) => valuesIn(store, range, measure).join())).size > 1;
  };
  const differing = ownNamesIn(stores[0].spec).find((name) =>
    sample.some((range) => disagreeOn(ownMeasure(name), range)),
  );
  return differing && `${differing} has two different values for the same trial.`;
}

const valuesIn = (store: TrialStore, range: TrialRange, measure: Measure): number[] =>
  store.spec.generations
    .flatMap((_, index) => [...store.read(range, index, [measure])])
    .flatMap(({ columns }) => [...columns.get(measure.name)!]);
