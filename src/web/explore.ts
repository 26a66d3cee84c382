// What the explorer shows of a sweep. The server and the page both answer with this, from a `Source`.
import type { Point } from "../axes/axes.js";
import { statisticsIn } from "../charts/statistics.js";
import { prefixErrors } from "../input/input-error.js";
import { figureOf } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import type { Manifest } from "../store/manifest.js";
import { findIn } from "../store/read/census.js";
import { summaryIn } from "../store/read/results.js";
import { SortedTable } from "../store/read/sorted-table.js";
import type { SummaryRow, TrialRow } from "../store/rows.js";
import { tableOf } from "../store/source.js";
import type { Source } from "../store/source.js";
import { TABLES, tablesOf } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import { MOST_ROWS } from "./api.js";
import type { Made, PointCensus, SweepView } from "./api.js";

/** A source that has its manifest. */
export type StoredSweep = Source & { readonly manifest: Manifest };

export const fileNameOf = (name: string, table: TableName): string =>
  `${name}${TABLES[table].suffix}.csv`;

export async function viewOf(sweep: StoredSweep, version: string): Promise<SweepView> {
  const { name, manifest } = sweep;
  const { title, hypothesis, spec, command } = manifest;
  const summary = summaryIn(tableOf(sweep, "summary"), spec);
  const tables: SweepView["tables"] = {};
  for (const table of tablesOf(spec)) {
    const file = sweep.tables[table];
    tables[table] = !file ? "missing" : (await file.isIntact()) ? "intact" : "changed";
  }
  const present = tablesOf(spec).filter((table) => tables[table] !== "missing");
  return {
    name,
    version,
    title,
    hypothesis,
    seed: spec.seed,
    command,
    measured: { settle: spec.settle, measures: spec.measures },
    patterns: spec.patterns,
    statistics: statisticsIn(summary).map((each) => each.name),
    usualStatistic: usualStatisticOf(manifest, summary),
    summary,
    tables,
    files: [...present.map((table) => fileNameOf(name, table)), `${name}.json`],
  };
}

/** A sweep is about the measure that it watched or added, if half its points have a value of that. */
function usualStatisticOf({ spec }: Manifest, summary: readonly SummaryRow[]): string {
  const [survivors, ...added] = measuresOf(spec);
  const subject = added.find(({ name }) => name === spec.precisionOf) ?? added[0] ?? survivors;
  const isKnown = ({ column }: { column: string }): boolean =>
    2 * summary.filter((row) => figureOf(row, column) !== null).length >= summary.length;
  return (subject.statistics.find((each) => !each.isShare && isKnown(each)) ?? survivors).name;
}

function sorted(sweep: StoredSweep, table: TableName): SortedTable {
  const { path, bytes } = tableOf(sweep, table);
  return prefixErrors(path, () => new SortedTable(bytes, sweep.manifest.spec));
}

export function trialsAt(
  sweep: StoredSweep,
  point: Point,
  first: number,
  most: number,
): TrialRow[] {
  const names = TABLES.trials.columns(measuresOf(sweep.manifest.spec));
  const page: TrialRow[] = [];
  for (const values of sorted(sweep, "trials").trialsAt(point, names, first)) {
    const cells = names.map((column, at) => [column, values[at]]);
    if (page.push({ ...point, ...Object.fromEntries(cells) } as TrialRow) === most) break;
  }
  return page;
}

export function censusAt(sweep: StoredSweep, point: Point): PointCensus {
  const finds = [];
  for (const find of sorted(sweep, "census").rowsAt(point, findIn)) {
    if (finds.push(find) === MOST_ROWS) break;
  }
  return finds;
}

/** The text that `lifesweep chart` or `lifesweep report` would write. Their code is large, and loads only now. */
export async function textOf(sweep: StoredSweep, kind: Made): Promise<string> {
  if (kind === "report") {
    const [{ reportOf }, { htmlOf }] = await Promise.all([
      import("../report/sections/sections.js"),
      import("../report/html.js"),
    ]);
    return htmlOf((await reportOf(sweep)).passages);
  }
  const [{ usualChart }, { renderSvg }] = await Promise.all([
    import("../charts/usual-chart.js"),
    import("../charts/render.js"),
  ]);
  const { title, spec } = sweep.manifest;
  return renderSvg(
    usualChart(summaryIn(tableOf(sweep, "summary"), spec), { title, seed: spec.seed }),
  );
}
