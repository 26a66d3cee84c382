// A command's flags, declared to yargs once: it reads them and lays out help.
import yargs from "yargs";
import type { Argv } from "yargs";
import { InputError, quoted } from "../input/input-error.js";
import { suggestion } from "../input/suggestion.js";
import type { Arguments, Command, Flag } from "./command.js";

/** No value is read as a number, because yargs would turn "abc" into NaN and lose what was typed. */
const TYPES = { value: "string", list: "array", switch: "boolean" } as const;

/** Switches off the ways in which yargs rewrites the names and values of flags. */
const AS_TYPED = {
  "camel-case-expansion": false,
  "dot-notation": false,
  "parse-numbers": false,
  "parse-positional-numbers": false,
};

/** yargs takes the quotes off a value that starts with one, but not if this stands before it. */
const SHIELD = "\0";

const bareParser = (): Argv => yargs().locale("en").version(false).help(false);

export async function helpFor(name: string, summary: string, command: Command): Promise<string> {
  const { positional, examples } = command;
  const placeholder = positional?.required ? `<${positional.name}>` : `[${positional?.name}]`;
  const usage = positional
    ? `lifesweep ${name} ${placeholder} [options]\n\n${summary}\n\n${placeholder}: ${positional.describe}`
    : `lifesweep ${name} [options]\n\n${summary}`;
  const parser = bareParser();
  // Without their types, so that no [string] or [array] follows each flag.
  for (const [flag, { describe, fallback }] of Object.entries(command.flags)) {
    parser.describe(flag, fallback ? `${describe} (default: ${fallback})` : describe);
  }
  const help = await parser
    .usage(usage)
    .wrap(Math.min(100, process.stdout.columns || 100))
    .getHelp();
  // yargs would wrap its own examples, which could then not be copied.
  const shown = examples.map(([line, does]) => `  # ${does}\n  lifesweep ${line}`);
  return `${help}\n\nExamples:\n${shown.join("\n\n")}`;
}

/** Parses the words after a command's name. */
export function parseArguments(
  name: string,
  command: Command,
  typed: readonly string[],
): Arguments {
  const parser = bareParser().parserConfiguration(AS_TYPED);
  for (const [flag, { kind }] of Object.entries(command.flags))
    parser.option(flag, { type: TYPES[kind] });
  const { _: others, $0: _program, ...given } = parser.parseSync(prepareWords(command, typed));
  const values = new Map<string, string[]>();
  const switches = new Map<string, boolean>();
  for (const [flag, value] of Object.entries(given)) {
    if (!Object.hasOwn(command.flags, flag)) throw unknownFlag(name, command, flag, typed);
    const details = command.flags[flag];
    const isSwitch = details.kind === "switch" || (details.mayBeOff && value === false);
    if (isSwitch) switches.set(flag, value as boolean);
    else values.set(flag, checkValues(name, flag, details, value));
  }
  return {
    positionals: positionalsOf(name, command, others.map(String)),
    value: (flag) => values.get(flag)?.[0],
    list: (flag) => values.get(flag),
    switch: (flag) => switches.get(flag),
  };
}

/** yargs would take the value in `--sbatch --time=60` for a flag, and `--force=yes` for false. */
function prepareWords({ flags }: Command, typed: readonly string[]): string[] {
  const words: string[] = [];
  for (let at = 0; at < typed.length; at++) {
    const word = typed[at];
    const [, flag = "", value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (flags[flag]?.kind === "switch" && ![undefined, "true", "false"].includes(value)) {
      throw new InputError(`${quoted(word)}: --${flag} takes no value.`);
    }
    const isFlagNext = Object.hasOwn(
      flags,
      /^--(?:no-)?([\w-]+)$/.exec(typed[at + 1] ?? "")?.[1] ?? "",
    );
    const takesNext =
      flags[flag]?.dashed && value === undefined && !(isFlagNext && flags[flag].kind === "value");
    const text = takesNext ? (typed[++at] ?? "") : value;
    words.push(
      text === undefined || flags[flag]?.kind === "switch" ? word : `--${flag}=${SHIELD}${text}`,
    );
  }
  return words;
}

function unknownFlag(
  name: string,
  { flags }: Command,
  flag: string,
  words: readonly string[],
): InputError {
  const known = Object.keys(flags).map((each) => `--${each}`);
  const prefix = flag.length === 1 ? "-" : words.includes(`--no-${flag}`) ? "--no-" : "--";
  const hint = suggestion(`--${flag}`, known) ?? `See lifesweep ${name} --help.`;
  return new InputError(`${prefix}${flag} is not a flag of ${name}. ${hint}`);
}

/** Refuses a flag with no value or too many, and a file name that a list has swallowed. */
function checkValues(name: string, flag: string, { kind, dashed }: Flag, given: unknown): string[] {
  const values = [given]
    .flat()
    .map((each) => (typeof each === "string" ? each.replace(SHIELD, "") : ""));
  if (values.length === 0 || values.includes("")) {
    throw new InputError(`--${flag} needs a value. See lifesweep ${name} --help.`);
  }
  if (kind === "value" && values.length > 1) {
    throw new InputError(`--${flag} was given ${values.length} times. Give it once.`);
  }
  const file = values.find(
    (each) => /^[^-].*\.ya?ml$/i.test(each) || (flag !== "pattern" && /^[^-].*\.csv$/i.test(each)),
  );
  if (kind === "list" && !dashed && file !== undefined) {
    throw new InputError(
      `${quoted(file)} was read as a value of --${flag}. Put it before the flags.`,
    );
  }
  return values;
}

/** Checks the words that belong to no flag. */
function positionalsOf(name: string, { positional }: Command, given: string[]): string[] {
  const extra = given[positional ? (positional.most ?? 1) : 0];
  if (extra !== undefined) {
    throw new InputError(`${quoted(extra)} belongs to no flag. See lifesweep ${name} --help.`);
  }
  if (positional?.required && given.length === 0) {
    throw new InputError(`${name} needs <${positional.name}>: ${positional.describe}.`);
  }
  return given;
}
