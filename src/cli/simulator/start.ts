// The flags from which `run` and `line` make their generation 0. Each axis of a sweep gives one.
import { AXIS, SERIES_AXES } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import type { Pattern } from "../../patterns/pattern.js";
import { readPattern } from "../../patterns/read.js";
import type { World } from "../../players/world.js";
import { isRandom } from "../../rules/updates.js";
import { loadPatternText } from "../../sweep/request/pattern-file.js";
import { recipeOf } from "../../trials/recipe.js";
import type { Arguments, Flag } from "../command.js";
import { notify } from "../output.js";
import { refuseFlags } from "./flags.js";

const DESCRIPTIONS: Partial<Record<AxisName, Omit<Flag, "kind">>> = {
  rule: {
    describe: "Such as B36/S23, B2-a/S12, B2/S/C3 or bosco",
    fallback: "the file's, or B3/S23",
  },
  boundary: {
    describe: AXIS.boundary.entry.describe,
    fallback: "the file's; else dead with --size, plane without",
  },
  size: { describe: "The grid: 100, or 40x60 for rows by columns" },
  chance: { describe: "Start with each cell alive at this chance: 0.35 or 35%" },
  pattern: { describe: "Start from a pattern file, a built-in name or an apgcode" },
};

export const START_FLAGS: Readonly<Record<string, Flag>> = {
  ...Object.fromEntries(
    SERIES_AXES.map(({ name, entry: { describe, fallback } }) => [
      name,
      { kind: "value", ...(DESCRIPTIONS[name] ?? { describe, fallback }) },
    ]),
  ),
  seed: {
    kind: "value",
    describe: "The seed of the soup and coins",
    fallback: "chosen and printed",
  },
  trial: { kind: "value", describe: "Which of the seed's trials, as in a sweep", fallback: "1" },
};

export interface Started {
  readonly world: World;
  /** What `--json` says of the random draws, where they are not the usual ones. */
  readonly draws: object;
}

/** A pattern, the same soup that a sweep draws for that trial, or the one over the other. */
export async function readStart(args: Arguments, cells?: Pattern): Promise<Started> {
  const source = args.value("pattern");
  const pattern =
    cells ??
    (source === undefined ? undefined : await readPatternFlag(source, args.value("alive")));
  if (!pattern) refuseFlags(args, ["alive"], "is for a file of cells. Add --pattern.");
  if (!pattern && (args.value("size") === undefined || args.value("chance") === undefined)) {
    throw new InputError(
      "run needs a start: --size with --chance, such as --size 40 --chance 0.35, or --pattern, such as --pattern glider.",
    );
  }
  const typed = Object.fromEntries(
    Object.keys(START_FLAGS).map((flag) => [flag, args.value(flag)]),
  );
  if (typed.seed === "random") typed.seed = undefined;
  const recipe = recipeOf(typed, pattern);
  const world = recipe.make(0);
  if (recipe.seed === undefined && (typed.synchrony ?? typed.noise) === undefined) {
    refuseFlags(
      args,
      ["seed", "trial", "symmetry", "patch"],
      "is for a soup. Leave it out, or add --chance.",
    );
  }
  const { synchrony = 1, noise = 0 } = world.space;
  const isChosen = recipe.seed !== undefined && typed.seed === undefined && !pattern?.coins;
  if (isChosen) {
    notify(
      `Chose a seed. To see this ${isRandom(world.space) ? "run" : "soup"} again, add --seed ${recipe.seed}`,
    );
  }
  const draws = {
    ...(synchrony < 1 && { synchrony }),
    ...(noise > 0 && { noise }),
    ...(isChosen && { seed: recipe.seed }),
  };
  return { world, draws };
}

async function readPatternFlag(source: string, alive: string | undefined): Promise<Pattern> {
  const text = await loadPatternText(source).catch((error: Error) => {
    throw new InputError(`--pattern ${error.message}`);
  });
  const flag = `--pattern ${quoted(source)}`;
  const pattern = prefixErrors(flag, () => readPattern(text, alive));
  for (const warning of pattern.warnings) notify(`lifesweep: ${flag}: ${warning}`);
  return pattern;
}
