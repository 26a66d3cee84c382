import { seriesKey } from "../axes/axes.js";
import type { Series } from "../axes/axes.js";
import type { Measure } from "../measures/measure.js";
import { engineOfAll } from "../trials/block.js";
import type { Engine, Outcome } from "../trials/block.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import { Counts, apart, endToEnd } from "../trials/sums.js";
import type { KeptBlock, KeptSums, TrialStorage } from "./storage.js";

/** What consecutive trials showed at one generations value. */
export interface TrialValues {
  readonly first: number;
  readonly count: number;
  /** By name, in the order of the trials file. NaN is no value. */
  readonly columns: ReadonlyMap<string, Float64Array>;
}

/** The trials of one or more storages, put in order. Blocks may overlap: equal trials are equal. */
export class TrialStore {
  constructor(
    private readonly storages: readonly TrialStorage[],
    readonly spec: Spec,
  ) {}

  get engine(): Engine | undefined {
    return engineOfAll(this.storages.map(({ engine }) => engine));
  }

  append(outcome: Outcome, engine?: Engine): void {
    this.storages[0].append(outcome, engine);
  }

  /** The parts of a range that still have to be computed. */
  missing(range: TrialRange): TrialRange[] {
    const withoutValues = this.missingValues(range);
    if (!this.spec.census) return withoutValues;
    const gaps = [...withoutValues, ...this.missingSums(range)].sort(inOrder);
    // The gaps in what lies between the gaps are those gaps, joined where they overlap.
    return gapsIn(range, gapsIn(range, gaps));
  }

  missingValues(range: TrialRange): TrialRange[] {
    const blocks = this.blocksOf(range.series);
    return blocks.length === 0 ? [range] : gapsIn(range, blocks);
  }

  missingSums(range: TrialRange): TrialRange[] {
    // A precision's rounds grow a range until it holds all that an earlier run had.
    const end = this.spec.precision === undefined ? range.first + range.count : Infinity;
    return gapsIn(range, apart(this.sumsOf(range.series), range.first, end));
  }

  /** Of a range that has nothing missing. */
  counts(range: TrialRange, generationIndex: number): Counts {
    const counts = new Counts();
    for (const sums of endToEnd(this.sumsOf(range.series), range)) {
      counts.addText(sums.text(generationIndex));
    }
    return counts;
  }

  /** The values of a range that has nothing missing, in the order of the trials. */
  *read(
    range: TrialRange,
    generationIndex: number,
    measures: readonly Measure[],
  ): Generator<TrialValues> {
    let next = range.first;
    for (const block of this.blocksOf(range.series)) {
      const end = Math.min(block.first + block.count, range.first + range.count);
      if (end <= next) continue;
      const columns = new Map<string, Float64Array>();
      for (const { trialColumns, hideAfter } of measures) {
        const values = trialColumns.map(({ name }) =>
          block.column(name, generationIndex).subarray(next - block.first, end - block.first),
        );
        hideAfter?.(this.spec.generations[generationIndex], values);
        trialColumns.forEach(({ name }, index) => columns.set(name, values[index]));
      }
      yield { first: next, count: end - next, columns };
      next = end;
    }
  }

  private blocksOf(series: Series): KeptBlock[] {
    const key = seriesKey(series);
    return this.storages.flatMap(({ blocks }) => blocks.get(key) ?? []).sort(inOrder);
  }

  private sumsOf(series: Series): KeptSums[] {
    const key = seriesKey(series);
    return this.storages.flatMap(({ sums }) => sums.get(key) ?? []).sort(inOrder);
  }
}

type Trials = Pick<TrialRange, "first" | "count">;

const inOrder = (a: Trials, b: Trials): number => a.first - b.first || b.count - a.count;

/** The parts of a range that none of some others, in order of their starts, covers. */
function gapsIn({ series, first, count }: TrialRange, held: readonly Trials[]): TrialRange[] {
  const gaps: TrialRange[] = [];
  const end = first + count;
  let next = first;
  for (const part of [...held, { first: end, count: 0 }]) {
    const upTo = Math.min(part.first, end);
    if (upTo > next) gaps.push({ series, first: next, count: upTo - next });
    next = Math.max(next, part.first + part.count);
  }
  return gaps;
}
