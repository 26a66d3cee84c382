import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isFile, outOf } from "../store/disk/find-sweep.js";
import type { FoundSweep } from "../store/disk/find-sweep.js";
import { readManifest, writeManifest } from "../store/disk/manifest.js";
import { readSummary } from "../store/disk/open-table.js";
import { reportPath, resultsFolder, sweepPaths } from "../store/disk/paths.js";
import { WRITE_UP_KEYS, byWriteUpKey } from "../store/write-up.js";
import type { WriteUp } from "../store/write-up.js";
import { lockName } from "./claim.js";
import { Warnings } from "./control.js";
import type { SweepControl } from "./control.js";
import { removeChart, removeReport, supplyChart } from "./derived-files.js";

/** Puts the author's texts into a finished sweep's manifest. `report` is the one that is about to be written. */
export async function storeWriteUp(
  found: FoundSweep,
  asked: WriteUp,
  control: SweepControl,
  report: string,
): Promise<void> {
  const { name, folder } = found;
  const out = outOf(found);
  const isInPlace = resolve(resultsFolder(out)) === resolve(folder);
  const lock = isInPlace ? lockName(out, name) : undefined;
  try {
    const before = readManifest(found.manifest);
    const manifest = { ...before, ...byWriteUpKey((key) => asked[key]?.trim() ?? before[key]) };
    if (WRITE_UP_KEYS.every((key) => manifest[key] === before[key])) return;
    writeManifest(found.manifest, manifest);
    if (!isInPlace) return;
    const warnings = new Warnings(control);
    const to = { out, name, chart: true, force: false, startedAt: 0, warnings };
    if (resolve(report) !== resolve(reportPath(out, name))) removeReport(to);
    const canRedraw = existsSync(sweepPaths(out, name).chart) && isFile(found.summary);
    if (manifest.title === before.title || !canRedraw) return;
    await removeChart(to);
    await supplyChart(to, manifest, readSummary(found.summary, manifest.spec));
  } finally {
    lock?.release();
  }
}
