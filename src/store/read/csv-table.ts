// The one reader of CSV files: those that a sweep wrote, and those that a spreadsheet saved again.
import Papa from "papaparse";
import { AXES } from "../../axes/axes.js";
import type { Axis, Point } from "../../axes/axes.js";
import { InputError, formatCount } from "../../input/input-error.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { LATER_AXES, lettersOf } from "../../measures/measures.js";
import { TABLE_NAMES, headerOf } from "../tables.js";
import { wholeLines } from "./bytes.js";
import type { Bytes } from "./bytes.js";
import { CsvRow } from "./csv-row.js";
import { NumberReader } from "./numbers.js";

const DELIMITERS = [",", ";", "\t", "|"];
/** The header must be among this many rows, and this many bytes, from the top. */
const HEAD = { rows: 200, bytes: 2 ** 16 };
/** A longer row is the rest of the file after a quote that was never closed. */
const LONGEST_ROW = 2 ** 22;
/** A row with fewer known names than this is a title or a note. */
const FEWEST_NAMES = 3;

/** The names of lifesweep's own columns, by their letters. */
const KNOWN = new Map(
  TABLE_NAMES.flatMap((table) => headerOf(table, AXES, BUILT_IN)).map((name) => [
    lettersOf(name),
    name,
  ]),
);

const knownAmong = (cells: readonly string[]): number =>
  new Set(cells.map(lettersOf).filter((cell) => KNOWN.has(cell))).size;

/** A heading such as `Mean Edge Share`, with its words joined as we join them. */
const nameOf = (heading: string): string =>
  KNOWN.get(lettersOf(heading)) ??
  heading
    .replace(/[\s-]+/g, "_")
    .replace(/^(mean|sd|n|ci95_low|ci95_high)_/i, (prefix) => prefix.toLowerCase());

/** Most lines hold no quote, and are then much quicker to cut than to parse. */
export const cellsOfLine = (line: string, delimiter: string): string[] =>
  line.includes('"') ? Papa.parse<string[]>(line, { delimiter }).data[0] : line.split(delimiter);

/** A second header, further down, has brought more columns. */
class MoreColumns extends Error {}

/** Whether a file's columns are a sweep's. Other programs' tables share a few names, such as chance. */
export function hasOwnColumns(bytes: Bytes): boolean {
  const columns = bestReading(bytes).header.map(nameOf);
  const has = (name: string): boolean => columns.includes(name);
  const isPoint = ["rows", "cols", "chance", "generations"].every(has);
  const isTable =
    has("seed") ||
    !columns.some((name) => /^(survivors|alive|living|population|average)$/i.test(name));
  return knownAmong(columns) >= 7 || (isPoint && isTable);
}

/** The header is the first row with the most known names, under whichever delimiter gives it those. */
function bestReading(bytes: Bytes): Reading {
  const head = bytes(0, HEAD.bytes);
  const text = new TextDecoder().decode(head);
  // With "\n", the "\r" of a Windows line end is white space at the end of a cell.
  const newline = text.includes("\n") ? "\n" : "\r";
  const readings = DELIMITERS.map((delimiter): Reading => {
    const rows = Papa.parse<string[]>(text, { delimiter, newline, preview: HEAD.rows }).data;
    const scores = rows.map(knownAmong);
    const best = Math.max(0, ...scores);
    const index = scores.findIndex((score) => score >= Math.min(best, 5));
    // The head may end in the middle of a number.
    const below = rows.slice(index + 1, head.length < HEAD.bytes ? undefined : -1);
    return { delimiter, newline, best, index, header: rows[index] ?? [], below };
  });
  return readings.sort((a, b) => b.best - a.best)[0];
}

interface Reading {
  readonly delimiter: string;
  readonly newline: "\n" | "\r";
  readonly best: number;
  readonly index: number;
  readonly header: readonly string[];
  readonly below: readonly string[][];
}

export class CsvTable {
  /** The columns' names as lifesweep spells them, and as the file does. */
  readonly columns: string[];
  readonly headings: string[];
  /** The columns that have the name of an axis, but hold a user's measure. */
  private readonly namesakes: Set<string> = new Set();
  readonly delimiter: string;
  readonly numbers: NumberReader;
  /** The number of the last row that has been read and is not blank, as a spreadsheet shows it. */
  lastRow: number;
  private readonly headerRow: number;
  private readonly newline: "\n" | "\r";
  private readonly firstRows: readonly string[][];

