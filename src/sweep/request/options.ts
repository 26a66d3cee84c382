import * as v from "valibot";
import { axesShaping } from "../../axes/axes.js";
import type { Axis, AxisOption } from "../../axes/axes.js";
import { InputError, OptionError, anyOf, quoted } from "../../input/input-error.js";
import type { TypedList } from "../../input/lists.js";
import { suggestion } from "../../input/suggestion.js";
import type { Typed } from "../../input/values.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { WRITE_UP, byWriteUpKey } from "../../store/write-up.js";
import type { WriteUp } from "../../store/write-up.js";
import type { MeasureFunctions } from "../../trials/own-measure.js";

export const ENGINE_OPTIONS = ["auto", "wasm", "native"] as const;
export type EngineOption = (typeof ENGINE_OPTIONS)[number];

/** A sweep as asked for. Each option takes what the flag of the same name takes. */
export interface SweepOptions<Own extends string = string>
  extends Readonly<Partial<Record<AxisOption, TypedList>>>, WriteUp {
  /** `100` is square and `"40x60"` is rows by columns. Default: 50, 100 and 200. */
  readonly sizes?: TypedList;
  /** Instead of `chanceMin`, `chanceMax` and `chanceStep`, which default to 0, 1 and 0.05. */
  readonly chances?: TypedList;
  readonly chanceMin?: Typed;
  readonly chanceMax?: Typed;
  readonly chanceStep?: Typed;
  /** Default: 20. */
  readonly trials?: Typed;
  /** The same trials are measured at each value. `"settled"` is 100000 with `settle`. Default: 1000. */
  readonly generations?: TypedList;
  /** Rules, and sets of them such as `"B3[678]/S23[8]"`. Default: `"B3/S23"`. */
  readonly rules?: string | readonly string[];
  /** Such as `"dead"`, the default, `"torus"`, `"plane"` or `"klein"`. */
  readonly boundaries?: string | readonly string[];
  /** Of the soup, such as `"C2"` or `"D8"`. Default: `"none"`. */
  readonly symmetry?: string | readonly string[];
  /** The size of the soup, if it is to fill only the middle of the grid. */
  readonly patch?: TypedList;
  /** Built-in names, apgcodes or files, to lay over the soup. The chance is then 0 unless given. */
  readonly pattern?: string | readonly string[];
  /** The chance that a cell follows the rule in a generation. Default: 1. */
  readonly synchrony?: TypedList;
  /** The chance that a cell flips after that. Default: 0. */
  readonly noise?: TypedList;
  /** A whole number below 2^32, or `"random"`. Default: 1. */
  readonly seed?: Typed;
  /** Also finds when each trial fell into its final cycle. */
  readonly settle?: boolean;
  /** Also counts the objects that each trial holds, such as blocks and gliders. */
  readonly census?: boolean;
  /** Built-in measures such as `"activity"`, paths of ES modules, whose code is run, or functions by name. */
  readonly measure?: string | MeasureFunctions<Own> | readonly (string | MeasureFunctions<Own>)[];
  /** Such as `"extinct=0.5"`: adds points and trials until it is known where a statistic crosses a level. */
  readonly find?: string;
  /** Adds trials, up to `maxTrials`, until the 95% half-width is within this share of the mean. */
  readonly precision?: Typed;
  /** The measure that `precision` watches. Default: `"survivors"`. */
  readonly precisionOf?: string;
  readonly maxTrials?: Typed;
  readonly name?: string;
  /** The folder that holds `results/` and `charts/`. Default: the current folder. */
  readonly out?: string;
  /** Default: that of the stored results, or else `"comma"`. */
  readonly csvStyle?: "comma" | "semicolon";
  /** `false` writes no file. Default: true. */
  readonly save?: boolean;
  /** Default: true. */
  readonly chart?: boolean;
  /** Replaces whatever results the name already holds. */
  readonly force?: boolean;
  /** Never changes a result. Default: the cores available. */
  readonly workers?: Typed;
  /** What steps the cells. Never changes a result. Default: `"auto"`. */
  readonly engine?: EngineOption;
  /** `"2/8"` runs the second of eight shares. */
  readonly shard?: string;
}

const scalar = v.union([v.string(), v.number()]);

const KINDS = {
  list: v.union([v.string(), v.number(), v.array(scalar)], "give a value or a list of values."),
  value: v.union(scalar.options, "give a single value."),
  switch: v.boolean("give true or false."),
};

export interface Field {
  readonly kind: keyof typeof KINDS;
  readonly describe: string;
  readonly fallback?: string;
  /** For a value: whether `false` may stand for none. */
  readonly mayBeOff?: true;
}

