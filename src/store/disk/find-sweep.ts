// From what someone typed, a sweep's name or the path of one of its files, to all of its files.
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, quoted } from "../../input/input-error.js";
import { suggestion } from "../../input/suggestion.js";
import { TABLES, TABLE_NAMES } from "../tables.js";
import { dataPaths, resultsFolder, sweepOfJournal } from "./paths.js";
import type { DataPaths } from "./paths.js";

/** The manifest is there. Any of the tables may have been deleted. */
export interface FoundSweep extends DataPaths {
  readonly name: string;
  /** It holds the manifest and the tables, and is `results/` unless they were moved. */
  readonly folder: string;
}

const MOST_NAMED = 12;

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

export const filesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder) : [];

function sweepIn(folder: string, name: string): FoundSweep | undefined {
  const paths = dataPaths(folder, name);
  return isFile(paths.manifest) ? { name, folder, ...paths } : undefined;
}

/** The sweep that a table, manifest, chart or report belongs to. */
export function sweepOfFile(path: string): FoundSweep | undefined {
  const [, stem, ending] = /^(.+?)\.(csv|vl\.json|json|svg|html)$/i.exec(basename(path)) ?? [];
  if (!stem || !isFile(path)) return undefined;
  if (/^(svg|vl\.json)$/i.test(ending)) {
    return sweepIn(resultsFolder(join(dirname(path), "..")), stem);
  }
  const suffixes = TABLE_NAMES.map((table) => TABLES[table].suffix);
  return suffixes
    .filter((suffix) => stem.endsWith(suffix))
    .map((suffix) => sweepIn(dirname(path), stem.slice(0, stem.length - suffix.length)))
    .find((found) => found !== undefined);
}

/** A name is looked for in the `results/` of `out`. */
export function findSweep(out: string, typed: string): FoundSweep {
  const folder = resultsFolder(out);
  const found = (basename(typed) === typed && sweepIn(folder, typed)) || sweepOfFile(typed);
  if (found) return found;
  if (isFile(typed) && /\.csv$/i.test(typed)) {
    throw new InputError(
      `${quoted(typed)} has no manifest beside it. Keep a sweep's NAME.json with its NAME.csv.`,
    );
  }
  const files = filesIn(folder);
  if (files.map(sweepOfJournal).includes(typed)) {
    const fix = files.includes(`${typed}.journal`)
      ? "Wait for its sweep, or run that command again to go on."
      : "Once all its shards have finished, join them with lifesweep merge.";
    throw new InputError(`${quoted(typed)} is not finished. ${fix}`);
  }
  const names = files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -5));
  const others = names.length > MOST_NAMED ? " and others" : "";
  const hint =
    names.length === 0
      ? "Run lifesweep sweep first, or give --out the folder that holds results/."
      : (suggestion(basename(typed).replace(/\.\w+$/, ""), names) ??
        `It holds ${names.slice(0, MOST_NAMED).join(", ")}${others}.`);
  throw new InputError(`${folder} holds no finished sweep named ${quoted(typed)}. ${hint}`);
}

/** The folder that holds the sweep's `results/`, unless its files were moved. */
export const outOf = ({ folder }: FoundSweep): string =>
  basename(resolve(folder)) === "results" ? dirname(folder) : ".";
