// A trials or census file that is as its sweep wrote it, read one point at a time.
import { AXES, axesOf, columnsOf, keyAlong } from "../../axes/axes.js";
import type { Axis, Point } from "../../axes/axes.js";
import { InputError } from "../../input/input-error.js";
import { measuresOf, trialColumnsOf } from "../../measures/measures.js";
import type { Spec } from "../../trials/spec.js";
import { linesOf } from "./bytes.js";
import type { Bytes } from "./bytes.js";
import { CsvRow } from "./csv-row.js";
import { CsvTable } from "./csv-table.js";
import { SEED, TRIAL } from "./trials.js";

/** Remembers only where each point's rows lie, so memory does not follow the number of trials. */
export class SortedTable {
  private readonly table: CsvTable;
  private readonly row: CsvRow;
  private readonly axes: readonly Axis[];
  private spans: Map<string, readonly [start: number, end: number]> | undefined;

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
    return Array.from((this.spans ??= this.findSpans()).values(), ([start]) =>
      this.row.moveTo(this.cellsAt(start)!)!,
    );
  }

  /** Each row of a point, as `read` takes it. `skip` passes over the first rows without reading them all. */
  *rowsAt<T>(
    point: Point,
    read: (row: CsvRow) => T,
    skip?: (cells: string[]) => boolean,
  ): Generator<T, void> {
    const [start, end] = (this.spans ??= this.findSpans()).get(keyAlong(AXES, point)) ?? [0, 0];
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

  private findSpans(): Map<string, readonly [number, number]> {
    const spans = new Map<string, readonly [number, number]>();
    const width = columnsOf(this.axes).length;
    for (let start = this.endOfLine(0), cells; (cells = this.cellsAt(start));) {
      const first = cells.slice(0, width);
      const point = this.row.moveTo(cells);
      const end = this.skipWhile(start, Infinity, (other) =>
        first.every((cell, at) => cell === other[at]),
      );
      const key = point && keyAlong(AXES, point);
      if (!key || spans.has(key))
        throw new InputError("its rows are no longer in the order of the sweep.");
      spans.set(key, [start, end]);
      start = end;
    }
    return spans;
  }

  /** Where the first row begins that fails a test. It leaps ever further, and then ever less far. */
  private skipWhile(start: number, end: number, passes: (cells: string[]) => boolean): number {
    let at = start;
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

  /** A sweep writes no quotes, which makes finding rows quicker than reading them. */
  private cellsOf(line: Uint8Array): string[] {
    return decoder.decode(line).split(this.table.delimiter);
  }
}

/** In bytes. Over a shorter stretch, it is quicker to look at every row. */
const LEAST_LEAP = 2048;
const decoder = new TextDecoder();
