import { seriesKey, seriesOf } from "../axes/axes.js";
import { usualChart } from "../charts/usual-chart.js";
import { InputError, quoted } from "../input/input-error.js";
import { valuesBehind } from "../measures/measure.js";
import { measuresIn } from "../measures/measures.js";
import { survivors } from "../measures/survivors.js";
import type { Trials } from "../store/compare.js";
import { specHash } from "../store/manifest.js";
import type { Manifest } from "../store/manifest.js";
import { summaryIn } from "../store/read/results.js";
import type { SummaryRow } from "../store/rows.js";
import { intactTrials, tableOf } from "../store/source.js";
import type { Source } from "../store/source.js";
import { PointSummary } from "../store/summary.js";
import { byWriteUpKey } from "../store/write-up.js";
import type { WriteUp } from "../store/write-up.js";
import type { Spec } from "../trials/spec.js";
import { hasSpread, outlineOf } from "./evidence.js";
import type { Evidence, FinishedSweep } from "./evidence.js";
import type { Finding } from "./findings/finding.js";

export interface ReportedSweep extends FinishedSweep {
  readonly manifest: Manifest;
  readonly source: Source;
  /** Whether the summary's bytes differ from those that the sweep wrote. */
  readonly edited: boolean;
}

export interface Report<Sweep extends Evidence = ReportedSweep> {
  readonly sweep: Sweep;
  readonly findings: readonly Finding[];
}

export async function sweepToReport(source: Source, asked: WriteUp = {}): Promise<ReportedSweep> {
  const { name, manifest, again } = source;
  if (!manifest) {
    throw new InputError(
      `${quoted(name)} has no manifest beside it. Keep a sweep's NAME.json with its NAME.csv.`,
    );
  }
  const { spec } = manifest;
  if (specHash(spec) !== manifest.sha256.spec) {
    throw new InputError(
      `the spec in ${name}.json was edited or damaged. Sweep again with --force.`,
    );
  }
  const summary = tableOf(source, "summary");
  const rows = summaryIn(summary, spec);
  if (!coversSpec(rows, spec)) {
    const fix = again
      ? ` Move it aside, which loses nothing, and write it again with: ${again}`
      : "";
    throw new InputError(
      `${summary.path} no longer holds the points and trials that ${name}.json describes.${fix}`,
    );
  }
  const trials = await intactTrials(source);
  return {
    name,
    source,
    manifest,
    trials,
    edited: !(await summary.isIntact()),
    seed: spec.seed,
    drawRules: usualChart,
    writeUp: byWriteUpKey((key) => asked[key] ?? manifest[key]),
    isSequential: spec.precision !== undefined,
    ...outlineOf(withLaterColumns(rows, trials)),
  };
}

/** Earlier releases wrote no counts, and at first no SD of settling times. The trials file has those. */
function withLaterColumns(rows: SummaryRow[], trials: Trials | undefined): SummaryRow[] {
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

/** The reader has already refused two different rows for one point. */
function coversSpec(rows: readonly SummaryRow[], spec: Spec): boolean {
  const [series, generations] = [new Set(seriesOf(spec).map(seriesKey)), new Set(spec.generations)];
  const belongs = (row: SummaryRow): boolean =>
    (spec.find !== undefined || series.has(seriesKey(row))) &&
    generations.has(row.generations) &&
    row.trials >= spec.trials &&
    row.trials <= (spec.maxTrials ?? spec.trials);
  // A search adds points of its own.
  const listed = series.size * generations.size;
  return (spec.find ? rows.length >= listed : rows.length === listed) && rows.every(belongs);
}
