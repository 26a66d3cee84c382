import { isBounded, parseBoundary } from "../../../cells/surface.js";
import { looksLikeApgcode } from "../../../census/apgcode.js";
import { InputError, OptionError, quoted } from "../../../input/input-error.js";
import { LIMITS } from "../../../input/limits.js";
import { formatChance, formatSize, parseChance, parseSeed } from "../../../input/values.js";
import { parseSize, parseWhole } from "../../../input/values.js";
import type { Typed } from "../../../input/values.js";
import { findBuiltIn } from "../../../patterns/built-in.js";
import { PatternCells } from "../../../patterns/pattern.js";
import type { Pattern } from "../../../patterns/pattern.js";
import { readPattern } from "../../../patterns/read.js";
import type { World } from "../../../players/world.js";
import { LIFE, formatRule, parseRule } from "../../../rules/rule.js";
import { RUN_AXES, recipeOf } from "../../../trials/recipe.js";
import { DEFAULTS, EMPTY, OPTIONAL_AXES, OWN } from "../setup.js";
import type { SetupField, Problems, Setup } from "../setup.js";

export interface Built {
  readonly world: World;
  /** The set-up as it was used: defaults are filled in, and values with no effect are left out. */
  readonly setup: Setup;
  readonly warnings?: readonly string[] | undefined;
}

/** Generation 0 of a set-up, or what is wrong with each of its fields. */
export function buildWorld(setup: Setup): Built | { problems: Problems } {
  // An apgcode in the address is taken as if it had been pasted.
  if (!setup.cells && looksLikeApgcode(setup.pattern ?? ""))
    return buildWorld({ ...setup, cells: setup.pattern });
  const problems: Problems = {};
  const attempt = <T>(field: SetupField, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error instanceof OptionError) problems[error.option as SetupField] = error.reason;
      else problems[field] = error.message;
      return undefined;
    }
  };
  // Each field is first read by itself, so that all their problems show at once.
  for (const { name, entry } of RUN_AXES)
    attempt(name, () => entry.parse(setup[name] ?? entry.fallback.split(/[,:]/)[0]));
  attempt("seed", () => parseSeed(setup.seed ?? DEFAULTS.seed));
  attempt("trial", () => parseWhole(setup.trial ?? DEFAULTS.trial, 1, LIMITS.trials));
  const pattern =
    setup.pattern || setup.cells ? attempt("pattern", () => patternIn(setup)) : undefined;
  if (Object.keys(problems).length > 0) return { problems };
  return attempt("size", () => build(setup, pattern)) ?? { problems };
}

function build(setup: Setup, pattern: Pattern | undefined): Built {
  const { seed, trial } = DEFAULTS;
  const { carried, ...given } = setup;
  const typed = {
    ...(pattern ? !pattern.coins && { seed, trial, ...carriedTo(pattern, carried) } : DEFAULTS),
    ...given,
  };
  const rule = parseRule(typed.rule ?? formatRule(pattern?.rule ?? LIFE));
  const boundary = parseBoundary(
    typed.boundary ?? pattern?.boundary ?? (typed.size ? "dead" : "plane"),
  );
  // A pattern alone on the plane has no use for a size. Anywhere else it needs one.
  const needsSize = isBounded({ boundary }) || typed.chance !== undefined;
  const size = parseSize(
    typed.size ?? (pattern?.boundary ? formatSize(pattern.box!) : DEFAULTS.size),
  );
  // A line takes a grid's width, so that changing the rule alone is enough.
  const spelled = rule.kind === "line" ? String(size.cols) : formatSize(size);
  const recipe = recipeOf({ ...typed, boundary, size: needsSize ? spelled : undefined }, pattern);
  const world = recipe.make(0);

  const values = { ...typed, synchrony: world.space.synchrony, noise: world.space.noise } as Record<
    string,
    Typed | undefined
  >;
  const optional = OPTIONAL_AXES.flatMap((axis) => {
    const value = axis.entry.parse(String(values[axis.name] ?? axis.entry.fallback));
    return axis.isLeftOut([value]) ? [] : [[axis.name, axis.entry.format(value)]];
  });
  const used = {
    ...(pattern && {
      pattern: setup.cells ? OWN : (findBuiltIn(setup.pattern!)?.name ?? setup.pattern),
    }),
    ...(needsSize && { size: size.rows > 1 ? formatSize(size) : spelled }),
    ...(typed.chance !== undefined && { chance: formatChance(parseChance(typed.chance)) }),
    ...(recipe.seed !== undefined && { seed: String(recipe.seed), trial: String(world.key.trial) }),
    rule: formatRule(rule),
    boundary,
    ...Object.fromEntries(optional),
    ...(setup.cells && { cells: setup.cells }),
  };
  return { world, setup: used, warnings: recipe.warnings };
}

/** A pattern's own grid, or else the plane, takes the place of the last grid. But noise needs one. */
function carriedTo(
  pattern: Pattern,
  { size, boundary, ...updates }: Setup = {},
): Omit<Setup, "carried"> {
  const hasNoise = parseChance(updates.noise ?? 0) > 0;
  return hasNoise && !pattern.boundary ? { size, boundary, ...updates } : updates;
}

function patternIn({ pattern = OWN, cells }: Setup): Pattern {
  if (cells) return readPattern(cells);
  if (pattern === EMPTY) return { cells: new PatternCells(), warnings: [] };
  const builtIn = findBuiltIn(pattern);
  if (builtIn) return readPattern(builtIn.rle);
  throw new InputError(
    pattern === OWN
      ? "the pattern was too large for the address to hold. Open its file again."
      : `${quoted(pattern)} is not a built-in pattern. Choose one from the list.`,
  );
}
