// What the server or an export says to the page. They ship together, so none of it is public.
import type { Measured } from "../measures/measures.js";
import type { Manifest } from "../store/manifest.js";
import type { Find } from "../store/read/census.js";
import type { SummaryRow } from "../store/rows.js";
import type { TableName } from "../store/tables.js";
import type { NamedPattern } from "../trials/spec.js";

/** What the page's address says after its `#`. */
export type Address = Readonly<Record<string, string | undefined>>;

/** Work on a sweep that has not reached its final files. */
export type Unfinished =
  | { readonly state: "running" | "interrupted" }
  | { readonly state: "in shards"; readonly merge: string };

/** A sweep as the list shows it. One that cannot be opened has a problem instead of a title. */
export interface SweepEntry {
  readonly name: string;
  readonly title?: string;
  readonly problem?: string;
  /** Changes whenever one of its final files does. Absent while it has none. */
  readonly version?: string;
  readonly unfinished?: Unfinished;
}

export interface SweepView {
  readonly name: string;
  readonly version: string;
  readonly title?: string;
  readonly hypothesis?: string;
  readonly seed: number;
  /** As it must be typed where the server was started. */
  readonly command: string;
  readonly measured: Measured;
  readonly patterns?: readonly NamedPattern[] | undefined;
  /** The names of the statistics that have any value, and the one to show first. */
  readonly statistics: readonly string[];
  readonly usualStatistic: string;
  readonly summary: readonly SummaryRow[];
  /** Present if the summary was cut down to a few of very many rules. `rank` is the point's. */
  readonly cut?: { readonly rules: number; readonly rank?: number };
  /** The state of each table that the sweep wrote. */
  readonly tables: Partial<Record<TableName, "intact" | "changed" | "missing">>;
  /** The names of its files that can be downloaded. */
  readonly files: readonly string[];
}

/** What can be made of a sweep. */
export type Made = "chart" | "report";

/** A sweep in an exported page. A table that is left out has no address. */
export interface ExportedSweep {
  readonly manifest: Manifest;
  /** A `data:` address holds the table, gzipped. Any other is that of the file, from the page. */
  readonly tables: Partial<Record<TableName, string>>;
  /** Whether the summary has been changed since its sweep wrote it. */
  readonly isEdited: boolean;
}

/** The commonest come first. */
export type PointCensus = readonly Omit<Find, "point">[];

/** Of very many rules, so many of the highest are drawn. */
export const LEADING_RULES = 100;

/** The most trials, or kinds of object, that one request gives. */
export const MOST_ROWS = 10_000;
