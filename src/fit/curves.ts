// From a sweep or a table to the curves that a model is fitted to.
import { AXES, AXIS, axesAt, groupAlong, keyAlong, numberAt } from "../axes/axes.js";
import type { Axis, AxisName, Point } from "../axes/axes.js";
import { CHART_ORDER, isOrdered, levelsOf } from "../charts/levels.js";
import { isSelected, selected } from "../charts/selection.js";
import { InputError, OptionError, formatCount, inOption } from "../input/input-error.js";
import { isAnyColumn } from "../measures/any-column.js";
import { figureOf } from "../measures/measure.js";
import type { Measure, Row, Statistic } from "../measures/measure.js";
import { measuresIn } from "../measures/measures.js";
import { SURVIVORS, meanOf, quantityNamed } from "../measures/quantity.js";
import type { Quantity } from "../measures/quantity.js";
import { highestBy } from "../stats/curve.js";
import { meanOfTrials } from "../stats/estimate.js";
import type { Estimate } from "../stats/estimate.js";
import { TrialBlocks, fromEstimates, fromTrials } from "../stats/resample.js";
import type { Resampled } from "../stats/resample.js";
import { readFor } from "../store/read/results.js";
import type { TrialListener } from "../store/read/trials.js";
import { tableOf } from "../store/source.js";
import type { Source } from "../store/source.js";
import type { FitRequest } from "./request.js";

/** Past these, a fit is refused. docs/analysis.md lists them. */
const LIMIT = { curves: 100, points: 20_000, tailValues: 20_000_000 };

export interface Curve {
  /** All its points, and those of them in the range that have a value. */
  readonly rows: readonly Row[];
  readonly used: readonly Row[];
}

export interface Curves {
  readonly quantity: Quantity;
  /** A tail has none, and a "curve" for each point. */
  readonly axis: Axis | undefined;
  readonly curves: readonly Curve[];
  readonly hasTrials: boolean;
  readonly dataOf: (rows: readonly Row[]) => Resampled;
  /** For a tail: what the trials of a point gave. */
  readonly valuesAt: (row: Row) => readonly number[];
}

export function readCurves(source: Source, request: FitRequest): Curves {
  const { model, from, to, selection } = request;
  const { x, y = "survivors" } = request.options;
  const file = tableOf(
    source,
    source.tables.trials || (model === "tail" && source.manifest) ? "trials" : "summary",
  );
  const [blocks, values] = [new Map<string, TrialBlocks>(), new Map<string, number[]>()];
  let [quantity, kept]: [Quantity | undefined, number] = [undefined, 0];
  const listen = (measures: readonly Measure[]): TrialListener => {
    const added = measures.find(isAnyColumn);
    const { measure, ofTrial } = (quantity = added
      ? meanOf(added)
      : inOption("y", () => quantityNamed(y, measures)));
    const keys = new Map<Point, string | false>();
    const place = measures.indexOf(measure);
    return (point, measured, trial) => {
      if (!keys.has(point)) keys.set(point, isSelected(point, selection) && keyAlong(AXES, point));
      const [key, value] = [keys.get(point)!, ofTrial(measured[place], point)];
      if (key === false || Number.isNaN(value)) return;
      if (model !== "tail")
        return (blocks.get(key) ?? blocks.set(key, new TrialBlocks()).get(key)!).add(trial, value);
      if (!values.get(key)?.push(value)) values.set(key, [value]);
      checkAtMost(++kept, LIMIT.tailValues, "values");
    };
  };
  const results = readFor(y, file, source, listen);
  const hasTrials = quantity !== undefined;
  if (model === "tail" && !hasTrials)
    throw new InputError(`${file.path} is a summary, and a tail needs single trials.`);
  const [rows] = selected([results.rows], selection);
  const found: Quantity =
    quantity ??
    (results.column
      ? plainColumn(results.column)
      : inOption("y", () => quantityNamed(y, measuresIn(rows))));
  const axis = model === "tail" ? undefined : axisToFit(rows, x);
  const groups = groupAlong(
    axesAt(rows[0]).filter((each) => each !== axis),
    rows,
    (row) => row,
  );
  checkAtMost(groups.length, LIMIT.curves, "curves");
  checkAtMost(rows.length, LIMIT.points, "points");
  if (axis === AXIS.generations && !hasTrials && source.manifest) {
    // The generations of one trial are not independent, and only the single trials show how far.
    tableOf(source, "trials");
  }
  const isUsed = (row: Row): boolean =>
    !axis ||
    (numberAt(axis, row) >= from && numberAt(axis, row) <= to && found.at(row) !== undefined);
  return {
    quantity: found,
    axis,
    hasTrials,
    curves: groups.map((group) => ({
      rows: group,
      used: group.filter(isUsed).sort((a, b) => axis?.compare(a, b) ?? 0),
    })),
    dataOf(some) {
      const xs = some.map((row) => numberAt(axis!, row));
      if (hasTrials)
        return fromTrials(
          xs,
          some.map((row) => blocks.get(keyAlong(AXES, row))!),
        );
      const data = fromEstimates(some.map((row, at) => ({ x: xs[at], mean: found.at(row)! })));
      return axis === AXIS.generations ? { ...data, draws: [] } : data;
    },
    valuesAt: (row) => values.get(keyAlong(AXES, row)) ?? [],
  };
}

/** A column of a summary that is no measure's has values, and nothing on their uncertainty. */
function plainColumn(statistic: Statistic): Quantity {
  const at = (row: Row): Estimate | undefined => {
    const value = figureOf(row, statistic.column);
    return value === null ? undefined : meanOfTrials(value, NaN, 1);
  };
  return { ...SURVIVORS, statistic, least: -Infinity, at };
}

function axisToFit(rows: readonly Row[], typed: AxisName | undefined): Axis {
  const levels = levelsOf(rows);
  const name = typed ?? highestBy(CHART_ORDER.filter(isOrdered), (each) => levels[each].length);
  if (!isOrdered(name))
    throw new OptionError(
      "x",
      `${AXIS[name].entry.plural} have no order. Choose an axis of numbers.`,
    );
  if (levels[name].length < 2)
    throw new OptionError(
      "x",
      `these results have no range of ${AXIS[name].entry.plural} to fit along. Sweep several.`,
    );
  if (name === "size" && !rows.every((row) => row.rows === row.cols || row.rows === 1)) {
    throw new OptionError(
      "x",
      "a size counts by its side, so the grids must be square. Choose some with --sizes.",
    );
  }
  return AXIS[name];
}

function checkAtMost(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new InputError(
    `there are over ${formatCount(limit)} ${what}, which is the limit for one fit. Choose some with --sizes, --chances and their like.`,
  );
}
