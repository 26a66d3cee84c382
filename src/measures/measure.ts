import type { Point, Series } from "../axes/axes.js";
import type { Cells } from "../cells/cells.js";
import type { Size } from "../input/values.js";
import type { Settling, View } from "../players/player.js";
import type { Space } from "../rules/space.js";
import type { TrialKey } from "../rules/updates.js";

/** A point and its figures, as a row of a summary holds them. An empty cell is null or NaN. */
export type Row = Point & { readonly trials?: number };

export function figureOf(row: Row, column: string): number | null {
  const figure = (row as unknown as Record<string, number | null | undefined>)[column] ?? NaN;
  return Number.isNaN(figure) ? null : figure;
}

/** A column of numbers in a CSV file, and what a reader may find in it. */
export interface Column {
  readonly name: string;
  readonly whole?: boolean;
  readonly mayBeEmpty?: boolean;
  /** It is empty only where a trial was given up. */
  readonly emptyIfGivenUp?: boolean;
  /** Without these, a number may be as large as a measure can be, either way. */
  readonly least?: number;
  readonly most?: (point: Point) => number | undefined;
}

/** What a measure is told of the trial whose cells it sees. */
export interface TrialFacts {
  readonly series: Series;
  readonly space: Space;
  readonly key: TrialKey;
  readonly generation: number;
  /** A copy of its generation 0. */
  start(): Cells;
}

/** NaN is no value. */
export type Observe = (view: View, trial: TrialFacts) => number;

/** A twin has its trial's rule and coins. */
export interface Twin {
  change(start: Cells, grid: Size): void;
  compare(a: Cells, b: Cells): number;
}

/** A column of the trials file, and the moment of the trial at which it is filled. */
export interface TrialColumn extends Column {
  readonly heading: string;
  /** Once, from the first generation. */
  readonly atStart?: (cells: Cells) => number;
  /** At each generations value. */
  readonly atEach?: Observe | undefined;
  /** Also at each, but from the cells of the trial and of a twin, whose start has been changed. */
  readonly twin?: Twin | undefined;
  /** Once, if the trial settles. */
  readonly whenSettled?: (settling: Settling) => number;
}

export interface SummaryColumn extends Column {
  /** The range that the row's other figures leave for this one, by which a misread cell shows. */
  readonly fits?: (figure: (column: string) => number, point: Point) => readonly [number, number];
  /** Files that earlier releases wrote lack this column. */
  readonly addedLater?: boolean;
}

export type Figures = Record<string, number | null>;

/** Gathers the values of one point's trials into the measure's cells of the summary. */
export interface Summariser {
  /** NaN is no value. */
  add(value: number): void;
  /** `unknown` more trials were given up. A figure that their values could change is left empty. */
  cells(unknown: number): Figures;
}

/** A column of the summary as charts, the report and the page show it. */
export interface Statistic {
  /** As `chart --y` takes it. */
  readonly name: string;
  readonly column: string;
  readonly label: string;
  readonly axisTitle: string;
  /** In a table, where that is shorter than the label. */
  readonly heading?: string;
  readonly isShare?: boolean;
  /** For a share: whether a trial with this value of the measure is among it. */
  readonly counts?: (value: number) => boolean;
  /** As in "Average survivors are". */
  readonly isPlural?: boolean;
  /** The column that counts the trials behind it, if some may have no value. */
  readonly count?: string;
  /** What a reader must know not to misread it at these points. */
  readonly caveat?: (rows: readonly Row[]) => string | false;
  /** The 95% interval, where there is one. */
  readonly interval?: (row: Row) => readonly [number, number] | undefined;
  /** What that interval is, if it is not a confidence interval. */
  readonly band?: string;
  /** Why a point may have no value. */
  readonly gap?: string;
  /** The same for a single trial, if one has it. `from` takes the measure's value to this. */
  readonly ofTrial?: {
    readonly label: string;
    readonly axisTitle: string;
    readonly from?: (value: number, point: Point) => number;
  };
}

/** All that there is to say of one thing that a sweep can find out about its trials. */
export interface Measure {
  /** As `--measure` and `--precision-of` take it. */
  readonly name: string;
  /** Among other words, as in "most survivors". */
  readonly noun: string;
  /** How one mean is held against others, in the words that follow "gave" and "gave the". */
  readonly ranks: Readonly<Record<"more" | "less" | "most" | "least", string>>;
  /** What makes a sweep take it. Survivors need nothing. */
  readonly flag?: string;
  /** A sentence that defines it, for the report. */
  readonly meaning: string;
  readonly trialColumns: readonly TrialColumn[];
  /** The one of them that is summarised. */
  readonly summarised: string;
  /** A trial without a value would have a higher one than any other, had it run on. */
  readonly censored?: boolean;
  /**
   * Empties what was not yet known at a generation, in the values of some trials. They come a column
   * at a time, as in `trialColumns`.
   */
  readonly hideAfter?: (generations: number, values: readonly Float64Array[]) => void;
  readonly summaryColumns: readonly SummaryColumn[];
  readonly summariser: (point: Point) => Summariser;
  /** The columns of its mean, with the SD and interval. */
  readonly mean: MeanColumns;
  /** That mean over the area, if the measure grows with the area as a matter of course. */
  readonly perCell?: Statistic;
  /** How many trials had a value other than 0, where the summary tells. */
  readonly nonZeroTrials?: (row: Row) => number;
  /** The first is its mean. */
  readonly statistics: readonly Statistic[];
}

export interface MeanColumns {
  readonly mean: string;
  readonly sd: string;
  readonly low: string;
  readonly high: string;
}

/** How many values a point's mean rests on. A summary that an earlier release wrote may not say. */
export const valuesBehind = (row: Row, { count }: Statistic): number | undefined =>
  count === undefined ? row.trials : (figureOf(row, count) ?? undefined);

export const isTakenAtEach = ({ atEach, twin }: TrialColumn): boolean =>
  (atEach ?? twin) !== undefined;
