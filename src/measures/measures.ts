// Which measures a sweep, a file or a row has.
import { AXES, columnsOf } from "../axes/axes.js";
import { InputError, quoted } from "../input/input-error.js";
import { activity } from "./activity.js";
import { BUILT_IN } from "./built-in.js";
import { averaged, meanColumnsOf } from "./mean.js";
import type { Measure, Row, Statistic, SummaryColumn, TrialColumn } from "./measure.js";
import { settling } from "./settling.js";
import { survivors } from "./survivors.js";

/** A measure that `--measure` asked for. One of the user's own has a checksum, and a module unless it came as a function. */
export interface ChosenMeasure {
  readonly name: string;
  readonly module?: string;
  readonly sha256?: string;
  /** Of all the files that the module imports, wherever they lie. Earlier releases did not keep it. */
  readonly imports?: string;
}

/** The part of a spec that says what is measured. */
export interface Measured {
  readonly settle: boolean;
  /** Besides survivors and settling, in the order of their columns. Left out if there are none. */
  readonly measures?: readonly ChosenMeasure[];
}

const notLoaded = (): never => {
  throw new Error("a module of measures was not loaded.");
};

export const builtInNamed = (name: string): Measure | undefined =>
  BUILT_IN.find((measure) => measure.name === name);

/** Whoever plays trials has the function, and puts it in the place of `observe`. */
export const ownMeasure = (name: string): Measure =>
  averaged({
    name,
    meaning: `${name} is a measure of the author's own.`,
    mayLack: true,
    observe: notLoaded,
  });

export const isOwn = ({ sha256 }: ChosenMeasure): boolean => sha256 !== undefined;

export const ownNamesIn = ({ measures = [] }: Pick<Measured, "measures">): string[] =>
  measures.filter(isOwn).map(({ name }) => name);

/** In the order of their columns. */
export const measuresOf = ({ settle, measures = [] }: Measured): Measure[] => [
  survivors,
  ...(settle ? [settling] : []),
  ...measures.map((each) => (isOwn(each) ? ownMeasure(each.name) : builtInNamed(each.name)!)),
];

export const trialColumnsOf = (measures: readonly Measure[]): TrialColumn[] =>
  measures.flatMap((measure) => measure.trialColumns);

/** The counts come last, because summaries had none at first, and columns keep their places. */
export const summaryColumnsOf = (measures: readonly Measure[]): SummaryColumn[] => [
  { name: "trials", whole: true, least: 1 },
  ...measures.flatMap((measure) => measure.summaryColumns),
  ...statisticsOf(measures).flatMap(({ count: name }) =>
    name ? { name, whole: true, least: 0, addedLater: true } : [],
  ),
];

/** The measures of a summary with these columns. A user's own shows by having all four of its. */
export function measuresInSummary(columns: readonly string[]): Measure[] {
  const present = new Set(columns);
  // Only a user's measure has a count. It may have the name of a built-in one.
  const builtIn = BUILT_IN.filter(
    (measure) =>
      measure.statistics.some(({ column }) => present.has(column)) &&
      !present.has(`n_${measure.name}`),
  );
  const own = columns
    .map((column) => column.replace(/^mean_/, ""))
    .filter((name) => Object.values(meanColumnsOf(name)).every((column) => present.has(column)))
    .filter((name) => objectionTo(name) === undefined && !builtIn.includes(builtInNamed(name)!));
  return [...builtIn, ...[...new Set(own)].sort().map((name) => ownMeasure(name))];
}

export const measuresIn = (rows: readonly Row[]): Measure[] =>
  measuresInSummary(Object.keys(rows[0] ?? {}));

export const statisticsOf = (measures: readonly Measure[]): Statistic[] =>
  measures.flatMap((measure) => measure.statistics);

/** To a reader of CSV files, `Mean Survivors`, `MEAN_SURVIVORS` and `meanSurvivors` are one name. */
export const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** Every name that a measure brings into files and flags. */
const namesOf = (measure: Measure): string[] =>
  [...measure.trialColumns, ...measure.summaryColumns, ...measure.statistics].map(({ name }) =>
    lettersOf(name),
  );

/** Users had measures of their own before there were more built-in ones, and those may keep their names. */
const RESERVED = [survivors, settling, activity];

/** These axes came later too. Stored results may have a measure of such a name, but a new sweep may not. */
export const LATER_AXES: readonly string[] = ["symmetry", "patch", "pattern"];

const TAKEN = new Set([
  ...[...columnsOf(AXES), "seed", "trial", "trials"]
    .filter((name) => !LATER_AXES.includes(name))
    .map(lettersOf),
  ...RESERVED.flatMap(namesOf),
  // `chart --y` takes these too.
  ...statisticsOf(RESERVED).flatMap(({ label, ofTrial }) =>
    [label, ofTrial?.label ?? label].map(lettersOf),
  ),
]);

/** Why no measure of a user's can have this name, if none can. Columns are written without quotes. */
export function objectionTo(name: string, alsoTaken: readonly string[] = []): string | undefined {
  if (!/^\p{L}[\p{L}\p{M}\d_]{0,63}$/u.test(name)) {
    return "a name has up to 64 letters, digits and underscores, and starts with a letter";
  }
  const clashes = namesOf(ownMeasure(name)).some(
    (each) => TAKEN.has(each) || alsoTaken.includes(each),
  );
  return clashes ? "lifesweep has a column or a measure of that name" : undefined;
}

/** Refuses names of users' functions that would be unfit for, or confused in, the files. */
export function checkOwnNames(own: readonly ChosenMeasure[], builtIn: readonly Measure[]): void {
  const owners = new Map<string, ChosenMeasure>(
    builtIn.flatMap((measure) => namesOf(measure).map((each) => [each, measure])),
  );
  for (const measure of own) {
    const names = namesOf(ownMeasure(measure.name));
    const rival = names.map((each) => owners.get(each)).find((each) => each !== undefined);
    const objection =
      objectionTo(measure.name, LATER_AXES) ??
      (rival &&
        `its columns would be confused with those of ${rival.name}${rival.module ? ` in ${rival.module}` : ""}`);
    if (objection) {
      throw new InputError(
        `${measure.module ? `${measure.module} exports` : "a function is named"} ${quoted(measure.name)}, but ${objection}. Rename it.`,
      );
    }
    for (const each of names) owners.set(each, measure);
  }
}
