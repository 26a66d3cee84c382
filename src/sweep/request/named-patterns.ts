// The patterns that a sweep names. pattern-file.ts reads those that are files.
import { NOTHING } from "../../axes/entries.js";
import { atOrigin, isGridSize, union } from "../../cells/rect.js";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import { findBuiltIn } from "../../patterns/built-in.js";
import { readPattern } from "../../patterns/read.js";
import { rleOf } from "../../patterns/write.js";
import { formatRule, statesOf } from "../../rules/rule.js";
import type { NamedPattern } from "../../trials/spec.js";

/** A pattern that a sweep names, with what its file says besides the cells. */
export interface LoadedPattern extends NamedPattern {
  readonly rule?: string | undefined;
  readonly boundary?: string | undefined;
  readonly warnings: readonly string[];
}

export const NO_PATTERN: LoadedPattern = { name: NOTHING, rle: "", warnings: [] };

/** Commas set patterns apart. So do spaces, except in the name of a file or of a built-in pattern. */
export function splitPatterns(
  list: string | readonly string[],
  isFile: (text: string) => boolean,
): string[] {
  const isWhole = (text: string): boolean => isFile(text) || findBuiltIn(text) !== undefined;
  return [list]
    .flat()
    .flatMap((text) => (isFile(String(text)) ? String(text) : String(text).split(",")))
    .flatMap((text) => (isWhole(text.trim()) ? text.trim() : text.split(/\s+/)))
    .filter((text) => text !== "");
}

export function namedPattern(name: string, source: string, text: string): LoadedPattern {
  const { cells, box, rule, boundary, warnings } = prefixErrors(quoted(source), () =>
    readPattern(text),
  );
  const size = cells.bounds();
  if (size && !isGridSize(size)) {
    throw new InputError(
      `${quoted(source)} is ${size.rows}x${size.cols}, and a sweep lays its pattern on a grid. Use lifesweep run for one so large.`,
    );
  }
  const extent = union(cells.bounds() ?? box ?? atOrigin({ rows: 0, cols: 0 }), box);
  // Dying cells can be read again only under a rule that has them.
  const [header, states] =
    cells.dying.length > 0 ? [`, rule = ${formatRule(rule!)}`, statesOf(rule!)] : ["", 2];
  return {
    name,
    rle: `x = ${extent.cols}, y = ${extent.rows}${header}\n${rleOf(cells, extent, states)}`,
    rule: rule && formatRule(rule),
    boundary,
    warnings: warnings.map((warning) => `pattern ${quoted(source)}: ${warning}`),
  };
}

/** In the order of a spec, and each only once. */
export function distinctPatterns(patterns: readonly LoadedPattern[]): LoadedPattern[] {
  const byName = new Map(patterns.map((each) => [each.name, each]));
  const rival = patterns.find(({ name, rle }) => byName.get(name)!.rle !== rle);
  if (rival)
    throw new InputError(`two patterns would both be called ${rival.name}. Rename one's file.`);
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
