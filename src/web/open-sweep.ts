// Reads a sweep's files as one version, although a running sweep replaces them one at a time.
import { statSync } from "node:fs";
import { statisticsIn } from "../charts/statistics.js";
import { InputError } from "../input/input-error.js";
import { figureOf } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import { readManifest } from "../store/disk/manifest.js";
import { readSummary } from "../store/disk/open-table.js";
import { sweepPaths } from "../store/disk/paths.js";
import { checksumOfFile } from "../store/disk/stored.js";
import type { Manifest } from "../store/manifest.js";
import type { SummaryRow } from "../store/rows.js";
import { tablesOf } from "../store/tables.js";
import type { SweepView } from "./api.js";
import { sweepCommand } from "./commands.js";
import { ResultsFolder } from "./results-folder.js";

/** Checking a larger table would keep the page waiting for seconds, so it is taken on trust. */
const MOST_BYTES_CHECKED = 2 ** 29;

/** A large summary takes seconds to read, and the page asks for it again with each choice. */
let latest: { key: string; view: Promise<SweepView> } | undefined;

export async function openSweep(folder: ResultsFolder, name: string): Promise<SweepView> {
  const version = folder.versionOf(name);
  const key = JSON.stringify([folder.out, name, version]);
  if (latest?.key !== key) latest = { key, view: readSweep(folder, name, version) };
  const { view } = latest;
  await view.catch(() => (latest = undefined));
  if (folder.versionOf(name) !== version) return openSweep(new ResultsFolder(folder.out), name);
  if ((await view).tables.summary === "intact" || !folder.unfinished(name)) return view;
  throw new InputError(`The files of ${name} are half replaced, and would not agree.`);
}

async function readSweep(folder: ResultsFolder, name: string, version: string): Promise<SweepView> {
  const paths = sweepPaths(folder.out, name);
  const manifest = readManifest(paths.manifest);
  const { title, hypothesis, spec, sha256 } = manifest;
  const summary = readSummary(paths.summary, spec);
  const tables: SweepView["tables"] = {};
  for (const table of tablesOf(spec)) {
    const path = paths[table];
    if (!folder.holds(path)) tables[table] = "missing";
    else if (statSync(path).size > MOST_BYTES_CHECKED) tables[table] = "intact";
    else tables[table] = (await checksumOfFile(path)) === sha256[table] ? "intact" : "changed";
  }
  return {
    name,
    version,
    title,
    hypothesis,
    seed: spec.seed,
    command: sweepCommand(folder.out, name, manifest),
    measured: { settle: spec.settle, measures: spec.measures },
    patterns: spec.patterns,
    statistics: statisticsIn(summary).map((each) => each.name),
    usualStatistic: usualStatisticOf(manifest, summary),
    summary,
    tables,
    files: folder.filesOf(name),
  };
}

/** A sweep is about the measure that it watched or added, if half its points have a value of that. */
function usualStatisticOf({ spec }: Manifest, summary: readonly SummaryRow[]): string {
  const [survivors, ...added] = measuresOf(spec);
  const subject = added.find(({ name }) => name === spec.precisionOf) ?? added[0] ?? survivors;
  const isKnown = ({ column }: { column: string }): boolean =>
    2 * summary.filter((row) => figureOf(row, column) !== null).length >= summary.length;
  return (subject.statistics.find((each) => !each.isShare && isKnown(each)) ?? survivors).name;
}
