// From the form's values to a sweep, by the code that reads the command's flags.
import { pointsIn } from "../../../axes/axes.js";
import { NOTHING } from "../../../axes/entries.js";
import { looksLikeApgcode } from "../../../census/apgcode.js";
import { InputError, OptionError, formatCount, inOption } from "../../../input/input-error.js";
import { quoted } from "../../../input/input-error.js";
import { findBuiltIn, suggestBuiltIn } from "../../../patterns/built-in.js";
import { defaultName } from "../../../store/manifest.js";
import type { Presentation } from "../../../store/manifest.js";
import { flagWords, shellLine, specFlags } from "../../../sweep/command-line.js";
import { isModulePath, splitFunctions } from "../../../sweep/request/measure-list.js";
import { NO_PATTERN, distinctPatterns } from "../../../sweep/request/named-patterns.js";
import { namedPattern, splitPatterns } from "../../../sweep/request/named-patterns.js";
import type { LoadedPattern } from "../../../sweep/request/named-patterns.js";
import type { SweepOptions } from "../../../sweep/request/options.js";
import { parseSpec } from "../../../sweep/request/parse-spec.js";
import { doubtsAbout, parsePresentation } from "../../../sweep/request/presentation.js";
import type { Spec } from "../../../trials/spec.js";

/** A tab holds every trial and the text of its tables, and each worker a grid. */
const MOST_IN_A_TAB = { points: 20_000, rows: 1_000_000, cells: 4096 * 4096 };

export interface Experiment {
  readonly spec: Spec;
  readonly presentation: Presentation;
  /** The command that gives the same files. */
  readonly command: string;
  /** Why only that command can run it, if so. */
  readonly refusal: string | undefined;
  readonly warnings: readonly string[];
}

export function readExperiment(options: SweepOptions): Experiment {
  if (splitFunctions(options).texts.some(isModulePath)) {
    throw new OptionError(
      "measure",
      "the page runs no code of yours. Use the command for a module.",
    );
  }
  const patterns = inOption("pattern", () =>
    distinctPatterns(splitPatterns(options.pattern ?? [], () => false).map(patternCalled)),
  );
  const spec = parseSpec(options, { modules: [], patterns });
  const presentation = parsePresentation(options);
  const { csvStyle, ...writeUp } = presentation;
  const flags = [...specFlags(spec, defaultName(spec), csvStyle), ...flagWords(writeUp)];
  const command = shellLine(["lifesweep", "sweep", ...flags]);
  return {
    spec,
    presentation,
    command,
    refusal: refusalOf(spec),
    warnings: doubtsAbout(options, patterns),
  };
}

function patternCalled(source: string): LoadedPattern {
  if (source.toLowerCase() === NOTHING) return NO_PATTERN;
  const builtIn = findBuiltIn(source);
  if (builtIn || looksLikeApgcode(source))
    return namedPattern(builtIn?.name ?? source, source, builtIn?.rle ?? source);
  throw new InputError(
    `${quoted(source)} is not a built-in pattern or an apgcode. ${suggestBuiltIn(source) ?? "Use the command for a file."}`,
  );
}

function refusalOf(spec: Spec): string | undefined {
  const points = pointsIn(spec);
  const cells = spec.sizes.reduce((most, { rows, cols }) => Math.max(most, rows * cols), 0);
  const excess = [
    [points, MOST_IN_A_TAB.points, "points"] as const,
    [points * (spec.maxTrials ?? spec.trials), MOST_IN_A_TAB.rows, "rows of trials"] as const,
    [cells, MOST_IN_A_TAB.cells, "cells in a grid"] as const,
  ].find(([count, most]) => count > most);
  return (
    excess &&
    `${formatCount(excess[0])} ${excess[2]} are too many for a tab, which takes ${formatCount(excess[1])}. Ask for fewer, or run the command below.`
  );
}
