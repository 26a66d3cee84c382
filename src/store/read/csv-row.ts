import { columnsOf, keyAlong } from "../../axes/axes.js";
import type { Axis, AxisValue, Point } from "../../axes/axes.js";
import type { RowCells } from "../../axes/axis.js";
import { SURFACE_NAMES, isBounded } from "../../cells/surface.js";
import { InputError, formatCount, prefixErrors, quoted } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import type { Column } from "../../measures/measure.js";
import type { NumberReader } from "./numbers.js";

/** What statistics programs and people write in a cell that has no value. */
const NO_VALUE = /^(|-|–|n\/?a|#n\/a|nan|null|none)$/i;
const TOTAL = /^(grand )?(totals?|sum|average|mean)\b/i;
/** Leaves room for the interval around the largest values that a measure may have. */
const LARGEST = 100 * LIMITS.measuredValue;

/** Reads the cells of one row after another, by the names of their columns. */
export class CsvRow implements RowCells {
  private cells: readonly string[] = [];
  private point: Point | undefined;
  private places = new Map<string, number>();
  private width = 0;
  private pointPlaces: readonly number[] = [];
  /** For each axis, what each spelling has meant. A file repeats few values many times. */
  private spellings: Map<string, { fields: Partial<Point>; key: string }>[] = [];
  private readonly byValue = new Map<string, Point>();

  constructor(
    private readonly numbers: NumberReader,
    private readonly axes: readonly Axis[],
    columns: readonly string[],
  ) {
    this.useHeader(columns);
  }

  useHeader(columns: readonly string[]): void {
    this.places = new Map(columns.map((name, place) => [name, place]));
    this.width = columns.length;
    this.pointPlaces = columnsOf(this.axes).flatMap((name) => this.places.get(name) ?? []);
    this.point = undefined;
    this.spellings = this.axes.map(() => new Map());
  }

  /** Gives the same object for every row of a point, however it is spelled. A remark has no point. */
  moveTo(cells: readonly string[]): Point | undefined {
    const isLikeLast = this.pointPlaces.every((place) => cells[place] === this.cells[place]);
    this.cells = cells;
    try {
      if (cells.length > this.width && cells.slice(this.width).some((cell) => cell.trim() !== "")) {
        throw new InputError(
          `its ${cells.length} cells do not fit the header's ${this.width}. ` +
            "Name every column, and put quotes around numbers that hold the delimiter.",
        );
      }
      if (!isLikeLast || !this.point) this.point = this.findPoint();
      // A row of totals may have a number in every column, after its label.
      return this.pointPlaces[0] > 0 && TOTAL.exec(cells[0].trim())?.[0] === cells[0].trim()
        ? undefined
        : this.point;
    } catch (error) {
      if (!(error instanceof InputError && this.isRemark())) throw error;
      return (this.point = undefined);
    }
  }

  /** The number in a column, checked as the column asks. Null is an empty cell. */
  figure(column: Column): number | null {
    const { name, whole = false, least, mayBeEmpty, emptyIfGivenUp } = column;
    // One of several files that were joined may lack a column.
    if (!this.places.has(name)) return null;
    const point = this.point!;
    const mayLack = mayBeEmpty || (emptyIfGivenUp && !isBounded(point));
    if (mayLack && NO_VALUE.test(this.text(name).trim())) return null;
    return this.read(name, whole, least, column.most?.(point));
  }

  text(name: string): string {
    return this.cells[this.places.get(name) ?? this.width] ?? "";
  }

  number(name: string, least: number, most: number): number {
    return this.read(name, false, least, most);
  }

  whole(name: string, least: number, most: number): number {
    return this.read(name, true, least, most);
  }

  private read(name: string, whole: boolean, least?: number, most?: number): number {
    const cell = this.text(name);
    if (cell.trim() === "") throw new InputError(`${name} is empty. Fill it or delete the row.`);
    const value = prefixErrors(name, () => this.numbers.read(cell, whole));
    const inRange = value >= (least ?? -LARGEST) && value <= (most ?? LARGEST);
    if (inRange && (!whole || Number.isSafeInteger(value))) return value;
    const top = most === undefined ? "up" : `to ${formatCount(most)}`;
    const range =
      least === undefined ? "of a size that a measure can have" : `from ${least} ${top}`;
    const kind = whole ? "a whole number" : "a number";
    throw new InputError(`${name}: ${quoted(cell.trim())} is not ${kind} ${range}.`);
  }

  private findPoint(): Point {
    const parts = this.axes.map((axis, at) => {
      const spelling =
        this.text(axis.columns[0]) +
        (axis.columns.length > 1 ? `\0${this.text(axis.columns[1])}` : "");
      const known = this.spellings[at].get(spelling);
      if (known) return known;
      const fields = axis.fieldsOf(this.valueOf(axis));
      return this.spellings[at]
        .set(spelling, { fields, key: keyAlong([axis], fields) })
        .get(spelling)!;
    });
    const value = parts.map(({ key }) => key).join(" ");
    const point =
      this.byValue.get(value) ?? (Object.assign({}, ...parts.map(({ fields }) => fields)) as Point);
    if (this.byValue.set(value, point).size <= LIMITS.points) return point;
    throw new InputError(`the file is over the limit of ${formatCount(LIMITS.points)} points.`);
  }

  private valueOf({ name, entry }: Axis): AxisValue {
    if (entry.onlyIfSwept && !this.places.has(name)) return entry.parse(entry.fallback);
    return entry.read?.(this) ?? prefixErrors(name, () => entry.parse(this.text(name)));
  }

  /** A row that has lost only some of its point is damaged, and must not pass for a remark. */
  private isRemark(): boolean {
    const text = (name: string): string => this.text(name).trim();
    if (/^[bl]\d*(r\d+)?\//i.test(text("rule"))) return false;
    if (SURFACE_NAMES.some((name) => name === text("boundary").toLowerCase())) return false;
    const numeric = columnsOf(this.axes.filter(({ entry }) => entry.scale !== "names"));
    const hasNumber = numeric.some((name) => /^[\d.,\s%]+$/.test(text(name)));
    const label = this.cells.find((cell) => cell.trim() !== "") ?? "";
    return !hasNumber || TOTAL.test(label.trim());
  }
}
