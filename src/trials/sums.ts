// The sparse part of the journal: counts by name, added up over a range of trials.
import type { TrialRange } from "./spec.js";

export interface Count {
  count: number;
  /** The lowest trial that added to it. */
  firstTrial: number;
}

/** Counts by name. Names hold neither spaces nor colons. */
export class Counts {
  readonly byName = new Map<string, Count>();

  add(name: string, count: number, firstTrial: number): void {
    const known = this.byName.get(name);
    if (!known) return void this.byName.set(name, { count, firstTrial });
    known.count += count;
    known.firstTrial = Math.min(known.firstTrial, firstTrial);
  }

  /** Adds what `toText` gave. */
  addText(text: string): void {
    for (const item of text === "" ? [] : text.split(" ")) {
      const [name, count, firstTrial] = item.split(":");
      this.add(name, Number(count), Number(firstTrial));
    }
  }

  toText(): string {
    const items = Array.from(this.byName, ([name, each]) => [name, each.count, each.firstTrial]);
    return items.map((item) => item.join(":")).join(" ");
  }
}

/** The counts of a range of trials, as text for each generations value. */
export interface Sums extends TrialRange {
  readonly texts: readonly string[];
}

const endOf = ({ first, count }: TrialRange): number => first + count;

/**
 * A sum cannot be cut, so of those that overlap only one can be used. This picks ranges that lie
 * apart and within `first` to `end`, from a list in order of their starts, longest first.
 */
export function apart<T extends TrialRange>(sorted: readonly T[], first: number, end: number): T[] {
  let next = first;
  return sorted.filter((range) => {
    if (range.first < next || endOf(range) > end) return false;
    next = endOf(range);
    return true;
  });
}

/** Ranges that lie end to end and hold each trial of `whole` once. The list must have such. */
export function endToEnd<T extends TrialRange>(sorted: readonly T[], whole: TrialRange): T[] {
  const leadingTo = new Map<number, T>();
  for (const range of sorted) {
    if (range.first === whole.first || leadingTo.has(range.first))
      leadingTo.set(endOf(range), range);
  }
  const chain: T[] = [];
  for (let at = endOf(whole); at > whole.first; at = chain[chain.length - 1].first) {
    chain.push(leadingTo.get(at)!);
  }
  return chain;
}
