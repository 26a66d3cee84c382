// The options of `sweep`, gathered from its flags and its experiment file.
import { InputError, OptionError } from "../input/input-error.js";
import type { Typed } from "../input/values.js";
import type { Experiment } from "../sweep/request/experiment.js";
import { FIELDS, checkShape } from "../sweep/request/options.js";
import type { Field, SweepOptions } from "../sweep/request/options.js";
import { JSON_FLAG, optionsOf } from "./command.js";
import type { Arguments } from "./command.js";

/** What the command adds to the library's options. */
export interface Settings extends Omit<SweepOptions, "save"> {
  readonly slurm?: Typed;
  readonly sbatch?: string | readonly string[];
  readonly printScript?: boolean;
  readonly quiet?: boolean;
  readonly json?: boolean;
}

export const SETTINGS: Readonly<Record<keyof Settings, Field>> = {
  ...FIELDS,
  slurm: {
    kind: "value",
    describe: "Submit to Slurm as this many array tasks and a merge job; 100%10 runs 10 at a time",
  },
  sbatch: { kind: "list", describe: 'Your own sbatch options, such as "--time=60 -c 8"' },
  printScript: { kind: "switch", describe: "Print the Slurm script instead of submitting it" },
  quiet: { kind: "switch", describe: "Print only warnings and errors" },
  json: JSON_FLAG,
};

const CHANCE_RANGE = ["chanceMin", "chanceMax", "chanceStep"];

/** Runs `use` on the flags laid over the experiment file, and says where any bad option came from. */
export async function withSettings(
  args: Arguments,
  use: (settings: Settings, patterns: Experiment["patterns"]) => Promise<void>,
): Promise<void> {
  const flags = optionsOf(SETTINGS, args);
  const given = new Set(Object.keys(flags));
  const path = args.positionals.at(0);
  const file: Experiment =
    path === undefined
      ? { options: {}, places: new Map() }
      : (await import("../sweep/request/experiment.js")).readExperiment(path, SETTINGS);

  // Chances come as a list or as a range, so a flag for one overrides the file's use of the other.
  if (CHANCE_RANGE.some((key) => given.has(key))) delete file.options.chances;
  if (given.has("chances")) for (const key of CHANCE_RANGE) delete file.options[key];

  try {
    const settings = { ...file.options, ...flags };
    checkShape(SETTINGS, settings);
    await use(settings, file.patterns);
  } catch (error) {
    if (!(error instanceof OptionError) || given.has(error.option)) throw error;
    const place = file.places.get(error.option);
    throw place ? new InputError(`${place}: ${error.reason}`) : error;
  }
}
