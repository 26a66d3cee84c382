// The rows of the CSV files, as the library's users see them. Measures declare the columns.
import type { Point } from "../axes/axes.js";
import { summaryColumnsOf } from "../measures/measures.js";
import { settling } from "../measures/settling.js";
import { survivors } from "../measures/survivors.js";

export type MeanColumn<Name extends string = string> =
  `${"mean" | "sd" | "ci95_low" | "ci95_high" | "n"}_${Name}`;

/** The columns of the trials file that `settle` and the built-in measures add. */
type Added =
  "settled_at" | "activity" | "damage" | "entropy" | "clusters" | "largest_cluster" | "dying";

type IfMeasured<Column extends string> = Readonly<Partial<Record<Column, number | null>>>;

/**
 * A row of `NAME.csv`, under its column names. An empty cell is null. Where a trial
 * kept growing and was given up, a figure that is always a number is NaN.
 */
export interface SummaryRow extends Point, IfMeasured<Exclude<MeanColumn<Added>, `n_${string}`>> {
  readonly trials: number;
  readonly mean_survivors: number;
  readonly sd_survivors: number | null;
  readonly ci95_low: number | null;
  readonly ci95_high: number | null;
  readonly min_survivors: number;
  readonly median_survivors: number;
  readonly max_survivors: number;
  readonly mean_density: number;
  readonly extinct_fraction: number;
  readonly settled_fraction?: number;
  readonly median_settled_at?: number | null;
  /** For each measure of a module. */
  readonly [column: MeanColumn]: number | null | undefined;
}

/** A row of `NAME-trials.csv`. Each further measure of the sweep adds its columns. */
export interface TrialRow extends Point, IfMeasured<Added | "period"> {
  readonly seed: number;
  readonly trial: number;
  readonly initial: number;
  readonly survivors: number;
}

/** A row of `NAME-census.csv`. */
export interface CensusRow extends Point {
  /** The apgcode. */
  readonly object: string;
  /** Empty for an object without a common name. */
  readonly name: string;
  readonly count: number;
  readonly per_trial: number;
  readonly share: number;
  readonly first_trial: number;
}

/** Programs count on these to be numbers. */
const NEVER_NULL = summaryColumnsOf([survivors, settling]).flatMap((each) =>
  each.emptyIfGivenUp ? each.name : [],
);

/**
 * Joins the parts of a row. V8 stores an object that was given many keys one by one as a hash table,
 * or with a hidden class of its own. Parsing JSON gives a third of the size, and a summary may have a
 * million rows. It also turns a figure that is not finite into an empty cell.
 */
export function compactRow(...parts: object[]): object {
  const row = JSON.parse(JSON.stringify(Object.assign({}, ...parts))) as Record<string, unknown>;
  for (const name of NEVER_NULL) if (row[name] === null) row[name] = NaN;
  return row;
}

export const trialsAmong = (rows: readonly SummaryRow[]): number =>
  rows.reduce((sum, { trials }) => sum + trials, 0);

/** How many trials had not settled, in a sweep that measured settling. */
export const unsettledAmong = (rows: readonly SummaryRow[]): number =>
  rows.reduce((sum, row) => sum + Math.round(row.trials * (1 - (row.settled_fraction ?? 0))), 0);
