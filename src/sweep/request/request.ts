import { availableParallelism } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { AXES } from "../../axes/axes.js";
import { InputError, OptionError, optionReader, quoted } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { parseWhole, randomSeed } from "../../input/values.js";
import type { Shard } from "../../store/disk/paths.js";
import type { Presentation } from "../../store/manifest.js";
import type { MeasureFunctions } from "../../trials/own-measure.js";
import type { NamedPattern, Spec } from "../../trials/spec.js";
import type { SweepControl } from "../control.js";
import { examineModules } from "../threads/pool.js";
import { asOptions } from "./as-options.js";
import { isModulePath, splitFunctions } from "./measure-list.js";
import type { MeasureModule } from "./measure-modules.js";
import { expandHome, nearPath, parseName } from "./names.js";
import { ENGINE_OPTIONS, FIELDS, checkShape, choiceOf } from "./options.js";
import type { EngineOption, SweepOptions } from "./options.js";
import { parseSpec, settleAskedBy } from "./parse-spec.js";
import type { Loaded } from "./parse-spec.js";
import { loadPatterns } from "./pattern-file.js";
import { doubtsAbout, parsePresentation } from "./presentation.js";

/** A sweep's options, checked and with their defaults. */
export interface SweepRequest {
  readonly spec: Spec;
  /** Where the spec's own measures come from. */
  readonly modules: readonly MeasureModule[];
  readonly functions: MeasureFunctions;
  /** The keys of the spec that have their defaults, because nothing was given for them. */
  readonly untyped: readonly (keyof Spec)[];
  readonly warnings: readonly string[];
  readonly presentation: Presentation;
  /** The spec's seed was drawn by lot, and gives way to that of a sweep that is being resumed. */
  readonly randomSeed: boolean;
  readonly name: string | undefined;
  readonly out: string;
  readonly chart: boolean;
  readonly force: boolean;
  readonly workers: number;
  readonly engine: EngineOption;
  readonly shard: Shard | undefined;
}

/** Also loads any modules of measures, in a worker, since only they know their columns. */
export async function readRequest(
  typed: SweepOptions,
  control: SweepControl = {},
  cells?: readonly NamedPattern[],
): Promise<SweepRequest> {
  const options = asOptions(typed);
  const { texts } = splitFunctions(options ?? {});
  checkShape(
    { ...FIELDS, save: { kind: "switch", describe: "" } },
    options?.measure ? { ...options, measure: texts } : options,
  );
  const files = texts.filter(isModulePath).map((path) => {
    const absolute = resolve(expandHome(path));
    return { typed: isAbsolute(path) ? nearPath(absolute) : path, absolute };
  });
  const distinct = [...new Map(files.map((file) => [file.absolute, file])).values()];
  const modules =
    distinct.length > 0 ? await examineModules(distinct, control).catch(blameOn("measure")) : [];
  const stored = cells ?? (typed as Partial<Spec>).patterns ?? [];
  const patterns = await loadPatterns(options.pattern ?? [], stored).catch(blameOn("pattern"));
  return parseRequest(options, { modules, patterns });
}

/** What `inOption` does, for a promise that is rejected. */
const blameOn =
  (option: string) =>
  (error: unknown): never => {
    throw error instanceof InputError ? new OptionError(option, error.message) : error;
  };

export function parseRequest(
  options: SweepOptions,
  loaded: Loaded = { modules: [], patterns: [] },
): SweepRequest {
  const given = optionReader(options);
  const isRandom = String(options.seed).trim().toLowerCase() === "random";
  const shard = given("shard", parseShard);
  if (shard && isRandom) {
    throw new OptionError(
      "seed",
      "shards must share one seed, so give a number instead of random.",
    );
  }
  return {
    spec: parseSpec(isRandom ? { ...options, seed: randomSeed() } : options, loaded),
    modules: loaded.modules,
    functions: splitFunctions(options).functions,
    untyped: untypedIn(options),
    warnings: doubtsAbout(options, loaded.patterns),
    presentation: parsePresentation(options),
    randomSeed: isRandom,
    name: given("name", parseName),
    out: given("out", expandHome) ?? FIELDS.out.fallback,
    chart: options.chart ?? true,
    force: options.force ?? false,
    workers:
      given("workers", (text) => parseWhole(text, 1, LIMITS.workers)) ?? availableParallelism(),
    engine:
      choiceOf("engine", options.engine, ENGINE_OPTIONS, "an engine") ?? FIELDS.engine.fallback,
    shard,
  };
}

/** For each key of a spec, the options that decide it. */
const DECIDED_BY: Partial<Record<keyof Spec, readonly (keyof SweepOptions)[]>> = {
  ...Object.fromEntries(AXES.map(({ option }) => [option, [option]])),
  chances: ["chances", "chanceMin", "chanceMax", "chanceStep"],
  patterns: ["pattern"],
  trials: ["trials"],
  seed: ["seed"],
  settle: ["settle"],
  census: ["census"],
  measures: ["measure"],
  precision: ["precision", "find"],
  find: ["find"],
};

function untypedIn(options: SweepOptions): (keyof Spec)[] {
  const keys = Object.keys(DECIDED_BY) as (keyof Spec)[];
  const untyped = keys.filter((key) =>
    DECIDED_BY[key]!.every((option) => options[option] === undefined),
  );
  if (untyped.includes("precision")) untyped.push("maxTrials", "precisionOf");
  return untyped.filter((key) => key !== "settle" || !settleAskedBy(options));
}

function parseShard(text: string): Shard {
  const parts = text.split("/");
  if (parts.length !== 2)
    throw new InputError(`${quoted(text)} is not a shard. Write I/N, such as 2/8.`);
  const count = parseWhole(parts[1], 1, LIMITS.shards);
  return { index: parseWhole(parts[0], 1, count), count };
}
