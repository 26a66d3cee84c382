import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse as parsePath, resolve } from "node:path";
import { LineCounter, isMap, isScalar, parseDocument } from "yaml";
import type { ErrorCode } from "yaml";
import { InputError } from "../../input/input-error.js";
import { suggestion } from "../../input/suggestion.js";
import { isFile } from "../../store/disk/find-sweep.js";
import { readManifest } from "../../store/disk/manifest.js";
import { byWriteUpKey } from "../../store/write-up.js";
import type { NamedPattern } from "../../trials/spec.js";
import { asOptions } from "./as-options.js";
import { besideFile } from "./measure-modules.js";
import { splitPatterns } from "./named-patterns.js";
import { flagName } from "./options.js";
import type { Field } from "./options.js";
import { isExistingFile } from "./pattern-file.js";

const MOST_BYTES = 2 ** 20;

const SWITCH_WORDS: ReadonlyMap<string, boolean> = new Map([
  ...["true", "yes", "on"].map((word) => [word, true] as const),
  ...["false", "no", "off"].map((word) => [word, false] as const),
]);

const NOT_A_KEY = 'each line must be "key: value", starting at the margin.';
const PLAIN_WORDS: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: `${NOT_A_KEY} Put quotes around text that holds a colon.`,
  MULTILINE_IMPLICIT_KEY: NOT_A_KEY,
  MULTIPLE_DOCS: "a file holds one experiment. Remove this --- line.",
};

/** YAML takes the brackets of B3[678]/S23 for a list of their own, if they stand inside one. */
const SET_IN_LIST = /[[,]\s*(b[\d*]*|b[\d*]*\/s\d*)\[/i;
const QUOTE_SET = 'in a list, a set with brackets needs quotes, as in ["B3[678]/S23", life].';

export interface Experiment {
  /** By option name. The name of the file stands in for a missing `name`. */
  readonly options: Record<string, unknown>;
  /** Where each option was given, such as "life.yaml, line 3, trials". */
  readonly places: ReadonlyMap<string, string>;
  /** The cells that a manifest keeps. */
  readonly patterns?: readonly NamedPattern[] | undefined;
}

/** Reads an experiment file. Its values stay text, to be parsed exactly as flags are. */
export function readExperiment(path: string, fields: Readonly<Record<string, Field>>): Experiment {
  const lineCounter = new LineCounter();
  const text = readText(path);
  if (/^\s*\{\s*"formatVersion"/.test(text)) return experimentOfManifest(path);
  const document = parseDocument(text, {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    uniqueKeys: false,
  });
  const placeAt = (offset: number): string => `${path}, line ${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error) {
    const line = text.split("\n")[lineCounter.linePos(error.pos[0]).line - 1];
    const reason = SET_IN_LIST.test(line) ? QUOTE_SET : PLAIN_WORDS[error.code];
    throw new InputError(`${placeAt(error.pos[0])}: ${reason ?? `${error.message}.`}`);
  }
  if (!isMap(document.contents)) {
    throw new InputError(`${path} is not an experiment. Write lines such as "trials: 20".`);
  }

  const options: Record<string, unknown> = {};
  const places = new Map<string, string>();
  for (const { key, value } of document.contents.items) {
    const typed = isScalar(key) ? String(key.value) : "";
    // This tells an editor where the schema is.
    if (typed === "$schema") continue;
    const place = `${placeAt(key.range[0])}, ${typed}`;
    const { option, negated } = findOption(typed, fields, place);
    if (places.has(option)) throw new InputError(`${place}: this key is given twice. Keep one.`);
    // In YAML these words stand for no value, unless they are in quotes.
    if (isScalar(value) && value.type === "PLAIN" && /^(~|null)$/i.test(String(value.value)))
      continue;
    places.set(option, place);
    try {
      options[option] = value?.toJS(document) ?? "";
    } catch {
      throw new InputError(`${place}: a value that starts with * needs quotes around it.`);
    }
    if (fields[option].kind !== "switch") continue;
    const state = SWITCH_WORDS.get(String(options[option]).toLowerCase());
    if (state !== undefined) options[option] = state !== negated;
  }
  if ("measure" in options) options.measure = besideFile(options.measure, dirname(path));
  if (typeof options.pattern === "string" || Array.isArray(options.pattern)) {
    const beside = (item: string): string =>
      isFile(resolve(dirname(path), item)) && !isAbsolute(item) ? join(dirname(path), item) : item;
    options.pattern = splitPatterns(
      [options.pattern].flat().map((item) => beside(String(item))),
      isExistingFile,
    ).map((item) => (isFile(item) ? item : beside(item)));
  }
  if (!places.has("name"))
    places.set("name", `${path}, which names the sweep unless it has a name key`);
  return { options: { name: parsePath(path).name, ...options }, places };
}

/** A manifest holds all that it takes to run its sweep again. */
function experimentOfManifest(path: string): Experiment {
  const manifest = readManifest(path);
  const { name, csvStyle, spec } = manifest;
  const options = { ...asOptions(spec), name, csvStyle, ...byWriteUpKey((key) => manifest[key]) };
  return {
    options,
    patterns: spec.patterns,
    places: new Map(Object.keys(options).map((key) => [key, `${path}, ${key}`])),
  };
}

/** `chance-step`, `chance_step`, `chanceStep` and `Chance step` are all the same key. */
function findOption(
  typed: string,
  fields: Readonly<Record<string, Field>>,
  place: string,
): { option: string; negated: boolean } {
  const letters = typed.toLowerCase().replace(/[\s_-]/g, "");
  for (const [option, { kind }] of Object.entries(fields)) {
    const negated = kind === "switch" && letters === `no${option.toLowerCase()}`;
    if (negated || letters === option.toLowerCase()) return { option, negated };
  }
  const hint =
    suggestion(typed, Object.keys(fields).map(flagName)) ?? "Keys are the flags of sweep.";
  throw new InputError(`${place}: there is no such key. ${hint}`);
}

function readText(path: string): string {
  try {
    if (statSync(path).size > MOST_BYTES && !path.endsWith(".json"))
      throw new Error("it is over the limit of 1 MB");
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
    // Text pasted from a page brings no-break spaces, and the parser knows no lone CR.
    return text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  } catch (error) {
    throw new InputError(`cannot read the experiment file ${path}: ${(error as Error).message}.`);
  }
}
