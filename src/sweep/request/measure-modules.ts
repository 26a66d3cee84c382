// Finding the user's own modules of measures. Their code runs only in workers: see own-measures.ts.
import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError } from "../../input/input-error.js";
import { codeOf } from "../../store/disk/file-errors.js";
import { isModulePath, splitMeasures } from "./measure-list.js";
import { expandHome } from "./names.js";

/** A module as `--measure` named it. */
export interface ModuleFile {
  /** As it was typed, for messages and the manifest. */
  readonly typed: string;
  readonly absolute: string;
}

export interface MeasureModule extends ModuleFile {
  readonly sha256: string;
  readonly imports: string;
  /** Of its functions. */
  readonly names: readonly string[];
}

const MOST_BYTES = 2 ** 24;

/** An experiment file names its modules from where it lies, so that it works from any folder. */
export function besideFile(list: unknown, folder: string): unknown {
  const texts = [list].flat();
  if (!texts.every((text) => typeof text === "string")) return list;
  return splitMeasures(texts).map((item) =>
    isModulePath(item) && !isAbsolute(expandHome(item)) ? join(folder, item) : item,
  );
}

/**
 * `sha256` covers a module's text and the files that it imports by relative paths. It is part of a
 * spec's hash, and so stays as it was first defined. `imports` also follows links, absolute paths and
 * packages. Line endings are left out of both, since git and editors change them.
 */
export async function checksumsOfModule(
  file: ModuleFile,
): Promise<Pick<MeasureModule, "sha256" | "imports">> {
  const asWritten = (name: string, from: string): string | undefined =>
    name.startsWith(".") ? fileURLToPath(new URL(name, pathToFileURL(from))) : undefined;
  return { sha256: await checksumOf(file, asWritten), imports: await checksumOf(file, asLoaded) };
}

function asLoaded(name: string, from: string): string | undefined {
  // Results are the same in every release of lifesweep.
  if (name === "lifesweep" || isBuiltin(name)) return undefined;
  try {
    return createRequire(realpathSync(from)).resolve(
      name.startsWith("file:") ? fileURLToPath(name) : name,
    );
  } catch {
    // A package may be for `import` alone. Measuring some trials again covers that: see repeatable.ts.
    return undefined;
  }
}

async function checksumOf(
  { typed, absolute }: ModuleFile,
  pathOf: (name: string, from: string) => string | undefined,
): Promise<string> {
  const { parse } = await import("es-module-lexer/js");
  const importsOf = (text: string): string[] => {
    try {
      return parse(text)[0].flatMap(({ n: name }) => name ?? []);
    } catch {
      // Node says better what is wrong with such a file, when it is loaded.
      return [];
    }
  };
  const hash = createHash("sha256");
  const files = new Set([absolute]);
  for (const file of files) {
    const text = readText(file, file === absolute ? typed : file);
    hash.update(file === absolute ? text : `\0${text}`);
    for (const name of importsOf(text)) {
      const path = pathOf(name, file);
      if (path && statSync(path, { throwIfNoEntry: false })?.isFile()) files.add(path);
    }
  }
  return hash.digest("hex");
}

function readText(path: string, shown: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (stats.size > MOST_BYTES) throw new Error("it is over the limit of 16 MB");
    return new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    const reason = codeOf(error) === "ENOENT" ? "it does not exist" : (error as Error).message;
    throw new InputError(`cannot read the module ${shown}: ${reason}.`);
  }
}
