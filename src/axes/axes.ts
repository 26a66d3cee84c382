// All that follows from the entries: the types of points and lists, and the ways to handle them.
import { splitList } from "../input/lists.js";
import type { TypedList } from "../input/lists.js";
import type { Size } from "../input/values.js";
import type { AxisEntry } from "./axis.js";
import { ENTRIES, isLineRule } from "./entries.js";

type Entries = typeof ENTRIES;

export type AxisName = keyof Entries;
export type AxisOption = Entries[Exclude<AxisName, "sweep">]["option"];

type ValueOf<Name extends AxisName> = ReturnType<Entries[Name]["parse"]>;
type OnlyIfSwept = {
  [Name in AxisName]: Entries[Name] extends { onlyIfSwept: true } ? Name : never;
}[AxisName];
type Always = Exclude<AxisName, OnlyIfSwept>;

type Fields<Names extends AxisName> = { readonly [Name in Names]: ValueOf<Name> };
type Lists<Names extends AxisName> = {
  readonly [Name in Names as Entries[Name]["option"]]: readonly ValueOf<Name>[];
};

/** A value of each axis, under its column names: what sets one row of a summary apart. */
export type Point = Size & Fields<Exclude<Always, "size">> & Partial<Fields<OnlyIfSwept>>;

/** A point without its generations. The same trials are measured at each value of that axis. */
export type Series = Omit<Point, "generations">;

/** The values that a sweep takes along each axis, sorted and without duplicates. Rules may be sets. */
export type AxisLists = Lists<Always> & Partial<Lists<Exclude<OnlyIfSwept, "sweep">>>;

/** For code that treats all axes alike, a value is any of these. */
export type AxisValue = ValueOf<AxisName>;

type Cells = Record<string, string | number>;

const ascending = (a: string | number, b: string | number): number => Number(a > b) - Number(a < b);

/** An entry, applied to points and specs. */
export class Axis {
  readonly option: AxisOption;
  readonly columns: readonly string[];
  /** What a point or a spec without this axis has. */
  private readonly usual: AxisValue | undefined;

  constructor(
    readonly name: AxisName,
    readonly entry: AxisEntry<AxisValue>,
  ) {
    this.option = entry.option as AxisOption;
    this.columns = entry.columns ?? [name];
    this.usual = entry.onlyIfSwept && entry.parse(entry.fallback);
  }

  parseList(list: TypedList): AxisValue[] {
    if (this.entry.parseList) return this.entry.parseList(list);
    const values = new Set(splitList(list).map((item) => this.entry.parse(item)));
    return [...values].sort((a, b) => ascending(this.entry.format(a), this.entry.format(b)));
  }

  formatList(values: readonly AxisValue[]): string[] {
    return this.entry.formatList?.(values) ?? values.map((value) => this.entry.format(value));
  }

  /** Whether a spec with these values leaves the axis out. */
  isLeftOut(values: readonly AxisValue[]): boolean {
    return values.length === 1 && values[0] === this.usual;
  }

  /** The list as the spec holds it, where a set of rules is one item. */
  itemsIn(spec: AxisLists): readonly AxisValue[] {
    return spec[this.option] ?? [this.usual!];
  }

  expand(items: readonly AxisValue[]): readonly AxisValue[] {
    return this.entry.expand?.(items) ?? items;
  }

  listIn(spec: AxisLists): readonly AxisValue[] {
    return this.expand(this.itemsIn(spec));
  }

  valueAt(point: Partial<Point>): AxisValue {
    // A point holds the keys of an object value as its own, so it can stand in for that value.
    return this.entry.columns ? (point as Size) : ((point as Cells)[this.name] ?? this.usual);
  }

  /** A value as it stands in a point. */
  fieldsOf(value: AxisValue): Partial<Point> {
    return typeof value === "object" ? value : { [this.name]: value };
  }

  /** The point's value as it would be typed. */
  spell(point: Partial<Point>): string {
    return this.entry.format(this.valueAt(point), point.rule);
  }

  label(point: Point): string {
    return this.entry.label(this.valueAt(point), point);
  }

  /** The label as it reads among other words. */
  phrase(point: Point): string {
    return this.entry.phrase(this.label(point));
  }

  /** The order in charts. */
  compare(a: Point, b: Point): number {
    return this.entry.compare?.(this.valueAt(a), this.valueAt(b)) ?? this.compareInFiles(a, b);
  }

  compareInFiles(a: Point, b: Point): number {
    if (!this.entry.columns && this.valueAt(a) === this.valueAt(b)) return 0;
    const keyAt = (point: Point): number =>
      this.entry.sortKey?.(this.valueAt(point)) ?? (this.valueAt(point) as number);
    if (!this.entry.columns) return ascending(keyAt(a), keyAt(b));
    const differing = this.columns.find((column) => cellAt(a, column) !== cellAt(b, column));
    return differing ? ascending(cellAt(a, differing), cellAt(b, differing)) : 0;
  }
}

