// A trial of a sweep, as a player sees it. It writes its own row of the scoresheet.
import type { Series } from "../axes/axes.js";
import type { Cells } from "../cells/cells.js";
import { PlaneTooLarge } from "../cells/tiles.js";
import { UNSETTLED } from "../census/apgcode.js";
import { censusOf } from "../census/census.js";
import { Forecast } from "../census/forecast.js";
import type { Kernels } from "../kernels/kernels.js";
import type { Observe, TrialColumn } from "../measures/measure.js";
import { measuresOf, trialColumnsOf } from "../measures/measures.js";
import type { Settling, Trial, View } from "../players/player.js";
import type { Rule } from "../rules/rule.js";
import type { Space } from "../rules/space.js";
import { isRandom } from "../rules/updates.js";
import type { TrialKey } from "../rules/updates.js";
import type { Start } from "../starts/start.js";
import { Scoresheet } from "./scoresheet.js";
import type { TrialRange } from "./spec.js";
import { Counts } from "./sums.js";
import { TwinTrial } from "./twin-trial.js";

/** The objects at each generations value, in the trials of a range that have been begun. */
export interface RangeCensus extends TrialRange {
  count: number;
  readonly counts: readonly Counts[];
}

export type PlacedColumn = Pick<TrialColumn, "atStart" | "atEach" | "twin" | "whenSettled"> & {
  /** The first of its columns in the sheet. */
  readonly place: number;
};

/** `own` are the user's own measures, by name. */
export const placedColumns = (
  sheet: Scoresheet,
  own: ReadonlyMap<string, Observe>,
): PlacedColumn[] =>
  trialColumnsOf(measuresOf(sheet.batch.spec)).map(
    ({ name, atStart, atEach, twin, whenSettled }) => ({
      place: sheet.columns.placeOf(name),
      atStart,
      atEach: own.get(name) ?? (atEach && orElse(atEach, NaN)),
      twin: twin && { ...twin, compare: orElse((a: Cells, b: Cells) => twin.compare(a, b), NaN) },
      whenSettled,
    }),
  );

/** What the trials of one range have in common. */
interface ScoredRange {
  readonly sheet: Scoresheet;
  readonly kernels: Kernels;
  readonly columns: readonly PlacedColumn[];
  readonly series: Series;
  readonly space: Space;
  readonly start: Start;
  readonly census: RangeCensus | undefined;
}

export class ScoredTrial implements Trial {
  readonly key: TrialKey;
  readonly rule: Rule;
  readonly twins: TwinTrial[] = [];
  private measured = 0;
  private endings = 0;
  private forecast: Forecast | undefined;

  constructor(
    private readonly range: ScoredRange,
    private readonly row: number,
    trial: number,
  ) {
    const { sheet, columns, series, space, census } = range;
    this.key = { seed: sheet.batch.spec.seed, chance: series.chance, trial };
    this.rule = space.rule;
    if (census) census.count++;
    for (const { twin, place } of columns) {
      if (!twin) continue;
      const record = (index: number, value: number): void => sheet.set(row, place + index, value);
      this.twins.push(new TwinTrial(this, twin, space, record));
    }
  }

  start(): Cells {
    const { sheet, columns, start, kernels } = this.range;
    const cells = start.fill(this.key, kernels);
    for (const { place, atStart } of columns)
      if (atStart) sheet.set(this.row, place, atStart(cells));
    return cells;
  }

  measure(view: View, index: number): void {
    const { sheet, columns, series, space, census } = this.range;
    const { key, row } = this;
    const generation = sheet.batch.spec.generations[index];
    const facts = { series, space, key, generation, start: (): Cells => this.start().clone() };
    for (const { place, atEach } of columns)
      if (atEach) sheet.measure(row, place + index, atEach, view, facts);
    for (const twin of this.twins) twin.measure(view, index);
    this.measured++;
    if (!census) return;
    // A census looks ahead by the rule alone, which is not how a trial goes on under random updates.
    if (isRandom(space)) this.forecast = new Forecast();
    this.forecast ??= new Forecast(sheet.batch.spec.generations);
    this.forecast.generation = generation;
    for (const [code, found] of objectsIn(view, space, this.forecast))
      census.counts[index].add(code, found, key.trial);
  }

  settled(settling: Settling): void {
    const { sheet, columns } = this.range;
    for (const { place, whenSettled } of columns)
      if (whenSettled) sheet.set(this.row, place, whenSettled(settling));
  }

  /** Its later values stay empty, and its cells count as one cluster that does not repeat. */
  givenUp(): void {
    for (const counts of this.range.census?.counts.slice(this.measured) ?? [])
      counts.add(UNSETTLED, 1, this.key.trial);
  }

  /** Its twins call this too, since the row is finished only when they are. */
  ended(): void {
    if (++this.endings > this.twins.length) this.range.sheet.finish(this.row);
  }
}

/** HashLife can reach cells that are too many to list, or even to count. That must not end a sweep. */
function orElse<Given extends unknown[], Found>(
  find: (...given: Given) => Found,
  fallback: Found,
): (...given: Given) => Found {
  return (...given) => {
    try {
      return find(...given);
    } catch (error) {
      if (error instanceof PlaneTooLarge) return fallback;
      throw error;
    }
  };
}

const objectsIn = orElse(
  (view: View, space: Space, forecast: Forecast) =>
    censusOf(space, view.cellsWithinReach?.() ?? view.cells(), forecast),
  new Map([[UNSETTLED, 1]]),
);
