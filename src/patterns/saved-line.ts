// The comment in which lifesweep saves what a format has no place for, such as:
//
//   !Generation 4, rule B36/S23, boundary torus
//   #C Generation 9, synchrony 0.5, size 16x16, seed 1, trial 1, chance 0.35, age 9
import { isBounded, parseBoundary } from "../cells/surface.js";
import { prefixErrors } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { formatChance, parseChance, parseSeed, parseSize, parseWhole } from "../input/values.js";
import type { World } from "../players/world.js";
import { parseRule } from "../rules/rule.js";
import { isRandom } from "../rules/updates.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";

const SAVED_LINE = /^(?:!|#C )((?:Generation \d+|rule \S+?)(?:, \w+ \S*[^\s,])*)\s*$/m;

export function savedLine(
  world: World,
  settings: Readonly<Record<string, string | false>>,
): string {
  const { space, keyFromNow: key, generation } = world;
  const coins = isRandom(space) && {
    synchrony: formatChance(space.synchrony ?? 1),
    noise: formatChance(space.noise ?? 0),
    size: `${space.rows}x${space.cols}`,
    seed: String(key.seed),
    trial: String(key.trial),
    chance: formatChance(key.chance),
    age: String(key.age),
  };
  const background = world.cells.hasLiveBackground && { background: "alive" };
  const items = Object.entries({
    Generation: String(generation),
    ...settings,
    ...background,
    ...coins,
  });
  return items.flatMap(([name, value]) => (value ? `${name} ${value}` : [])).join(", ");
}

/** A pattern, with whatever the saved line at the top of its text adds. */
export function withSavedLine(pattern: Pattern, text: string): Pattern {
  // Text that has been through a web page may have other spaces.
  const opening = text.slice(0, 2 * LIMITS.lineNeighbors).replace(/[^\S\r\n]+/g, " ");
  const items = SAVED_LINE.exec(opening)?.[1].split(", ") ?? [];
  const saved = new Map(items.map((item) => item.split(" ") as [string, string]));
  const read = <T>(name: string, parse: (value: string) => T): T | undefined =>
    saved.has(name) ? prefixErrors(`the saved ${name}`, () => parse(saved.get(name)!)) : undefined;

  const boundary = read("boundary", parseBoundary);
  const size = read("size", parseSize);
  const coins = size && {
    ...size,
    synchrony: read("synchrony", parseChance),
    noise: read("noise", parseChance),
    seed: read("seed", parseSeed) ?? 1,
    trial: read("trial", (value) => parseWhole(value, 1, LIMITS.trials)) ?? 1,
    chance: read("chance", parseChance) ?? 0,
    age: read("age", (value) => parseWhole(value, 0, Number.MAX_SAFE_INTEGER)),
  };
  const [top = 0, left = 0] = ["top", "left"].map((name) =>
    read(name, (value) => parseWhole(value, -LIMITS.planeReach, LIMITS.planeReach)),
  );
  let { cells, warnings } = pattern;
  if (top !== 0 || left !== 0) {
    const moved = (cells = new PatternCells());
    pattern.cells.forEachLive((row, col) => moved.addRun(top + row, left + col, 1));
  }
  if (saved.get("cells") === "inverted" && pattern.box) {
    const grid = pattern.box;
    const full = (cells = new PatternCells());
    for (let row = 0; row < grid.rows; row++) full.addRun(grid.top + row, grid.left, grid.cols);
    pattern.cells.forEachLive((row, col) => cells.set(row, col, false));
    warnings = [];
  }
  cells.hasLiveBackground ||= saved.get("background") === "alive";
  return {
    ...pattern,
    cells,
    warnings,
    coins,
    rule: read("rule", parseRule) ?? pattern.rule,
    boundary: boundary && isBounded({ boundary }) ? boundary : pattern.boundary,
  };
}
