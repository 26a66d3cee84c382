// A trials or census file that is as its sweep wrote it, read one point at a time.
import { axesOf, columnsOf, inFileOrder } from "../../axes/axes.js";
import type { Axis, Point } from "../../axes/axes.js";
import { InputError } from "../../input/input-error.js";
import { measuresOf, trialColumnsOf } from "../../measures/measures.js";
import type { Spec } from "../../trials/spec.js";
import { linesOf } from "./bytes.js";
import type { Bytes } from "./bytes.js";
import { CsvRow } from "./csv-row.js";
import { CsvTable, cellsOfLine } from "./csv-table.js";
import { SEED, TRIAL } from "./trials.js";

/** Finds a point by leaping through the file, so neither time nor memory follows its length. */
export class SortedTable {
  private readonly table: CsvTable;
  private readonly row: CsvRow;
  private readonly axes: readonly Axis[];
  /** The points that were found last, and where their rows end. The next is mostly just after one of them. */
  private recent: { point: Point; end: number }[] = [];

  constructor(
    private readonly bytes: Bytes,
    private readonly spec: Spec,
  ) {
    this.table = new CsvTable(bytes);
    this.axes = axesOf(spec);
    // Such a file has no thousands separators, so its numbers can be read in one way only.
    this.table.numbers.learn(this.table.delimiter === "," ? "0.5" : "0,5");
    // Two of the user's measures may differ only in a way that a typed heading is allowed to.
    this.row = new CsvRow(this.table.numbers, this.axes, this.table.headings);
  }

  points(): Point[] {
    const points: Point[] = [];
    let cells = this.cellsAt(this.endOfLine(0));
    while (cells) {
      const point = this.row.moveTo(cells)!;
      points.push(point);
      cells = this.cellsAt(this.spanOf(point)[1]);
    }
    return points;
  }

  /** Each row of a point, as `read` takes it. `skip` passes over the first rows without reading them all. */
  *rowsAt<T>(
    point: Point,
    read: (row: CsvRow) => T,
    skip?: (cells: string[]) => boolean,
  ): Generator<T, void> {
    const [start, end] = this.spanOf(point);
    const from = skip ? this.skipWhile(start, end, skip) : start;
    for (const cells of this.table.cellsBetween(from, end)) {
      this.row.moveTo(cells);
      yield read(this.row);
    }
  }

  /** The named values of each trial of a point, from trial `first` on. NaN is no value. */
  trialsAt(point: Point, names: readonly string[], first: number = 1): Generator<number[], void> {
    const known = [SEED, TRIAL, ...trialColumnsOf(measuresOf(this.spec))];
    const columns = names.map((name) => known.find((column) => column.name === name)!);
    const place = this.table.columns.indexOf(TRIAL.name);
    const isEarlier =
      first > 1 ? (cells: string[]): boolean => Number(cells[place]) < first : undefined;
    return this.rowsAt(
      point,
      (row) => columns.map((column) => row.figure(column) ?? NaN),
      isEarlier,
    );
  }

  private spanOf(point: Point): [start: number, end: number] {
    const orderOf = (cells: string[]): number => {
      const other = this.row.moveTo(cells);
      if (!other) throw new InputError("its rows are no longer as the sweep wrote them.");
      return inFileOrder(other, point);
    };
    const earlier = this.recent.filter((each) => inFileOrder(each.point, point) < 0);
    const from =
      earlier.length > 0 ? Math.max(...earlier.map(({ end }) => end)) : this.endOfLine(0);
    const start = this.skipWhile(from, Infinity, (cells) => orderOf(cells) < 0);
    const first = this.cellsAt(start);
    const lead = first && orderOf(first) === 0 && first.slice(0, columnsOf(this.axes).length);
    const end = lead
      ? this.skipWhile(start, Infinity, (cells) => lead.every((cell, at) => cell === cells[at]))
      : start;
    this.recent = [{ point, end }, ...this.recent.slice(0, 2)];
    return [start, end];
  }

  /** Where the first row begins that fails a test. It leaps ever further, and then ever less far. */
  private skipWhile(start: number, end: number, passes: (cells: string[]) => boolean): number {
    let at = start;
    // Nothing is to be skipped if the rows are read in order.
    const first = this.cellsAt(start);
    if (!first || !passes(first)) return start;
    for (let leap = LEAST_LEAP, isRising = true; leap >= LEAST_LEAP; leap *= isRising ? 2 : 0.5) {
      const ahead = this.endOfLine(at + leap);
      const cells = ahead < end && this.cellsAt(ahead);
      if (cells && passes(cells)) at = ahead;
      else isRising = false;
    }
    for (const line of linesOf(this.bytes, at)) {
      if (at >= end || !passes(this.cellsOf(line))) break;
      at += line.length + 1;
    }
    return at;
  }

  private endOfLine(position: number): number {
    const [rest] = linesOf(this.bytes, position);
    return rest ? position + rest.length + 1 : Number.MAX_SAFE_INTEGER;
  }

  private cellsAt(position: number): string[] | undefined {
    const [line] = position < Number.MAX_SAFE_INTEGER ? linesOf(this.bytes, position) : [];
    return line && this.cellsOf(line);
  }

  private cellsOf(line: Uint8Array): string[] {
    return cellsOfLine(decoder.decode(line), this.table.delimiter);
  }
}

/** In bytes. Over a shorter stretch, it is quicker to look at every row. */
const LEAST_LEAP = 512;
const decoder = new TextDecoder();
