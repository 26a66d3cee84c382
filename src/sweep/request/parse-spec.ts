// From the options that decide a sweep's results to its spec.
import { AXES, AXIS, axesOf, pointsIn, seriesOf } from "../../axes/axes.js";
import type { Axis, AxisLists, AxisName, AxisValue } from "../../axes/axes.js";
import { NOTHING, isLineRule, saysSettled } from "../../axes/entries.js";
import { isBounded } from "../../cells/surface.js";
import { checkCensus } from "../../census/census.js";
import { checksumOfText } from "../../input/checksum.js";
import { InputError, OptionError, formatCount, inOption, quoted } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { chanceRange } from "../../input/lists.js";
import { suggestion } from "../../input/suggestion.js";
import { parseChance, parseSeed, parseWhole } from "../../input/values.js";
import type { Typed } from "../../input/values.js";
import { BUILT_IN } from "../../measures/built-in.js";
import { builtInNamed, checkOwnNames, lettersOf, measuresOf } from "../../measures/measures.js";
import { trialColumnsOf } from "../../measures/measures.js";
import type { Measured } from "../../measures/measures.js";
import { settling } from "../../measures/settling.js";
import { survivors } from "../../measures/survivors.js";
import { expandRules, firstOfSet } from "../../rules/rule-sets.js";
import { parseRule, statesOf } from "../../rules/rule.js";
import { checkSpace, sizeUnder } from "../../rules/space.js";
import { checkCanSettle, isRandom } from "../../rules/updates.js";
import { startOfSeries } from "../../trials/recipe.js";
import { patternOf } from "../../trials/spec.js";
import type { Spec } from "../../trials/spec.js";
import { USUAL_FIND_PRECISION, parseFind } from "../find.js";
import { isModulePath, splitFunctions } from "./measure-list.js";
import type { MeasureModule } from "./measure-modules.js";
import type { LoadedPattern } from "./named-patterns.js";
import { FIELDS } from "./options.js";
import type { SweepOptions } from "./options.js";

export function parseSpec(typed: SweepOptions, { modules, patterns: loaded }: Loaded): Spec {
  const patterns = loaded.filter(({ name }) => name !== NOTHING);
  const options = {
    ...typed,
    ...defaultsFor(typed, patterns),
    pattern: loaded.length > 0 ? loaded.map(({ name }) => name) : undefined,
  };
  const trials = inOption("trials", () =>
    parseWhole(options.trials ?? FIELDS.trials.fallback, 1, LIMITS.trials),
  );
  const lists = AXES.map((axis) => [axis, parseAxis(axis, options)] as const)
    .filter(([axis, values]) => !axis.isLeftOut(values))
    .map(([axis, values]) => [axis.option, values]);
  const measured = parseMeasured(options, modules);
  const spec: Spec = {
    ...(Object.fromEntries(lists) as AxisLists),
    trials,
    seed: inOption("seed", () => parseSeed(options.seed ?? FIELDS.seed.fallback)),
    ...measured,
    ...(patterns.length > 0 && {
      patterns: patterns.map(({ rule: _rule, warnings: _warnings, ...named }) => named),
    }),
    ...(options.census && { census: true }),
    ...parsePrecision(options, trials, measured),
  };

  checkExtent(spec);
  checkSpaces(spec);
  checkStarts(spec);
  if (options.find === undefined) return spec;
  if (options.precisionOf !== undefined)
    throw new OptionError(
      "precisionOf",
      "with find, the precision is that of the crossing. Leave this out.",
    );
  return { ...spec, find: inOption("find", () => parseFind(options.find!, spec)) };
}

/** With patterns there is no soup unless one is asked for, and the rule and boundary are theirs if they agree. */
function defaultsFor(typed: SweepOptions, patterns: readonly LoadedPattern[]): SweepOptions {
  if (patterns.length === 0) return {};
  const { chances, chanceMin, chanceMax, chanceStep } = typed;
  const theirs = (name: "rule" | "boundary"): string[] => {
    const { option, entry } = AXIS[name];
    const own = [...new Set(patterns.map((pattern) => pattern[name] ?? entry.fallback))];
    if (own.length === 1) return own;
    throw new OptionError(
      option,
      `the patterns are for different ${option}: ${own.join(", ")}. Say which to run.`,
    );
  };
  return {
    rules: typed.rules ?? theirs("rule"),
    boundaries: typed.boundaries ?? theirs("boundary"),
    ...((chances ?? chanceMin ?? chanceMax ?? chanceStep) === undefined && { chances: 0 }),
  };
}

