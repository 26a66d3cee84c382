// Tells boards from a table, and checks them. The command and the page both start here.
import { axesAt, pointOf } from "../axes/axes.js";
import { InputError, OptionError, prefixErrors } from "../input/input-error.js";
import { figureOf } from "../measures/measure.js";
import { survivors } from "../measures/survivors.js";
import { ANY_RLE_HEADER } from "../patterns/read-rle.js";
import { readChanceTable } from "../store/read/chance-table.js";
import type { ChanceTable } from "../store/read/chance-table.js";
import { hasOwnColumns } from "../store/read/csv-table.js";
import { readAnyResults } from "../store/read/results.js";
import { fileInMemory } from "../store/source.js";
import type { CsvFile } from "../store/source.js";
import { checkBoards } from "./boards.js";
import { readBoard, readSeries } from "./read-boards.js";
import type { NamedText } from "./read-boards.js";
import { checkTable } from "./table.js";
import { parseChoices } from "./verdict.js";
import type { CheckChoices, Verdict } from "./verdict.js";

export function checkTexts(files: readonly NamedText[], choices: CheckChoices): Verdict {
  const given = parseChoices(choices);
  const [file] = files;
  const isTable = files.length === 1 && !startsWithBoards(file.text);
  const misplaced = isTable ? given.alive && "alive" : given.trials && "trials";
  if (misplaced)
    throw new OptionError(misplaced, `it is for ${isTable ? "boards" : "a table"}. Leave it out.`);
  if (isTable) return checkTable(tableIn(fileInMemory(file.name, file.text)), given);
  const boards =
    files.length > 1
      ? files.map((each) => readBoard(each, given.alive))
      : readSeries(file, given.alive);
  if (boards.length < 2) {
    throw new InputError(
      `${file.name} holds one board. Give the board after it too, as a second file or below a blank line.`,
    );
  }
  return checkBoards(boards, given);
}

/** Below any headings, a board has no digit but 0 and 1 and at most two kinds of cell, where a table has figures. */
export function startsWithBoards(text: string): boolean {
  if (ANY_RLE_HEADER.test(text.slice(0, 4096))) return true;
  const rows = text
    .slice(0, 2 ** 16)
    .split(/[\r\n]+/)
    .filter((line) => /\S/.test(line));
  const figures = rows.filter(
    (line) =>
      /\d/.test(line) &&
      /\d[\s,;|%"]+\D{0,30}\d/.test(line) &&
      /[2-9]|\d\.\d*1|\b1\d/.test(line) &&
      !/gen\w* ?\d+\D+\d+\s*$/i.test(line),
  );
  return 3 * figures.length < rows.length && !/^\W*(p|chance|prob\w*)\s*[,;\t]/i.test(text);
}

/** A table of a sweep's own is checked like any other. */
function tableIn(file: CsvFile): ChanceTable {
  if (!hasOwnColumns(file.bytes)) return prefixErrors(file.path, () => readChanceTable(file.bytes));
  const { rows } = readAnyResults(file);
  const points = rows.map((row) => ({
    point: pointOf(row),
    trials: row.trials,
    values: [figureOf(row, survivors.mean.mean) ?? NaN],
  }));
  const other = axesAt(rows[0]).find(({ entry }) => entry.onlyIfSwept);
  if (other || points.some(({ values }) => Number.isNaN(values[0]))) {
    throw new InputError(
      `${file.path}: only a table of plain soups can be checked, with mean_survivors at every point.`,
    );
  }
  return { points, isDensity: false, isMean: true, unit: 1e-6 };
}
