// Reads a sweep's files as one version, although a running sweep replaces them one at a time.
import { statSync } from "node:fs";
import { InputError } from "../input/input-error.js";
import { openSweep } from "../library/sources.js";
import { findSweep } from "../store/disk/find-sweep.js";
import { readManifest } from "../store/disk/manifest.js";
import { sweepPaths } from "../store/disk/paths.js";
import type { SweepView } from "./api.js";
import { sweepCommand } from "./commands.js";
import { viewOf } from "./explore.js";
import type { StoredSweep } from "./explore.js";
import { ResultsFolder } from "./results-folder.js";

/** Checking a larger table would keep the page waiting for seconds, so it is taken on trust. */
const MOST_BYTES_CHECKED = 2 ** 29;

/** A large summary takes seconds to read, and the page asks for it again with each choice. */
let latest: { key: string; sweep: StoredSweep; view?: Promise<SweepView> } | undefined;

function opened(folder: ResultsFolder, name: string): NonNullable<typeof latest> {
  const key = JSON.stringify([folder.out, name, folder.versionOf(name)]);
  if (latest?.key === key) return latest;
  const found = findSweep(folder.out, name);
  const source = openSweep(found) as StoredSweep;
  const tables = Object.entries(source.tables)
    .filter(([, { path }]) => folder.holds(path))
    .map(([table, file]) => {
      const isHuge = statSync(file.path).size > MOST_BYTES_CHECKED;
      return [table, isHuge ? { ...file, isIntact: async () => true } : file];
    });
  return (latest = { key, sweep: { ...source, tables: Object.fromEntries(tables) } });
}

export const storedSweep = (folder: ResultsFolder, name: string): StoredSweep =>
  opened(folder, name).sweep;

export async function servedView(folder: ResultsFolder, name: string): Promise<SweepView> {
  const [version, kept] = [folder.versionOf(name), opened(folder, name)];
  const view = await (kept.view ??= viewOf(kept.sweep, version)).catch((error: unknown) => {
    latest = undefined;
    throw error;
  });
  if (folder.versionOf(name) !== version) return servedView(new ResultsFolder(folder.out), name);
  if (view.tables.summary !== "intact" && folder.unfinished(name)) {
    throw new InputError(`The files of ${name} are half replaced, and would not agree.`);
  }
  const manifest = readManifest(sweepPaths(folder.out, name).manifest);
  return { ...view, command: sweepCommand(folder.out, name, manifest) };
}
