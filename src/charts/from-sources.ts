// The chart that `lifesweep chart` draws of one or more sweeps or tables.
import type { TopLevelSpec } from "vega-lite";
import type { Point } from "../axes/axes.js";
import { InputError, formatCount, prefixErrors } from "../input/input-error.js";
import { isAnyColumn } from "../measures/any-column.js";
import { BUILT_IN } from "../measures/built-in.js";
import { findStatistic } from "../measures/find-statistic.js";
import type { Measure } from "../measures/measure.js";
import { lettersOf, trialColumnsOf } from "../measures/measures.js";
import { compare, comparedOf } from "../store/compare.js";
import { SPREADSHEET_ROWS } from "../store/csv-style.js";
import { readIfCensus } from "../store/read/census.js";
import type { Find } from "../store/read/census.js";
import { readFor } from "../store/read/results.js";
import type { TableResults } from "../store/read/results.js";
import type { TrialListener } from "../store/read/trials.js";
import { tableOf } from "../store/source.js";
import type { CsvFile, Source } from "../store/source.js";
import { censusChart } from "./census-chart.js";
import { withDifferences } from "./differences.js";
import { heatMap } from "./heat-map.js";
import { histogram } from "./histogram.js";
import { hasManyRules } from "./many-rules.js";
import { forPrint } from "./print.js";
import type { ChartKind, ChartRequest } from "./request.js";
import { ruleMap } from "./rule-map.js";
import { ruleRanking } from "./rule-ranking.js";
import { selected } from "./selection.js";
import { spreadChart } from "./spread-chart.js";
import { statisticHeld } from "./statistics.js";
import { survivalChart } from "./survival-chart.js";
import { sweepChart } from "./sweep-chart.js";
import type { ChartOptions } from "./sweep-chart.js";
import { TrialSpread } from "./trial-spread.js";
import { usualChart } from "./usual-chart.js";

export interface SourceChart {
  readonly spec: TopLevelSpec;
  readonly points: number;
  /** Reasons to doubt that the files hold all that their sweeps found. */
  readonly warnings: readonly string[];
}

const OF_SUMMARY = {
  usual: usualChart,
  lines: sweepChart,
  heatmap: heatMap,
  ranking: ruleRanking,
  map: ruleMap,
};
const OF_TRIALS = { spread: spreadChart, histogram, survival: survivalChart };

const showsTrials = (kind: ChartKind): kind is keyof typeof OF_TRIALS => kind in OF_TRIALS;

/** A table that was asked for is used as it is, unless it is a summary and the chart needs single trials. */
export function fileToChart(
  source: Source,
  { kind, options: { y = "survivors" } }: ChartRequest,
): CsvFile {
  const { given, manifest } = source;
  const onlyInTrials =
    !findStatistic(y, BUILT_IN) &&
    trialColumnsOf(BUILT_IN).some(({ name }) => lettersOf(name) === lettersOf(y));
  const needsTrials = manifest && (showsTrials(kind) || (onlyInTrials && !given));
  return tableOf(source, needsTrials && given !== "census" ? "trials" : (given ?? "summary"));
}

/** One source, as far as the chart needs it. */
interface Loaded extends Partial<TableResults> {
  readonly source: Source;
  readonly file: CsvFile;
  readonly finds?: readonly Find[];
  readonly spread?: TrialSpread | undefined;
}

export async function chartOfSources(
  sources: readonly Source[],
  request: ChartRequest,
): Promise<SourceChart> {
  const all = sources.map((source) => load(source, request));
  const seeds = new Set(
    all.map(({ kind, seed, source }) => (kind === "trials" ? seed : source.manifest?.spec.seed)),
  );
  const options = { ...request.options, seed: seeds.size === 1 ? [...seeds][0] : undefined };
  const draw = all.some(({ finds }) => finds) ? chartOfCensus : chartOfMeasures;
  const { spec, points } = await draw(all, { ...request, options });
  const warnings = (await Promise.all(all.map(doubtsAbout))).flat();
  return { spec: forPrint(spec, request.print), points, warnings };
}

