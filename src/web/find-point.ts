// Which point and statistic of a sweep a link means. The page and the server must agree on it.
import { AXES } from "../axes/axes.js";
import type { Axis } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import { findStatistic } from "../measures/find-statistic.js";
import { figureOf } from "../measures/measure.js";
import type { Statistic } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import type { SummaryRow } from "../store/rows.js";
import type { Address, SweepView } from "./api.js";

/** A value in its one spelling. What cannot be read stays as it is, and so matches no point. */
function spelled({ entry }: Axis, typed: string): string {
  try {
    return entry.format(entry.parse(typed));
  } catch (error) {
    if (error instanceof InputError) return typed;
    throw error;
  }
}

/** The one that an address asks for, if the sweep has any value of it, and else its usual one. */
export function statisticFor(
  { measured, statistics, usualStatistic }: SweepView,
  { measure = usualStatistic }: Address,
): { statistic: Statistic; isAsAsked: boolean } {
  const measures = measuresOf(measured);
  const asked = findStatistic(measure, measures)?.statistic;
  if (asked && statistics.includes(asked.name)) return { statistic: asked, isAsAsked: true };
  return { statistic: findStatistic(usualStatistic, measures)!.statistic, isAsAsked: false };
}

export interface FoundPoint {
  readonly point: SummaryRow;
  /** What the address asks for, in words, if the sweep has no such point. */
  readonly unknown?: string;
}

/** Of the points that agree best with an address, the highest at the last generation. */
export function findPoint(
  rows: readonly SummaryRow[],
  address: Address,
  { column }: Statistic,
): FoundPoint {
  const isWhole = AXES.every(({ name, entry }) => entry.onlyIfSwept ?? address[name]);
  const wanted = AXES.flatMap((axis) => {
    const typed = address[axis.name] ?? (isWhole ? axis.entry.fallback : undefined);
    return typed === undefined ? [] : { axis, value: spelled(axis, typed) };
  });
  const missesOf = (row: SummaryRow): typeof wanted =>
    wanted.filter(({ axis, value }) => axis.entry.format(axis.valueAt(row)) !== value);
  const figureAt = (row: SummaryRow): number => figureOf(row, column) ?? -Number.MAX_VALUE;
  let [row, fewest] = [rows[0], Infinity];
  for (const each of rows) {
    const misses = missesOf(each).length;
    const lead =
      fewest - misses || each.generations - row.generations || figureAt(each) - figureAt(row);
    if (lead > 0) [row, fewest] = [each, misses];
  }
  const lacking = missesOf(row).map(({ axis, value }) => `${axis.name} ${value.slice(0, 60)}`);

  return { point: row, unknown: lacking.join(" and ") || undefined };
}
