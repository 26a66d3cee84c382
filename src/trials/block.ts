import { isTakenAtEach } from "../measures/measure.js";
import { measuresOf, trialColumnsOf } from "../measures/measures.js";
import type { Spec, TrialRange } from "./spec.js";
import type { Sums } from "./sums.js";

/** The outcome of a range of trials: one column after another, each with a value for every trial. */
export interface Block extends TrialRange {
  readonly values: Float64Array;
}

/** The part of a spec that decides what a block holds. */
export type Measurements = Pick<Spec, "generations" | "settle" | "measures" | "census">;

/** Names from the trials file, each with the number of a block's columns that it takes. */
export type ColumnWidths = readonly (readonly [name: string, width: number])[];

/** Blocks hold about this many values at most, which keeps memory flat. */
const BLOCK_VALUES = 2 ** 15;

/** Says which column of a block holds what. */
export class BlockColumns {
  readonly count: number = 0;
  private readonly spans = new Map<string, { first: number; width: number }>();

  constructor(readonly widths: ColumnWidths) {
    for (const [name, width] of widths) {
      this.spans.set(name, { first: this.count, width });
      this.count += width;
    }
  }

  /** What is taken at each generations value has a column for each. Anything else has one. */
  static of(measurements: Measurements): BlockColumns {
    const columns = trialColumnsOf(measuresOf(measurements));
    const { length } = measurements.generations;
    return new BlockColumns(
      columns.map((column) => [column.name, isTakenAtEach(column) ? length : 1]),
    );
  }

  get mostTrials(): number {
    return Math.ceil(BLOCK_VALUES / this.count);
  }

  placeOf(name: string, generationIndex: number = 0): number {
    const { first, width } = this.spans.get(name)!;
    return first + Math.min(generationIndex, width - 1);
  }
}

/** What a store keeps: the values of some trials, or their census. */
export type Outcome = Block | Sums;

export const ENGINES = ["wasm", "native"] as const;
export type Engine = (typeof ENGINES)[number];

/** The engine to record for trials from several batches or shards: native if any of them was. */
export const engineOfAll = (engines: readonly (Engine | undefined)[]): Engine | undefined =>
  ENGINES.findLast((engine) => engines.includes(engine));