  constructor(private readonly bytes: Bytes) {
    const { delimiter, newline, best, index, header, below } = bestReading(bytes);
    if (best < FEWEST_NAMES) {
      throw new InputError(
        `no header with columns such as ${[...KNOWN.values()].slice(0, 5).join(", ")} was found. ` +
          "Give a summary or trials file of lifesweep sweep, saved as CSV in UTF-8.",
      );
    }
    this.delimiter = delimiter;
    this.newline = newline;
    this.headings = header.map((cell) => cell.trim());
    this.columns = this.namesIn(this.headings);
    this.lastRow = this.headerRow = index + 1;
    this.firstRows = below;
    this.numbers = new NumberReader(delimiter === "," ? "." : delimiter === ";" ? "," : undefined);
  }

  /** Files may have been joined end to end. If a later one has more columns, `use` starts again. */
  static read<T>(bytes: Bytes, use: (table: CsvTable) => T): T {
    for (const table = new CsvTable(bytes); ;) {
      try {
        return use(table);
      } catch (error) {
        if (!(error instanceof MoreColumns)) throw error;
      }
    }
  }

  /** Refuses a table that lacks any of these columns, and learns its decimal mark from them. */
  require(names: readonly string[]): void {
    const { columns } = this;
    const missing = names.filter((name) => !columns.includes(name));
    if (missing.length > 0) {
      throw new InputError(`the header lacks ${missing.join(", ")}. Keep the sweep's columns.`);
    }
    for (const name of names) {
      if (columns.indexOf(name) !== columns.lastIndexOf(name)) {
        throw new InputError(`two columns are named ${name}, which is ambiguous. Rename one.`);
      }
      for (const cells of this.firstRows) this.numbers.learn(cells[columns.indexOf(name)] ?? "");
    }
  }

  /** Visits each row below the header that has a point. An InputError gains the row's number. */
  forEachRow(axes: readonly Axis[], visit: (row: CsvRow, point: Point) => void): void {
    const row = new CsvRow(this.numbers, axes, this.columns);
    let number = 0;
    for (const cells of this.cellsBetween(0, Infinity)) {
      if (++number < this.headerRow || cells.every((cell) => cell.trim() === "")) continue;
      this.lastRow = number;
      try {
        const point = number > this.headerRow && row.moveTo(cells);
        if (point) visit(row, point);
        else if (knownAmong(cells) >= FEWEST_NAMES) row.useHeader(this.takeHeader(cells));
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(`row ${formatCount(number)}: ${error.message}`)
          : error;
      }
    }
  }

  private takeHeader(cells: readonly string[]): string[] {
    const headings = cells.map((cell) => cell.trim());
    const names = this.namesIn(headings);
    const more = [...names.keys()].filter((at) => !this.columns.includes(names[at]));
    this.headings.push(...more.map((at) => headings[at]));
    this.columns.push(...more.map((at) => names[at]));
    if (more.length > 0) throw new MoreColumns();
    return names;
  }

  /** In a trials file, the axes stand before the trial's number, and the measures after it. */
  private namesIn(headings: readonly string[]): string[] {
    const names = headings.map(nameOf);
    const trial = names.indexOf("trial", names.indexOf("generations"));
    return names.map((name, at) => {
      if (trial < 0 || at < trial || !LATER_AXES.includes(name)) return name;
      this.namesakes.add(headings[at]);
      return headings[at];
    });
  }

  /** The axes that it must have, and any others that it does have. */
  axes(partial: boolean): Axis[] {
    return AXES.filter(({ entry, columns: [first] }) => {
      const optional = entry.onlyIfSwept ?? (partial && entry.shapes === "dynamics");
      return !optional || (this.columns.includes(first) && !this.namesakes.has(first));
    });
  }

  /** The cells of each row between two positions, at which rows begin. */
  *cellsBetween(start: number, end: number): Generator<string[], void> {
    const { delimiter, newline } = this;
    const decoder = new TextDecoder();
    let [text, rows] = ["", 0];
    let unclosed: number | undefined;
    for (const chunk of wholeLines(this.bytes, start, end, newline.charCodeAt(0))) {
      text += decoder.decode(chunk);
      const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline });
      // A quoted cell may go on in the next chunk. A stray quote takes the rows after it into one cell.
      unclosed = errors.find(({ row = 0 }) =>
        data[row]?.some((cell) => cell.includes(newline)),
      )?.row;
      if (unclosed !== undefined && text.length > LONGEST_ROW) break;
      if (unclosed !== undefined) continue;
      if (text.endsWith(newline)) data.pop();
      yield* data;
      [text, rows] = ["", rows + data.length];
    }
    if (unclosed === undefined) return;
    throw new InputError(
      `row ${formatCount(rows + unclosed + 1)} has a quote that is not closed. Close or remove it.`,
    );
  }
}
