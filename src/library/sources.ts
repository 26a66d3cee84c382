// From whatever names some results to a `Source`.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, parse, resolve } from "node:path";
import { axesOf } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import { findSweep, isFile, outOf, sweepOfFile } from "../store/disk/find-sweep.js";
import type { FoundSweep } from "../store/disk/find-sweep.js";
import { manifestIfAny, readManifest } from "../store/disk/manifest.js";
import { csvFile } from "../store/disk/open-table.js";
import { sweepPaths } from "../store/disk/paths.js";
import { VERSIONS } from "../store/disk/version.js";
import type { Manifest } from "../store/manifest.js";
import { fileInMemory, fileOfRows } from "../store/source.js";
import type { Source } from "../store/source.js";
import { TABLE_NAMES, headerOf, tablesOf } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import { byWriteUpKey } from "../store/write-up.js";
import { flagWords, shellLine, sweepWords } from "../sweep/command-line.js";
import { manifestOf } from "../sweep/manifest-of.js";
import { nearPath } from "../sweep/request/names.js";
import type { SweepResult } from "../sweep/result.js";

/** What `sweep` returns, a sweep's name, the path of one of its files or of any table, or rows. */
export type Results = SweepResult | string | readonly object[];

export interface Lookup {
  /** The folder that holds `results/`, where a name is looked for. Default: the current folder. */
  readonly out?: string | undefined;
}

const isResult = (item: unknown): item is SweepResult =>
  typeof item === "object" && item !== null && "spec" in item && "summary" in item;

export function openSources(given: Results | readonly Results[], { out = "." }: Lookup): Source[] {
  const isOne = (item: unknown): boolean =>
    typeof item === "string" || Array.isArray(item) || isResult(item);
  const items: readonly unknown[] = Array.isArray(given) && given.every(isOne) ? given : [given];
  if (items.length === 0) throw new InputError("the list of results is empty.");
  return items.map((item, index) => {
    if (typeof item === "string") return openTyped(item, out);
    if (isResult(item))
      return item.files.manifest ? openTyped(item.files.manifest, out) : sourceInMemory(item);
    if (!Array.isArray(item) || !item.every((row) => typeof row === "object" && row !== null)) {
      throw new InputError("give what sweep returns, a name, a path, rows, or a list of those.");
    }
    const name = items.length > 1 ? `table ${index + 1}` : "table";
    return { name, tables: { summary: fileOfRows("the rows", item as object[]) } };
  });
}

function openTyped(typed: string, out: string): Source {
  const isName = basename(typed) === typed && !/\.csv$/i.test(typed);
  const namesSweep = isName && (!existsSync(typed) || isFile(sweepPaths(out, typed).manifest));
  const isOtherFile = isFile(typed) && /\.(json|svg|html|ya?ml)$/i.test(typed);
  if (namesSweep || isOtherFile) return openSweep(findSweep(out, typed));
  const found = sweepOfFile(typed);
  // A chart can do without a manifest, so one that cannot be read is no reason to stop.
  if (!found || !manifestIfAny(found.manifest))
    return { name: parse(typed).name, tables: { summary: csvFile(typed) } };
  return {
    ...openSweep(found),
    given: TABLE_NAMES.find((table) => resolve(found[table]) === resolve(typed)),
  };
}

export function openSweep(found: FoundSweep): Source {
  const stored = readManifest(found.manifest);
  const out = outOf(found);
  const tables = tablesOf(stored.spec)
    .filter((table) => isFile(found[table]))
    .map((table) => [table, csvFile(found[table], stored.sha256[table])]);
  return {
    name: found.name,
    manifest: withoutOwnPaths(stored, out),
    tables: Object.fromEntries(tables),
    again: `${stored.command} ${shellLine(out === "." ? [] : flagWords({ out }))}`.trim(),
  };
}

function sourceInMemory(result: SweepResult): Source {
  const { name, spec, summary, trialRows, censusRows, seconds, computedTrials, longestLived } =
    result;
  if (summary.length === 0)
    throw new InputError(`${name} is only a shard. Join the shards with lifesweep merge.`);
  const file = (table: TableName, rows: readonly object[] = []): object =>
    rows.length > 0 ? { [table]: fileOfRows(`the ${table} of ${name}`, rows) } : {};
  const writeUp = byWriteUpKey((key) => result[key]);
  const timing = { finishedAt: new Date().toISOString(), seconds, computedTrials };
  const manifest = manifestOf(name, spec, writeUp, { versions: VERSIONS, timing, longestLived });
  const empty = spec.census && {
    census: fileInMemory(name, `${headerOf("census", axesOf(spec), []).join()}\n`),
  };
  return {
    name,
    manifest: withoutOwnPaths(manifest, "."),
    tables: {
      ...empty,
      ...file("summary", summary),
      ...file("trials", trialRows),
      ...file("census", censusRows),
    },
  };
}

/** A report is sent to other people, so its files are named from the sweep's folder, and never from the root. */
function withoutOwnPaths(manifest: Manifest, out: string): Manifest {
  const near = (path: string | undefined): string | undefined => {
    if (path === undefined) return path;
    const way = isAbsolute(path) ? nearPath(path, out) : path;
    // The way from a far folder would still spell out the user's home.
    return isAbsolute(way) || way.includes(`${homedir()}/`) ? `./${basename(path)}` : way;
  };
  const { measures, patterns } = manifest.spec;
  const spec = {
    ...manifest.spec,
    measures: measures?.map((each) => ({ ...each, module: near(each.module) })),
    patterns: patterns?.map((each) => ({ ...each, source: near(each.source) })),
  };
  const words = sweepWords(spec, manifest.name, manifest.csvStyle);
  return { ...manifest, spec, command: shellLine(["lifesweep", "sweep", ...words]) };
}
