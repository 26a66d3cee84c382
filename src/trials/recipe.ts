// From the values of the axes to a world. Sweeps, `run`, `Landscape`, the page and the report's
// pictures all start their trials here, so a trial is the same wherever it is played.
import { AXIS, SERIES_AXES } from "../axes/axes.js";
import type { Axis, AxisName, Series } from "../axes/axes.js";
import { NOTHING } from "../axes/entries.js";
import { isGridSize } from "../cells/rect.js";
import { isBounded } from "../cells/surface.js";
import { OptionError, inOption, optionReader } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseSeed, parseSize, parseWhole, randomSeed } from "../input/values.js";
import type { Size, Typed } from "../input/values.js";
import type { Pattern } from "../patterns/pattern.js";
import { World } from "../players/world.js";
import { LIFE, formatRule, parseRule } from "../rules/rule.js";
import { checkSpace, checkStates, sizeUnder } from "../rules/space.js";
import type { Space } from "../rules/space.js";
import { isRandom } from "../rules/updates.js";
import { startOf } from "../starts/start.js";
import type { Start } from "../starts/start.js";
import { patternOf } from "./spec.js";
import type { Spec } from "./spec.js";

export const spaceOf = ({ rule, boundary, rows, cols, synchrony, noise }: Series): Space => ({
  rule: parseRule(rule),
  boundary,
  rows,
  cols,
  synchrony,
  noise,
});

/** `pattern` holds the cells of the series' pattern, if it has one. */
export function startOfSeries(series: Series, pattern: Pattern | undefined): Start {
  const { symmetry, patch = NOTHING } = series;
  if (pattern) inOption("pattern", () => checkStates(pattern.cells, parseRule(series.rule)));
  const size = patch === NOTHING ? undefined : sizeUnder(parseRule(series.rule), parseSize(patch));
  return startOf(series, { symmetry, patch: size, pattern });
}

/** How to make generation 0 of a run, again and again. */
export interface Recipe {
  /** Only where chance decides something. */
  readonly seed?: number | undefined;
  readonly warnings?: readonly string[] | undefined;
  /** `resets` is 0 for the first start. Each later one is the next trial of the same seed. */
  make(resets: number): World;
}

export type RunOption = Exclude<AxisName, "sweep" | "generations" | "pattern"> | "seed" | "trial";

/** The axes of which a run takes one value, as text or a number. Its pattern comes already read. */
export const RUN_AXES: readonly Axis[] = SERIES_AXES.filter((axis) => axis !== AXIS.pattern);

/**
 * What is not typed comes from the pattern's file, or else is the default. With a size, a pattern goes
 * in the middle of that grid. Without one, it lies on the plane at its own coordinates.
 */
export function recipeOf(typed: Partial<Record<RunOption, Typed>>, pattern?: Pattern): Recipe {
  const read = optionReader(typed);
  const given: Partial<Series> = Object.assign(
    {},
    ...RUN_AXES.map((axis) =>
      read(axis.name as RunOption, (text) => axis.fieldsOf(axis.entry.parse(text))),
    ),
  );
  // A file's coins belong to the run that it was saved from, which a new soup does not go on with.
  const coins = given.chance === undefined ? pattern?.coins : undefined;
  const rule = given.rule ?? formatRule(pattern?.rule ?? LIFE);
  const grid = given.rows
    ? sizeUnder(parseRule(rule), given as Size)
    : pattern?.boundary && pattern.box;
  const boundary = given.boundary ?? pattern?.boundary ?? (grid ? "dead" : "plane");
  if (!grid && (isBounded({ boundary }) || given.chance !== undefined)) {
    const needy = given.chance === undefined ? `boundary ${boundary}` : "a soup";
    throw new OptionError("size", `${needy} needs a size, and the pattern names no grid.`);
  }
  const { rows, cols } = grid ?? coins ?? sizeOnPlane(pattern);
  const updates = { synchrony: coins?.synchrony, noise: coins?.noise };
  const series: Series = { chance: 0, ...updates, ...given, rule, boundary, rows, cols };
  const space = spaceOf(series);
  checkSpace(space);
  if (!grid) inOption("pattern", () => checkStates(pattern!.cells, space.rule));
  const start = grid && startOfSeries(series, pattern);

  const seed = read("seed", parseSeed) ?? coins?.seed ?? randomSeed();
  const trial = read("trial", (text) => parseWhole(text, 1, LIMITS.trials)) ?? coins?.trial ?? 1;
  return {
    seed: given.chance !== undefined || isRandom(space) ? seed : undefined,
    warnings: pattern?.warnings,
    make(resets) {
      const key = { seed, chance: series.chance, trial: trial + resets };
      const cells = (start?.fill(key) ?? pattern!.cells).clone();
      return new World(space, cells, {
        ...key,
        chance: given.chance ?? coins?.chance ?? 0,
        age: coins?.age,
      });
    },
  };
}

/** The plane has no use for a size, and a sparse pattern may span more than any grid could. */
function sizeOnPlane(pattern: Pattern | undefined): Size {
  const live = pattern?.cells.bounds();
  return live && isGridSize(live) ? live : { rows: 1, cols: 1 };
}

/** One trial of a sweep, at generation 0. */
export function trialWorld(
  series: Series,
  spec: Pick<Spec, "seed" | "patterns">,
  trial: number,
): World {
  const key = { seed: spec.seed, chance: series.chance, trial };
  return new World(spaceOf(series), startOfSeries(series, patternOf(spec, series)).fill(key), key);
}
