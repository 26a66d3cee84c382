import { CHART_AXES, keyAlong } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { InputError, anyOf, counted } from "../input/input-error.js";
import { statisticAmong } from "../measures/find-statistic.js";
import { HOW_TO_FOLLOW, hasGivenUp } from "../measures/given-up.js";
import type { Measure, Row, Statistic } from "../measures/measure.js";
import { statisticsOf } from "../measures/measures.js";
import { CHART_ORDER, inOrderOf } from "./levels.js";
import { HOW_TO_SETTLE } from "./statistics.js";

/**
 * The trials of one point, ranked. One that did not settle has no settling time, and if it was given
 * up, no survivors either. Such a value is Infinity, and ranks last.
 */
export interface Ranking {
  readonly point: Row;
  /** Those that are ranked. */
  readonly trials: number;
  /** Those whose value is Infinity. */
  readonly unsettled: number;
  /** The value that they are known to reach, if there is one. */
  readonly cutOffAt: number | undefined;
  /** Ranks count from 0. Between two ranks, the value lies between theirs. */
  readonly at: (rank: number) => number;
  /** Each finite value that occurred, rising, with the number of trials up to and including it. */
  readonly steps: readonly { readonly value: number; readonly upTo: number }[];
}

/** A user's measure may differ in every trial. Rounding bounds the number of distinct values. */
const DIGITS_KEPT = 4;

/** How often each value occurred at each point, so that memory does not follow the trials. */
export class TrialSpread {
  readonly ofTrial: NonNullable<Statistic["ofTrial"]>;
  readonly censored: boolean;
  private readonly ranksEmptyLast: boolean;
  private readonly place: number;
  private readonly occurrences = new Map<Point, Map<number, number>>();
  private readonly byKey = new Map<string, Map<number, number>>();

  /** `measures` are those of the trials that will be added. */
  constructor(measures: readonly Measure[], y: string | Statistic = "survivors") {
    const { measure, statistic } = statisticAmong(typeof y === "string" ? y : y.name, measures);
    if (!statistic.ofTrial) {
      const names = statisticsOf(measures).flatMap(({ name, ofTrial }) => (ofTrial ? name : []));
      throw new InputError(`a single trial has no ${statistic.name} figure. Draw ${anyOf(names)}.`);
    }
    this.ofTrial = statistic.ofTrial;
    this.censored = measure.censored ?? false;
    this.ranksEmptyLast =
      this.censored || measure.trialColumns.some((column) => column.emptyIfGivenUp);
    this.place = measures.indexOf(measure);
  }

  /** `point` is the same object for all its trials. */
  add(point: Point, values: readonly number[]): void {
    let value = values[this.place];
    if (Number.isNaN(value)) {
      if (!this.ranksEmptyLast) return;
      value = Infinity;
    }
    let counts = this.occurrences.get(point);
    if (!counts) {
      this.occurrences.set(point, (counts = new Map()));
      this.byKey.set(keyAlong(CHART_AXES, point), counts);
    }
    if (counts.size > 10 ** DIGITS_KEPT && !Number.isInteger(value)) {
      value = Number(value.toPrecision(DIGITS_KEPT));
    }
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }

  /** Takes over the trials that another spread has at one of its points. */
  adopt(point: Point, other: TrialSpread, theirs: Point): void {
    this.byKey.set(keyAlong(CHART_AXES, point), other.countsAt(theirs));
  }

  private countsAt(point: Point): Map<number, number> {
    return this.byKey.get(keyAlong(CHART_AXES, point)) ?? new Map<number, number>();
  }

  /** In the order of a chart's data. Refuses points at which no trial has a finite value. */
  rankingsAt(rows: readonly Row[]): Ranking[] {
    const rankings = rows.toSorted(inOrderOf(CHART_ORDER)).map((point) => this.rankingAt(point));
    if (rankings.some(({ steps }) => steps.length > 0)) return rankings;
    if (!this.ranksEmptyLast) throw new InputError("no trial has a value to draw.");
    const remedy = rows.some(hasGivenUp) ? `Soups kept growing. ${HOW_TO_FOLLOW}` : HOW_TO_SETTLE;
    throw new InputError(`no trial settled. ${remedy}`);
  }

  /** A trial for which a user's function gave no value is not ranked. */
  rankingAt(point: Row): Ranking {
    const counts = this.countsAt(point);
    let trials = 0;
    const steps = [...counts]
      .sort(([a], [b]) => a - b)
      .map(([value, times]) => ({ value, upTo: (trials += times) }));
    const exactly = (rank: number): number => steps.find(({ upTo }) => rank < upTo)?.value ?? NaN;
    const shown = (value: number): number => this.ofTrial.from?.(value, point) ?? value;
    const at = (rank: number): number => {
      const [low, high] = [exactly(Math.floor(rank)), exactly(Math.ceil(rank))];
      return shown(low === high ? low : low + (high - low) * (rank % 1));
    };
    const finite = steps
      .filter(({ value }) => value < Infinity)
      .map(({ value, upTo }) => ({ value: shown(value), upTo }));
    const unsettled = counts.get(Infinity) ?? 0;
    const cutOffAt = this.censored && unsettled > 0 ? point.generations : undefined;
    return { point, trials, unsettled, cutOffAt, at, steps: finite };
  }
}

export const countUnsettled = (rankings: readonly Ranking[]): number =>
  rankings.reduce((sum, { unsettled }) => sum + unsettled, 0);

/** A chart of single trials says what it did with those that have no value. */
export function notesOnTrials(rankings: readonly Ranking[]): (string | false)[] {
  const withoutValue = rankings.reduce((sum, { point, trials }) => sum + point.trials! - trials, 0);
  return [
    rankings.some(({ point }) => hasGivenUp(point)) &&
      "Soups that were given up are ranked last, but what became of them is unknown.",
    withoutValue > 0 && `Left out: ${counted(withoutValue, "trial")} without a value.`,
  ];
}
