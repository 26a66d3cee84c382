// Pairs of numbers with no "#Life 1.06" line above them. They are usually the positions of live
// cells, but they can be a grid two cells wide, and the first line can be a count or a size.
import { InputError, formatCount, quoted } from "../input/input-error.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { readGrid } from "./read-grid.js";
import { POSITION, readLife106 } from "./read-lif.js";
import { errorAt } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

const MARK_AS_POSITIONS = 'add "#Life 1.06" as the first line';

/** `first` is the first text line that is not blank or a comment. */
export function readPairs(text: string, first: TextLine): Pattern {
  const grid = gridIfValid(text);
  if (!POSITION.test(first.text)) return grid ?? readAfterCount(text, first);
  const positions = readLife106(text);
  if (grid) return chooseReading(positions, grid);
  return withWarnings(positions, sizeWarnings(positions, first));
}

function gridIfValid(text: string): Pattern | undefined {
  try {
    return readGrid(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A list has no reason to name a cell twice, so repeats point to a grid. */
function chooseReading(positions: Pattern<PatternCells>, grid: Pattern): Pattern {
  const distinct = positions.cells.population;
  const { rows, cols } = grid.box!;
  const asGrid = `a ${rows}x${cols} grid of 0 and 1, with population ${grid.cells.population}`;
  const asPositions = `a list of positions, with population ${distinct}`;
  const [chosen, readAs, other] =
    distinct < positions.cells.count
      ? [grid, asGrid, asPositions]
      : [positions, asPositions, asGrid];
  return withWarnings(chosen, [
    `the numbers are read as ${readAs}, but could be ${other}. For a grid, put commas between ` +
      `the cells. For positions, ${MARK_AS_POSITIONS}.`,
  ]);
}

function readAfterCount(text: string, count: TextLine): Pattern {
  // Making the count a comment keeps the numbers of the other lines.
  const positions = readLife106(text.replace(/^[^\S\r\n]*\d/m, "#"));
  if (Number(count.text) !== positions.cells.count) {
    throw errorAt(
      count,
      `${quoted(count.text)} is not the size of the grid under it, nor the number of positions, ` +
        `which is ${formatCount(positions.cells.count)}. Correct or delete it.`,
    );
  }
  return withWarnings(positions, [
    `line ${count.number} is read as a count, and each pair as a column and then a row. If the ` +
      `row comes first, swap each pair. Delete the count to silence this warning.`,
  ]);
}

/** Warns if all the other positions would fit on a grid whose size is the first pair. */
function sizeWarnings({ cells }: Pattern, first: TextLine): string[] {
  const [cols, rows] = first.text.split(/\s+/).map(Number);
  let inside = 0;
  cells.forEachLive(
    (row, col) => (inside += Number(row >= 0 && row < rows && col >= 0 && col < cols)),
  );
  if (inside === 0 || inside < cells.population - 1) return [];
  return [
    `line ${first.number}: ${quoted(first.text)} is read as a live cell, but could be the size ` +
      `of a grid. If it is the size, delete it. If it is a cell, ${MARK_AS_POSITIONS}.`,
  ];
}

function withWarnings(pattern: Pattern, warnings: readonly string[]): Pattern {
  return { ...pattern, warnings: [...pattern.warnings, ...warnings] };
}
