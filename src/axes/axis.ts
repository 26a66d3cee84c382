import type { GenericSchema } from "valibot";
import type { TypedList } from "../input/lists.js";

/** The cells of one row of a CSV file, by column name. */
export interface RowCells {
  number(column: string, least: number, most: number): number;
  whole(column: string, least: number, most: number): number;
}

/**
 * All that there is to say of one parameter that a sweep can vary. `rule`, where a function takes
 * it, is the rule of the point, since a size means something else under a line rule.
 */
export interface AxisEntry<Value> {
  /** The key of its list in options, experiment files and specs. One value's flag is its name. */
  readonly option: string;
  /** For `--help`. */
  readonly describe: string;
  /** The default, as it would be typed. */
  readonly fallback: string;
  /**
   * What it decides: how the cells change, the grid's size, the soup in that grid, or when the trial
   * is measured. Trials that differ only in the last two can share a board. One axis decides nothing,
   * and only says which of several sweeps a row came from.
   */
  readonly shapes: "dynamics" | "grid" | "soup" | "time" | "source";
  /**
   * Leaves the axis out of specs, hashes and files while it has its default, which must be a single
   * value. Every new axis says this, so that released names and bytes stay as they are.
   */
  readonly onlyIfSwept?: true;
  /** For a value that is an object, its keys. Any other value has one column, named as the axis. */
  readonly columns?: readonly string[];

  parse(this: void, text: string): Value;
  /** Sorted and without duplicates. Without this, a list is just its items, in order of text. */
  parseList?(list: TypedList): Value[];
  /** Where one item of a list may stand for many values: all the values, sorted as a list is. */
  expand?(items: readonly Value[]): readonly Value[];
  /** Without this, a cell is parsed as if it had been typed. */
  read?(cells: RowCells): Value;
  readonly stored: GenericSchema<Value>;
  /** The values of a spec as they apply under one rule. */
  under?(rule: string, values: readonly Value[]): Value[];

  /** As it would be typed. */
  format(value: Value, rule?: string): string;
  /** As few items as say the same, for a command line. */
  formatList?(values: readonly Value[]): string[];

  /** A sentence for the method of a report, if the axis changes the procedure. */
  readonly meaning?: string;
  /** The heading of a legend or a column. */
  readonly title: string;
  readonly axisTitle: string;
  readonly plural: string;
  /** Names have no order. Whole numbers and rates may get a log scale unasked, and shares never do. */
  readonly scale: "names" | "whole" | "rate" | "share";
  /** With more values than this the axis is long, and a chart shows it ahead of shorter ones. */
  readonly short: number;
  /** For people. `row` is the point, with its figures if it is a row of a summary. */
  label(value: Value, row: { readonly rule?: string }): string;
  /** A label as it reads among other words. */
  phrase(label: string): string;
  /** A label as the subject or object of a sentence, where that is not just the label. */
  mention?(label: string): string;
  /** What the values are sorted by, if not by themselves. */
  sortKey?(value: Value): number;
  /** The order in charts, where it is not that of the files. */
  compare?(a: Value, b: Value): number;
}
