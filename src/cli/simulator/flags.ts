import { UNTIL_SETTLED } from "../../axes/entries.js";
import { InputError, prefixErrors } from "../../input/input-error.js";
import { parseGenerations } from "../../input/values.js";
import type { Arguments } from "../command.js";

/** A flag's value if it was given, with the flag's name in any error. */
export function readFlag<T>(
  args: Arguments,
  flag: string,
  parse: (text: string) => T,
): T | undefined {
  const text = args.value(flag);
  return text === undefined ? undefined : prefixErrors(`--${flag}`, () => parse(text));
}

/** Refuses the first of `flags` that was given, rather than let it be silently ignored. */
export function refuseFlags(args: Arguments, flags: readonly string[], reason: string): void {
  const given = flags.find((flag) => args.value(flag) !== undefined);
  if (given !== undefined) throw new InputError(`--${given} ${reason}`);
}

/**
 * How far `run` goes. As in a sweep, `--generations settled` stands for a number and `--settle`.
 */
export function readLength(args: Arguments): { steps: number; settle: boolean } {
  if (args.value("generations")?.trim().toLowerCase() === "settled") {
    return { steps: UNTIL_SETTLED, settle: true };
  }
  const steps = readFlag(args, "generations", parseGenerations) ?? 100;
  return { steps, settle: args.switch("settle") ?? false };
}
