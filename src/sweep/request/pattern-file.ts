import { createReadStream, existsSync, statSync } from "node:fs";
import { isAbsolute, parse } from "node:path";
import { gunzipSync } from "node:zlib";
import { buffer } from "node:stream/consumers";
import { NOTHING } from "../../axes/entries.js";
import { looksLikeApgcode } from "../../census/apgcode.js";
import { InputError, quoted } from "../../input/input-error.js";
import { findBuiltIn, suggestBuiltIn } from "../../patterns/built-in.js";
import { PATTERN_LIMITS } from "../../patterns/pattern.js";
import { tooLarge } from "../../patterns/read.js";
import type { NamedPattern } from "../../trials/spec.js";
import { NO_PATTERN, distinctPatterns, namedPattern, splitPatterns } from "./named-patterns.js";
import type { LoadedPattern } from "./named-patterns.js";
import { nearPath } from "./names.js";

/** `stored` are those of a spec, whose files may have gone. */
export async function loadPatterns(
  list: string | readonly string[],
  stored: readonly NamedPattern[],
): Promise<LoadedPattern[]> {
  const loaded: LoadedPattern[] = [];
  for (const source of splitPatterns(list, isExistingFile)) {
    const known = stored.find(({ name }) => name === source);
    loaded.push(known ? { ...known, warnings: [] } : await loadPattern(source));
  }
  return distinctPatterns(loaded);
}

/** An apgcode can be too long for a file's name, and statSync would throw for that. */
export const isExistingFile = (path: string): boolean =>
  existsSync(path) && !statSync(path).isDirectory();

async function loadPattern(source: string): Promise<LoadedPattern> {
  if (source.toLowerCase() === NOTHING) return NO_PATTERN;
  const text = await loadPatternText(source);
  // The name goes into CSV files unquoted, so it must hold nothing that a spreadsheet acts on.
  const plain = parse(source.replace(/\.gz$/i, ""))
    .name.replace(/[^\w.-]+/g, "_")
    .replace(/^\W/, "_");
  const isFile = isExistingFile(source);
  const name = isFile
    ? plain
    : (findBuiltIn(source)?.name ?? (looksLikeApgcode(source) ? source : plain));
  return {
    ...namedPattern(name === NOTHING ? `_${name}` : name, source, text),
    ...(name !== source &&
      !findBuiltIn(source) && { source: isAbsolute(source) ? nearPath(source) : source }),
  };
}

/** The text of a pattern file. Where there is none: of a built-in pattern, an apgcode or bare RLE. */
export async function loadPatternText(fileOrName: string): Promise<string> {
  const isCode =
    (looksLikeApgcode(fileOrName) && !fileOrName.includes(".")) || /^[\dbo$]+!$/.test(fileOrName);
  if (isCode && !existsSync(fileOrName)) return fileOrName;
  try {
    const found = statSync(fileOrName, { throwIfNoEntry: false });
    if (!found || found.isDirectory()) return builtInText(fileOrName);
    // Reads at most one byte past the limit, which also ends a pipe that has no size.
    const stored = await buffer(createReadStream(fileOrName, { end: PATTERN_LIMITS.bytes }));
    if (stored.length > PATTERN_LIMITS.bytes) throw tooLarge();
    const bytes = /\.gz$/i.test(fileOrName)
      ? gunzipSync(stored, { maxOutputLength: PATTERN_LIMITS.bytes })
      : stored;
    return new TextDecoder().decode(bytes);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw refusal(fileOrName, tooLarge().message);
    if (code?.startsWith("Z_")) {
      throw refusal(fileOrName, `not a whole gzip file (${message}). If it is text, drop the .gz.`);
    }
    throw refusal(fileOrName, code ? `the file cannot be read: ${message}.` : message);
  }
}

const refusal = (fileOrName: string, reason: string): InputError =>
  new InputError(`${quoted(fileOrName)}: ${reason}`);

function builtInText(name: string): string {
  const builtIn = findBuiltIn(name);
  if (builtIn) return builtIn.rle;
  const hint = suggestBuiltIn(name) ?? "See lifesweep patterns.";
  throw new InputError(`there is no such file or built-in pattern. ${hint}`);
}
