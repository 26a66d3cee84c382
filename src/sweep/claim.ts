// Taking a name for a sweep, without losing anything that the name already holds.
import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, OptionError } from "../input/input-error.js";
import { sameMeasurements, whatWouldBeLost } from "../store/differences.js";
import { codeOf } from "../store/disk/file-errors.js";
import { filesIn } from "../store/disk/find-sweep.js";
import { Journal } from "../store/disk/journal.js";
import type { JournalHeader } from "../store/disk/journal.js";
import { tryLock } from "../store/disk/lock.js";
import type { Lock } from "../store/disk/lock.js";
import { manifestIfAny, readManifest } from "../store/disk/manifest.js";
import { resultsFolder, sweepOfJournal, sweepPaths, workPaths } from "../store/disk/paths.js";
import type { Shard } from "../store/disk/paths.js";
import { EditedTable, FilesFound } from "../store/disk/stored.js";
import type { Stored } from "../store/disk/stored.js";
import { defaultName, specHash } from "../store/manifest.js";
import { TABLES, TABLE_NAMES, tablesOf } from "../store/tables.js";
import type { Spec } from "../trials/spec.js";
import type { SweepRequest } from "./request/request.js";
import { UntypedChange, refuseUntypedChanges } from "./untyped.js";

/** Settles the name and the seed. A random seed is drawn once for a sweep, not once for each run. */
export function identify(request: SweepRequest): { name: string; spec: Spec } {
  const seed = request.randomSeed ? earlierSeed(request) : undefined;
  const spec = { ...request.spec, seed: seed ?? request.spec.seed };
  return { name: request.name ?? defaultName(spec), spec };
}

function earlierSeed({ out, name, spec, force }: SweepRequest): number | undefined {
  const folder = resultsFolder(out);
  for (const file of filesIn(folder)) {
    const stem = sweepOfJournal(file);
    if (name === undefined ? !stem?.startsWith("sweep-") : stem !== name) continue;
    const header = peekHeader(join(folder, file));
    if (!header) continue;
    const { seed } = header.spec;
    if (name !== undefined || (header.randomSeed && stem === defaultName({ ...spec, seed })))
      return seed;
  }
  if (name === undefined || force) return undefined;
  const { manifest } = sweepPaths(out, name);
  return existsSync(manifest) ? readManifest(manifest).spec.seed : undefined;
}

/** A journal that cannot be read has no seed to offer; claiming its name reports the damage. */
function peekHeader(path: string): JournalHeader | undefined {
  const journal = new Journal(path, "read");
  try {
    journal.scan();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  } finally {
    journal.close();
  }
  return journal.header;
}

/** Makes sure, before any computing, that the files will have somewhere to go. */
export function prepareFolders(out: string, name: string, chart: boolean): void {
  const paths = sweepPaths(out, name);
  for (const folder of [paths.summary, ...(chart ? [paths.chart] : [])].map(dirname)) {
    try {
      for (const level of [out, folder]) mkdirSync(level, { recursive: true });
      accessSync(folder, constants.W_OK);
    } catch (error) {
      const code = codeOf(error);
      throw new OptionError("out", `cannot write to ${folder} (${code}). Choose another folder.`);
    }
  }
}

export function lockName(out: string, name: string, shard?: Shard): Lock {
  const lock = tryLock(workPaths(out, name, shard).lock);
  if (lock) return lock;
  const what = shard ? `shard ${shard.index}/${shard.count} of ${name}` : name;
  throw new InputError(
    `${what} is already running. Wait for it to end, or stop it and run this again.`,
  );
}

export const unguardedWarning = (name: string, { lacking }: Lock): string =>
  `Going on without a lock, because ${lacking}. Do not run ${name} twice at the same time.`;

/** What a sweep found under its name, and which of those files it may write over. */
export interface Claim extends Pick<JournalHeader, "replaces" | "written"> {
  readonly found: FilesFound;
  /** The finished results that it builds on. */
  readonly stored: Stored | undefined;
}

/**
 * Decides what `spec` may do with the finished files, given what earlier runs noted in their
 * journals. Throws if it would lose any results that were not given up for this very spec.
 */
export async function claimFiles(
  { out, name, force }: { out: string; name: string; force: boolean },
  spec: Spec,
  earlier: readonly JournalHeader[],
): Promise<Claim> {
  refuseSharedFile(out, name, spec);
  const found = await FilesFound.under(sweepPaths(out, name), spec);
  const hash = specHash(spec);
  const forced = earlier.filter((each) => each.replaces.length > 0 && specHash(each.spec) === hash);
  const replaces = force ? found.checksums : [...new Set(forced.flatMap((each) => each.replaces))];
  const written = [...new Set(earlier.flatMap((each) => each.written))];
  try {
    const stored = found.stored([...replaces, ...written]);
    if (stored) refuseAnyLoss(`${name} already holds other results`, stored.manifest.spec, spec);
    return { found, stored, replaces, written };
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof EditedTable) throw error;
    throw new InputError(
      `${error.message}\nChoose another --name, or add --force to replace what is stored.`,
    );
  }
}

/**
 * Reads the journal and decides what may be kept of it and of the finished files. Force never
 * throws away a journal that fits, or a forced sweep could not be resumed by the same command.
 */
export async function claim(
  journal: Journal,
  request: SweepRequest,
  name: string,
  spec: Spec,
): Promise<Claim> {
  const { out, force } = request;

  try {
    journal.scan();
    if (journal.holdsTrials) {
      refuseUntypedChanges(request, name, journal.header!.spec);
      refuseAnyLoss(`${name} holds another, unfinished sweep`, journal.header!.spec, spec);
    }
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof UntypedChange) throw error;
    if (!force) {
      throw new InputError(
        `${error.message}\nChoose another --name, or delete ${journal.path} to give up the unfinished ` +
          "trials only, or add --force to replace all that is stored.",
      );
    }
    journal.clear();
  }
  const { header } = journal;
  if (!journal.holdsTrials)
    refuseUntypedChanges(request, name, manifestIfAny(sweepPaths(out, name).manifest)?.spec);
  const claimed = await claimFiles({ out, name, force }, spec, header ? [header] : []);
  if (header && !sameMeasurements(header.spec, spec)) journal.clear();
  return claimed;
}

function refuseAnyLoss(holding: string, stored: Spec, wanted: Spec): void {
  const lost = whatWouldBeLost(stored, wanted);
  if (lost.length > 0) throw new InputError(`${holding}: ${lost.join("; ")}.`);
}

/**
 * The census of `ash` and the summary of `ash-census` would be one file. Such names were allowed
 * before there was a census, so they are refused only where they clash, and force does not help.
 */
function refuseSharedFile(out: string, name: string, spec: Spec): void {
  for (const table of TABLE_NAMES.filter((each) => TABLES[each].isWrittenFor)) {
    const { suffix } = TABLES[table];
    const shorter = name.endsWith(suffix) ? name.slice(0, -suffix.length) : undefined;
    const theirs = shorter && manifestIfAny(sweepPaths(out, shorter).manifest)?.spec;
    const longer = sweepPaths(out, name + suffix);
    const owner =
      (theirs && tablesOf(theirs).includes(table) && shorter) ||
      (tablesOf(spec).includes(table) && existsSync(longer.manifest) && name + suffix);
    if (!owner) continue;
    const file = owner === shorter ? sweepPaths(out, name).summary : longer.summary;
    throw new InputError(`${file} belongs to the sweep ${owner}. Choose another --name.`);
  }
}
