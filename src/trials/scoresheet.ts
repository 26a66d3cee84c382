import type { Point } from "../axes/axes.js";
import type { Observe, TrialFacts } from "../measures/measure.js";
import { lastOf } from "../players/player.js";
import type { View } from "../players/player.js";
import { BlockColumns } from "./block.js";
import type { Block, Measurements } from "./block.js";
import { trialsIn } from "./spec.js";
import type { Spec, TrialRange } from "./spec.js";

/** Trials that are played together. Their ranges differ only in their starts, or also in their rules. */
export interface Batch {
  readonly spec: Measurements & Pick<Spec, "seed" | "patterns">;
  readonly ranges: readonly TrialRange[];
  readonly mixesRules: boolean;
}

/** The places of the numbers that say how far a batch has got. The trials' rows follow. */
const [STEPS, CALLS, CALLED_COLUMN, CALLED_ROW, HEAD] = [0, 1, 2, 3, 4];
const NO_COLUMN = -1;

/**
 * Where a batch writes as it goes: a row for each trial, with its values and whether it is finished.
 * In shared memory, another thread can follow it, and save the finished trials if the batch never ends.
 */
export class Scoresheet {
  readonly columns: BlockColumns;
  private readonly numbers: Float64Array;

  constructor(
    readonly batch: Batch,
    readonly memory: ArrayBufferLike = new ArrayBuffer(Scoresheet.bytesFor(batch)),
  ) {
    this.columns = BlockColumns.of(batch.spec);
    this.numbers = new Float64Array(memory, 0, Scoresheet.bytesFor(batch) / 8);
  }

  static bytesFor({ spec, ranges }: Batch): number {
    return 8 * (HEAD + trialsIn(ranges) * (1 + BlockColumns.of(spec).count));
  }

  clear(): void {
    this.numbers.fill(NaN).set([0, 0, NO_COLUMN]);
  }

  set(row: number, column: number, value: number): void {
    this.numbers[this.startOf(row) + 1 + column] = value;
  }

  finish(row: number): void {
    this.numbers[this.startOf(row)] = 1;
  }

  addSteps(generations: number): void {
    this.numbers[STEPS] += generations;
  }

  /** Fills in a value, and notes meanwhile which one is being measured. */
  measure(row: number, column: number, observe: Observe, view: View, trial: TrialFacts): void {
    const { numbers } = this;
    numbers[CALLS]++;
    numbers[CALLED_ROW] = row;
    numbers[CALLED_COLUMN] = column;
    this.set(row, column, observe(view, trial));
    numbers[CALLED_COLUMN] = NO_COLUMN;
  }

  /** The measurement that is under way, or that failed. `call` tells it from every other. */
  get measuring(): { call: number; name: string; point: Point; trial: number } | undefined {
    const { numbers, batch } = this;
    const [call, column] = [numbers[CALLS], numbers[CALLED_COLUMN]];
    if (column === NO_COLUMN) return undefined;
    const [name] = this.columns.widths.findLast(([each]) => this.columns.placeOf(each) <= column)!;
    const generations = batch.spec.generations[column - this.columns.placeOf(name)];
    let row = numbers[CALLED_ROW];
    const { series, first, count } = batch.ranges.find((range) => (row -= range.count) < 0)!;
    return { call, name, point: { ...series, generations }, trial: first + count + row };
  }

  /** From 0 to 1. Trials that skip their cycles take fewer steps than they have generations. */
  get progress(): number {
    const trials = trialsIn(this.batch.ranges);
    let finished = 0;
    for (let row = 0; row < trials; row++) finished += Number(this.isFinished(row));
    const stepped = this.numbers[STEPS] / Math.max(1, lastOf(this.batch.spec));
    return Math.min(1, Math.max(finished, stepped) / trials);
  }

  /** A block for each unbroken stretch of finished trials. */
  blocks(): Block[] {
    const blocks: Block[] = [];
    let top = 0;
    for (const { series, first, count: all } of this.batch.ranges) {
      for (let from = 0, count; from < all; from += count + 1) {
        for (count = 0; from + count < all && this.isFinished(top + from + count);) count++;
        if (count > 0)
          blocks.push({
            series,
            first: first + from,
            count,
            values: this.byColumn(top + from, count),
          });
      }
      top += all;
    }
    return blocks;
  }

  private byColumn(top: number, count: number): Float64Array {
    const values = new Float64Array(count * this.columns.count);
    for (let row = 0; row < count; row++) {
      for (
        let column = 0, at = this.startOf(top + row) + 1;
        column < this.columns.count;
        column++
      ) {
        values[column * count + row] = this.numbers[at + column];
      }
    }
    return values;
  }

  private isFinished(row: number): boolean {
    return this.numbers[this.startOf(row)] === 1;
  }

  private startOf(row: number): number {
    return HEAD + row * (1 + this.columns.count);
  }
}
