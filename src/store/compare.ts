// Several sweeps as one, with the axis `sweep` to tell them apart.
import { AXES, AXIS, CHART_AXES, cellAt, columnsOf, keyAlong } from "../axes/axes.js";
import type { Axis, Point } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import type { Row } from "../measures/measure.js";
import type { Quantity } from "../measures/quantity.js";
import { difference } from "../stats/estimate.js";
import type { Estimate } from "../stats/estimate.js";
import { pairedDifference } from "../stats/paired.js";
import { inBrackets } from "../stats/wording.js";
import type { SortedTable } from "./read/sorted-table.js";
import { intactTrials } from "./source.js";
import type { Source } from "./source.js";

/** Gives the named values of each trial of a point. */
export type Trials = Pick<SortedTable, "trialsAt">;

export interface Compared {
  readonly name: string;
  readonly rows: readonly Row[];
  readonly trials?: Trials | undefined;
  readonly seed?: number | undefined;
}

export interface Comparison {
  readonly rows: Row[];
  /** What each sweep is called in the rows, in the order in which they were given. */
  readonly labels: readonly string[];
  /** Which of them a row came from, and its row there. */
  originOf(point: Point): { index: number; row: Row };
  /** Only if all of them have their trials at hand, and those began from the same soups. */
  readonly trials: Trials | undefined;
}

/**
 * An axis that has one value in each sweep, but not the same in all, is only another way to tell them
 * apart. It moves into their labels, so that their points can match.
 */
export function compare(sweeps: readonly Compared[]): Comparison {
  const valuesOf = (axis: Axis, { rows }: Compared): Set<string> =>
    new Set(rows.map((row) => keyAlong([axis], row)));
  const has = (axis: Axis, { rows }: Compared): boolean =>
    axis.entry.onlyIfSwept === true || axis.columns[0] in rows[0];
  const axes = AXES.filter((axis) => sweeps.some(({ rows }) => axis.columns[0] in rows[0]));
  const moved = axes.filter((axis) => {
    const values = sweeps.map((each) => valuesOf(axis, each));
    const lacking = sweeps.find((each) => !has(axis, each));
    if (values.every(({ size }) => size === 1))
      return new Set(values.map(([value]) => value)).size > 1;
    if (!lacking) return false;
    throw new InputError(
      `${lacking.name} does not say its ${axis.name}, and the others have several. Give it a column for that, or choose one with --${axis.option}.`,
    );
  });
  const labels = sweeps.map((each, index) => {
    const isTwin = sweeps.some(({ name }, other) => name === each.name && other !== index);
    const details = moved
      .filter((axis) => has(axis, each))
      .map((axis) => axis.phrase(each.rows[0]));
    return (
      each.name +
      (isTwin ? ` ${index + 1}` : "") +
      (details.length > 0 ? inBrackets(details.join(", ")) : "")
    );
  });
  const kept = axes.filter((axis) => !moved.includes(axis));
  const figures = [...new Set(sweeps.flatMap(({ rows }) => Object.keys(rows[0])))].filter(
    (name) => !columnsOf(AXES).includes(name),
  );
  const origins = new Map<string, { index: number; row: Row }>();
  const rows = sweeps.flatMap((each, index) =>
    each.rows.map((row) => {
      const cells = kept.flatMap((axis) =>
        axis.columns.map((column) => [column, cellAt(row, column) ?? axis.valueAt(row)]),
      );
      const values = figures.map((name) => [
        name,
        cellAt(row, name) ?? (name === "trials" ? undefined : null),
      ]);
      const joint = Object.fromEntries([["sweep", labels[index]], ...cells, ...values]) as Row;
      origins.set(keyAlong(CHART_AXES, joint), { index, row });
      return joint;
    }),
  );
  const originOf = (point: Point): { index: number; row: Row } =>
    origins.get(keyAlong(CHART_AXES, point))!;
  const trialsAt: Trials["trialsAt"] = (point, names) => {
    const { index, row } = originOf(point);
    return sweeps[index].trials!.trialsAt(row, names);
  };
  const isPaired =
    sweeps.every(({ trials, seed }) => trials && seed === sweeps[0].seed) &&
    !moved.includes(AXIS.size) &&
    !moved.includes(AXIS.chance);
  return { rows, labels, originOf, trials: isPaired ? { trialsAt } : undefined };
}

/** Both points must have a value. Where their trials began from the same soups, those are paired. */
export function differenceBetween(
  a: Row,
  b: Row,
  quantity: Quantity,
  trials: Trials | undefined,
): Estimate {
  const [meanA, meanB] = [quantity.at(a)!, quantity.at(b)!];
  return trials
    ? pairedDifference(meanA, meanB, pairsOf(a, b, quantity, trials))
    : difference(meanA, meanB);
}

function* pairsOf(
  a: Row,
  b: Row,
  { measure, ofTrial }: Quantity,
  trials: Trials,
): Generator<[number, number]> {
  const second = trials.trialsAt(b, [measure.summarised]);
  for (const [value] of trials.trialsAt(a, [measure.summarised])) {
    const other = second.next();
    if (other.done) return;
    yield [ofTrial(value, a), ofTrial(other.value[0], b)];
  }
}

export const comparedOf = async (source: Source, rows: readonly Row[]): Promise<Compared> => ({
  name: source.name,
  rows,
  trials: await intactTrials(source),
  seed: source.manifest?.spec.seed,
});
