// The boards in the files that `check` is given. One file may hold a series of them.
import * as v from "valibot";
import { InputError, formatCount, prefixErrors } from "../input/input-error.js";
import { isBlank } from "../patterns/grid-rows.js";
import type { Pattern } from "../patterns/pattern.js";
import { readPattern } from "../patterns/read.js";
import { textLines } from "../patterns/text-lines.js";

export interface NamedText {
  readonly name: string;
  readonly text: string;
}

export interface Board {
  readonly pattern: Pattern;
  /** If a heading gives it. */
  readonly generation?: number;
}

const MOST_BOARDS = 100_000;
/** A line with a word that is not a cell, such as "Generation 3" or "t = 3", or a line of equals signs. */
const HEADING =
  /\b(?!true|false|alive|dead)(?=[a-z]*[c-eg-kmp-su-w])[a-z]{3,}|^\W*[gt] ?[=:]|^\s*={3,}/i;

const BOARDS_IN_JSON = v.array(v.array(v.union([v.string(), v.array(v.unknown())])));

/** The text of one board of a series. */
interface Piece {
  text: string;
  readonly generation?: number;
}

export function readBoard({ name, text }: NamedText, alive: string | undefined): Board {
  return { pattern: prefixErrors(name, () => readPattern(text, alive)) };
}

/** Boards are set apart by blank lines or headings, or are the items of an array in JSON. */
export function readSeries(file: NamedText, alive: string | undefined): Board[] {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson(), BOARDS_IN_JSON), file.text.trim());
  const pieces: Piece[] = json.success
    ? json.output.map((rows) => ({
        text: rows.map((row) => (Array.isArray(row) ? row.join() : row)).join("\n"),
      }))
    : piecesOf(file.text);
  if (pieces.length > MOST_BOARDS)
    throw new InputError(`${file.name} is over the limit of ${formatCount(MOST_BOARDS)} boards.`);
  return pieces.map(({ text, generation }, at) => ({
    ...readBoard({ name: `${file.name}, board ${at + 1}`, text }, alive),
    generation,
  }));
}

function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let [isOpen, generation]: [boolean, number | undefined] = [false, undefined];
  for (const line of textLines(text.replace(/^\uFEFF/, ""))) {
    if (HEADING.test(line.text)) {
      const named = /(?:gen\w*|step|iteration|tick|\b[gt])\W*(\d+)/i.exec(line.text);
      [isOpen, generation] = [false, named ? Number(named[1]) : undefined];
    } else if (isBlank(line)) isOpen = false;
    else if (isOpen) pieces.at(-1)!.text += `\n${line.text}`;
    else {
      pieces.push({ text: line.text, generation });
      [isOpen, generation] = [true, undefined];
    }
  }
  return pieces;
}
