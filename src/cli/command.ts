// What a command declares, and what it is given. arguments.ts derives parsing and help from it.
import { WRITE_UP } from "../store/write-up.js";
import { flagName } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";

/**
 * A value is given once, a list may be spread over words or repeated, and a switch has none. The
 * fallback is for the help only: a flag that was not given is absent from the arguments.
 */
export interface Flag extends Field {
  /** Its value may itself start with a dash. */
  readonly dashed?: boolean;
}

export const JSON_FLAG: Flag = {
  kind: "switch",
  describe: "Print one JSON object and nothing else",
};

/** What the user typed, still as text, by flag name without its dashes. */
export interface Arguments {
  readonly positionals: readonly string[];
  value(flag: string): string | undefined;
  list(flag: string): string[] | undefined;
  /** True for `--flag`, false for `--no-flag`. */
  switch(flag: string): boolean | undefined;
}

/** Each file in commands/ exports one of these as `command`. Every command also takes `--json`. */
export interface Command {
  readonly positional?: {
    readonly name: string;
    readonly describe: string;
    readonly required: boolean;
    /** Without this, one. */
    readonly most?: number;
  };
  readonly flags: Readonly<Record<string, Flag>>;
  /** Pairs of the words after `lifesweep` and what they do. */
  readonly examples: readonly (readonly [string, string])[];
  /** May return an exit status. */
  run(args: Arguments): Promise<number | void> | void;
}

/** The flags of a function of the library. The texts among them may start with a dash. */
export const flagsOf = (fields: Readonly<Record<string, Field>>): Record<string, Flag> =>
  Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      flagName(key),
      { ...field, dashed: key === "sbatch" || key in WRITE_UP },
    ]),
  );

/** What was typed for those flags, as the function takes it. */
export const optionsOf = (
  fields: Readonly<Record<string, Field>>,
  args: Arguments,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(fields)
      .map(([key, { kind }]) => [key, args.switch(flagName(key)) ?? args[kind](flagName(key))])
      .filter(([, value]) => value !== undefined),
  );
