import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import type { Point } from "../axes/axes.js";
import { InputError } from "../input/input-error.js";
import { measuresOf } from "../measures/measures.js";
import { isHeld } from "../store/disk/lock.js";
import { manifestIfAny, readManifest } from "../store/disk/manifest.js";
import { openSorted } from "../store/disk/open-table.js";
import { resultsFolder, shardOfFile, sweepPaths, workPaths } from "../store/disk/paths.js";
import { stampOf } from "../store/disk/stored.js";
import { findIn } from "../store/read/census.js";
import type { SortedTable } from "../store/read/sorted-table.js";
import type { TrialRow } from "../store/rows.js";
import { TABLES, TABLE_NAMES, tablesOf } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import type { Spec } from "../trials/spec.js";
import { MOST_ROWS, TRIALS_PER_PAGE } from "./api.js";
import type { PointCensus, SweepEntry, TrialsPage, Unfinished } from "./api.js";
import { commandFor } from "./commands.js";

const JOURNAL_ENDING = /(\.shard-\d+-of-\d+)?\.journal$/;

/** What `results/` holds at this moment. */
export class ResultsFolder {
  /** Of the finished sweeps: those with a summary and a manifest. */
  readonly names: readonly string[];
  private readonly files: ReadonlySet<string>;
  private readonly journals: readonly string[];

  constructor(readonly out: string) {
    const folder = resultsFolder(out);
    const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
    // A symbolic link is not a file here, since it could point anywhere.
    this.files = new Set(entries.filter((entry) => entry.isFile()).map(({ name }) => name));
    this.journals = [...this.files].filter((file) => JOURNAL_ENDING.test(file));
    this.names = [...this.files]
      .filter((file) => file.endsWith(".json"))
      .map((file) => file.slice(0, -".json".length))
      .filter((name) => this.holds(sweepPaths(out, name).summary))
      .filter((name) => looksLikeManifest(sweepPaths(out, name).manifest))
      .sort();
  }

  offers(file: string): boolean {
    return this.names.some((name) => this.filesOf(name).includes(file));
  }

  /** With the sweeps that have only begun. */
  list(): SweepEntry[] {
    const begun = this.journals.map((file) => file.replace(JOURNAL_ENDING, ""));
    return [...new Set([...this.names, ...begun])].sort().map((name) => {
      const entry = { name, unfinished: this.unfinished(name) };
      if (!this.names.includes(name)) return entry;
      try {
        const { title } = readManifest(sweepPaths(this.out, name).manifest);
        return { ...entry, title, version: this.versionOf(name) };
      } catch (error) {
        return { ...entry, problem: (error as Error).message };
      }
    });
  }

  /** Looks at the files anew each time, so it tells whether they changed while they were read. */
  versionOf(name: string): string {
    const paths = sweepPaths(this.out, name);
    return [paths.manifest, ...TABLE_NAMES.map((table) => paths[table])].map(stampOf).join();
  }

  unfinished(name: string): Unfinished | undefined {
    const { out } = this;
    const shards = this.journals.flatMap((file) => shardOfFile(file, name) ?? []);
    const works = [undefined, ...shards]
      .map((shard) => workPaths(out, name, shard))
      .filter(({ journal }) => this.holds(journal));
    if (works.length === 0) return undefined;
    if (works.some(({ lock }) => this.holds(lock) && isHeld(lock))) return { state: "running" };
    if (shards.length > 0) return { state: "in shards", merge: commandFor(out, ["merge", name]) };
    // A sweep that has just ended took its journal away, and then let go of its lock.
    return existsSync(works[0].journal) ? { state: "interrupted" } : undefined;
  }

  trials(name: string, point: Point, first: number, most: number = TRIALS_PER_PAGE): TrialsPage {
    const { table, spec } = this.open(name, "trials");
    const names = TABLES.trials.columns(measuresOf(spec));
    const page: TrialRow[] = [];
    for (const values of table.trialsAt(point, names, first)) {
      const cells = names.map((column, at) => [column, values[at]]);
      if (page.push({ ...point, ...Object.fromEntries(cells) } as TrialRow) === most) break;
    }
    return page;
  }

  census(name: string, point: Point): PointCensus {
    const finds = [];
    for (const find of this.open(name, "census").table.rowsAt(point, findIn)) {
      if (finds.push(find) === MOST_ROWS) break;
    }
    return finds;
  }

  filesOf(name: string): string[] {
    const paths = sweepPaths(this.out, name);
    const spec = manifestIfAny(paths.manifest)?.spec;
    if (!spec) return [];
    const wanted = [...tablesOf(spec).map((table) => paths[table]), paths.manifest];
    return wanted.filter((path) => this.holds(path)).map((path) => basename(path));
  }

  holds(path: string): boolean {
    return this.files.has(basename(path));
  }

  private open(name: string, kind: TableName): OpenTable {
    const { manifest, [kind]: path } = sweepPaths(this.out, name);
    if (!this.filesOf(name).includes(basename(path))) throw new InputError(`${path} is missing.`);
    const version = [path, this.versionOf(name)].join();
    if (latest[kind]?.version === version) return latest[kind];
    const { spec } = readManifest(manifest);
    return (latest[kind] = { version, spec, table: openSorted(path, spec) });
  }
}

interface OpenTable {
  readonly version: string;
  readonly spec: Spec;
  readonly table: SortedTable;
}

/** A table finds where its points lie when it is first read, so the last of each kind is kept. */
const latest: Partial<Record<TableName, OpenTable>> = {};

/** Other files may lie in results/ too, and are nobody else's business. A damaged manifest is listed. */
const looksLikeManifest = (path: string): boolean =>
  readFileSync(path, "latin1").slice(0, 100).includes('"formatVersion"');
