import { aroundOrigin, fitsIn, union } from "../cells/rect.js";
import { SURFACE_NAMES, checkSurface, formatBoundary, isBounded } from "../cells/surface.js";
import { partsOfBoundary } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { InputError, quoted } from "../input/input-error.js";
import { checkSize } from "../input/values.js";
import { flashes } from "../rules/background.js";
import { fillsEmptySpace, keepsFullSpace, neighborhoodOf } from "../rules/grid-rule.js";
import { formatRule, parseRule } from "../rules/rule.js";
import type { Rule } from "../rules/rule.js";
import type { Pattern } from "./pattern.js";

/** A rule as pattern files write it, perhaps with Golly's suffix for a bounded grid. */
export interface FileRule {
  readonly rule: Rule;
  /** LifeHistory and its kin have extra states that only mark cells. */
  readonly history: boolean;
  readonly grid?: Grid;
}

export function parseFileRule(text: string): FileRule {
  const [name, ...suffix] = text.split(":");
  const base = name.trim().replace(/history$/i, "");
  const found = { rule: parseRuleName(base), history: base !== name.trim() };
  return suffix.length === 0 ? found : { ...found, grid: parseGrid(suffix.join(":")) };
}

function parseRuleName(name: string): Rule {
  const rule = parseRule(name);
  if (rule.kind !== "line") return rule;
  throw new InputError(`${quoted(name)} is a rule for lines, which only a .cells file can name.`);
}

const HALF = "[bs]?(?:\\d[-\\daceijknqrtwyz]*)?";
const HALVES = new RegExp(`^${HALF}(?:[/_]${HALF})?[hv]?$`, "i");

/** Whether the rest of a line that starts with #R is a rule, and not a comment or a position. */
export const looksLikeRule = (text: string): boolean =>
  HALVES.test(text) && /^[bs]\d|\//i.test(text);

/** A pattern with its file's rule, on the grid that the rule names, or else on the plane. */
export function onItsGrid(
  pattern: Pattern,
  { rule, grid }: Partial<FileRule> = {},
  isOddGeneration: boolean = false,
): Pattern {
  const { cells } = pattern;
  if (!grid) {
    // On the plane, cells mean what they do in Golly.
    cells.hasLiveBackground = isOddGeneration && rule !== undefined && flashes(rule);
    return { ...pattern, rule };
  }
  const box = aroundOrigin(grid);
  const reach = union(box, cells.bounds());
  if (!fitsIn(reach, box)) {
    throw new InputError(
      `live cells lie outside the grid of ${grid.rows} rows and ${grid.cols} columns that the ` +
        `rule names; they need ${reach.rows}x${reach.cols}. Enlarge or remove the rule's suffix.`,
    );
  }
  const warnings = [...pattern.warnings, ...complementWarnings(rule, isOddGeneration)];
  return { cells, rule, warnings, box, boundary: grid.boundary };
}

/**
 * Under B0, empty space comes alive. Golly avoids that by storing the complement of the cells:
 * always if full space stays full, and otherwise in odd generations ("Emulating B0 rules" in its help).
 * Another program may store the cells themselves, and its file does not say so.
 */
function complementWarnings(rule: Rule | undefined, isOddGeneration: boolean): string[] {
  if (rule?.kind !== "grid" || !fillsEmptySpace(rule)) return [];
  const always = keepsFullSpace(rule);
  if (!always && !isOddGeneration) return [];
  return [
    `the cells are read as written, which is right unless Golly saved them. Under a rule with B0 ` +
      `${always ? `and S${neighborhoodOf(rule).size}` : "at an odd generation"}, Golly saves their complement. If this file ` +
      `is Golly's, swap its live and dead cells.`,
  ];
}

/** One side of a grid, with any twist and shift of the two edges that are so long. */
const SIDE = "(\\d+)(\\*?)([+-]\\d+)?";
const GRID = new RegExp(`^([a-z])${SIDE}(?:,${SIDE})?$`, "i");

/** Reads the suffix of "Bounded Grids" in Golly's help, such as T30,20, K30*+1,20 or S30. */
function parseGrid(suffix: string): Grid {
  const refuse = (reason: string): never => {
    throw new InputError(`the grid ${quoted(`:${suffix}`)} ${reason}`);
  };
  const [, letter = "", width, twist, across, height = width, sideTwist, down] =
    GRID.exec(suffix.replace(/\s/g, "")) ?? [];
  const name = SURFACE_NAMES.find(
    (each) => partsOfBoundary(each).entry.golly === letter.toUpperCase(),
  );
  if (!name)
    return refuse("is not one of Golly's, such as :P30,20, :T30,20, :K30*,20, :C30,20 or :S30.");
  const size = { rows: Number(height), cols: Number(width) };
  if (size.rows * size.cols === 0) {
    refuse(
      "is an infinite tube or strip, which lifesweep does not run. In the file, give it a width and " +
        "a height above 0. Or take it out, and run a long grid with --size and --boundary cylinder.",
    );
  }
  checkSize(size);
  const isKlein = name === "klein";
  const isSideways = isKlein ? !twist : down !== undefined;
  const [shift, misplaced] = isSideways ? [down, across] : [across, down];
  const twists = [twist, sideTwist].filter(Boolean).length;
  if (misplaced || twists > Number(isKlein) || (shift && !partsOfBoundary(name).entry.shifts)) {
    refuse("has a twist or a shift where Golly allows none.");
  }
  // Golly shifts a Klein bottle by 1 whatever the number, and only along a side of even length.
  const side = isSideways ? size.rows : size.cols;
  const moved = Number(shift ?? 0) % side;
  const boundary = formatBoundary({
    name,
    isSideways,
    shift: isKlein ? Number(moved !== 0 && side % 2 === 0) : moved,
  });
  checkSurface({ ...size, boundary });
  return { ...size, boundary };
}

/** The suffix for a bounded grid. One that Golly does not have is written with dead edges. */
export function formatGrid(grid: Grid): string {
  const { name, entry, isSideways, shift } = partsOfBoundary(grid.boundary);
  if (entry.mustBeSquare) return `${entry.golly ?? "P"}${grid.cols}`;
  const join = (name === "klein" ? "*" : "") + (shift > 0 ? "+" : "") + (shift || "");
  const sides = isSideways
    ? `${grid.cols},${grid.rows}${join}`
    : `${grid.cols}${join},${grid.rows}`;
  return entry.golly ? entry.golly + sides : `P${grid.cols},${grid.rows}`;
}

export function gollyHasGrid(grid: Grid): boolean {
  if (!isBounded(grid)) return true;
  // A shift by a whole side changes nothing.
  const parts = partsOfBoundary(grid.boundary);
  const shift = parts.shift % (parts.isSideways ? grid.rows : grid.cols);
  return parseGrid(formatGrid(grid)).boundary === formatBoundary({ ...parts, shift });
}

/** A rule as Golly 3.3 reads it, which knows neither C3 for Generations nor HROT. */
export function gollySpelling(rule: Rule): string {
  if (rule.kind === "range" && rule.birth.length === 1 && rule.survival.length === 1)
    return formatRule({ ...rule, notation: "Larger than Life" });
  return formatRule(rule).replace(/^B([^/]*)\/S([^/]*)\/C/, "$2/$1/");
}
