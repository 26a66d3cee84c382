// The commands that lifesweep prints for people and for Slurm to run.
import { AXIS, axesAt, axesOf, axesShaping, isLine } from "../axes/axes.js";
import type { Axis, Point } from "../axes/axes.js";
import { NOTHING } from "../axes/entries.js";
import { formatChance } from "../input/values.js";
import { isOwn } from "../measures/measures.js";
import type { LongestLived } from "../measures/settling.js";
import type { CsvStyle } from "../store/csv-style.js";
import { formatFind } from "../trials/spec.js";
import type { Spec } from "../trials/spec.js";
import { flagName } from "./request/options.js";

type FlagValues = Record<string, string | number | readonly string[] | undefined>;

const LONGEST_WORD = 30_000;

/** Words as a POSIX shell must be given them, so that each stays one piece of plain text. */
export function shellLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w./:,=+@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(" ");
}

export function flagWords(values: FlagValues): string[] {
  return Object.entries(values).flatMap(([flag, value]) => {
    if (value === undefined) return [];
    const text = String(value);
    // Linux takes no word of over 128 kB, and a list may be given in parts.
    if (Array.isArray(value) && text.length > LONGEST_WORD && value.length > 1) {
      const half = value.length >> 1;
      return [value.slice(0, half), value.slice(half)].flatMap((part) =>
        flagWords({ [flag]: part }),
      );
    }
    return text.startsWith("-") ? [`--${flag}=${text}`] : [`--${flag}`, text];
  });
}

/** The words after `sweep` that give some results again. Too many for a shell are read from the manifest. */
export function sweepWords(spec: Spec, name: string, csvStyle: CsvStyle | undefined): string[] {
  const flags = specFlags(spec, name, csvStyle === "comma" ? undefined : csvStyle);
  return shellLine(flags).length > LONGEST_WORD ? [`results/${name}.json`] : flags;
}

const sourceOfPattern = ({ patterns }: Pick<Spec, "patterns">, name: string): string =>
  patterns?.find((each) => each.name === name)?.source ?? name;

/** The flags that ask for exactly these results. */
export function specFlags(spec: Spec, name: string, csvStyle: CsvStyle | undefined): string[] {
  const lists = (axes: readonly Axis[]): FlagValues =>
    Object.fromEntries(
      axes
        .filter((axis) => axis !== AXIS.pattern && axesOf(spec).includes(axis))
        .map((axis) => [flagName(axis.option), axis.formatList(axis.itemsIn(spec))]),
    );
  const values = {
    ...lists(axesShaping("grid", "soup")),
    trials: spec.trials,
    ...lists(axesShaping("time", "dynamics")),
    seed: spec.seed,
    find: spec.find && formatFind(spec.find),
    precision: spec.precision && formatChance(spec.precision),
    "precision-of": spec.precisionOf,
    "max-trials": spec.maxTrials,
    "csv-style": csvStyle,
    name,
  };
  // Patterns and measures go one to a flag, since a path may hold a comma.
  const measures = new Set(
    spec.measures?.flatMap((each) => each.module ?? (isOwn(each) ? [] : each.name)),
  );
  return [
    ...flagWords(values),
    ...(spec.pattern ?? []).flatMap((each) => flagWords({ pattern: sourceOfPattern(spec, each) })),
    ...(spec.settle ? ["--settle"] : []),
    ...(spec.census ? ["--census"] : []),
    ...[...measures].flatMap((measure) => flagWords({ measure })),
  ];
}

/** The flags of `run` that give one trial of a sweep. */
function trialFlags(
  point: Point,
  spec: Pick<Spec, "seed" | "patterns">,
  trial: number,
): FlagValues {
  const values = (axes: readonly Axis[]): FlagValues =>
    Object.fromEntries(
      axes
        .filter((axis) => axesAt(point).includes(axis))
        .map((axis) => [flagName(axis.name), axis.entry.format(axis.valueAt(point))]),
    );
  const { pattern = NOTHING } = point;
  const start = {
    ...values(axesShaping("grid", "soup")),
    pattern: pattern === NOTHING ? undefined : sourceOfPattern(spec, pattern),
  };
  return { ...start, seed: spec.seed, trial, ...values(axesShaping("dynamics", "time")) };
}

/** The command that runs a trial up to its point's generations. */
export const runCommand = (
  point: Point,
  spec: Pick<Spec, "seed" | "patterns">,
  trial: number,
): string => shellLine(["lifesweep", "run", ...flagWords(trialFlags(point, spec, trial))]);

/** The command that shows a trial up to the end of the first turn of its cycle. */
export function cycleCommand(found: LongestLived, spec: Spec): string {
  const point = { ...found, generations: found.settledAt + found.period };
  if (!isLine(point)) return `${runCommand(point, spec, found.trial)} --settle`;
  // `line` counts the rows that it prints, of which the first is generation 0.
  const changes = {
    size: point.cols,
    boundary: point.boundary === "dead" ? undefined : point.boundary,
    generations: point.generations + 1,
  };
  const flags = { ...trialFlags(point, spec, found.trial), ...changes };
  return shellLine(["lifesweep", "line", ...flagWords(flags)]);
}
