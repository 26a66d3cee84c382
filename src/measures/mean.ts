// The parts that measures share: a mean with its SD and interval, and a share of trials.
import { NOTHING } from "../axes/entries.js";
import { isBounded } from "../cells/surface.js";
import { hasB0, parseRule } from "../rules/rule.js";
import { isRandom } from "../rules/updates.js";
import { halfWidth95, shareInterval95 } from "../stats/estimate.js";
import { RunningMean } from "../stats/tally.js";
import type { Spread, Tally } from "../stats/tally.js";
import { figureOf } from "./measure.js";
import type { Figures, MeanColumns, Measure, Observe, Row, Statistic } from "./measure.js";
import type { SummaryColumn, Twin } from "./measure.js";

/** Ten digits are more than any sweep can resolve, and hide the last bits of the arithmetic. */
export const toCell = (value: number): number | null =>
  Number.isFinite(value) ? Number(value.toPrecision(10)) : null;

/** More digits than a chart can show, and few enough to read in a tooltip. */
export const forChart = (value: number): number => Number(value.toPrecision(6));

export const meanColumnsOf = (column: string): MeanColumns => ({
  mean: `mean_${column}`,
  sd: `sd_${column}`,
  low: `ci95_low_${column}`,
  high: `ci95_high_${column}`,
});

/** The figures that hold whatever the `unknown` trials would have given, from `least` upwards. */
export function figuresThatHold(
  tally: Tally,
  unknown: number,
  least: number,
  figuresOf: (all: Tally) => Figures,
): Figures {
  if (unknown === 0) return figuresOf(tally);
  const [low, high] = [least, Infinity].map((value) => figuresOf(tally.with(value, unknown)));
  return Object.fromEntries(
    Object.entries(low).map(([name, figure]) => [name, figure === high[name] ? figure : null]),
  );
}

export function meanCells(
  columns: MeanColumns,
  { mean, sd, count }: Spread,
  round: typeof toCell = toCell,
): Figures {
  const halfWidth = Number.isNaN(sd) ? NaN : halfWidth95(sd, count);
  return {
    [columns.mean]: round(mean),
    [columns.sd]: round(sd),
    [columns.low]: round(mean - halfWidth),
    [columns.high]: round(mean + halfWidth),
  };
}

/** The SD and the interval's two ends, which lie as far below the mean as above it. */
export function spreadColumns({ mean, sd, low, high }: MeanColumns): SummaryColumn[] {
  return [
    { name: sd, mayBeEmpty: true, least: 0 },
    { name: low, mayBeEmpty: true },
    { name: high, mayBeEmpty: true, fits: (figure) => mirrored(figure(mean), figure(low)) },
  ];
}

/** With room for figures that a spreadsheet rounded for display. */
function mirrored(mean: number, low: number): [number, number] {
  const slack = 1 + 0.05 * (Math.abs(mean) + Math.abs(low));
  return [2 * mean - low - slack, 2 * mean - low + slack];
}

/** Student's interval can reach beyond `least` and `most`, which no value of the measure does. */
export function meanInterval(
  row: Row,
  columns: MeanColumns,
  least: number = -Infinity,
  most: number = Infinity,
): [number, number] | undefined {
  const [low, high] = [figureOf(row, columns.low), figureOf(row, columns.high)];
  return low === null || high === null ? undefined : [Math.max(least, low), Math.min(most, high)];
}

/**
 * Whether all the trials of a point are one and the same. An empty or a full grid is the only soup
 * of its chance, but coins still set its trials apart, unless nothing can ever happen in it.
 */
export function hasOneCourse(row: Row): boolean {
  if (!isRandom(row)) return row.chance === 0 || row.chance === 1;
  return row.chance === 0 && (row.pattern ?? NOTHING) === NOTHING && staysEmpty(row);
}

/** Where cells are born without neighbours, or by noise, an empty grid is alive again a step later. */
export function staysEmpty(row: Row): boolean {
  // A table need not say which rule it is of.
  if (row.rule === undefined) return false;
  // On the plane, what is counted is the cells that differ from the background.
  return !row.noise && (!isBounded(row) || !hasB0(parseRule(row.rule)));
}

/** For points at which no trial has a live cell. */
export const saidEmpty = (rows: readonly Row[]): string =>
  rows.every(staysEmpty)
    ? "Every trial died out"
    : "Every grid was empty, though an empty grid need not stay so here";

export const isCertain = (row: Row): boolean => hasOneCourse(row) && !figureOf(row, "sd_survivors");

export function shareOfTrials(statistic: Omit<Statistic, "isShare" | "interval">): Statistic {
  const interval = (row: Row): [number, number] | undefined => {
    const [share, { trials = 1 }] = [figureOf(row, statistic.column), row];
    if (share === null || trials === 1) return undefined;
    if (isCertain(row)) return [share, share];
    const { low, high } = shareInterval95(share, trials);
    return [share === 0 ? 0 : low, high];
  };
  return { ...statistic, isShare: true, interval };
}

export const ranksOfMean = (noun: string): Measure["ranks"] => ({
  more: `a higher average ${noun}`,
  less: `a lower average ${noun}`,
  most: `highest average ${noun}`,
  least: "lowest",
});

export interface Observation {
  /** Also its column in the trials file. */
  readonly name: string;
  /** What a chart's axis says in brackets. */
  readonly unit?: string;
  readonly meaning: string;
  /** The lowest value that it can have, if there is one. */
  readonly least?: number;
  /** Whether a trial may have no value. The summary then counts those that have one. */
  readonly mayLack?: boolean;
  /** One of these two finds it. */
  readonly observe?: Observe;
  readonly twin?: Twin;
  /** Among other words, if not its name. */
  readonly noun?: string;
}

/** A number that is taken at each generations value, and averaged over the trials that have one. */
export function averaged(observation: Observation): Measure {
  const { name, noun = name, unit, meaning, least, mayLack, observe, twin } = observation;
  const columns = meanColumnsOf(name);
  const count = mayLack ? `n_${name}` : undefined;
  const withUnit = (label: string): string => (unit ? `${label} (${unit})` : label);
  // A name without a unit is a user's own, and keeps its spelling.
  const heading = unit ? noun[0].toUpperCase() + noun.slice(1) : name;
  return {
    name,
    noun,
    ranks: ranksOfMean(noun),
    flag: `--measure ${name}`,
    meaning,
    trialColumns: [{ name, heading, mayBeEmpty: true, least, atEach: observe, twin }],
    summarised: name,
    summaryColumns: [{ name: columns.mean, mayBeEmpty: true, least }, ...spreadColumns(columns)],
    summariser() {
      const values = new RunningMean();
      let lacking = 0;
      return {
        add(value) {
          if (Number.isNaN(value)) lacking++;
          else values.add(value);
        },
        cells(unknown) {
          const found = values.describe();
          const spread =
            unknown > 0 || (lacking > 0 && !mayLack) ? { ...found, mean: NaN, sd: NaN } : found;
          return { ...meanCells(columns, spread), ...(count && { [count]: found.count }) };
        },
      };
    },
    mean: columns,
    statistics: [
      {
        name,
        column: columns.mean,
        count,
        label: `Average ${noun}`,
        axisTitle: withUnit(`Average ${noun}`),
        interval: (row) => meanInterval(row, columns, least),
        gap: mayLack
          ? "no trial has a value"
          : twin
            ? "a twin kept growing and was given up"
            : "a soup had too many cells to list",
        ofTrial: { label: heading, axisTitle: withUnit(heading) },
      },
    ],
  };
}