export const cellAt = (point: Partial<Point>, column: string): string | number =>
  (point as Cells)[column];

/** Every axis that a chart can show. */
export const CHART_AXES: readonly Axis[] = Object.entries(ENTRIES).map(
  ([name, entry]) => new Axis(name as AxisName, entry as AxisEntry<AxisValue>),
);

/** Every axis that a sweep can vary, in the order of the files. */
export const AXES: readonly Axis[] = CHART_AXES.filter(({ entry }) => entry.shapes !== "source");

export const AXIS = Object.fromEntries(CHART_AXES.map((axis) => [axis.name, axis])) as Readonly<
  Record<AxisName, Axis>
>;

/** The axes that decide these things, in the order asked for. */
export const axesShaping = (...things: AxisEntry<AxisValue>["shapes"][]): Axis[] =>
  things.flatMap((thing) => AXES.filter((axis) => axis.entry.shapes === thing));

export const SERIES_AXES: readonly Axis[] = AXES.filter((axis) => axis.entry.shapes !== "time");
export const BOARD_AXES: readonly Axis[] = axesShaping("dynamics", "grid");

/** The axes that a spec lists, and whose columns its files have. */
export const axesOf = (spec: AxisLists): Axis[] => AXES.filter((axis) => axis.option in spec);

/** Its rows at the most, since a line rule may make two sizes one. */
export const pointsIn = (spec: AxisLists): number =>
  axesOf(spec).reduce((product, axis) => product * axis.listIn(spec).length, 1);

/** The axes whose columns a point has. */
export const axesAt = (point: Partial<Point>): Axis[] =>
  CHART_AXES.filter((axis) => axis.columns[0] in point);

export const columnsOf = (axes: readonly Axis[]): string[] => axes.flatMap((axis) => axis.columns);

/** The point alone, from a row or anything else that holds one. */
export const pointOf = (row: Point): Point =>
  Object.fromEntries(
    columnsOf(axesAt(row)).map((name) => [name, cellAt(row, name)]),
  ) as unknown as Point;

/** Text that is equal for points that agree along these axes. */
export function keyAlong(axes: readonly Axis[], point: Partial<Point>): string {
  const cells: unknown[] = [];
  for (const axis of axes) {
    if (!axis.entry.columns) cells.push(axis.valueAt(point));
    else for (const column of axis.columns) cells.push(cellAt(point, column));
  }
  // Text that was added up would keep all its pieces, for as long as a map holds it.
  return cells.join(" ");
}

export const seriesKey = (series: Series): string => keyAlong(SERIES_AXES, series);

export const samePoint = (a: Point, b: Point): boolean => inFileOrder(a, b) === 0;

export const inFileOrder = (a: Point, b: Point): number =>
  AXES.reduce((order, axis) => order || axis.compareInFiles(a, b), 0);

export const isLine = ({ rule }: Series): boolean => isLineRule(rule);

/**
 * For objects that are made for every point. Spreading would do the same, but V8 then gives each one
 * a hidden class of its own, which takes more time and memory than the object does.
 */
export const joined = <A extends object, B extends object>(a: A, b: B): A & B =>
  Object.assign({}, a, b);

/** Every series of a spec, in the order of the files. */
export function seriesOf(spec: AxisLists): Series[] {
  let partial: Partial<Point>[] = [{}];
  for (const axis of axesOf(spec).filter((each) => SERIES_AXES.includes(each))) {
    const values = axis.listIn(spec);
    partial = partial.flatMap((start) =>
      (axis.entry.under?.(start.rule!, values) ?? values).map((value) =>
        joined(start, axis.fieldsOf(value)),
      ),
    );
  }
  return partial as Series[];
}

/** The items whose points agree along some axes, in the order in which they first come. */
export function groupAlong<T>(
  axes: readonly Axis[],
  items: readonly T[],
  pointOfItem: (item: T) => Partial<Point>,
): T[][] {
  const groups = new Map<unknown, T[]>();
  // A single value is its own key, which saves a large report most of its time.
  const [only] = axes.length === 1 && !axes[0].entry.columns ? axes : [];
  for (const item of items) {
    const key = only ? only.valueAt(pointOfItem(item)) : keyAlong(axes, pointOfItem(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** A point's place along an axis of numbers. A size stands at its width. */
export const numberAt = (axis: Axis, point: Partial<Point>): number =>
  cellAt(point, axis.columns.at(-1)!) as number;

/** What all the points of a curve along an axis have in common. */
export const pointWithout = (axis: Axis | undefined, row: Point): Partial<Point> =>
  Object.fromEntries(
    Object.entries(pointOf(row)).filter(([column]) => !axis?.columns.includes(column)),
  );
