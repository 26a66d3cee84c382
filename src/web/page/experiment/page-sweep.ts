// A sweep in the page. It is the story of sweep/sweep.ts, with the browser's storage for a journal.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { inFileOrder, seriesKey, seriesOf } from "../../../axes/axes.js";
import type { Series } from "../../../axes/axes.js";
import { IN_BROWSER, defaultName } from "../../../store/manifest.js";
import type { SummaryRow } from "../../../store/rows.js";
import { MemoryStorage } from "../../../store/storage.js";
import { byTable, tablesOf } from "../../../store/tables.js";
import type { TableName } from "../../../store/tables.js";
import { TrialStore } from "../../../store/trial-store.js";
import { CsvSink, breathe, tabulate } from "../../../store/write-tables.js";
import { Computation } from "../../../sweep/compute.js";
import type { SweepControl } from "../../../sweep/control.js";
import { manifestOf } from "../../../sweep/manifest-of.js";
import type { Engine, Outcome } from "../../../trials/block.js";
import { allTrials } from "../../../trials/spec.js";
import type { Spec } from "../../../trials/spec.js";
import { keepTrials, keptTrials, kindOf } from "../shelves/browser-store.js";
import type { HeldSweep } from "../shelves/held.js";
import type { Experiment } from "./read-experiment.js";
import { WebWorkers } from "./web-workers.js";

/** The build fills this in. */
declare const LIFESWEEP_VERSION: string;

/** Holds trials in memory, and has the browser keep the new ones. */
class KeptStorage extends MemoryStorage {
  /** Those of the spec, and any that a search has added. */
  readonly series: Map<string, Series>;
  saved: Promise<unknown> = Promise.resolve();
  private readonly kind: string;
  private readonly unsaved: Outcome[] = [];

  constructor(
    spec: Spec,
    private readonly onNotKept: () => void,
  ) {
    super(spec);
    this.kind = kindOf(spec);
    this.series = new Map(seriesOf(spec).map((series) => [seriesKey(series), series]));
  }

  async restore(): Promise<void> {
    const kept = await keptTrials(this.kind).catch(this.onNotKept);
    for (const outcome of kept ?? []) super.append(outcome, "wasm");
  }

  override append(outcome: Outcome, engine?: Engine): void {
    super.append(outcome, engine);
    this.series.set(seriesKey(outcome.series), outcome.series);
    // The outcomes of one batch come together, and are saved as one.
    if (this.unsaved.push(outcome) > 1) return;
    this.saved = this.saved
      .then(() => keepTrials(this.kind, this.unsaved.splice(0)))
      .catch(this.onNotKept);
  }
}

export const NOT_KEPT =
  "This browser keeps nothing for the page, or has no room left. Download the results before you reload.";

export class PageSweep {
  private readonly storage: KeptStorage;

  constructor(
    private readonly experiment: Experiment,
    private readonly control: SweepControl,
  ) {
    this.storage = new KeptStorage(experiment.spec, () => control.onWarning?.(NOT_KEPT));
  }

  /** However it ends, the finished trials have been saved by then. */
  async run(): Promise<HeldSweep> {
    const { storage, control } = this;
    const { spec, presentation } = this.experiment;
    const [name, startedAt] = [defaultName(spec), performance.now()];
    await storage.restore();
    const [store, executor] = [new TrialStore([storage], spec), new WebWorkers()];
    const computation = new Computation(name, store, executor, control);
    const ranges = await computation
      .complete(allTrials(spec))
      .finally(() => Promise.all([executor.close(), storage.saved]));

    const pieces = byTable((): string[] => []);
    const sink = new CsvSink(
      spec,
      presentation.csvStyle ?? "comma",
      (table, text) => pieces[table].push(text),
      control.signal,
    );
    const { longestLived } = await tabulate(store, ranges, sink);
    sink.flush();
    const [tables, checksums]: [HeldSweep["tables"], Partial<Record<TableName, string>>] = [{}, {}];
    for (const table of tablesOf(spec)) {
      tables[table] = new Uint8Array(await new Blob(pieces[table]).arrayBuffer());
      checksums[table] = await checksumInSlices(tables[table], control.signal);
    }
    const seconds = Math.round(performance.now() - startedAt) / 1000;
    const timing = {
      finishedAt: new Date().toISOString(),
      seconds,
      computedTrials: computation.computed,
    };
    const versions = { lifesweep: LIFESWEEP_VERSION, node: IN_BROWSER };
    return {
      manifest: manifestOf(name, spec, presentation, {
        versions,
        engine: "wasm",
        timing,
        longestLived,
        checksums,
      }),
      tables,
    };
  }

  /** The summary of each series' first trials, as far as they have come without a gap. */
  async summarySoFar(): Promise<SummaryRow[]> {
    const { census: _census, ...spec } = this.experiment.spec;
    const store = new TrialStore([this.storage], spec);
    const most = spec.maxTrials ?? spec.trials;
    const ranges = Array.from(this.storage.series.values(), (series) => {
      const [gap] = store.missing({ series, first: 1, count: most });
      return { series, first: 1, count: gap ? gap.first - 1 : most };
    }).filter(({ count }) => count > 0);
    const { summary } = await tabulate(store, ranges, { trials: () => undefined, point: () => {} });
    return summary.sort(inFileOrder);
  }
}

/** The browser's own SHA-256 is missing from pages that come over plain HTTP. */
async function checksumInSlices(
  bytes: Uint8Array,
  signal: AbortSignal | undefined,
): Promise<string> {
  const [hash, slice] = [sha256.create(), 2 ** 21];
  for (let at = 0; at < bytes.length; at += slice) {
    hash.update(bytes.subarray(at, at + slice));
    await breathe(signal);
  }
  return bytesToHex(hash.digest());
}
