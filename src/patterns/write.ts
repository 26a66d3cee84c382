import { inverted } from "../cells/bit-grid.js";
import type { Cells } from "../cells/cells.js";
import { aroundOrigin, atOrigin } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { edgesOf, isBounded } from "../cells/surface.js";
import { isWithinReach, outOfReach } from "../cells/tiles.js";
import { TreeCells } from "../cells/tree-cells.js";
import { InputError, formatCount } from "../input/input-error.js";
import type { World } from "../players/world.js";
import { fillsEmptySpace, keepsFullSpace } from "../rules/grid-rule.js";
import { formatRule, parseRule, statesOf } from "../rules/rule.js";
import { hasGridRule } from "../rules/space.js";
import type { Space } from "../rules/space.js";
import { isRandom } from "../rules/updates.js";
import { formatGrid, gollyHasGrid, gollySpelling } from "./file-rule.js";
import { macrocellOf } from "./macrocell.js";
import { PATTERN_LIMITS, STATE_SYMBOLS } from "./pattern.js";
import { savedLine } from "./saved-line.js";

/** The RLE format allows this many characters on a text line. */
const RLE_TEXT_WIDTH = 70;

/** What Golly's two formats have in common. */
function forGolly(world: World): { cells: Cells; rule: string; comments: string } {
  const { space } = world;
  checkRle(space);
  const [isInverted, spelling] = [gollyInverts(space), gollySpelling(space.rule)];
  const settings = {
    rule: formatRule(parseRule(spelling)) !== formatRule(space.rule) && formatRule(space.rule),
    boundary: !gollyHasGrid(space) && space.boundary,
    cells: isInverted && "inverted",
  };
  const caveat = whyGollyDiffers(space);
  return {
    cells: isInverted ? inverted(world.cells, space) : world.cells,
    rule: spelling + (isBounded(space) ? `:${formatGrid(space)}` : ""),
    comments: `#C ${savedLine(world, settings)}\n${caveat ? `#C ${caveat}\n` : ""}`,
  };
}

/** Golly's extended RLE, which keeps the position, the rule and any bounded grid. */
export function writeRle(world: World): string {
  const { space } = world;
  const { cells, rule, comments } = forGolly(world);
  const extent = extentOf(world, 0);
  const corner = isBounded(space) ? aroundOrigin(space) : extent;
  return (
    `#CXRLE Pos=${corner.left},${corner.top}${cells.hasLiveBackground ? " Gen=1" : ""}\n${comments}` +
    `x = ${extent.cols}, y = ${extent.rows}, rule = ${rule}\n${rleOf(cells, extent, statesOf(space.rule))}`
  );
}

/** The same as a macrocell file, whose length follows the cells' variety and not their number. */
export function writeMacrocell(world: World): string {
  checkTwoStates(world.space);
  const { cells, rule, comments } = forGolly(world);
  const { top = 0, left = 0 } = isBounded(world.space) ? aroundOrigin(world.space) : {};
  const text = `[M2] (lifesweep)\n#R ${rule}\n${comments}${macrocellOf(TreeCells.from(cells, top, left))}`;
  if (text.length <= PATTERN_LIMITS.bytes) return text;
  throw new InputError(
    `the file would be over the limit of ${PATTERN_LIMITS.bytes / 2 ** 20} MB of text.`,
  );
}

export function checkRle(space: Space): void {
  if (space.rule.kind !== "line") return;
  throw new InputError("Golly's formats have no way to write a line rule. Save as .cells instead.");
}

/** For the formats that have only dead and alive. */
export function checkTwoStates({ rule }: Space): void {
  if (statesOf(rule) === 2) return;
  throw new InputError("only RLE has a way to write more than two states. Save as .rle instead.");
}

/** Why no file can make Golly go on from some cells as lifesweep does, if none can. */
export function whyGollyDiffers(space: Space): string | undefined {
  if (isRandom(space)) return "Golly has no random updates, and will go on without them.";
  if (!gollyHasGrid(space)) return `Golly has no boundary ${space.boundary}, and will use another.`;
  if (space.rule.kind === "range" && isBounded(space) && edgesOf(space) === "joined")
    return `Golly has no boundary ${space.boundary} for Larger than Life.`;
  if (!hasGridRule(space) || !fillsEmptySpace(space.rule) || space.boundary !== "dead")
    return undefined;
  return "Golly will differ: under B0 it lets dead edges come alive.";
}

/** Under B0 with S8, Golly stores dead cells as live ones: see "Emulating B0 rules" in its help. */
const gollyInverts = (space: Space): boolean =>
  isBounded(space) &&
  hasGridRule(space) &&
  fillsEmptySpace(space.rule) &&
  keepsFullSpace(space.rule) &&
  !whyGollyDiffers(space);

