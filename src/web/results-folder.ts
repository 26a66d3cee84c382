import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { isHeld } from "../store/disk/lock.js";
import { manifestIfAny, readManifest } from "../store/disk/manifest.js";
import {
  resultsFolder,
  shardOfFile,
  sweepOfJournal,
  sweepPaths,
  workPaths,
} from "../store/disk/paths.js";
import { stampOf } from "../store/disk/stored.js";
import { TABLE_NAMES, tablesOf } from "../store/tables.js";
import type { SweepEntry, Unfinished } from "./api.js";
import { commandFor } from "./commands.js";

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
    this.journals = [...this.files].filter(sweepOfJournal);
    this.names = [...this.files]
      .filter((file) => file.endsWith(".json"))
      .map((file) => file.slice(0, -".json".length))
      .filter((name) => this.holds(sweepPaths(out, name).summary))
      .filter((name) => looksLikeManifest(sweepPaths(out, name).manifest))
      .sort();
  }

  holds(path: string): boolean {
    return this.files.has(basename(path));
  }

  /** Whether it is the manifest of a sweep, or a table that the sweep writes. */
  offers(file: string): boolean {
    const isOf = (name: string): boolean => {
      const paths = sweepPaths(this.out, name);
      const spec = manifestIfAny(paths.manifest)?.spec;
      const own = spec ? [paths.manifest, ...tablesOf(spec).map((table) => paths[table])] : [];
      return own.some((path) => basename(path) === file);
    };
    return this.files.has(file) && this.names.some(isOf);
  }

  /** With the sweeps that have only begun. */
  list(): SweepEntry[] {
    const begun = this.journals.map((file) => sweepOfJournal(file)!);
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
}

/** Other files may lie in results/ too, and are nobody else's business. A damaged manifest is listed. */
const looksLikeManifest = (path: string): boolean =>
  readFileSync(path, "latin1").slice(0, 100).includes('"formatVersion"');
