// Where finished trials are kept: in a journal on disk (disk/journal.ts), or in memory.
import { seriesKey } from "../axes/axes.js";
import type { Series } from "../axes/axes.js";
import { BlockColumns, engineOfAll } from "../trials/block.js";
import type { Engine, Measurements, Outcome } from "../trials/block.js";
import type { TrialRange } from "../trials/spec.js";

/** A block that is read one column at a time. */
export interface KeptBlock {
  readonly first: number;
  readonly count: number;
  column(name: string, generationIndex: number): Float64Array;
}

/** Sums that are read one generations value at a time. */
export interface KeptSums extends TrialRange {
  text(generationIndex: number): string;
}

export abstract class TrialStorage {
  /** What computed its trials, leaving out any that were taken over from finished files. */
  engine: Engine | undefined;
  /** By the key of their series. */
  readonly blocks: Map<string, KeptBlock[]> = new Map();
  readonly sums: Map<string, KeptSums[]> = new Map();

  abstract append(outcome: Outcome, engine?: Engine): void;

  protected index(series: Series, kept: KeptBlock | KeptSums, engine: Engine | undefined): void {
    this.engine = engineOfAll([this.engine, engine]);
    const lists: Map<string, (KeptBlock | KeptSums)[]> = "column" in kept ? this.blocks : this.sums;
    const key = seriesKey(series);
    // Pushing to an empty list would reserve room for many more, and there may be a million lists.
    if (!lists.get(key)?.push(kept)) lists.set(key, [kept]);
  }
}

export class MemoryStorage extends TrialStorage {
  private readonly columns: BlockColumns;

  constructor(measurements: Measurements) {
    super();
    this.columns = BlockColumns.of(measurements);
  }

  append(outcome: Outcome, engine?: Engine): void {
    const { series, first, count } = outcome;
    if ("texts" in outcome) {
      return this.index(series, { series, first, count, text: (at) => outcome.texts[at] }, engine);
    }
    const column = (name: string, generationIndex: number): Float64Array => {
      const place = this.columns.placeOf(name, generationIndex);
      return outcome.values.slice(place * count, (place + 1) * count);
    };
    this.index(series, { first, count, column }, engine);
  }
}
