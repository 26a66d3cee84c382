// A user's measure may read a file, or depend on something else that no checksum covers. So before
// its values are put beside stored ones, a few trials that both have are compared.
import { seriesKey } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import { isOwn, ownMeasure, ownNamesIn } from "../measures/measures.js";
import { MemoryStorage } from "../store/storage.js";
import { TrialStore } from "../store/trial-store.js";
import type { Outcome } from "../trials/block.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import type { Computation } from "./compute.js";
import type { Executor } from "./executor.js";
import { planBatches } from "./plan.js";

const SAMPLE = { series: 4, trials: 2 };

export const hasOwnMeasures = ({ measures = [] }: Spec): boolean => measures.some(isOwn);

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
  const { spec } = stores[0];
  const own = ownNamesIn(spec).map(ownMeasure);
  const seen = new Map<string, number[][]>();
  for (const store of stores) {
    for (const range of sample.filter((each) => store.missingValues(each).length === 0)) {
      const key = `${seriesKey(range.series)} ${range.first}`;
      const values = own.map((measure) =>
        spec.generations.flatMap((_, index) =>
          [...store.read(range, index, [measure])].flatMap(({ columns }) => [
            ...columns.get(measure.name)!,
          ]),
        ),
      );
      const others = seen.get(key) ?? values;
      seen.set(key, others);
      const differing = own.find((_, at) => values[at].join() !== others[at].join());
      if (differing) return `${differing.name} has two different values for the same trial.`;
    }
  }
  return undefined;
}
