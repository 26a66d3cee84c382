// The first step in reading a plain grid: finding its rows among whatever else the file holds.
//
//   # My board       a comment
//   Generation 0     a title
//   2 3              a size
//   [[0, 1, 0],      the row "0, 1, 0"
//    [1, 1, 1]]      the row "1, 1, 1"
import { InputError, formatCount, quoted } from "../input/input-error.js";
import { CELL_WORDS, DEAD_SYMBOLS, SEPARATORS } from "./grid-symbols.js";
import { PATTERN_LIMITS } from "./pattern.js";
import { errorAt, textLines } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

export interface GridText {
  /** Still with their separators. Blank ones are kept, since they may be rows of dead cells. */
  readonly rows: readonly TextLine[];
  /** The one or two numbers above the rows, and the text line where they start. */
  readonly size?: TextLine & { readonly sides: readonly number[] };
  /** Whether lines or brackets stand around the rows, and so show where the board ends. */
  readonly isFramed: boolean;
  readonly warnings: readonly string[];
}

/** One number or two, as in 20, "20 30" or 20x30. */
const SIZE = /^\s*"?([1-9]\d{0,5})(?:[\s,;x×"]+([1-9]\d{0,5}))?[\s,;"]*$/i;
const NOT_IN_HASH_ROW = new RegExp(`[^#XxOo*0${SEPARATORS}${DEAD_SYMBOLS}]`, "u");
const ONE_OR_DEAD = new RegExp(`[1${DEAD_SYMBOLS}]`, "gu");
/** Any symbol but # that could stand for a live cell. */
const MAYBE_ALIVE = new RegExp(`[^#0${SEPARATORS}${DEAD_SYMBOLS}]`, "u");

/** The code before an array's first bracket: `board = `, `int[][] a = new int[][]`, `np.array`. */
const CODE_BEFORE_ARRAY = /^(?:[\w\s.:[\]]{1,80}=\s*(?:new \w+(?:\[\])+\s*)?)?[\w.]*(?=[[{(])/;

export const isBlank = ({ text }: TextLine): boolean => !/[^\s,;"]/.test(text);

/** Whether a text line that starts with # could be a row of cells rather than a comment. */
export const isHashRow = (text: string): boolean =>
  text.trimStart().startsWith("#") && !NOT_IN_HASH_ROW.test(text);

export function findRows(text: string): GridText {
  let lines = withoutComments(text);
  const warnings: string[] = [];
  const top = lines.findIndex((line) => !isBlank(line) && !isTitle(line));
  if (top < 0) {
    const formats = "Give RLE, plaintext, Life 1.05, Life 1.06 or a grid of 0 and 1.";
    throw new InputError(`there is no pattern here. ${formats}`);
  }
  const titles = lines.slice(0, top).filter(isTitle);
  if (titles.length > 0) {
    const [{ number, text: title }] = titles;
    warnings.push(
      `line ${number}: ${quoted(title.trim())} is skipped as a title` +
        `${titles.length > 1 ? `, with ${titles.length - 1} more under it` : ""}. ` +
        "Start a line with ! to mark it as a comment.",
    );
    lines = lines.slice(top);
  }
  const { size, rest } = takeSize(lines);
  const isFramed = rest.some((line) => /^\s*[|│┃║[{(].*[|│┃║\]})]/.test(line.text));
  return { rows: withoutFrame(splitAtBrackets(rest)), size, isFramed, warnings };
}

function withoutComments(text: string): TextLine[] {
  const lines: TextLine[] = [];
  for (const line of textLines(text)) {
    if (line.number > PATTERN_LIMITS.gridRows) throw tooManyRows(line);
    // "sep=;" tells Excel the separator.
    if (!/^\s*"?(?:!|\/\/|sep=.\s*$)/.test(line.text)) lines.push(line);
  }
  // # starts a comment, unless other rows hold one too, or no other symbol could be the live one.
  const startsWithHash = (line: TextLine): boolean =>
    /^\s*"?#/.test(line.text) && !isRowWithBadCell(line);
  const others = lines.filter((line) => !startsWithHash(line) && !isTitle(line));
  const rows = others.filter((line, index) => index > 1 || !SIZE.test(line.text)).map(unquoted);
  const hashIsCell =
    rows.some((row) => row.includes("#")) ||
    (!rows.some((row) => MAYBE_ALIVE.test(row)) && lines.some((line) => isHashRow(unquoted(line))));
  // Where # is a cell, only words make a comment, so that a mistyped row is not silently dropped.
  return lines.filter((line) => !startsWithHash(line) || (hashIsCell && !isTitle(line)));
}

/** Quotation marks say nothing about cells, and nor does the mark that asks for a colour emoji. */
const unquoted = ({ text }: TextLine): string => text.replace(/["'“”‘’]|\uFE0F/g, "");

/** A grid has only two symbols, so a word of three different letters is not part of one. */
function isTitle(line: TextLine): boolean {
  const { text } = line;
  if (CODE_BEFORE_ARRAY.test(text.trimStart()) || isRowWithBadCell(line)) return false;
  const words = text.slice(0, 200).match(/\p{L}{3,}/gu) ?? [];
  const isWord = (word: string): boolean => new Set(word.toLowerCase()).size >= 3;
  return words.some(isWord) && !CELL_WORDS.has(words[0]!.toLowerCase());
}

/** A spreadsheet's row such as `#REF!,1,0` must be refused, not skipped as a comment or a title. */
function isRowWithBadCell({ text }: TextLine): boolean {
  const fields = text.slice(0, 200).split(/[,;\t]/);
  const cells = fields.filter((field) => /^[01]$/.test(field.trim()));
  return cells.length > fields.length / 2;
}

/** Takes a size such as `3 5`, `3x5` or `3` off the top, or its two numbers on a line each. */
function takeSize(lines: TextLine[]): { size?: GridText["size"]; rest: TextLine[] } {
  const filled = lines.filter((line) => !isBlank(line));
  // "10" and "1 1" could be rows. They are if the file holds nothing but ones among blanks, or if
  // they have the shape of the last row.
  if (filled.every(({ text }) => !/[^1\s,;"]/.test(text))) return { rest: lines };
  const shapeOf = ({ text }: TextLine): string => text.trim().replace(ONE_OR_DEAD, "0");
  const sidesOf = (line: TextLine): number[] => {
    const match = SIZE.exec(line.text);
    if (!match || shapeOf(line) === shapeOf(filled.at(-1)!)) return [];
    return match.slice(1).filter(Boolean).map(Number);
  };
  const sides = sidesOf(filled[0]);
  if (sides.length === 0) return { rest: lines };
  const second = sides.length === 1 ? sidesOf(filled[1]) : [];
  const last = filled[second.length === 1 ? 1 : 0];
  return {
    size: { ...filled[0], sides: second.length === 1 ? [...sides, ...second] : sides },
    rest: lines.filter(({ number }) => number > last.number),
  };
}

/** Gives the rows of a printed array, which need not be one to a text line. */
function splitAtBrackets(given: readonly TextLine[]): TextLine[] {
  const lines = given.map((line) => ({ ...line, text: unquoted(line) }));
  const first = lines.find((line) => !isBlank(line));
  if (!first || !CODE_BEFORE_ARRAY.test(first.text.trimStart())) return lines;
  first.text = first.text.trimStart().replace(CODE_BEFORE_ARRAY, "");
  const last = lines.findLast((line) => !isBlank(line))!;
  last.text = last.text.replace(/\bdtype=[\w.<]+/, "");

  // Brackets around each cell, as in [X][ ][X].
  if (/^\[.\] ?\[.\]/u.test(first.text)) {
    return lines.map(({ text, number }) => ({
      text: text.replace(/\] ?\[/g, ",").replace(/[[\]]/g, ""),
      number,
    }));
  }
  const rows = innermostBrackets(lines);
  if (rows.length > 1) return rows.map((row) => ({ ...row, text: row.text.replace(/\n/g, " ") }));
  // One pair of brackets around everything, as in MATLAB, where a semicolon also ends a row.
  return rows
    .flatMap(({ text, number }) =>
      text.split("\n").map((part, below) => ({ text: part, number: number + below })),
    )
    .flatMap(({ text, number }) => text.split(";").map((part) => ({ text: part, number })))
    .filter((row) => !isBlank(row));
}

function innermostBrackets(lines: readonly TextLine[]): TextLine[] {
  const groups: TextLine[] = [];
  let open: { text: string; number: number } | undefined;
  const refuseOutside = (outside: TextLine | undefined): void => {
    if (!outside || isBlank(outside)) return;
    throw errorAt(
      outside,
      `${quoted(outside.text.trim())} is not inside a row's pair of brackets.`,
    );
  };
  for (const { text, number } of lines) {
    for (const [part] of text.matchAll(/[[\]{}()]|[^[\]{}()]+/g)) {
      if ("[{(".includes(part)) {
        refuseOutside(open);
        open = { text: "", number };
      } else if ("]})".includes(part)) {
        if (open && open.text !== "") groups.push(open);
        open = undefined;
      } else if (open) open.text += part;
      else refuseOutside({ text: part, number });
      if (groups.length > PATTERN_LIMITS.gridRows) throw tooManyRows({ number });
    }
    if (open) open.text += "\n";
  }
  refuseOutside(open);
  return groups;
}

function tooManyRows(line: Pick<TextLine, "number">): InputError {
  const limit = formatCount(PATTERN_LIMITS.gridRows);
  return errorAt(line, `a plain grid is limited to ${limit} rows. Save it as RLE.`);
}

/** Where bars stand at both ends of the rows, drops them and any +---+ or |---|---| around them. */
function withoutFrame(rows: readonly TextLine[]): readonly TextLine[] {
  const barred = rows.map((row) => ({ ...row, text: row.text.replace(/[│┃║]/g, "|") }));
  const inside = ({ text }: TextLine): string | undefined => /^\|(.+)\|$/.exec(text.trim())?.[1];
  if (!barred.some(inside)) return barred;
  const isBorder = ({ text }: TextLine): boolean =>
    !/[^\s|+=:_\u2500-\u257F-]/.test(text) && (!text.includes("|") || /--:? ?\| ?:?--/.test(text));
  const kept = barred.filter((row) => !isBorder(row));
  // In "|X|" over "X|X|X" the outer bars only follow empty cells.
  return kept.every(inside) ? kept.map((row) => ({ ...row, text: inside(row)! })) : barred;
}
