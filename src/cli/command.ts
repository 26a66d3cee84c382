// What a command declares, and what it is given. arguments.ts derives parsing and help from it.
export interface Flag {
  /** A value is given once, a list may be spread over words or repeated, a switch has none. */
  readonly kind: "value" | "list" | "switch";
  readonly describe: string;
  /** The default, for the help only: a flag that was not given is absent from the arguments. */
  readonly fallback?: string;
  /** Its value may itself start with a dash. */
  readonly dashed?: boolean;
}

/** What the user typed, still as text, by flag name without its dashes. */
export interface Arguments {
  readonly positional: string | undefined;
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
  };
  readonly flags: Readonly<Record<string, Flag>>;
  /** Pairs of the words after `lifesweep` and what they do. */
  readonly examples: readonly (readonly [string, string])[];
  run(args: Arguments): Promise<void> | void;
}

/** Thrown once a command has tidied up after a signal. The message says how to go on. */
export class Interrupted extends Error {
  constructor(
    readonly signal: "SIGINT" | "SIGTERM",
    message: string = "",
  ) {
    super(message);
  }
}

export const FORCE: Flag = {
  kind: "switch",
  describe: "Replace a file that was edited, or that lifesweep did not write",
};
