// What stands under a sweep's name, and whether it is still as lifesweep wrote it.
import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";

import { InputError } from "../../input/input-error.js";
import type { Spec } from "../../trials/spec.js";
import { specHash } from "../manifest.js";
import type { Manifest } from "../manifest.js";
import { TABLES, TABLE_NAMES, tablesOf } from "../tables.js";
import type { TableName } from "../tables.js";
import { withFileName } from "./file-errors.js";
import { manifestIfAny, readManifest } from "./manifest.js";
import type { SweepPaths } from "./paths.js";

/** Finished results under a name. */
export interface Stored {
  readonly manifest: Manifest;
  /** The tables that are there, and are those that the manifest describes. */
  readonly intact: readonly TableName[];
  /** All of them are. */
  readonly whole: boolean;
}

/** A table differs from what the sweep wrote. The message says how to go on without losing it. */
export class EditedTable extends InputError {}

/** Carriage returns are left out, since git and Windows put them at the ends of lines. */
export async function checksumOfFile(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      hash.update(chunk.includes("\r") ? chunk.filter((byte) => byte !== 13) : chunk);
    }
  } catch (error) {
    throw withFileName(error, path);
  }
  return hash.digest("hex");
}

/** Changes whenever the file is written or replaced, and costs no reading. */
export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return [stats?.ino, stats?.size, stats?.mtimeMs].join();
}

/** The manifest and the tables under a name, as they were when a sweep began. */
export class FilesFound {
  private constructor(
    readonly paths: SweepPaths,
    /** Those that the stored sweep has, or the wanted one will have. */
    readonly tables: readonly TableName[],
    private readonly files: ReadonlyMap<string, { stamp: string; checksum?: string }>,
  ) {}

  static async under(paths: SweepPaths, wanted?: Spec): Promise<FilesFound> {
    // A file that only looks like one of our tables may be another sweep's, named NAME-census.
    const specs = [wanted, manifestIfAny(paths.manifest)?.spec].filter(
      (spec) => spec !== undefined,
    );
    const tables = TABLE_NAMES.filter(
      (name) => !TABLES[name].isWrittenFor || specs.some((spec) => tablesOf(spec).includes(name)),
    );
    const files = [paths.manifest, ...tables.map((name) => paths[name])].map(
      async (path) =>
        [path, { stamp: stampOf(path), checksum: await checksumOfFile(path) }] as const,
    );
    return new FilesFound(paths, tables, new Map(await Promise.all(files)));
  }

  get checksums(): string[] {
    return [...this.files.values()].flatMap(({ checksum }) => checksum ?? []);
  }

  /**
   * The results among them, apart from the files whose checksums are `disposable`. Throws an
   * InputError for any file that is not as lifesweep wrote it. A missing file is no loss to report.
   */
  stored(disposable: readonly string[]): Stored | undefined {
    const { paths } = this;
    const checksumOf = (path: string): string | undefined => this.files.get(path)?.checksum;
    const counts = (path: string): boolean =>
      checksumOf(path) !== undefined && !disposable.includes(checksumOf(path)!);
    const manifest = counts(paths.manifest) ? readManifest(paths.manifest) : undefined;
    const described = manifest ? tablesOf(manifest.spec) : [];
    const orphan = this.tables.find((name) => !described.includes(name) && counts(paths[name]));
    if (orphan) {
      throw new InputError(
        `${paths[orphan]} already exists, with no manifest to say what it holds.`,
      );
    }
    if (!manifest) return undefined;
    if (specHash(manifest.spec) !== manifest.sha256.spec) {
      throw new InputError(`the spec in ${paths.manifest} was edited or damaged.`);
    }
    const intact = described.filter((name) => checksumOf(paths[name]) === manifest.sha256[name]);
    const lacking = described.filter((name) => !intact.includes(name));
    const edited = lacking.filter((name) => counts(paths[name]));
    if (edited.length > 0) throw editedTables(paths, edited, lacking);
    return { manifest, intact, whole: lacking.length === 0 };
  }

  /** For a file that is being read, where checking all of it again each time would be too slow. */
  checkUntouched(path: string): void {
    if (stampOf(path) !== this.files.get(path)?.stamp) throw changedMeanwhile(path);
  }

  /** A sweep may run for days, and someone may have saved over a file since it looked. */
  async checkUnchanged(): Promise<void> {
    for (const [path, { checksum }] of this.files) {
      const now = await checksumOfFile(path);
      if (now !== undefined && now !== checksum) throw changedMeanwhile(path);
    }
  }
}

function editedTables(
  paths: SweepPaths,
  edited: readonly TableName[],
  lacking: readonly TableName[],
): EditedTable {
  const faults = edited.map(
    (name) => `${paths[name]} was edited or damaged: it no longer matches ${paths.manifest}.\n`,
  );
  const keepsTrials = lacking.every((name) => name === "summary");
  const outcome = keepsTrials
    ? "That loses nothing: it is written again from the stored trials."
    : "That loses nothing, since the same trials are computed again.";
  const it = edited.length > 1 ? "them" : "it";
  return new EditedTable(`${faults.join("")}Move ${it} aside and run this again. ${outcome}`);
}

const changedMeanwhile = (path: string): EditedTable =>
  new EditedTable(
    `${path} was changed while the sweep ran, so it was not replaced.\n` +
      "Move it aside and run the same command again. Finished trials are kept.",
  );
