import type { Series } from "../axes/axes.js";
import { LEAST_AGE_GIVEN_UP } from "../players/growth.js";
import { Tally } from "../stats/tally.js";
import { figuresThatHold, meanCells, meanColumnsOf, meanInterval, ranksOfMean } from "./mean.js";
import { shareOfTrials, spreadColumns, toCell } from "./mean.js";
import type { Measure, SummaryColumn } from "./measure.js";

const MEAN = meanColumnsOf("settled_at");

const withinTheRun: SummaryColumn["fits"] = (_, { generations }) => [0, generations];

/** When a trial fell into its final cycle, and the length of that cycle. */
export const settling: Measure = {
  name: "settling",
  noun: "settling time",
  ranks: ranksOfMean("settling time"),
  flag: "--settle",
  meaning: "A trial's settling time is the first generation of the grid's final cycle.",
  trialColumns: [
    {
      name: "settled_at",
      heading: "Settled at",
      whole: true,
      mayBeEmpty: true,
      least: 0,
      whenSettled: ({ settledAt }) => settledAt,
    },
    {
      name: "period",
      heading: "Period",
      whole: true,
      mayBeEmpty: true,
      least: 0,
      whenSettled: ({ period }) => period,
    },
  ],
  summarised: "settled_at",
  censored: true,
  hideAfter(generations, [settledAt, period]) {
    for (let trial = 0; trial < period.length; trial++) {
      // In a journal of version 1, a period of 0 marks a trial that did not settle.
      const known = period[trial] > 0 && settledAt[trial] + period[trial] <= generations;
      if (!known) settledAt[trial] = period[trial] = NaN;
    }
  },
  summaryColumns: [
    { name: "settled_fraction", emptyIfGivenUp: true, least: 0, most: () => 1 },
    { name: MEAN.mean, mayBeEmpty: true, least: 0, fits: withinTheRun },
    { name: "median_settled_at", mayBeEmpty: true, least: 0, fits: withinTheRun },
    ...spreadColumns(MEAN).map((column) => ({ ...column, addedLater: true })),
  ],
  /** An unsettled trial counts as infinitely late, which empties any figure that depends on it. */
  summariser() {
    const tally = new Tally();
    return {
      add: (value) => tally.add(Number.isNaN(value) ? Infinity : value),
      cells: (unknown) =>
        figuresThatHold(tally, unknown, LEAST_AGE_GIVEN_UP, (all) => {
          const found = all.describe();
          const { [MEAN.mean]: mean, ...spread } = meanCells(MEAN, found);
          return {
            settled_fraction: toCell((found.count - all.countOf(Infinity)) / found.count),
            [MEAN.mean]: mean,
            median_settled_at: toCell(found.median),
            ...spread,
          };
        }),
    };
  },
  mean: MEAN,
  statistics: [
    {
      name: "settling",
      column: MEAN.mean,
      label: "Average settling time",
      axisTitle: "Average settling time (generations)",
      interval: (row) => meanInterval(row, MEAN, 0),
      gap: "not every trial settled",
      ofTrial: { label: "Settling time", axisTitle: "Settling time (generations)" },
    },
    {
      name: "median-settling",
      column: "median_settled_at",
      label: "Median settling time",
      axisTitle: "Median settling time (generations)",
      gap: "half the trials or more did not settle",
    },
    shareOfTrials({
      name: "settled",
      column: "settled_fraction",
      label: "Settled trials",
      heading: "Settled",
      counts: (time) => !Number.isNaN(time),
      axisTitle: "Share of trials that settled",
    }),
  ],
};

/** The trial that settled last. */
export interface LongestLived extends Series {
  readonly trial: number;
  readonly settledAt: number;
  readonly period: number;
}

/** The longest-lived among a record so far and some more trials. The earlier one wins a tie. */
export function longestLivedOf(
  record: LongestLived | undefined,
  series: Series,
  firstTrial: number,
  columns: ReadonlyMap<string, Float64Array>,
): LongestLived | undefined {
  let best = record;
  columns.get("settled_at")?.forEach((settledAt, index) => {
    if (!(settledAt > (best?.settledAt ?? -1))) return;
    best = {
      ...series,
      trial: firstTrial + index,
      settledAt,
      period: columns.get("period")![index],
    };
  });
  return best;
}
