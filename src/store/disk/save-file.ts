// Every file that lifesweep writes for people goes through here, and so does the rule on replacing one.
import { readFileSync } from "node:fs";
import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { InputError, quoted } from "../../input/input-error.js";
import { tablesOf } from "../tables.js";
import { onFile } from "./file-errors.js";
import { isFile, sweepOfFile } from "./find-sweep.js";
import { manifestIfAny } from "./manifest.js";
import { sweepOfJournal } from "./paths.js";
import { stateOfSeal } from "./seal.js";
import { StagedFile, writeWhole } from "./staged-file.js";

export interface Replacing {
  /** Whether lifesweep chose the path. The user may not know that something is there. */
  readonly isDefault?: boolean;
  readonly force?: boolean | undefined;
}

/**
 * Why a file must not be replaced, if it must not. A sweep's stored data never is. Without force, nor
 * is a chart or report that was edited, or at a default path anything that lifesweep did not write.
 */
export function reasonToKeep(
  path: string,
  { isDefault, force }: Replacing = {},
): string | undefined {
  if (!isFile(path)) return undefined;
  const owner = ownerOfData(realpathSync(path));
  if (owner) return `holds the results of the sweep ${owner}. Give another name`;
  if (force) return undefined;
  const seal = /\.(svg|json|html?|md|markdown)$/i.test(path)
    ? stateOfSeal(onFile(path, () => readFileSync(path, "utf8")))
    : "none";
  if (seal === "intact" || (seal === "none" && !isDefault)) return undefined;
  const fault = seal === "edited" ? "has been edited" : "is from an earlier release or is your own";
  return `${fault}, so it is kept. Move it aside, or add --force to replace it`;
}

function ownerOfData(path: string): string | undefined {
  const unfinished = sweepOfJournal(basename(path));
  if (unfinished) return unfinished;
  const sweep = sweepOfFile(path);
  const spec = sweep && manifestIfAny(sweep.manifest)?.spec;
  const data = spec ? [sweep.manifest, ...tablesOf(spec).map((table) => sweep[table])] : [];
  return data.includes(path) ? sweep!.name : undefined;
}

/** Refuses, before any work, a place that cannot or must not be written. Nothing is created yet. */
export function checkWritable(
  path: string,
  kind: "file" | "folder",
  replacing?: Replacing,
): string {
  const reason = reasonToKeep(path, replacing);
  if (reason) throw new InputError(`${path} ${reason}.`);
  if (existsSync(path) && statSync(path).isDirectory() !== (kind === "folder")) {
    throw new InputError(`${quoted(path)} is not a ${kind}. Give another name.`);
  }
  let folder = resolve(kind === "folder" ? path : dirname(path));
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  try {
    if (!statSync(folder).isDirectory()) throw new Error(`${quoted(folder)} is not a folder`);
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`${quoted(path)} cannot be written: ${(error as Error).message}.`);
  }
  return path;
}

/** Replaces the file whole or not at all, and makes any folders above it. */
export function saveFile(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  // A link stays a link, and a private file stays private.
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  // No lock guards this file, so the staging name is this process's own.
  writeWhole(new StagedFile(target, `${target}.${process.pid}.tmp`, old?.mode), content, false);
}
