import * as v from "valibot";
import { AXES, AXIS, SERIES_AXES, inFileOrder, seriesOf } from "../axes/axes.js";
import type { Axis, AxisLists, Point, Series } from "../axes/axes.js";
import type { Measured } from "../measures/measures.js";
import type { Pattern } from "../patterns/pattern.js";
import { readRle } from "../patterns/read-rle.js";

/** All that decides a sweep's results. Every list is sorted and holds no duplicates. */
export interface Spec extends AxisLists, Measured {
  /** Trials at each point; with a precision, those of the first round. */
  readonly trials: number;
  readonly seed: number;
  /** Left out if there are none. */
  readonly patterns?: readonly NamedPattern[];
  /** Whether objects are counted. Left out if not. */
  readonly census?: true;
  /** Trials are added until the 95% half-width is within this share of the mean. */
  readonly precision?: number;
  /** Given exactly when there is a precision. */
  readonly maxTrials?: number;
  /** The measure that the precision watches. Left out for survivors. */
  readonly precisionOf?: string;
  /** With this, points are added too, and the precision is that of each crossing. */
  readonly find?: Sought;
}

/** Where a statistic crosses a level. */
export interface Sought {
  readonly statistic: string;
  readonly level: number;
}

export const formatFind = ({ statistic, level }: Sought): string => `${statistic}=${level}`;

/** The cells behind a value of the axis `pattern`. */
export interface NamedPattern {
  readonly name: string;
  readonly rle: string;
  /** As it was typed, unless that is the name. */
  readonly source?: string;
}

export function patternOf(
  { patterns }: Pick<Spec, "patterns">,
  series: Series,
): Pattern | undefined {
  const named = patterns?.find(({ name }) => name === series.pattern);
  return named && readRle(named.rle);
}

/** Consecutive trials of one series. */
export interface TrialRange {
  readonly series: Series;
  readonly first: number;
  readonly count: number;
}

export const trialsIn = (ranges: readonly TrialRange[]): number =>
  ranges.reduce((sum, { count }) => sum + count, 0);

/** Every series, with the trials that it has at the least. */
export const allTrials = (spec: Spec): TrialRange[] =>
  seriesOf(spec).map((series) => ({ series, first: 1, count: spec.trials }));

const optionalIfNew = (axis: Axis, schema: v.GenericSchema): v.GenericSchema =>
  axis.entry.onlyIfSwept ? v.optional(schema) : schema;

export const storedSpecSchema = v.object({
  ...Object.fromEntries(
    AXES.map((axis) => [axis.option, optionalIfNew(axis, v.array(axis.entry.stored))]),
  ),
  trials: v.number(),
  seed: v.number(),
  settle: v.boolean(),
  measures: v.optional(
    v.array(
      v.object({
        name: v.string(),
        module: v.optional(v.string()),
        sha256: v.optional(v.string()),
        imports: v.optional(v.string()),
      }),
    ),
  ),
  patterns: v.optional(
    v.array(v.object({ name: v.string(), rle: v.string(), source: v.optional(v.string()) })),
  ),
  census: v.optional(v.literal(true)),
  precision: v.optional(v.number()),
  maxTrials: v.optional(v.number()),
  precisionOf: v.optional(v.string()),
  find: v.optional(v.object({ statistic: v.string(), level: v.number() })),
}) as unknown as v.GenericSchema<Spec>;

/** The fields of a stored series, for a schema that may add others. */
export const seriesEntries = Object.fromEntries(
  SERIES_AXES.flatMap((axis): [string, v.GenericSchema][] =>
    axis.entry.columns
      ? axis.columns.map((column) => [column, v.number()])
      : [[axis.name, optionalIfNew(axis, axis.entry.stored)]],
  ),
) as { [Key in keyof Series]-?: v.GenericSchema<Series[Key]> };

export const inOrderOfSeries = (a: TrialRange, b: TrialRange): number =>
  inFileOrder(a.series as Point, b.series as Point);

/** What a search goes along: the chance if that varies, and otherwise another axis of numbers. */
export const searchedAxis = (spec: Spec): Axis =>
  [AXIS.chance, ...SERIES_AXES.toReversed()].find(
    (axis) =>
      axis.entry.scale !== "names" &&
      axis.listIn(spec).length > 1 &&
      (axis !== AXIS.size || spec.sizes.every(({ rows, cols }) => rows === cols)),
  )!;
