// The end of a sweep or a merge: from the journal to the final files.
import { existsSync, rmSync } from "node:fs";
import { formatCount } from "../input/input-error.js";
import { hasGivenUp } from "../measures/given-up.js";
import { GROWTH_RULE } from "../players/growth.js";
import { SPREADSHEET_ROWS } from "../store/csv-style.js";
import type { Journal, JournalHeader } from "../store/disk/journal.js";
import { writeManifest } from "../store/disk/manifest.js";
import { readSummary } from "../store/disk/open-table.js";
import { resultsFolder, sweepPaths } from "../store/disk/paths.js";
import { StagedFile, syncFolder } from "../store/disk/staged-file.js";
import { VERSIONS } from "../store/disk/version.js";
import { specHash } from "../store/manifest.js";
import type { Manifest, Presentation } from "../store/manifest.js";
import { trialsAmong } from "../store/rows.js";
import type { SummaryRow } from "../store/rows.js";
import { tablesOf } from "../store/tables.js";
import type { TrialStore } from "../store/trial-store.js";
import { CsvSink, tabulate } from "../store/write-tables.js";
import { WRITE_UP_KEYS, byWriteUpKey } from "../store/write-up.js";
import type { Spec, TrialRange } from "../trials/spec.js";
import type { Claim } from "./claim.js";
import { removeChart, removeReport, supplyChart } from "./derived-files.js";
import { refuseEmptiedCells } from "./emptied-cells.js";
import { manifestOf } from "./manifest-of.js";
import { needsMoreTrials } from "./precision.js";
import { resultOf, secondsSince } from "./result.js";
import type { Destination, SweepOutcome } from "./result.js";

/** A sweep that has all its trials. */
interface Completed {
  readonly header: JournalHeader;
  readonly claim: Claim;
  readonly journal: Journal;
  readonly store: TrialStore;
  readonly ranges: readonly TrialRange[];
  readonly computed: number;
}

interface Finished {
  readonly manifest: Manifest;
  readonly summary: readonly SummaryRow[];
}

/** The results that stand under a name, if they are just those that a spec asks for. */
export function finishedResults(
  { stored, found }: Pick<Claim, "stored" | "found">,
  spec: Spec,
  { csvStyle }: Presentation,
): Finished | undefined {
  if (!stored?.whole) return undefined;
  const { manifest } = stored;
  if (
    manifest.sha256.spec !== specHash(spec) ||
    manifest.csvStyle !== (csvStyle ?? manifest.csvStyle)
  )
    return undefined;
  const summary = readSummary(found.paths.summary, spec);
  // An earlier release may have given up a soup, or stopped adding trials, where this one goes on.
  const isLeftOpen = (row: SummaryRow): boolean =>
    (manifest.growthRule !== GROWTH_RULE && hasGivenUp(row)) || needsMoreTrials(row, spec);
  return summary.some(isLeftOpen) ? undefined : { manifest, summary };
}

/**
 * Writes the final files. Several renames cannot be one step, so the journal first notes the new
 * checksums: a run killed between them then knows the files for its own, and writes them again.
 */
export async function publish(to: Destination, completed: Completed): Promise<SweepOutcome> {
  const { header, claim, journal, store, ranges, computed } = completed;
  const { out, name } = to;
  const { spec } = header;
  const before = claim.stored?.manifest;
  const presentation = laidOver(before, header.presentation);
  const paths = sweepPaths(out, name);
  const files = new Map(tablesOf(spec).map((table) => [table, new StagedFile(paths[table])]));
  const staged = [...files.values()];
  try {
    const sink = new CsvSink(
      spec,
      presentation.csvStyle ?? "comma",
      (table, text) => files.get(table)!.write(text),
      to.signal,
    );
    const tables = await tabulate(store, ranges, sink);
    sink.flush();
    const checksums = Object.fromEntries(
      Array.from(files, ([table, file]) => [table, file.seal()]),
    );
    await claim.found.checkUnchanged();
    refuseEmptiedCells(claim, store, ranges, journal.path);
    // Every file is tried first, so that one that is open in Excel leaves all as they were.
    for (const file of staged) file.checkNotInUse();
    journal.declare({ ...header, written: [...header.written, ...Object.values(checksums)] });
    journal.sync();
    for (const file of staged) file.commit();
    // Only a forced sweep can have fewer tables than the one before it.
    for (const table of claim.found.tables.filter((each) => !files.has(each))) {
      rmSync(paths[table], { force: true });
    }

    const manifest = manifestOf(name, spec, presentation, {
      versions: VERSIONS,
      engine: store.engine ?? before?.engine,
      timing: {
        finishedAt: new Date().toISOString(),
        seconds: secondsSince(to.startedAt),
        computedTrials: computed,
      },
      longestLived: tables.longestLived,
      checksums,
    });
    if (to.chart || existsSync(paths.manifest)) await removeChart(to);
    if (!before || !sameReport(before, manifest)) removeReport(to);
    writeManifest(paths.manifest, manifest);
    // The journal goes next, and after a power cut the renames must not be the part that was lost.
    syncFolder(resultsFolder(out));
    warnOfLongFile(to, tables.summary);
    return { ...(await conclude(to, manifest, tables.summary)), computedTrials: computed };
  } finally {
    for (const file of staged) file.discard();
  }
}

/** Reports on results that stood finished, bringing their title and chart up to date. */
export async function alreadyFinished(
  to: Destination,
  { manifest: before, summary }: Finished,
  asked: Presentation,
): Promise<SweepOutcome> {
  const manifest = { ...before, ...laidOver(before, asked), csvStyle: before.csvStyle };
  if (manifest.title !== before.title) await removeChart(to);
  if (!sameReport(before, manifest)) {
    removeReport(to);
    writeManifest(sweepPaths(to.out, to.name).manifest, manifest);
  }

  return { ...(await conclude(to, manifest, summary)), status: "already finished" };
}

/** What was asked for, and for the rest what an earlier run had. */
export const laidOver = (earlier: Presentation | undefined, asked: Presentation): Presentation => ({
  ...byWriteUpKey((key) => asked[key] ?? earlier?.[key]),
  csvStyle: asked.csvStyle ?? earlier?.csvStyle,
});

const sameReport = (a: Manifest, b: Manifest): boolean =>
  a.sha256.spec === b.sha256.spec && WRITE_UP_KEYS.every((key) => a[key] === b[key]);

async function conclude(
  to: Destination,
  manifest: Manifest,
  summary: readonly SummaryRow[],
): Promise<SweepOutcome> {
  const hasChart = to.chart && (await supplyChart(to, manifest, summary));
  return resultOf(to, manifest, summary, hasChart);
}

function warnOfLongFile(
  { out, name, warnings }: Destination,
  summary: readonly SummaryRow[],
): void {
  const rows = 1 + trialsAmong(summary);
  if (rows <= SPREADSHEET_ROWS) return;
  const advice =
    summary.length < SPREADSHEET_ROWS
      ? "Import the summary instead."
      : "The summary is too long as well.";
  warnings.add(
    `${sweepPaths(out, name).trials} has ${formatCount(rows)} rows, and a spreadsheet opens only ` +
      `the first ${formatCount(SPREADSHEET_ROWS)}. ${advice}`,
  );
}
