import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { TopLevelSpec } from "vega-lite";
import { InputError, formatCount } from "../input/input-error.js";
import { isAnyColumn } from "../measures/any-column.js";
import { BUILT_IN } from "../measures/built-in.js";
import type { Measure } from "../measures/measure.js";
import { lettersOf, objectionTo, trialColumnsOf } from "../measures/measures.js";
import { SPREADSHEET_ROWS } from "../store/csv-style.js";
import { findSweep, isFile, sweepOfFile } from "../store/disk/find-sweep.js";
import { manifestIfAny, readManifest } from "../store/disk/manifest.js";
import type { Manifest } from "../store/disk/manifest.js";
import { withTable } from "../store/disk/open-table.js";
import { sweepPaths } from "../store/disk/paths.js";
import { checksumOfFile } from "../store/disk/stored.js";
import { isCensus, readCensus } from "../store/read/census.js";
import type { Find } from "../store/read/census.js";
import type { CsvTable } from "../store/read/csv-table.js";
import { readResults } from "../store/read/results.js";
import type { Results } from "../store/read/results.js";
import type { TrialListener } from "../store/read/trials.js";
import { TABLES } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import { censusChart } from "./census-chart.js";
import { heatMap } from "./heat-map.js";
import { histogram } from "./histogram.js";
import type { ChartKind, ChartRequest } from "./request.js";
import { ruleMap } from "./rule-map.js";
import { ruleRanking } from "./rule-ranking.js";
import { checkSelection, isSelected } from "./selection.js";
import { spreadChart } from "./spread-chart.js";
import { findStatistic } from "./statistics.js";
import { survivalChart } from "./survival-chart.js";
import { sweepChart } from "./sweep-chart.js";
import { TrialSpread } from "./trial-spread.js";
import { usualChart } from "./usual-chart.js";

