import { inFileOrder } from "../../axes/axes.js";
import type { Point } from "../../axes/axes.js";
import { commonestFirst } from "../../census/names.js";
import { InputError, formatCount, quoted } from "../../input/input-error.js";
import type { Column } from "../../measures/measure.js";
import type { CensusRow } from "../rows.js";
import { readTable } from "../source.js";
import type { CsvFile } from "../source.js";
import { headerOf } from "../tables.js";
import type { CsvRow } from "./csv-row.js";
import { hasOwnColumns } from "./csv-table.js";
import type { CsvTable } from "./csv-table.js";

/** One row of a census file. */
export interface Find extends Omit<CensusRow, keyof Point> {
  readonly point: Point;
}

const FIGURES: readonly Column[] = [
  { name: "count", whole: true, least: 1 },
  { name: "per_trial", least: 0 },
  { name: "share", least: 0, most: () => 1 },
  { name: "first_trial", whole: true, least: 1 },
];

/** A sweep with more rows than this finds a new object in nearly every soup. */
const MOST_FINDS = 5e6;

/** Goes by the header, since a file may have any name. */
export function readIfCensus(file: CsvFile): Find[] | undefined {
  const isCensus = ({ columns }: CsvTable): boolean =>
    columns.includes("object") && columns.includes("count");
  return hasOwnColumns(file.bytes)
    ? readTable(file, (table) => (isCensus(table) ? readCensus(table) : undefined))
    : undefined;
}

/** With their points in the order of a sweep's files. */
export function readCensus(table: CsvTable): Find[] {
  const axes = table.axes(true);
  table.require(headerOf("census", axes, []));
  const byPoint = new Map<Point, Map<string, Find>>();
  let rows = 0;
  table.forEachRow(axes, (row, point) => {
    if (++rows > MOST_FINDS) {
      throw new InputError(`the file is over the limit of ${formatCount(MOST_FINDS)} rows.`);
    }
    const find = { point, ...findIn(row) };
    if (!byPoint.has(point)) byPoint.set(point, new Map());
    if (byPoint.get(point)!.has(find.object)) {
      throw new InputError(
        `${find.object} is there twice for this point, and would count double. Keep one.`,
      );
    }
    byPoint.get(point)!.set(find.object, find);
  });
  return [...byPoint.keys()]
    .sort(inFileOrder)
    .flatMap((point) => [...byPoint.get(point)!.values()]);
}

export function findIn(row: CsvRow): Omit<Find, "point"> {
  const [object, name] = ["object", "name"].map((column) => row.text(column).trim());
  if (!/^\w+$/.test(object)) throw new InputError(`object: ${quoted(object)} is not an apgcode.`);
  const [count, per_trial, share, first_trial] = FIGURES.map((column) => row.figure(column)!);
  // A spreadsheet set to the other decimal mark turns 6.75 into 675 without a word.
  if (per_trial > count) throw new InputError(`per_trial ${per_trial} is more than the count.`);
  return { object, name, count, per_trial, share, first_trial };
}

/** An object over several points. Its point and first trial are those of the first that has it. */
export type Total = Omit<Find, "per_trial">;

/** Adds up finds by object, commonest first. */
export function totalsOf(finds: readonly Find[]): Total[] {
  const byObject = new Map<string, Find>();
  let all = 0;
  for (const find of finds) {
    const known = byObject.get(find.object);
    byObject.set(find.object, known ? { ...known, count: known.count + find.count } : find);
    all += find.count;
  }
  return Array.from(byObject.values(), (total) => ({ ...total, share: total.count / all })).sort(
    commonestFirst,
  );
}

const LONGEST_LABEL = 28;

/** The common name, or else the code, cut short if it is long. */
export function labelOf({ object, name }: Pick<Find, "object" | "name">): string {
  const label = name || object;
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}
