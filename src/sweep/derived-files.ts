// The chart and the report are made from a sweep's results, and must not outlive them.
import { existsSync, readFileSync, rmSync } from "node:fs";
import type { TopLevelSpec } from "vega-lite";
import { InputError } from "../input/input-error.js";
import { isFile } from "../store/disk/find-sweep.js";
import { reportPath, sweepPaths } from "../store/disk/paths.js";
import { reasonToKeep } from "../store/disk/save-file.js";
import { sealed } from "../store/disk/seal.js";
import { StagedFile, writeWhole } from "../store/disk/staged-file.js";
import type { Manifest } from "../store/manifest.js";
import type { SummaryRow } from "../store/rows.js";
import { flagWords, shellLine } from "./command-line.js";
import type { Destination } from "./result.js";

const loadCharts = (): Promise<
  [typeof import("../charts/usual-chart.js"), typeof import("../charts/render.js")]
> => Promise.all([import("../charts/usual-chart.js"), import("../charts/render.js")]);

/** Vega is slow to load, so that is begun while the workers compute. Drawing reports any failure. */
export function preloadCharts(): void {
  loadCharts().catch(() => {});
}

/** Draws the chart unless it is there. A sweep too large to draw has still done its job. */
export async function supplyChart(
  to: Destination,
  { title, spec }: Manifest,
  summary: readonly SummaryRow[],
): Promise<boolean> {
  const { out, name, warnings } = to;
  const paths = sweepPaths(out, name);
  const files = [paths.chart, paths.chartSpec];
  const reason = await reasonToKeepChart(to);
  if (reason) warnings.add(`No chart was drawn: ${reason}`);
  if (reason || files.every(existsSync)) return !reason;
  const [{ usualChart }, { renderSvg }] = await loadCharts();
  try {
    const chart = usualChart(summary, { title, seed: spec.seed });
    const svg = await renderSvg(chart);
    writeWhole(new StagedFile(paths.chartSpec), sealed(`${JSON.stringify(chart)}\n`, "chart"));
    writeWhole(new StagedFile(paths.chart), sealed(svg, "chart"));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.add(`No chart was drawn: ${error.message}`);
    return false;
  }
}

export async function removeChart(to: Destination): Promise<void> {
  const { chart, chartSpec } = sweepPaths(to.out, to.name);
  if (await reasonToKeepChart(to)) return;
  for (const path of [chart, chartSpec].filter(isFile)) rmSync(path);
}

async function reasonToKeepChart({ out, name, force }: Destination): Promise<string | undefined> {
  const { chart, chartSpec } = sweepPaths(out, name);
  for (const path of [chart, chartSpec]) {
    const reason = reasonToKeep(path, { isDefault: true, force });
    if (reason) return (await isDrawnFrom(chart, chartSpec)) ? undefined : `${path} ${reason}.`;
  }
  return undefined;
}

/** Earlier releases sealed no chart. One of theirs shows by being just what its spec draws. */
async function isDrawnFrom(chart: string, chartSpec: string): Promise<boolean> {
  try {
    const [svg, spec] = [chart, chartSpec].map((path) => readFileSync(path, "utf8"));
    // Only a spec with its data inline is drawn, so that nothing is fetched.
    if (/"url"/.test(spec)) return false;
    const [, { renderSvg }] = await loadCharts();
    return (await renderSvg(JSON.parse(spec) as TopLevelSpec)) === svg.replaceAll("\r", "");
  } catch {
    return false;
  }
}

/** A report that someone has worked on is theirs, so that one stays, with a warning. */
export function removeReport({ out, name, warnings }: Destination): void {
  const path = reportPath(out, name);
  if (!isFile(path)) return;
  const untouched = !reasonToKeep(path, { isDefault: true });
  if (untouched) rmSync(path);
  const state = untouched
    ? "was out of date, and has been removed"
    : "is out of date, but is kept because of your edits";
  const command = ["lifesweep", "report", name, ...(out === "." ? [] : flagWords({ out }))];
  warnings.add(
    `The report ${path} ${state}. To write it again${untouched ? "" : ", move it aside and run"}: ${shellLine(command)}`,
  );
}
