import { existsSync, readFileSync } from "node:fs";
import { InputError } from "../../input/input-error.js";
import { parseManifest } from "../manifest.js";
import type { Manifest } from "../manifest.js";
import { onFile } from "./file-errors.js";
import { StagedFile, writeWhole } from "./staged-file.js";

/** Reads a manifest, or throws an InputError that says why this release cannot. */
export function readManifest(path: string): Manifest {
  const text = new TextDecoder().decode(onFile(path, () => readFileSync(path)));
  return parseManifest(text, path);
}

/** For callers that can do without it: undefined if it is missing or cannot be read. */
export function manifestIfAny(path: string): Manifest | undefined {
  try {
    return existsSync(path) ? readManifest(path) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function writeManifest(path: string, manifest: Manifest): void {
  writeWhole(new StagedFile(path), `${JSON.stringify(manifest, null, 2)}\n`);
}
