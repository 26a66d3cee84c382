// Which of the measures' statistics a chart can show of some results.
import { UNTIL_SETTLED } from "../axes/entries.js";
import { InputError, counted, quoted, spanOfCounts } from "../input/input-error.js";
import { BUILT_IN } from "../measures/built-in.js";
import { statisticAmong } from "../measures/find-statistic.js";
import { HOW_TO_FOLLOW, gapIn, hasGivenUp } from "../measures/given-up.js";
import { figureOf, valuesBehind } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { measuresIn, statisticsOf } from "../measures/measures.js";
import { survivors } from "../measures/survivors.js";
import { isRandom } from "../rules/updates.js";
import { sentences } from "../stats/wording.js";
import { belowLogScale } from "./scales.js";

/** Those for which at least one row has a value. */
export const statisticsIn = (rows: readonly Row[]): Statistic[] =>
  statisticsOf(measuresIn(rows)).filter(({ column }) =>
    rows.some((row) => figureOf(row, column) !== null),
  );

export const HOW_TO_SETTLE = "To run until they settle, sweep with --generations settled.";

export const MAY_NEVER_FREEZE =
  "More generations may help, but below some synchrony a large soup never freezes.";

/** How a chart says that some rows have no value, and that some have none on its log scale. */
interface Omission {
  readonly gap: (which: string) => string;
  readonly offScale: (which: string) => string;
}

export const GREY: Omission = {
  gap: (which) => `Grey: ${which}.`,
  offScale: (which) => `Grey: ${which}, which the log scale lacks.`,
};

export const leftOut = (of: string = ""): Omission => ({
  gap: (which) => `Left out${of}: ${which}.`,
  offScale: (which) => `Left out of the log scale${of}: ${which}.`,
});

/** The sentences that go with any chart of a statistic, which has `drawn` so many of the rows. */
export function notesOn(
  statistic: Statistic,
  rows: readonly Row[],
  drawn: number,
  noun: "point" | "rule",
  say: Omission,
): (string | false)[] {
  const figures = rows.map((row) => figureOf(row, statistic.column));
  const gaps = figures.filter((figure) => figure === null).length;
  const offScale = rows.length - gaps - drawn;
  return [
    gaps > 0 && say.gap(`${counted(gaps, noun)} where ${gapIn(rows, statistic)}`),
    remedyFor(statistic, rows),
    sayFewValues(statistic, rows),
    statistic.caveat?.(rows) ?? false,
    offScale > 0 && say.offScale(`${counted(offScale, noun)} at ${belowLogScale(figures)}`),
  ];
}

/** For a caption, which must not pass the trials off as the values behind a mean. */
export const trialsBehind = (statistic: Statistic, rows: readonly Row[]): number[] =>
  sayFewValues(statistic, rows) ? [] : trialsAt(rows);

const trialsAt = (rows: readonly Row[]): number[] => rows.flatMap((row) => row.trials ?? []);

function sayFewValues(statistic: Statistic, rows: readonly Row[]): string | false {
  if (rows.every((row) => valuesBehind(row, statistic) === row.trials)) return false;
  const values = rows.flatMap((row) => valuesBehind(row, statistic) ?? []);
  if (values.length === 0) return `${statistic.label} leaves out any trials without a value.`;
  const trials = spanOfCounts(trialsAt(rows), "trial");
  return `${statistic.label} rests on ${spanOfCounts(values, "value")} a point, from ${trials}.`;
}

/** What to do about points that lack a value because their trials were stopped too early. */
function remedyFor({ column }: Statistic, rows: readonly Row[]): string | false {
  const censored = statisticsOf(BUILT_IN.filter((measure) => measure.censored));
  const gaps = rows.filter((row) => figureOf(row, column) === null);
  // More generations would not help those that were given up.
  if (gaps.length === 0 || gaps.some(hasGivenUp)) return false;
  if (!censored.some((each) => each.column === column)) return false;
  if (gaps.some(isRandom)) return MAY_NEVER_FREEZE;
  return gaps.every(({ generations }) => generations < UNTIL_SETTLED)
    ? HOW_TO_SETTLE
    : "Sweep with more generations, if this rule settles at all.";
}

/** Refuses a statistic that was not measured. */
export function statisticHeld(
  typed: string,
  rows: readonly Row[],
): ReturnType<typeof statisticAmong> {
  const found = statisticAmong(typed, measuresIn(rows));
  if (found.statistic.column in rows[0]) return found;
  throw new InputError(`these results have no column ${found.statistic.column}.`);
}

/** Refuses a statistic that no row has a value for. */
export function statisticToDraw(typed: string | Statistic, rows: readonly Row[]): Statistic {
  if (typeof typed !== "string") {
    if (rows.some((row) => figureOf(row, typed.column) !== null)) return typed;
    throw new InputError(`no point has a value for ${quoted(typed.label)}.`);
  }
  const { measure, statistic } = statisticHeld(typed, rows);
  const drawable = statisticsIn(rows).map(({ name }) => name);
  if (drawable.includes(statistic.name)) return statistic;
  const instead = measure.statistics.find(({ name }) => drawable.includes(name));
  const reason = sentences(
    `no point has a value for ${statistic.name}, because ${gapIn(rows, statistic)}.`,
    remedyFor(statistic, rows),
    instead && `Or draw ${instead.name} instead.`,
  );
  throw new InputError(reason);
}

/** What a chart of a single statistic shows unless told: density, where the results have it. */
export const usualColor = (rows: readonly Row[]): string =>
  statisticsIn(rows).some(({ name }) => name === "density")
    ? "density"
    : usualStatistics(rows).drawn[0].name;

const MOST_PLOTS = 4;

/** A sweep's own chart: survivors, density, and the mean of whatever `--measure` added. */
export function usualStatistics(rows: readonly Row[]): { drawn: Statistic[]; others: Statistic[] } {
  const drawable = statisticsIn(rows);
  // Settling times are often missing at half the points, so they have a chart of their own.
  const means = measuresIn(rows).flatMap((each) => (each.censored ? [] : each.statistics[0].name));
  if (drawable.length === 0) {
    const why = rows.some(hasGivenUp)
      ? ` At every point ${gapIn(rows, survivors.statistics[0])}. ${HOW_TO_FOLLOW}`
      : "";
    throw new InputError(`these results hold no values to draw.${why}`);
  }
  const roomForDensity = means.length < MOST_PLOTS;
  const usual = drawable.filter(({ name }) =>
    name === "density" ? roomForDensity : means.includes(name),
  );

  const drawn = usual.length > 0 ? usual.slice(0, MOST_PLOTS) : [drawable[0]];
  return { drawn, others: usual.slice(MOST_PLOTS) };
}