const listsOf = (axes: readonly Axis[]): Record<AxisOption, Field> =>
  Object.fromEntries(
    axes.map(({ option, entry: { describe, fallback } }) => [
      option,
      { kind: "list", describe, fallback },
    ]),
  ) as Record<AxisOption, Field>;

/** The one description of the options, behind the flags, experiment files and the library alike. */
export const FIELDS = {
  ...listsOf(axesShaping("grid", "soup")),
  chanceMin: { kind: "value", describe: "The lowest initial chance", fallback: "0" },
  chanceMax: { kind: "value", describe: "The highest initial chance", fallback: "1" },
  chanceStep: { kind: "value", describe: "The step between initial chances", fallback: "0.05" },
  trials: { kind: "value", describe: "Trials at each point", fallback: "20" },
  ...listsOf(axesShaping("time", "dynamics")),
  seed: { kind: "value", describe: "A whole number below 2^32, or random", fallback: "1" },
  settle: { kind: "switch", describe: "Also find when each trial fell into its final cycle" },
  census: { kind: "switch", describe: "Also count the objects, such as blocks and gliders" },
  measure: {
    kind: "list",
    describe: `What else to measure: ${BUILT_IN.slice(1)
      .map(({ name }) => name)
      .join(", ")}, or a module of your own such as ./mine.js`,
  },
  find: {
    kind: "value",
    describe: "Narrow in on where a statistic crosses a level, such as extinct=0.5",
  },
  precision: {
    kind: "value",
    describe:
      "Add trials until the 95% half-width is within this share of the mean, such as 1%; or with --find, how closely to know the crossing",
  },
  precisionOf: {
    kind: "value",
    describe: "The measure that --precision watches",
    fallback: "survivors",
  },
  maxTrials: {
    kind: "value",
    describe: "The most trials that a precision may use at a point",
    fallback: "10000",
  },
  name: { kind: "value", describe: "The name of the result files" },
  ...byWriteUpKey((key) => ({ kind: "value", describe: WRITE_UP[key] }) as const),
  out: { kind: "value", describe: "The folder that holds results/ and charts/", fallback: "." },
  csvStyle: {
    kind: "value",
    describe: "comma, or semicolon for ; and decimal commas",
    fallback: "as stored, or comma",
  },
  chart: { kind: "switch", describe: "Draw the chart; --no-chart leaves it out", fallback: "true" },
  force: { kind: "switch", describe: "Replace whatever results the name already holds" },
  workers: {
    kind: "value",
    describe: "Threads to use, by default one a core; never changes a result",
  },
  engine: {
    kind: "value",
    describe: "wasm, native (needs a C compiler), or auto for the sooner; never changes a result",
    fallback: "auto",
  },
  shard: { kind: "value", describe: "I/N: run share I of N, for lifesweep merge to join" },
} as const satisfies Record<Exclude<keyof SweepOptions, "save">, Field>;

export function schemaOf(fields: Readonly<Record<string, Field>>): v.GenericSchema {
  const entries = Object.entries(fields).map(([key, { kind, mayBeOff }]) => {
    const schema: v.GenericSchema = mayBeOff
      ? v.union([KINDS[kind], v.literal(false)], "give a single value, or false.")
      : KINDS[kind];
    return [key, v.optional(schema)];
  });
  return v.strictObject(Object.fromEntries(entries) as v.ObjectEntries);
}

/** Refuses unknown keys and values of the wrong shape. */
export function checkShape(fields: Readonly<Record<string, Field>>, options: unknown): void {
  const [issue] = v.safeParse(schemaOf(fields), options).issues ?? [];
  if (!issue) return;
  const key = issue.path?.[0].key;
  if (typeof key !== "string") throw new InputError("the options must be an object.");
  if (Object.hasOwn(fields, key)) throw new OptionError(key, issue.message);
  throw new OptionError(
    key,
    `there is no such option. ${suggestion(key, Object.keys(fields)) ?? ""}`.trim(),
  );
}

/** The one of some words that an option names, if it is given. `noun` is such as "a style". */
export function choiceOf<Word extends string>(
  option: string,
  typed: Typed | undefined,
  words: readonly Word[],
  noun: string,
): Word | undefined {
  if (typed === undefined) return undefined;
  const word = words.find((each) => each === String(typed).trim().toLowerCase());
  if (word) return word;
  throw new OptionError(option, `${quoted(typed)} is not ${noun}. Choose ${anyOf(words)}.`);
}

export const flagName = (option: string): string =>
  option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
