/** A figure that too few values leave open is NaN. */
export interface Spread {
  readonly count: number;
  readonly mean: number;
  /** Divides by n - 1. */
  readonly sd: number;
}

export interface Description extends Spread {
  readonly min: number;
  readonly median: number;
  readonly max: number;
}

/**
 * How often each number occurred. Memory follows the distinct values, not the trials, and the
 * order in which they were added never shows in a result.
 */
export class Tally {
  count = 0;
  private readonly occurrences = new Map<number, number>();

  add(value: number): void {
    this.occurrences.set(value, this.countOf(value) + 1);
    this.count++;
  }

  /** A copy that has a value so many times more. */
  with(value: number, times: number): Tally {
    const copy = new Tally();
    copy.count = this.count + times;
    this.occurrences.forEach((each, known) => copy.occurrences.set(known, each));
    copy.occurrences.set(value, this.countOf(value) + times);
    return copy;
  }

  countOf(value: number): number {
    return this.occurrences.get(value) ?? 0;
  }

  /** Values of Infinity, such as times that were never reached, sort last. */
  describe(): Description {
    const { count } = this;
    const sorted = [...this.occurrences].sort(([a], [b]) => a - b);
    const sum = (term: (value: number) => number): number =>
      sorted.reduce((total, [value, times]) => total + term(value) * times, 0);
    const atRank = (rank: number): number => {
      let seen = 0;
      return sorted.find(([, times]) => (seen += times) > rank)?.[0] ?? NaN;
    };
    const mean = sum((value) => value) / count;
    const squares = sum((value) => (value - mean) * (value - mean));
    return {
      count,
      mean,
      sd: count > 1 ? Math.sqrt(squares / (count - 1)) : NaN,
      min: atRank(0),
      median: (atRank(Math.floor((count - 1) / 2)) + atRank(Math.floor(count / 2))) / 2,
      max: atRank(count - 1),
    };
  }
}

export function sumOf(values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

/** The mean and SD of any number of values in fixed memory, by Welford's method (1962). */
export class RunningMean {
  private count = 0;
  private sum = 0;
  private mean = 0;
  private squares = 0;

  add(value: number): void {
    const gap = value - this.mean;
    this.mean += gap / ++this.count;
    this.squares += gap * (value - this.mean);
    this.sum += value;
  }

  /** The mean comes from the sum, which is exact for whole numbers. */
  describe(): Spread {
    const { count, sum, squares } = this;
    return { count, mean: sum / count, sd: count > 1 ? Math.sqrt(squares / (count - 1)) : NaN };
  }
}
