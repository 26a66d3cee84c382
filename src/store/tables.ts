// The CSV files of a sweep. Their paths, checksums and downloads follow from this table.
import { columnsOf } from "../axes/axes.js";
import type { Axis } from "../axes/axes.js";
import type { Measure } from "../measures/measure.js";
import { summaryColumnsOf, trialColumnsOf } from "../measures/measures.js";
import type { Spec } from "../trials/spec.js";

interface TableEntry {
  /** In the list of files that a sweep prints. */
  readonly label: string;
  /** Follows the sweep's name in the file's name. */
  readonly suffix: string;
  /** Without this, every sweep has the table. */
  readonly isWrittenFor?: (spec: Spec) => boolean;
  /** Those after the point's own. */
  readonly columns: (measures: readonly Measure[]) => string[];
}

export type TableName = "summary" | "trials" | "census";

export const TABLES: Readonly<Record<TableName, TableEntry>> = {
  summary: {
    label: "Summary",
    suffix: "",
    columns: (measures) => summaryColumnsOf(measures).map(({ name }) => name),
  },
  trials: {
    label: "Trials",
    suffix: "-trials",
    columns: (measures) => ["seed", "trial", ...trialColumnsOf(measures).map(({ name }) => name)],
  },
  census: {
    label: "Census",
    suffix: "-census",
    isWrittenFor: (spec) => spec.census === true,
    columns: () => ["object", "name", "count", "per_trial", "share", "first_trial"],
  },
};

export const TABLE_NAMES = Object.keys(TABLES) as readonly TableName[];

export const tablesOf = (spec: Spec): TableName[] =>
  TABLE_NAMES.filter((name) => TABLES[name].isWrittenFor?.(spec) ?? true);

/** Something for each table, under the table's name. */
export const byTable = <T>(make: (table: TableEntry) => T): Record<TableName, T> =>
  Object.fromEntries(TABLE_NAMES.map((name) => [name, make(TABLES[name])])) as Record<TableName, T>;

export const headerOf = (
  table: TableName,
  axes: readonly Axis[],
  measures: readonly Measure[],
): string[] => [...columnsOf(axes), ...TABLES[table].columns(measures)];
