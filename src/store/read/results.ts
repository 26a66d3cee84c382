import { columnsOf, inFileOrder } from "../../axes/axes.js";
import type { Point } from "../../axes/axes.js";
import { InputError, formatCount, prefixErrors, quoted } from "../../input/input-error.js";
import { columnOfSummary, columnOfTrials } from "../../measures/any-column.js";
import type { AnyColumn } from "../../measures/any-column.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { findStatistic } from "../../measures/find-statistic.js";
import { figureOf } from "../../measures/measure.js";
import type { Figures, Measure, Row, Statistic, SummaryColumn } from "../../measures/measure.js";
import { builtInNamed, lettersOf, measuresInSummary } from "../../measures/measures.js";
import { objectionTo, ownNamesIn, statisticsOf } from "../../measures/measures.js";
import { summaryColumnsOf } from "../../measures/measures.js";
import { survivors } from "../../measures/survivors.js";
import type { Spec } from "../../trials/spec.js";
import { compactRow } from "../rows.js";
import type { SummaryRow } from "../rows.js";
import { readTable } from "../source.js";
import type { CsvFile, Source } from "../source.js";
import { TABLES } from "../tables.js";
import type { TableName } from "../tables.js";
import { readChanceTable, rowsOfTable } from "./chance-table.js";
import { hasOwnColumns } from "./csv-table.js";
import type { CsvTable } from "./csv-table.js";
import { measuresInTrials, summariseTrials } from "./trials.js";
import type { TrialListener } from "./trials.js";

export interface TableResults {
  readonly kind: "summary" | "trials";
  /** In the order in which a sweep writes them. */
  readonly rows: Row[];
  /** The number of the file's last row. */
  readonly lastRow?: number;
  /** Known where a trials file holds one seed throughout. */
  readonly seed?: number;
  /** How the rows hold the column that was asked for, if the file has it. */
  readonly column?: Statistic;
}

interface ReadOptions {
  /** Columns to take for users' measures. Any other unknown column may be someone's notes. */
  readonly own?: readonly string[];
  /** Is told the measures of a trials file, and gives what will hear each of its rows. */
  readonly listen?: (measures: readonly Measure[]) => TrialListener;
  /** Takes a file that has only some of a sweep's columns, which is enough for a chart. */
  readonly partial?: boolean;
  /** Gives the heading of one more column to read, if any. It is told the measures of the file. */
  readonly column?: (measures: readonly Measure[]) => string | undefined;
}

/** Reads a summary, or summarises a trials file, which may be of any size. */
export function readResults(table: CsvTable, options: ReadOptions = {}): TableResults {
  const { own = [], partial = false, column, listen } = options;
  let results: TableResults;
  if (holdsTrials(table)) {
    const axes = table.axes(partial);
    const others = table.columns.filter((name) => !columnsOf(axes).includes(name));
    const measures = measuresInTrials(others, own);
    const added = columnTyped(column?.(measures), table);
    if (added) measures.push(columnOfTrials(added));
    const found = summariseTrials(table, axes, measures, listen?.(measures));
    results = { kind: "trials", ...found, column: added && measures.at(-1)!.statistics[0] };
  } else {
    // A summary of an earlier release has no count, to show that a measure with a built-in's name is the user's.
    const counts = own
      .filter((name) => builtInNamed(name) && table.columns.includes(`mean_${name}`))
      .map((name) => `n_${name}`);
    const measures = measuresInSummary([...table.columns, ...counts]);
    const added = columnTyped(column?.(measures), table);
    const rows = summaryRows(table, measures, partial, added);
    results = { kind: "summary", rows, column: added && columnOfSummary(added) };
  }
  if (results.rows.length === 0) throw new InputError("it holds a header but no results.");
  results.rows.sort(inFileOrder);
  return { ...results, lastRow: table.lastRow };
}

/** The same for a file with only some of a sweep's columns, or a table of someone's own. */
export function readAnyResults(file: CsvFile, options: ReadOptions = {}): TableResults {
  if (hasOwnColumns(file.bytes))
    return readTable(file, (table) => readResults(table, { ...options, partial: true }));
  const table = prefixErrors(file.path, () => readChanceTable(file.bytes));
  return { kind: "summary", rows: rowsOfTable(table) };
}

/** The column with the heading that was typed, or else the one that differs only in case and spacing. */
function columnTyped(
  typed: string | undefined,
  { columns, headings }: CsvTable,
): AnyColumn | undefined {
  if (!typed) return undefined;
  const alike = headings.includes(typed)
    ? [typed]
    : [...new Set(headings)].filter(
        (each) => lettersOf(each) && lettersOf(each) === lettersOf(typed),
      );
  if (alike.length > 1) {
    throw new InputError(
      `${quoted(typed)} may mean ${alike.map(quoted).join(" or ")}. Type it exactly.`,
    );
  }
  return alike.map((heading) => ({ heading, name: columns[headings.indexOf(heading)] }))[0];
}

