import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { seriesKey, seriesOf } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { FILE_ORDER, levelsOf } from "../charts/levels.js";
import type { Levels } from "../charts/levels.js";
import { InputError } from "../input/input-error.js";
import { valuesBehind } from "../measures/measure.js";
import type { Measure } from "../measures/measure.js";
import { measuresIn } from "../measures/measures.js";
import { survivors } from "../measures/survivors.js";
import type { FoundSweep } from "../store/disk/find-sweep.js";
import { readManifest, specHash } from "../store/disk/manifest.js";
import type { Manifest } from "../store/disk/manifest.js";
import { openSorted, readSummary } from "../store/disk/open-table.js";
import { checksumOfFile } from "../store/disk/stored.js";
import type { SortedTable } from "../store/read/sorted-table.js";
import type { SummaryRow } from "../store/rows.js";
import { PointSummary } from "../store/summary.js";
import { flagWords, shellLine, sweepWords } from "../sweep/command-line.js";
import { nearPath } from "../sweep/request/names.js";
import type { Spec } from "../trials/spec.js";
import { focusOf } from "./selection.js";

/** A sweep with a row for each of its points. */
export interface FinishedSweep {
  readonly files: FoundSweep;
  readonly manifest: Manifest;
  readonly rows: readonly SummaryRow[];
  /** Whether the summary's bytes differ from those that the sweep wrote. */
  readonly edited: boolean;
  /** Undefined unless the trials file is at hand, as the sweep wrote it. */
  readonly trials: SortedTable | undefined;
  readonly levels: Levels;
  /** The axes with more than one value. */
  readonly varied: readonly AxisName[];
  readonly focus: SummaryRow;
}

export async function readSweep(files: FoundSweep): Promise<FinishedSweep> {
  const manifest = readManifest(files.manifest);
  if (specHash(manifest.spec) !== manifest.sha256.spec) {
    throw new InputError(
      `the spec in ${files.manifest} was edited or damaged. Sweep again with --force.`,
    );
  }
  const out = basename(resolve(files.folder)) === "results" ? dirname(files.folder) : ".";
  const again = `${manifest.command} ${shellLine(out === "." ? [] : flagWords({ out }))}`.trim();
  if (!existsSync(files.summary)) {
    throw new InputError(`${files.summary} is missing. Write it again with: ${again}`);
  }
  const rows = readSummary(files.summary);
  if (!coversSpec(rows, manifest.spec)) {
    throw new InputError(
      `${files.summary} no longer holds the points and trials that ${files.manifest} describes. ` +
        `Move it aside, which loses nothing, and write it again with: ${again}`,
    );
  }
  const edited = (await checksumOfFile(files.summary)) !== manifest.sha256.summary;
  const hasTrials = (await checksumOfFile(files.trials)) === manifest.sha256.trials;
  const trials = hasTrials ? openSorted(files.trials, manifest.spec) : undefined;
  return {
    files,
    manifest: withoutOwnPaths(manifest, out),
    edited,
    trials,
    ...outlineOf(withLaterColumns(rows, trials)),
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
  return {
    ...manifest,
    spec,
    command: shellLine([
      "lifesweep",
      "sweep",
      ...sweepWords(spec, manifest.name, manifest.csvStyle),
    ]),
  };
}

/** Earlier releases wrote no counts, and at first no SD of settling times. The trials file has those. */
function withLaterColumns(rows: SummaryRow[], trials: SortedTable | undefined): SummaryRow[] {
  const lacking = measuresIn(rows).filter(
    (measure) =>
      !hasSpread(rows[0], measure) || valuesBehind(rows[0], measure.statistics[0]) === undefined,
  );
  if (!trials || lacking.length === 0) return rows;
  return rows.map((row) => {
    const measures = [survivors, ...lacking];
    const summary = new PointSummary(row, measures);
    const columns = measures.map(({ summarised }) => summarised);
    for (const values of trials.trialsAt(row, columns)) summary.add(values);
    return { ...summary.row(), ...row };
  });
}

export const hasSpread = (row: SummaryRow, measure: Measure): boolean => measure.mean.sd in row;

export function outlineOf(
  rows: readonly SummaryRow[],
): Pick<FinishedSweep, "rows" | "levels" | "varied" | "focus"> {
  const levels = levelsOf(rows);
  const varied = FILE_ORDER.filter((axis) => levels[axis].length > 1);
  return { rows, levels, varied, focus: focusOf(rows) };
}

/** The reader has already refused two different rows for one point. */
function coversSpec(rows: readonly SummaryRow[], spec: Spec): boolean {
  const [series, generations] = [new Set(seriesOf(spec).map(seriesKey)), new Set(spec.generations)];
  const belongs = (row: SummaryRow): boolean =>
    series.has(seriesKey(row)) &&
    generations.has(row.generations) &&
    row.trials >= spec.trials &&
    row.trials <= (spec.maxTrials ?? spec.trials);
  return rows.length === series.size * generations.size && rows.every(belongs);
}