function load(source: Source, request: ChartRequest): Loaded {
  const { y } = request.options;
  const file = fileToChart(source, request);
  const finds = readIfCensus(file);
  if (finds) return { source, file, finds };
  let spread: TrialSpread | undefined;
  const listen = (measures: readonly Measure[]): TrialListener => {
    spread = new TrialSpread(measures, measures.find(isAnyColumn)?.statistics[0] ?? y);
    return spread.add.bind(spread);
  };
  const results = readFor(y, file, source, showsTrials(request.kind) ? listen : undefined);
  return { source, file, ...results, spread };
}

async function chartOfCensus(
  all: readonly Loaded[],
  { kind, options, selection }: ChartRequest,
): Promise<Omit<SourceChart, "warnings">> {
  const { path } = all.find(({ finds }) => finds)!.file;
  if ((kind !== "lines" && kind !== "usual") || options.by) {
    throw new InputError(
      `${path} is a census, which has one kind of chart. Leave out --kind and --by.`,
    );
  }
  if (!all.every(({ finds }) => finds?.length || all.length === 1)) {
    throw new InputError(
      `${path} is a census, which can be drawn only with others that hold objects.`,
    );
  }
  const tables = all.map(({ finds }) => [...new Set(finds!.map(({ point }) => point))]);
  const kept = selected(tables, selection);
  const joint =
    all.length > 1
      ? compare(kept.map((rows, at) => ({ name: all[at].source.name, rows })))
      : undefined;
  // By this column a label knows that the trials ran until settled.
  const settling = all.every(({ source }) => source.manifest?.spec.settle) && {
    settled_fraction: null,
  };
  const points = new Map<Point, Point>(
    (joint?.rows ?? kept[0]).map((point) => [
      joint?.originOf(point).row ?? point,
      { ...point, ...settling },
    ]),
  );
  const shown = all.flatMap(({ finds }) =>
    finds!.flatMap((find) =>
      points.has(find.point) ? { ...find, point: points.get(find.point)! } : [],
    ),
  );
  return { spec: censusChart(shown, options), points: points.size };
}

async function chartOfMeasures(
  all: readonly Loaded[],
  request: ChartRequest,
): Promise<Omit<SourceChart, "warnings">> {
  const { kind, selection } = request;
  const summary = showsTrials(kind) && all.find(({ spread }) => !spread);
  if (summary) {
    throw new InputError(
      `${summary.file.path} is a summary, and --kind ${kind} needs single trials. Give the NAME-trials.csv file.`,
    );
  }
  const [first] = all;
  const tables = all.map(({ rows }) => rows!);
  const parts = selected(tables, selection);
  // A sweep's title speaks of its own chart, and may not be true of another view.
  const { y, x, by, logX, title } = request.options;
  const isOwn =
    all.length === 1 &&
    (kind === "usual" || kind === "lines") &&
    selection.length === 0 &&
    (y ?? x ?? by ?? logX) === undefined;
  let options: ChartOptions = {
    ...request.options,
    y: first.column ?? y,
    title: title ?? (isOwn ? first.source.manifest?.title : undefined),
  };
  let [rows] = parts;
  if (all.length > 1) {
    // Once they are joined, what a sweep never measured looks like what it could not find.
    for (const { source, rows, column } of all)
      if (y && !column) prefixErrors(source.name, () => statisticHeld(y, rows!));
    const joint = compare(
      await Promise.all(all.map(({ source }, at) => comparedOf(source, parts[at]))),
    );
    rows = joint.rows;
    for (const row of first.spread ? rows : []) {
      const { index, row: theirs } = joint.originOf(row);
      first.spread!.adopt(row, all[index].spread!, theirs);
    }
    if (kind === "lines" || (kind === "usual" && !hasManyRules(rows)))
      ({ rows, options } = withDifferences(joint, options));
  }
  const spec = showsTrials(kind)
    ? OF_TRIALS[kind](rows, first.spread!, options)
    : OF_SUMMARY[kind](rows, options);
  return { spec, points: rows.length };
}

async function doubtsAbout({ source, file, lastRow }: Loaded): Promise<string[]> {
  if (source.manifest && (await file.isIntact())) return [];
  return [
    source.manifest &&
      `${file.path} no longer matches its checksum in ${source.name}.json: it was edited, saved again or ` +
        "cut short. The chart shows it as it is now.",
    lastRow === SPREADSHEET_ROWS &&
      `${file.path} has exactly ${formatCount(SPREADSHEET_ROWS)} rows, which is where spreadsheets cut ` +
        "a longer file. Results may be missing.",
  ].filter((doubt) => typeof doubt === "string");
}
