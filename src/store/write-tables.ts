// From the trials in a store to the rows of a sweep's tables, and from those to CSV text.
import { axesOf, cellAt, columnsOf, joined } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { commonName, commonestFirst } from "../census/names.js";
import { hasGivenUp } from "../measures/given-up.js";
import { toCell } from "../measures/mean.js";
import { measuresOf } from "../measures/measures.js";
import { longestLivedOf } from "../measures/settling.js";
import type { LongestLived } from "../measures/settling.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import type { Counts } from "../trials/sums.js";
import { formatCells } from "./csv-style.js";
import type { CsvStyle } from "./csv-style.js";
import type { CensusRow, SummaryRow } from "./rows.js";
import { PointSummary } from "./summary.js";
import { byTable, tablesOf } from "./tables.js";
import type { TableName } from "./tables.js";
import { trialRows } from "./trial-rows.js";
import type { TrialStore, TrialValues } from "./trial-store.js";

/** Is given the rows of the tables, in the order of the files. */
export interface RowSink {
  /** Some trials of a point. A promise holds the next ones back. */
  trials(point: Point, values: TrialValues): Promise<void> | undefined;
  /** Once all the point's trials have come. */
  point(row: SummaryRow, census: readonly CensusRow[]): void;
}

export interface Summary {
  readonly summary: SummaryRow[];
  readonly longestLived: LongestLived | undefined;
}

/** `ranges` are all the trials of each series, in the order of the files. */
export async function tabulate(
  store: TrialStore,
  ranges: readonly TrialRange[],
  sink: RowSink,
): Promise<Summary> {
  const { spec } = store;
  const measures = measuresOf(spec);
  const summary: SummaryRow[] = [];
  let longestLived: LongestLived | undefined;
  for (const range of ranges) {
    for (const [index, generations] of spec.generations.entries()) {
      const point = joined(range.series, { generations });
      const gathered = new PointSummary(point, measures);
      for (const values of store.read(range, index, measures)) {
        gathered.addAll(values);
        longestLived = longestLivedOf(longestLived, range.series, values.first, values.columns);
        const pause = sink.trials(point, values);
        if (pause) await pause;
      }
      const row = gathered.row();
      summary.push(row);
      sink.point(
        row,
        spec.census ? censusRows(point, range.count, store.counts(range, index)) : [],
      );
    }
  }
  // A soup that was given up may have outlived any other.
  return { summary, longestLived: summary.some(hasGivenUp) ? undefined : longestLived };
}

function censusRows(point: Point, trials: number, { byName }: Counts): CensusRow[] {
  const found = Array.from(byName, ([object, each]) => ({ object, ...each })).sort(commonestFirst);
  const total = found.reduce((sum, { count }) => sum + count, 0);
  return found.map(({ object, count, firstTrial }) =>
    joined(point, {
      object,
      name: commonName(object, point.rule) ?? "",
      count,
      per_trial: toCell(count / trials)!,
      share: toCell(count / total)!,
      first_trial: firstTrial,
    }),
  );
}

const FLUSH_AT = 2 ** 18;

/** Turns rows into the text of the CSV files, and hands that to `write` a piece at a time. */
export class CsvSink implements RowSink {
  private readonly headers: Record<TableName, string[]>;
  private readonly pending: Record<TableName, string>;
  private readonly pointColumns: readonly string[];

  constructor(
    private readonly spec: Spec,
    private readonly style: CsvStyle,
    private readonly write: (table: TableName, text: string) => void,
    private readonly signal?: AbortSignal,
  ) {
    this.pointColumns = columnsOf(axesOf(spec));
    this.headers = byTable(({ columns }) => [...this.pointColumns, ...columns(measuresOf(spec))]);
    this.pending = byTable(() => "");
    for (const table of tablesOf(spec))
      this.pending[table] = `${formatCells(this.headers[table], style)}\n`;
  }

  trials(point: Point, values: TrialValues): Promise<void> | undefined {
    const { spec, style, pending } = this;
    const cells = this.pointColumns.map((column) => cellAt(point, column));
    pending.trials += trialRows(formatCells([...cells, spec.seed, ""], style), values, style);
    if (pending.trials.length + pending.census.length < FLUSH_AT) return undefined;
    this.flush();
    return breathe(this.signal);
  }

  point(row: SummaryRow, census: readonly CensusRow[]): void {
    this.add("summary", row);
    for (const each of census) this.add("census", each);
  }

  flush(): void {
    for (const table of tablesOf(this.spec)) {
      this.write(table, this.pending[table]);
      this.pending[table] = "";
    }
  }

  private add(table: TableName, row: Point): void {
    const cells = this.headers[table].map((column) => cellAt(row, column));
    this.pending[table] += `${formatCells(cells, this.style)}\n`;
  }
}

/** Lets other work in, such as the handling of Ctrl-C, and throws if the signal has been aborted. */
export async function breathe(signal: AbortSignal | undefined): Promise<void> {
  if (!signal) return;
  await new Promise((resolve) => (globalThis.setImmediate ?? setTimeout)(resolve));
  signal.throwIfAborted();
}