function parseAxis(axis: Axis, options: SweepOptions): AxisValue[] {
  const list = options[axis.option];
  if (axis === AXIS.chance) {
    const keys = ["chanceMin", "chanceMax", "chanceStep"] as const;
    const rival = keys.find((key) => options[key] !== undefined);
    if (rival && list === undefined) return parseChanceRange(options, keys);
    if (rival) {
      throw new OptionError(rival, "a list of chances is given too. Give one or the other.");
    }
  }
  return inOption(axis.option, () => axis.parseList(list ?? axis.entry.fallback));
}

function parseChanceRange(
  options: SweepOptions,
  keys: readonly ("chanceMin" | "chanceMax" | "chanceStep")[],
): number[] {
  const [min, max, step] = keys.map((key) =>
    inOption(key, () => parseChance(options[key] ?? FIELDS[key].fallback)),
  );
  if (min > max) throw new OptionError("chanceMin", `${min} is above the highest chance, ${max}.`);
  return inOption("chanceStep", () => chanceRange(min, max, step));
}

const namesAskedFor = (options: SweepOptions): string[] =>
  splitFunctions(options).texts.filter((item) => !isModulePath(item));

/** The option, if any, that asks for settling times. There are three ways to. */
export function settleAskedBy(options: SweepOptions): keyof SweepOptions | undefined {
  if (options.settle) return "settle";
  if (saysSettled(options.generations ?? [])) return "generations";
  const named = namesAskedFor(options).some((name) => name.toLowerCase() === settling.name);
  return named ? "measure" : undefined;
}

/** Built-in measures come in their own order and then the user's by name, however they were typed. */
function parseMeasured(options: SweepOptions, modules: readonly MeasureModule[]): Measured {
  const askedBy = settleAskedBy(options);
  if (askedBy && options.settle === false) {
    throw new OptionError(askedBy, "this needs settling times, which are switched off too.");
  }
  return inOption("measure", () => {
    const asked = namesAskedFor(options).map(
      (name) => builtInNamed(name.toLowerCase()) ?? refuseMeasure(name),
    );
    const builtIn = BUILT_IN.filter(
      (each) => asked.includes(each) && each !== survivors && each !== settling,
    );
    const ofModules = modules.flatMap(({ typed, sha256, imports, names }) =>
      names.map((name) => ({ name, module: typed, sha256, imports })),
    );
    // What a function closes over cannot be seen. Measuring some trials again covers that: see repeatable.ts.
    const ofFunctions = Object.entries(splitFunctions(options).functions).map(([name, each]) => ({
      name,
      sha256: checksumOfText(String(each)),
    }));
    const own = [...ofModules, ...ofFunctions].sort(
      (a, b) => Number(a.name > b.name) - Number(a.name < b.name),
    );
    if (own.length > LIMITS.measures) {
      throw new InputError(`${own.length} functions are over the limit of ${LIMITS.measures}.`);
    }
    checkOwnNames(own, builtIn);
    const measures = [...builtIn.map(({ name }) => ({ name })), ...own];
    return { settle: askedBy !== undefined, ...(measures.length > 0 && { measures }) };
  });
}

function refuseMeasure(typed: string): never {
  const names = BUILT_IN.map(({ name }) => name);
  const hint = suggestion(typed, names) ?? "A module needs its path, such as ./mine.js.";
  throw new InputError(`${quoted(typed)} is not one of ${names.join(", ")}. ${hint}`);
}

function parsePrecision(options: SweepOptions, trials: number, measured: Measured): Partial<Spec> {
  const { find, precision = find && USUAL_FIND_PRECISION, maxTrials, precisionOf } = options;
  if (precision === undefined) {
    const [key, role] =
      maxTrials === undefined ? ["precisionOf", "goes with"] : ["maxTrials", "caps"];
    if ((maxTrials ?? precisionOf) === undefined) return {};
    throw new OptionError(key, `it ${role} a precision, and none is given. Add one, such as 1%.`);
  }
  const cap: Typed = maxTrials ?? Math.max(trials, Number(FIELDS.maxTrials.fallback));
  const share = inOption("precision", () => parseChance(precision));
  if (share === 0 || share === 1) {
    throw new OptionError(
      "precision",
      `${quoted(precision)} is not allowed. Give a share such as 1% or 0.01.`,
    );
  }
  const watched = inOption("precisionOf", () =>
    findWatched(String(precisionOf ?? survivors.name), measured),
  );
  return {
    precision: share,
    maxTrials: inOption("maxTrials", () => parseWhole(cap, trials, LIMITS.trials)),
    ...(watched !== survivors.name && { precisionOf: watched }),
  };
}

