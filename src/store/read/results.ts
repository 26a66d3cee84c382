import { columnsOf, inFileOrder } from "../../axes/axes.js";
import type { Point } from "../../axes/axes.js";
import { InputError, formatCount, quoted } from "../../input/input-error.js";
import { columnOfSummary, columnOfTrials } from "../../measures/any-column.js";
import type { AnyColumn } from "../../measures/any-column.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { figureOf } from "../../measures/measure.js";
import type { Figures, Measure, Row, Statistic, SummaryColumn } from "../../measures/measure.js";
import { lettersOf, measuresInSummary, statisticsOf } from "../../measures/measures.js";
import { summaryColumnsOf } from "../../measures/measures.js";
import { survivors } from "../../measures/survivors.js";
import { compactRow } from "../rows.js";
import { TABLES } from "../tables.js";
import type { TableName } from "../tables.js";
import { axesIn } from "./csv-row.js";
import type { CsvTable } from "./csv-table.js";
import { measuresInTrials, summariseTrials } from "./trials.js";
import type { TrialOptions } from "./trials.js";

export interface Results {
  readonly kind: "summary" | "trials";
  /** In the order in which a sweep writes them. */
  readonly rows: Row[];
  /** Known where a trials file holds one seed throughout. */
  readonly seed?: number;

  /** How the rows hold the column that was asked for, if the file has it. */
  readonly column?: Statistic;
}

export interface ReadOptions extends TrialOptions {
  /** Takes a file that has only some of a sweep's columns, which is enough for a chart. */
  readonly partial?: boolean;
  /** Gives the heading of one more column to read, if any. It is told the measures of the file. */
  readonly column?: (measures: readonly Measure[]) => string | undefined;
}

/** Reads a summary, or summarises a trials file, which may be of any size. */
export function readResults(table: CsvTable, options: ReadOptions = {}): Results {
  const { partial = false } = options;
  let results: Results;
  if (holdsTrials(table)) {
    const measures = measuresInTrials(table.columns, options.own ?? []);
    const added = columnTyped(options.column?.(measures), table);
    if (added) measures.push(columnOfTrials(added));
    const found = summariseTrials(
      table,
      axesIn(table.columns, partial),
      measures,
      options.listen?.(measures),
    );
    results = {
      kind: "trials",
      ...found,
      ...(added && { column: measures.at(-1)!.statistics[0] }),
    };
  } else {
    const added = columnTyped(options.column?.(measuresInSummary(table.columns)), table);
    results = {
      kind: "summary",
      rows: summaryRows(table, partial, added),
      ...(added && { column: columnOfSummary(added) }),
    };
  }
  if (results.rows.length === 0) throw new InputError("it holds a header but no results.");
  results.rows.sort(inFileOrder);
  return results;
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

function summaryRows(table: CsvTable, partial: boolean, added: AnyColumn | undefined): Row[] {
  const present = measuresInSummary(table.columns);
  const isThere = ({ name }: SummaryColumn): boolean => table.columns.includes(name);
  const columns =
    partial && (present.length > 0 || added)
      ? summaryColumnsOf(present).filter(isThere)
      : summaryColumnsOf([...new Set([survivors, ...present])]).filter(
          (each) => !each.addedLater || isThere(each),
        );
  const axes = axesIn(table.columns, partial);
  table.require([
    ...columnsOf(axes),
    ...columns.map(({ name }) => name),
    ...(added ? [added.name] : []),
  ]);

  const found = new Map<Point, { summary: Row; row: number }>();
  table.forEachRow(axes, (row, point) => {
    const figures: Figures = Object.fromEntries(
      columns.map((each) => [each.name, row.figure(each)]),
    );
    if (added)
      figures[columnOfSummary(added).column] = row.figure({ name: added.name, mayBeEmpty: true });
    const earlier = found.get(point);
    // Two files that were joined may both have a point, with some measures in common.
    for (const name of earlier ? Object.keys(figures) : []) {
      const figure = figureOf(earlier!.summary, name);
      if (figure === null || (figures[name] ??= figure) === figure) continue;
      throw new InputError(
        `row ${formatCount(earlier!.row)} has other figures for the same point, which is ambiguous. Keep one of the two.`,
      );
    }
    const summary = compactRow(point, figures) as Row;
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
