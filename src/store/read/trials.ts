import { columnsOf } from "../../axes/axes.js";
import type { Axis, Point } from "../../axes/axes.js";
import { InputError } from "../../input/input-error.js";
import { BUILT_IN } from "../../measures/built-in.js";
import type { Column, Measure } from "../../measures/measure.js";
import { lettersOf, objectionTo, ownMeasure } from "../../measures/measures.js";
import type { SummaryRow } from "../rows.js";
import { PointSummary } from "../summary.js";
import type { CsvTable } from "./csv-table.js";

/** Hears a trial's value of each measure, NaN for none. `point` is one object for all its trials. */
export type TrialListener = (point: Point, values: readonly number[], trial: number) => void;

export const SEED: Column = { name: "seed", whole: true, least: 0 };
export const TRIAL: Column = { name: "trial", whole: true, least: 1 };

/** Survivors, and every other built-in measure or one of `own` that has its column in the header. */
export function measuresInTrials(columns: readonly string[], own: readonly string[]): Measure[] {
  const wanted = new Set(own.map(lettersOf));
  const ownNames = columns.filter((name) => wanted.has(lettersOf(name)) && !objectionTo(name));
  return [
    ...BUILT_IN.filter(
      (each) => !each.flag || (columns.includes(each.summarised) && !ownNames.includes(each.name)),
    ),
    ...ownNames.sort().map((name) => ownMeasure(name)),
  ];
}

/** A set of trial numbers that takes no room while they come in order. */
class TrialNumbers {
  private unbrokenTo = 0;
  private readonly later = new Set<number>();

  /** False if the number was there already. */
  add(trial: number): boolean {
    if (trial <= this.unbrokenTo || this.later.has(trial)) return false;
    if (trial === this.unbrokenTo + 1) this.unbrokenTo++;
    else this.later.add(trial);
    while (this.later.size > 0 && this.later.delete(this.unbrokenTo + 1)) this.unbrokenTo++;
    return true;
  }
}

/** Sums up the rows of a trials file, in whatever order they come, as the sweep did. */
export function summariseTrials(
  table: CsvTable,
  axes: readonly Axis[],
  measures: readonly Measure[],
  onTrial: TrialListener | undefined,
): { rows: SummaryRow[]; seed?: number } {
  const columns = measures.flatMap(({ trialColumns, summarised }) =>
    trialColumns.filter(({ name }) => name === summarised),
  );
  table.require([...columnsOf(axes), ...[SEED, TRIAL, ...columns].map(({ name }) => name)]);
  const seeds = new Set<number>();
  const found = new Map<Point, { summary: PointSummary; bySeed: Map<number, TrialNumbers> }>();
  table.forEachRow(axes, (row, point) => {
    const [seed, trial] = [row.figure(SEED)!, row.figure(TRIAL)!];
    const values = columns.map((column) => row.figure(column) ?? NaN);
    if (!found.has(point))
      found.set(point, { summary: new PointSummary(point, measures), bySeed: new Map() });
    const { summary, bySeed } = found.get(point)!;
    if (!bySeed.has(seed)) bySeed.set(seed, new TrialNumbers());
    if (!bySeed.get(seed)!.add(trial)) {
      throw new InputError(
        `trial ${trial} of this point and seed is there twice, and would count double. Keep one.`,
      );
    }
    seeds.add(seed);
    summary.add(values);
    onTrial?.(point, values, trial);
  });
  const rows = Array.from(found.values(), ({ summary }) => summary.row());
  return { rows, ...(seeds.size === 1 && { seed: [...seeds][0] }) };
}