/** Goes by the columns after the point's, which the two tables do not share. */
function holdsTrials({ columns }: CsvTable): boolean {
  const share = (table: TableName): number => {
    const names = TABLES[table].columns([survivors]);
    return names.filter((name) => columns.includes(name)).length / names.length;
  };
  const hasStatistic = statisticsOf(BUILT_IN).some(({ column }) => columns.includes(column));
  if (hasStatistic && !columns.includes("trial")) return false;
  return share("trials") > share("summary");
}

function summaryRows(
  table: CsvTable,
  present: readonly Measure[],
  partial: boolean,
  added: AnyColumn | undefined,
): Row[] {
  const isThere = ({ name }: SummaryColumn): boolean => table.columns.includes(name);
  const columns =
    partial && (present.length > 0 || added)
      ? summaryColumnsOf(present).filter(isThere)
      : summaryColumnsOf([...new Set([survivors, ...present])]).filter(
          (each) => !each.addedLater || isThere(each),
        );
  const axes = table.axes(partial);
  table.require([
    ...columnsOf(axes),
    ...columns.map(({ name }) => name),
    ...(added ? [added.name] : []),
  ]);

  const namesakes = present.filter((each) => builtInNamed(each.name) && !BUILT_IN.includes(each));
  const names = [
    ...columns.map(({ name }) => name),
    ...namesakes.map(({ name }) => `n_${name}`),
    ...(added ? [columnOfSummary(added).column] : []),
  ];
  let blank: object | undefined;
  const found = new Map<Point, { summary: Row; row: number }>();
  table.forEachRow(axes, (row, point) => {
    // Copies of one row share its layout in V8, which takes far less time and memory than building each does.
    blank ??= compactRow(point, Object.fromEntries(names.map((name) => [name, null])));
    const figures = Object.assign({ ...blank }, point) as unknown as Figures;
    for (const each of columns) figures[each.name] = row.figure(each) ?? figures[each.name];
    if (added)
      figures[columnOfSummary(added).column] = row.figure({ name: added.name, mayBeEmpty: true });
    const [summary, earlier] = [figures as unknown as Row, found.get(point)];
    // Two files that were joined may both have a point, with some measures in common.
    for (const name of earlier ? names : []) {
      const figure = figureOf(earlier!.summary, name);
      if (figure === null || (figures[name] = figureOf(summary, name) ?? figure) === figure)
        continue;
      throw new InputError(
        `row ${formatCount(earlier!.row)} has other figures for the same point, which is ambiguous. Keep one of the two.`,
      );
    }

    for (const column of columns) checkFit(summary, column);
    found.set(point, { summary, row: table.lastRow });
  });
  return Array.from(found.values(), ({ summary }) => summary);
}

/** A spreadsheet set to the other decimal mark turns 12.375 into 12375 without a word. */
function checkFit(row: Row, { name, fits }: SummaryColumn): void {
  const value = figureOf(row, name);
  if (value === null || !fits) return;
  // A figure that the row lacks makes its bound NaN, which refuses nothing.
  const [least, most] = fits((column) => figureOf(row, column) ?? NaN, row);
  // This leaves room for figures that were rounded for display.
  const slack = 0.5 + Math.abs(value) * 1e-6;
  if (!(value < least - slack || value > most + slack)) return;
  throw new InputError(
    `${name} ${value} does not fit the row's other figures. A spreadsheet may have misread the ` +
      "decimal marks: sweep with the --csv-style that matches its language.",
  );
}

export const summaryIn = (file: CsvFile, spec: Pick<Spec, "measures"> = {}): SummaryRow[] =>
  readTable(file, (table) => readResults(table, { own: ownNamesIn(spec) })).rows as SummaryRow[];

/** Reads a source's table for one figure `y`, which may be a statistic or any column. */
export function readFor(
  y: string | undefined,
  file: CsvFile,
  { manifest }: Source,
  listen?: ReadOptions["listen"],
): TableResults {
  const column = (measures: readonly Measure[]): string | undefined =>
    y === undefined || findStatistic(y, measures) ? undefined : y;
  const guesses =
    y && !objectionTo(y) ? [y, y.replace(/^mean_/, "")].filter((name) => !builtInNamed(name)) : [];
  return readAnyResults(file, {
    own: [...ownNamesIn(manifest?.spec ?? {}), ...guesses],
    column,
    listen,
  });
}
