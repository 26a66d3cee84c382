import type { LongestLived } from "../measures/settling.js";
import { sweepPaths } from "../store/disk/paths.js";
import type { SweepPaths } from "../store/disk/paths.js";
import type { Manifest } from "../store/manifest.js";
import { trialsAmong } from "../store/rows.js";
import type { CensusRow, MeanColumn, SummaryRow, TrialRow } from "../store/rows.js";
import { tablesOf } from "../store/tables.js";
import type { WriteUp } from "../store/write-up.js";
import type { Spec } from "../trials/spec.js";
import { cycleCommand } from "./command-line.js";
import type { Warnings } from "./control.js";
import { foundIn } from "./find.js";
import type { Found } from "./find.js";
import { shortOfPrecision } from "./precision.js";

/** What the library gives a program. `Own` are the names of the user's own measures. */
export interface SweepResult<Own extends string = never> extends SweepOutcome, WriteUp {
  readonly summary: readonly (SummaryRow & Readonly<Record<MeanColumn<Own>, number | null>>)[];
  /** The rows of the trials CSV. Those of a stored sweep are read when they are first asked for. */
  readonly trialRows: readonly (TrialRow & Readonly<Record<Own, number | null>>)[];
  /** The same for the census. Without one there are none. */
  readonly censusRows: readonly CensusRow[];
}

/** What `sweep --json` prints. */
export interface SweepOutcome {
  readonly name: string;
  readonly spec: Spec;
  /** Whether the results were written now, stood finished already, or await `merge`. */
  readonly status: "finished" | "already finished" | "shard finished";
  /** The trials that the results hold, and those of them that this run computed. */
  readonly trials: number;
  readonly computedTrials: number;
  readonly seconds: number;
  /** A shard has only a journal; there is a chart if one was asked for and could be drawn. */
  readonly files: Partial<SweepPaths> & { readonly journal?: string };
  /** The rows of the summary CSV. Empty for a shard. */
  readonly summary: readonly SummaryRow[];
  /** With `settle`: the trial that settled last, and the command that replays it. */
  readonly longestLived?: LongestLived & { readonly command: string };
  /** With `precision`: the points that did not reach it. */
  readonly shortOfPrecision?: readonly SummaryRow[];
  /** With `find`: each crossing. */
  readonly found?: readonly Found[] | undefined;
  readonly warnings: readonly string[];
}

/** Where the results of a `sweep` or a `merge` go, and when it began. */
export interface Destination {
  readonly out: string;
  readonly name: string;
  readonly chart: boolean;
  readonly force: boolean;
  readonly startedAt: number;
  readonly warnings: Warnings;
  readonly signal?: AbortSignal;
}

export const secondsSince = (start: number): number => Math.round(performance.now() - start) / 1000;

export function resultOf(
  { out, name, startedAt, warnings }: Omit<Destination, "chart" | "force">,
  { spec, longestLived }: Pick<Manifest, "spec" | "longestLived">,
  summary: readonly SummaryRow[],
  hasChart: boolean,
): SweepOutcome {
  const paths = sweepPaths(out, name);
  const charts = hasChart ? (["chart", "chartSpec"] as const) : [];
  const written = [...tablesOf(spec), "manifest" as const, ...charts];
  return {
    name,
    spec,
    status: "finished",
    trials: trialsAmong(summary) / spec.generations.length,
    computedTrials: 0,
    seconds: secondsSince(startedAt),
    files: Object.fromEntries(written.map((kind) => [kind, paths[kind]])),
    summary,
    longestLived: longestLived && {
      ...longestLived,
      command: cycleCommand(longestLived, spec),
    },
    shortOfPrecision: shortOfPrecision(summary, spec),
    found: spec.find && foundIn(summary, spec),
    warnings: warnings.all,
  };
}

export const shardResult = (
  { name, startedAt, warnings }: Destination,
  spec: Spec,
  journal: string,
  trials: number,
  computedTrials: number,
): SweepOutcome => ({
  name,
  spec,
  status: "shard finished",
  trials,
  computedTrials,
  seconds: secondsSince(startedAt),
  files: { journal },
  summary: [],
  warnings: warnings.all,
});