export interface FileChart {
  readonly spec: TopLevelSpec;
  readonly points: number;
  /** Reasons to doubt that the file holds all that the sweep found. */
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

/**
 * The CSV file to draw from. One that was typed is used as it is, unless it is a sweep's summary and
 * the chart needs that sweep's trials. A name, or any other file of a sweep, stands for the sweep.
 */
export function fileToChart(typed: string, out: string, { kind, options }: ChartRequest): string {
  const isTable = isFile(typed) && !/\.(json|svg|html|ya?ml)$/i.test(typed);
  const isName = basename(typed) === typed && !/\.csv$/i.test(typed);
  const isPath = !isName || (existsSync(typed) && !isFile(sweepPaths(out, typed).manifest));
  // The reader says what is wrong with a path that leads to no file.
  if (isPath && !isFile(typed)) return typed;
  const sweep = isTable ? sweepOfFile(typed) : findSweep(out, typed);
  if (!sweep || (isTable && !(showsTrials(kind) && resolve(typed) === resolve(sweep.summary)))) {
    return typed;
  }
  const { y = "survivors" } = options;
  const onlyInTrials =
    !findStatistic(y, BUILT_IN) &&
    trialColumnsOf(BUILT_IN).some(({ name }) => lettersOf(name) === lettersOf(y));
  if (!showsTrials(kind) && !onlyInTrials) return sweep.summary;
  if (isFile(sweep.trials)) return sweep.trials;
  throw new InputError(
    `this chart needs single trials, and ${sweep.trials} is missing. Run the sweep again to ` +
      `write it: ${readManifest(sweep.manifest).command}`,
  );
}

/** The chart of a summary, trials or census CSV. */
export async function chartFromFile(path: string, request: ChartRequest): Promise<FileChart> {
  const { lastRow, ...read } = withTable(path, (table) => ({
    ...(isCensus(table)
      ? { kind: "census" as const, finds: readCensus(table) }
      : readMeasures(path, table, request)),
    lastRow: table.lastRow,
  }));
  const beside = manifestBeside(path, read.kind);
  const chart =
    read.kind === "census"
      ? chartOfCensus(path, read.finds, request, beside?.manifest)
      : chartOfMeasures(path, read, request, beside?.manifest);
  return { ...chart, warnings: await doubtsAbout(path, { kind: read.kind, lastRow }, beside) };
}

function chartOfCensus(
  path: string,
  finds: readonly Find[],
  { kind, options, selection }: ChartRequest,
  manifest: Manifest | undefined,
): Omit<FileChart, "warnings"> {
  if ((kind !== "lines" && kind !== "usual") || options.by) {
    throw new InputError(
      `${path} is a census, which has one kind of chart. Leave out --kind and --by.`,
    );
  }
  // By this column a label knows that the trials ran until settled.
  const settling = manifest?.spec.settle && { settled_fraction: null };
  const all = [...new Set(finds.map(({ point }) => point))];
  if (all.length > 0) checkSelection(all, selection);
  const points = new Map(
    all
      .filter((point) => isSelected(point, selection))
      .map((point) => [point, { ...point, ...settling }]),
  );
  const shown = finds.flatMap((find) => {
    const point = points.get(find.point);
    return point ? { ...find, point } : [];
  });
  return {
    spec: censusChart(shown, { ...options, seed: manifest?.spec.seed }),
    points: points.size,
  };
}

/** For a chart of single trials, it also gathers their values. */
function readMeasures(
  path: string,
  table: CsvTable,
  { kind, options: { y } }: ChartRequest,
): Results & { spread?: TrialSpread } {
  let spread: TrialSpread | undefined;
  const column = (measures: readonly Measure[]): string | undefined =>
    y === undefined || findStatistic(y, measures) ? undefined : y;
  const listen = (measures: readonly Measure[]): TrialListener => {
    const added = measures.find(isAnyColumn)?.statistics[0];
    const kept = (spread = new TrialSpread(measures, added ?? y));
    return (point, values) => kept.add(point, values);
  };
  const own = [
    ...(manifestBeside(path, "trials")?.manifest.spec.measures ?? []).map(({ name }) => name),
    ...(y && !objectionTo(y) ? [y, y.replace(/^mean_/, "")] : []),
  ];
  return {
    ...readResults(table, { partial: true, own, column, ...(showsTrials(kind) && { listen }) }),
    spread,
  };
}

function chartOfMeasures(
  path: string,
  results: Results & { spread?: TrialSpread },
  { kind, options, selection, tags }: ChartRequest,
  manifest: Manifest | undefined,
): Omit<FileChart, "warnings"> {
  const { spread } = results;
  if (showsTrials(kind) && !spread) {
    throw new InputError(
      `${path} is a summary, and --kind ${kind} needs single trials. Give the NAME-trials.csv file.`,
    );
  }
  checkSelection(results.rows, selection);
  const rows = results.rows.filter((row) => isSelected(row, selection));
  const captioned = {
    ...options,
    y: results.column ?? options.y,
    seed: results.kind === "trials" ? results.seed : manifest?.spec.seed,
    // A sweep's title speaks of its own chart, and may not be true of another view.
    title: options.title ?? (tags.length === 0 ? manifest?.title : undefined),
  };
  const spec = showsTrials(kind)
    ? OF_TRIALS[kind](rows, spread!, captioned)
    : OF_SUMMARY[kind](rows, captioned);
  return { spec, points: rows.length };
}

interface ManifestFile {
  readonly path: string;
  readonly manifest: Manifest;
}

/** A chart can do without it, so one that cannot be read is no reason to stop. */
function manifestBeside(file: string, kind: TableName): ManifestFile | undefined {
  const path = `${file.replace(new RegExp(`(${TABLES[kind].suffix})?\\.\\w+$`), "")}.json`;
  const manifest = manifestIfAny(path);
  return manifest && { path, manifest };
}

async function doubtsAbout(
  path: string,
  { kind, lastRow }: { kind: TableName; lastRow: number },
  beside: ManifestFile | undefined,
): Promise<string[]> {
  if (beside && (await checksumOfFile(path)) === beside.manifest.sha256[kind]) return [];
  return [
    beside &&
      `${path} no longer matches its checksum in ${beside.path}: it was edited, saved again or ` +
        "cut short. The chart shows it as it is now.",
    lastRow === SPREADSHEET_ROWS &&
      `${path} has exactly ${formatCount(SPREADSHEET_ROWS)} rows, which is where spreadsheets cut ` +
        "a longer file. Results may be missing.",
  ].filter((doubt) => typeof doubt === "string");
}