/** The lines of an RLE file below its header. */
export function rleOf(cells: Cells, extent: Rect, states: number): string {
  if (cells.population > PATTERN_LIMITS.liveCells) {
    throw new InputError(
      `${formatCount(cells.population)} live cells are over the limit of ` +
        `${formatCount(PATTERN_LIMITS.liveCells)} for RLE. A macrocell file (.mc) may hold them.`,
    );
  }
  if (!isWithinReach(extent)) throw outOfReach();
  const lines: string[] = [];
  let line: string[] = [];
  let length = 0;
  for (const item of rleItems(cells, extent, states > 2 ? STATE_SYMBOLS : ["b", "o"])) {
    if (length + item.length > RLE_TEXT_WIDTH) {
      lines.push(line.join(""));
      [line, length] = [[], 0];
    }
    line.push(item);
    length += item.length;
  }
  return `${[...lines, line.join("")].join("\n")}\n`;
}

/** The runs of the cells in reading order, such as 3o, 2b and $. None may be split by wrapping. */
function* rleItems(cells: Cells, extent: Rect, symbols: readonly string[]): Generator<string> {
  const rows = new Map<number, number[]>();
  const stateAt = (row: number, col: number): number =>
    cells.dying.length > 0 ? cells.stateAt(row, col) : 1;
  cells.forEachCell((row, col) => rows.get(row)?.push(col) ?? rows.set(row, [col]));
  const repeated = (count: number, symbol: string): string => (count > 1 ? count + symbol : symbol);
  let lastRow = extent.top;
  // A typed array sorts as numbers, where a plain one would sort as text.
  for (const row of Int32Array.from(rows.keys()).sort()) {
    if (row > lastRow) yield repeated(row - lastRow, "$");
    lastRow = row;
    const cols = Int32Array.from(rows.get(row)!).sort();
    for (let first = 0, end = 1, nextCol = extent.left; first < cols.length; first = end++) {
      const state = stateAt(row, cols[first]);
      while (cols[end] === cols[end - 1] + 1 && stateAt(row, cols[end]) === state) end++;
      if (cols[first] > nextCol) yield repeated(cols[first] - nextCol, symbols[0]);
      yield repeated(end - first, symbols[state]);
      nextCol = cols[end - 1] + 1;
    }
  }
  yield "!";
}

/** The `.cells` format. It has no place for a rule or a grid, so those go in a comment. */
export function writePlaintext(world: World): string {
  checkTwoStates(world.space);
  const { rule, boundary } = world.space;
  const extent = extentOf(world, 1);
  const rows = textRows(world, extent);
  // Coins belong to their places, so under random updates the position matters.
  const [top, left] = [extent.top, extent.left].map(
    (at) => isRandom(world.space) && at !== 0 && String(at),
  );
  const comment = `!${savedLine(world, { rule: formatRule(rule), boundary, top, left })}`;
  return `${comment}\n${rows.join("\n")}\n`;
}

/** The cells of a rectangle as a string for each row. `symbols` is dead, then alive, in ASCII. A dying cell is its state, or + from 10 up. */
export function textRows(world: World, frame: Rect, symbols: string = ".O"): string[] {
  checkTextSize(frame);
  const { top, left, rows, cols } = frame;
  const codes = new Uint8Array(rows * cols).fill(symbols.charCodeAt(0));
  const all = `${symbols}23456789+`;
  world.cells.forEachCell((row, col, state) => {
    codes[(row - top) * cols + col - left] = all.charCodeAt(Math.min(state, all.length - 1));
  }, frame);
  const text = new TextDecoder().decode(codes);
  return Array.from({ length: rows }, (_, row) => text.slice(row * cols, (row + 1) * cols));
}

export function checkTextSize({ rows, cols }: Rect): void {
  if (rows * (cols + 1) <= PATTERN_LIMITS.bytes) return;
  throw new InputError(
    `${rows}x${cols} cells, at a character each, are over the limit of ` +
      `${PATTERN_LIMITS.bytes / 2 ** 20} MB of text. Save them as .rle or .mc instead.`,
  );
}

/**
 * A bounded grid is written whole, so that even a reader that ignores `Pos` puts it in place. An empty
 * plane is a square of `emptySide`, since the formats that draw rows need one.
 */
function extentOf({ space, cells }: World, emptySide: 0 | 1): Rect {
  if (isBounded(space)) return atOrigin(space);
  return cells.bounds() ?? atOrigin({ rows: emptySide, cols: emptySide });
}

/** A board of 0 and 1, as a spreadsheet or a student's program can read it. On the plane, the box around the cells. */
export function writeCsv(world: World): string {
  checkTwoStates(world.space);
  const extent = extentOf(world, 1);
  checkTextSize({ ...extent, cols: 2 * extent.cols });
  return textRows(world, extent, "01")
    .map((row) => `${row.split("").join()}\n`)
    .join("");
}
