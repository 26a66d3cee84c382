import { createReadStream, existsSync, statSync } from "node:fs";
import { isAbsolute, parse } from "node:path";
import { gunzipSync } from "node:zlib";
import { buffer } from "node:stream/consumers";
import { NOTHING } from "../../axes/entries.js";
import { atOrigin, union } from "../../cells/rect.js";
import { looksLikeApgcode } from "../../census/apgcode.js";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import { findBuiltIn, suggestBuiltIn } from "../../patterns/built-in.js";
import { PATTERN_LIMITS } from "../../patterns/pattern.js";
import { readPattern, tooLarge } from "../../patterns/read.js";
import { rleOf } from "../../patterns/write.js";
import { formatRule } from "../../rules/rule.js";
import type { NamedPattern } from "../../trials/spec.js";
import { nearPath } from "./names.js";

/** A pattern that a sweep names, with what its file says besides the cells. */
export interface LoadedPattern extends NamedPattern {
  readonly rule?: string | undefined;
  readonly warnings: readonly string[];
}

/** `stored` are those of a spec, whose files may have gone. */
export async function loadPatterns(
  list: string | readonly string[],
  stored: readonly NamedPattern[],
): Promise<LoadedPattern[]> {
  const loaded = new Map<string, LoadedPattern>();
  for (const source of splitPatterns(list)) {
    const known = stored.find(({ name }) => name === source);
    const pattern = known ? { ...known, warnings: [] } : await loadPattern(source);
    const rival = loaded.get(pattern.name);
    if (rival && rival.rle !== pattern.rle) {
      throw new InputError(`two patterns would both be called ${pattern.name}. Rename one's file.`);
    }
    loaded.set(pattern.name, pattern);
  }
  return [...loaded.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Commas set patterns apart. So do spaces, except in the name of a file or of a built-in pattern. */
export function splitPatterns(list: string | readonly string[]): string[] {
  const isWhole = (text: string): boolean =>
    isExistingFile(text) || findBuiltIn(text) !== undefined;
  return [list]
    .flat()
    .flatMap((text) => (isExistingFile(String(text)) ? String(text) : String(text).split(",")))
    .flatMap((text) => (isWhole(text.trim()) ? text.trim() : text.split(/\s+/)))
    .filter((text) => text !== "");
}

/** An apgcode can be too long for a file's name, and statSync would throw for that. */
const isExistingFile = (path: string): boolean => existsSync(path) && !statSync(path).isDirectory();

async function loadPattern(source: string): Promise<LoadedPattern> {
  if (source.toLowerCase() === NOTHING) return { name: NOTHING, rle: "", warnings: [] };
  const text = await loadPatternText(source);
  const { cells, box, rule, warnings } = prefixErrors(quoted(source), () => readPattern(text));
  const extent = union(cells.bounds() ?? box ?? atOrigin({ rows: 0, cols: 0 }), box);
  const rle = `x = ${extent.cols}, y = ${extent.rows}\n${rleOf(cells, extent)}`;
  // The name goes into CSV files unquoted, so it must hold nothing that a spreadsheet acts on.
  const plain = parse(source.replace(/\.gz$/i, ""))
    .name.replace(/[^\w.-]+/g, "_")
    .replace(/^\W/, "_");
  const isFile = isExistingFile(source);
  const name = isFile
    ? plain
    : (findBuiltIn(source)?.name ?? (looksLikeApgcode(source) ? source : plain));
  return {
    name: name === NOTHING ? `_${name}` : name,
    rle,
    ...(name !== source &&
      !findBuiltIn(source) && { source: isAbsolute(source) ? nearPath(source) : source }),
    rule: rule && formatRule(rule),
    warnings: warnings.map((warning) => `pattern ${quoted(source)}: ${warning}`),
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