/** By a measure's name, or that of its column. */
function findWatched(typed: string, measured: Measured): string {
  const measures = measuresOf(measured);
  const named = [...measures, ...BUILT_IN].find(({ name, summarised, mean }) =>
    [name, summarised, mean.mean].map(lettersOf).includes(lettersOf(typed)),
  );
  if (named && measures.includes(named)) return named.name;
  const names = measures.map(({ name }) => name);
  const hint = named
    ? `Add ${named.flag}.`
    : (suggestion(typed, names) ?? `It measures ${names.join(", ")}.`);
  throw new InputError(`this sweep does not measure ${quoted(typed)}. ${hint}`);
}

function checkExtent(spec: Spec): void {
  const points = pointsIn(spec);
  if (points > LIMITS.points) {
    const factors = axesOf(spec)
      .filter((axis) => axis.listIn(spec).length > 1)
      .map((axis) => `${formatCount(axis.listIn(spec).length)} ${axis.entry.plural}`);
    throw new InputError(
      `${formatCount(points)} points are over the limit of ${formatCount(LIMITS.points)}: ` +
        `${factors.join(" × ")}. Use fewer sizes, chances, rules or generations.`,
    );
  }
  const waiting =
    spec.generations.length *
    spec.sizes.reduce((most, { rows, cols }) => Math.max(most, rows * cols), 0);
  if (waiting > LIMITS.twinCells && trialColumnsOf(measuresOf(spec)).some(({ twin }) => twin)) {
    throw new OptionError(
      "measure",
      `damage keeps a grid for each generations value, which may make ${formatCount(LIMITS.twinCells)} cells at most. Use fewer generations values.`,
    );
  }
  const trials = spec.maxTrials ?? spec.trials;
  if (points * trials > LIMITS.trialRows) {
    throw new OptionError(
      spec.maxTrials === undefined ? "trials" : "maxTrials",
      `${formatCount(trials)} at each of ${formatCount(points)} points is over the limit of ` +
        `${formatCount(LIMITS.trialRows)} rows.`,
    );
  }
}

/** The options of a sweep are lists, so most have other names than those of a single run. */
function asListOption(check: () => void): void {
  try {
    check();
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    throw new OptionError(AXIS[error.option as AxisName].option, error.reason);
  }
}

function checkSpaces({ rules, boundaries, sizes, synchrony, noise, settle, census }: Spec): void {
  const highest = { synchrony: synchrony?.[0], noise: noise?.at(-1) };
  if (settle) inOption("noise", () => checkCanSettle(highest));

  // Of a set, the first rule stands for all, unless B0 may matter.
  const mindsB0 = isRandom(highest) && !boundaries.every((boundary) => isBounded({ boundary }));
  for (const rule of (mindsB0 ? expandRules(rules) : rules.map(firstOfSet)).map(parseRule)) {
    for (const size of sizes.map((each) => sizeUnder(rule, each))) {
      for (const boundary of boundaries) {
        const space = { rule, boundary, ...size, ...highest };
        asListOption(() => checkSpace(space));
        if (census) inOption("census", () => checkCensus(space));
      }
    }
  }
}

/** Refuses a symmetry, patch or pattern that does not fit one of the sizes. */
function checkStarts(spec: Spec): void {
  const { rules, boundaries, symmetry, patch, pattern, sizes } = spec;
  if (!symmetry && !patch && !pattern) return;
  // Of a rule, only its states matter, and whether a size is that of a line.
  const kinds = new Map(
    rules.map(firstOfSet).map((rule) => [`${isLineRule(rule)} ${statesOf(parseRule(rule))}`, rule]),
  );
  const lists = {
    rules: [...kinds.values()],
    boundaries: boundaries.slice(0, 1),
    sizes,
    chances: [0],
    generations: [0],
  };
  for (const series of seriesOf({
    ...lists,
    ...(symmetry && { symmetry }),
    ...(patch && { patch }),
    ...(pattern && { pattern }),
  })) {
    startOfSeries(series, patternOf(spec, series));
  }
}

/** What is read from files before the options can be checked. */
export interface Loaded {
  readonly modules: readonly MeasureModule[];
  readonly patterns: readonly LoadedPattern[];
}
