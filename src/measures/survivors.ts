import { joined } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { isBounded } from "../cells/surface.js";
import { Tally } from "../stats/tally.js";
import { figuresThatHold, forChart, meanCells, meanInterval, shareOfTrials } from "./mean.js";
import { staysEmpty, toCell } from "./mean.js";
import { figureOf } from "./measure.js";
import type { MeanColumns, Measure, Statistic, SummaryColumn } from "./measure.js";

const MEAN: MeanColumns = {
  mean: "mean_survivors",
  sd: "sd_survivors",
  low: "ci95_low",
  high: "ci95_high",
};

/** Student's interval reaches furthest with two trials: 6.4 times their difference each way. */
const WIDEST_INTERVAL = 7;

type Figure = (column: string) => number;

const area = ({ rows, cols }: Point): number => rows * cols;
const mostAlive = (point: Point): number | undefined =>
  isBounded(point) && "boundary" in point && "rows" in point ? area(point) : undefined;
const range = (figure: Figure): number => figure("max_survivors") - figure("min_survivors");
const reach = (figure: Figure): number => WIDEST_INTERVAL * range(figure);
const amongTrials: SummaryColumn["fits"] = (figure) => [
  figure("min_survivors"),
  figure("max_survivors"),
];

/** Past ten digits, a count keeps all its whole ones, so that a mean never lies outside its trials. */
const toCount = (value: number): number | null =>
  Number.isFinite(value) && Math.abs(value) >= 1e10 ? Math.round(value) : toCell(value);

const DENSITY: Statistic = {
  name: "density",
  column: "mean_density",
  label: "Average density",
  heading: "Density",
  axisTitle: "Average density (share of cells)",
  interval(row) {
    const ends = meanInterval(row, MEAN, 0, mostAlive(row));
    // Rows that are compared may have lost their size to their sweep's name.
    const cells = area(row) || figureOf(row, MEAN.mean)! / figureOf(row, "mean_density")! || 1;
    return ends && [ends[0] / cells, ends[1] / cells];
  },
  ofTrial: {
    label: "Density",
    axisTitle: "Density (share of cells)",
    from: (alive, point) => forChart(alive / area(point)),
  },
};

/** The live cells. Every sweep measures them. */
export const survivors: Measure = {
  name: "survivors",
  noun: "survivors",
  ranks: {
    more: "more survivors",
    less: "fewer survivors",
    most: "most survivors",
    least: "fewest",
  },
  meaning: "Density is survivors over rows × columns.",
  trialColumns: [
    {
      name: "initial",
      heading: "Initial",
      whole: true,
      least: 0,
      atStart: (cells) => cells.population,
    },
    {
      name: "survivors",
      heading: "Survivors",
      whole: true,
      emptyIfGivenUp: true,
      least: 0,
      most: mostAlive,
      atEach: (view) => view.population(),
    },
  ],
  summarised: "survivors",
  summaryColumns: [
    { name: MEAN.mean, emptyIfGivenUp: true, least: 0, fits: amongTrials },
    { name: MEAN.sd, mayBeEmpty: true, least: 0, fits: (figure) => [0, range(figure)] },
    {
      name: MEAN.low,
      mayBeEmpty: true,
      fits: (figure) => [figure(MEAN.mean) - reach(figure), figure(MEAN.mean)],
    },
    {
      name: MEAN.high,
      mayBeEmpty: true,
      least: 0,
      fits: (figure) => [figure(MEAN.mean), figure(MEAN.mean) + reach(figure)],
    },
    { name: "min_survivors", whole: true, emptyIfGivenUp: true, least: 0 },
    { name: "median_survivors", emptyIfGivenUp: true, least: 0, fits: amongTrials },
    { name: "max_survivors", whole: true, emptyIfGivenUp: true, least: 0 },
    {
      name: "mean_density",
      emptyIfGivenUp: true,
      least: 0,
      fits: (figure, point) => [0, figure("max_survivors") / area(point)],
    },
    { name: "extinct_fraction", emptyIfGivenUp: true, least: 0, most: () => 1 },
  ],
  summariser(point) {
    const tally = new Tally();
    return {
      add: (value) => tally.add(value),
      cells: (unknown) =>
        figuresThatHold(tally, unknown, 0, (all) => {
          const found = all.describe();
          return joined(meanCells(MEAN, found, toCount), {
            min_survivors: found.min,
            median_survivors: found.median,
            max_survivors: found.max,
            mean_density: toCell(found.mean / area(point)),
            extinct_fraction: toCell(all.countOf(0) / found.count),
          });
        }),
    };
  },
  mean: MEAN,
  perCell: DENSITY,
  nonZeroTrials: (row) => Math.round(row.trials! * (1 - figureOf(row, "extinct_fraction")!)),
  statistics: [
    {
      name: "survivors",
      column: MEAN.mean,
      label: "Average survivors",
      isPlural: true,
      axisTitle: "Average survivors (living cells)",
      interval: (row) => meanInterval(row, MEAN, 0, mostAlive(row)),
      ofTrial: { label: "Survivors", axisTitle: "Survivors (living cells)" },
    },
    DENSITY,
    shareOfTrials({
      name: "extinct",
      column: "extinct_fraction",
      label: "Extinction",
      heading: "Extinct",
      counts: (alive) => alive === 0,
      axisTitle: "Share of trials that died out",
      caveat: (rows) =>
        !rows.every(staysEmpty) &&
        "Where the rule or noise fills an empty grid, these trials were only empty at that generation.",
    }),
  ],
};
