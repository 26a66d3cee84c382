// A small table as a program printed it, or a person typed it: with any separator, and perhaps no header.
import { InputError } from "../../input/input-error.js";
import type { Bytes } from "./bytes.js";
import { cellsOfLine } from "./csv-table.js";
import { NumberReader } from "./numbers.js";

const MOST_BYTES = 2 ** 24;
const NUMBER = /^[-+]?(\d[\d,.' ]*|[.,]\d+)(e[-+]?\d+)? ?%?$/i;
/** As in "p = 0.1, alive = 23" or "Chance: 10% Average: 23.4". */
const LABELLED = /(\p{L}[\p{L} _()]{0,60})[:=] *(\d+x\d+|[\d.]*\d(?:e-?\d+)?%?)/giu;

export interface LooseRow {
  readonly cells: readonly string[];
  readonly line: number;
}

export interface LooseTable {
  /** Empty if it has none. */
  readonly header: readonly string[];
  readonly rows: readonly LooseRow[];
  readonly numbers: NumberReader;
}

export const looksLikeNumber = (cell: string = ""): boolean => NUMBER.test(cell);

export const hasFigures = ({ cells }: LooseRow): boolean =>
  cells.filter((cell) => looksLikeNumber(cell)).length >= 2;

/** Headings that are set apart by several spaces may hold single ones. */
function cutAtSpaces(line: string): string[] {
  const isHeadings = / {2}.*[a-z]|[a-z].* {2}/i.test(line) && !/^\s*\d/.test(line);
  const text = line.trim().replace(/ %/g, "%");
  return text.split(isHeadings ? /\s{2,}/ : /\s+/);
}

/** Undefined if no row has two numbers. */
export function readLooseTable(bytes: Bytes): LooseTable | undefined {
  const all = bytes(0, MOST_BYTES + 1);
  if (all.length > MOST_BYTES)
    throw new InputError("a table without a sweep's columns may have 16 MB at most.");
  const lines = new TextDecoder()
    .decode(all)
    .replace(/[\u00a0\u202f]/g, " ")
    .split(/\r\n?|\n/);
  const labelled = lines.map((line) => [...line.matchAll(LABELLED)]);
  const cut = (index: number, delimiter: string): string[] => {
    if (delimiter === "=") return labelled[index].map((pair) => pair[2]);
    return delimiter === " " ? cutAtSpaces(lines[index]) : cellsOfLine(lines[index], delimiter);
  };
  // A comma comes late, since it may be a decimal mark.
  const readings = ["=", ";", "\t", "|", ",", " "].map((delimiter) => {
    const rows = lines.map((_, index) => ({
      cells: cut(index, delimiter).map((cell) => cell.trim()),
      line: index + 1,
    }));
    return { delimiter, rows, score: rows.filter(hasFigures).length };
  });
  const [{ delimiter, rows }] = readings.sort((a, b) => b.score - a.score);
  const firstWhole = rows.findIndex(hasFigures);
  if (firstWhole < 0) return undefined;

  // Between a header and the first whole row may stand one that has lost a figure.
  const [words, lost] = [rows[firstWhole - 2]?.cells, rows[firstWhole - 1]?.cells];
  const isDamaged =
    words?.length === rows[firstWhole].cells.length &&
    words.every((cell) => /\p{L}/u.test(cell)) &&
    lost.some((cell) => looksLikeNumber(cell));
  const first = firstWhole - Number(isDamaged);

  const filled = ({ cells }: LooseRow): number => cells.filter((cell) => cell !== "").length;
  const body = rows.slice(first).filter((row) => filled(row) > 0);
  const above = rows
    .slice(0, first)
    .findLast((row) => row.cells.some((cell) => /[\p{L}\d]/u.test(cell)));
  // A header may hold numbers, as in "chance,50,100". Its first cell then sets it apart.
  const start = body.at(1)?.cells.findIndex((cell) => cell !== "") ?? 0;
  const isHeader =
    looksLikeNumber(body.at(1)?.cells[start]) &&
    !looksLikeNumber(body[0].cells[start]) &&
    !isDamaged;
  const header =
    delimiter === "="
      ? labelled[first].map((pair) => pair[1].trim())
      : isHeader
        ? body.shift()!.cells
        : above && filled(above) >= 2 && filled(above) <= filled(body[0]) + 1
          ? above.cells
          : [];
  const numbers = new NumberReader(delimiter === ";" ? "," : ".");
  for (const { cells } of body)
    for (const cell of cells) if (looksLikeNumber(cell)) numbers.learn(cell);
  return { header, rows: body, numbers };
}
