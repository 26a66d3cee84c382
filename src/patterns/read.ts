import * as v from "valibot";
import { looksLikeApgcode } from "../census/apgcode.js";
import { InputError } from "../input/input-error.js";
import { parseRule } from "../rules/rule.js";
import { looksLikeRule } from "./file-rule.js";
import { MACROCELL_START, readMacrocell } from "./macrocell.js";
import { PATTERN_LIMITS } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { readApgcodePattern } from "./read-apgcode.js";
import { readGrid } from "./read-grid.js";
import { POSITION, readLife105, readLife106 } from "./read-lif.js";
import { readPairs } from "./read-pairs.js";
import { isPlaintext, readPlaintext } from "./read-plaintext.js";
import { ANY_RLE_HEADER, RLE_HEADER_START, readRle } from "./read-rle.js";
import { withSavedLine } from "./saved-line.js";
import { forEachTextLine } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

type Reader = (text: string) => Pattern;

/** How many text lines of cells are looked at to choose a reader. */
const OPENING_LINES = 20;

const USE_GOLLY = "Open it in Golly and save it as RLE.";

/**
 * Formats that people try but lifesweep does not read: how each starts, its name, and what to do.
 * The bytes have been read as UTF-8 by now, which turns most above 127 into U+FFFD.
 */
// oxlint-disable no-control-regex -- these files start with control characters
const OTHER_FORMATS: readonly (readonly [start: RegExp, name: string, advice: string])[] = [
  [/^\s*#MCell/i, "an MCell file", USE_GOLLY],
  [/^\s*@RULE\s/, "a Golly rule file", "Give a file of cells."],
  [/^PK\x03\x04/, "a zip file", "Unpack it or, if it is an .xlsx or .ods sheet, save it as CSV."],
  [/^\uFFFD\uFFFD\x11\u0871/, "an Excel or Word file", "Save it as CSV or plain text."],
  [/^\x1f\uFFFD/, "a gzip file", "Unpack it, or end its name in .gz."],
  [/^\uFFFDNUMPY/, "a NumPy file", "Write the array with numpy.savetxt."],
  [/^(?:\uFFFDPNG|GIF8[79]a|\uFFFD{3,4}\0.(?:JFIF|Exif)|BM.{2,4}\0\0\0)/s, "a picture", USE_GOLLY],
  [/^%PDF-/, "a PDF file", "Copy the cells into a text file."],
  [/^\{\\rtf/, "rich text (RTF)", "Save it as plain text."],
  [/^\s*<(?:!doctype|html)/i, "a web page", "Download the pattern's own file."],
  [/^\uFFFD{0,2}\0?[^\0]\0[^\0]\0/, "UTF-16 text", "Save it as UTF-8."],
  [/\0/, "a binary file", "Give a pattern as text."],
];
// oxlint-enable no-control-regex

export const tooLarge = (): InputError =>
  new InputError(`the pattern is over the limit of ${PATTERN_LIMITS.bytes / 2 ** 20} MB of text.`);

/**
 * Reads any of the formats in docs/simulator.md. An InputError gives the text line at fault. With `alive`, the text is a plain grid
 * in which that symbol is a live cell.
 */
export function readPattern(given: string, alive?: string): Pattern {
  if (given.length > PATTERN_LIMITS.bytes) throw tooLarge();
  const start = given.replace(/^\uFEFF/, "").slice(0, 64);
  const [, name, advice] = OTHER_FORMATS.find(([pattern]) => pattern.test(start)) ?? [];
  if (name) throw new InputError(`this is ${name}, which lifesweep does not read. ${advice}`);
  const text = insideFences(given.replace(/^\uFEFF/, ""));
  if (looksLikeApgcode(text)) return readApgcodePattern(text);
  return withSavedLine(
    readJsonObject(text, alive) ?? (alive ? readGrid(text, alive) : chooseReader(text)(text)),
    text,
  );
}

/** Marks that Markdown and forums put around code. */
const FENCE = /^[ \t]*```.*$|\[\/?code\]/gim;

/** What stands in code blocks, if there are any. Other lines are emptied, so all keep their numbers. */
function insideFences(text: string): string {
  const pieces = text.split(FENCE);
  if (pieces.length < 3) return text;
  return pieces
    .map((piece, at) => (at % 2 === 1 ? piece : piece.replace(/[^\r\n]+/g, "")))
    .join("");
}

/** A board as one of the values of an object, as in {"cells": [[0, 1], [1, 0]]}. */
function readJsonObject(text: string, alive: string | undefined): Pattern | undefined {
  const json = /^\s*\{\s*"/.test(text) && v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json || !json.success) return undefined;
  const entries = Object.entries(json.output as Record<string, unknown>);
  const boards = entries.filter(([, value]) => Array.isArray(value));
  if (boards.length !== 1) {
    throw new InputError(
      `the object holds ${boards.length} arrays. Keep one, with the board's rows.`,
    );
  }
  const rows = boards[0][1] as unknown[];
  const board = readGrid(
    rows.every((row) => typeof row === "string") ? rows.join("\n") : JSON.stringify(rows),
    alive,
  );
  const rule = entries.find(([key]) => key.toLowerCase() === "rule")?.[1];
  return typeof rule === "string" ? { ...board, rule: parseRule(rule) } : board;
}

/** Goes by the first cells, since extensions and even `#Life` lines are often wrong. */
function chooseReader(text: string): Reader {
  if (MACROCELL_START.test(text)) return readMacrocell;
  const { declared, opening } = readOpening(text);
  if (opening.length === 0) return declared ?? readGrid;
  const [first, second = first] = opening;
  if (hasRleHeader(text, first) || isBareRle(opening)) return readRle;
  if (declared && POSITION.test(first.text)) return readLife106;
  if (declared === readLife105 || (declared && !isPlaintext(text))) return declared;
  const isPairOrCount = POSITION.test(first.text) || /^\d+$/.test(first.text);
  if (isPairOrCount && POSITION.test(second.text)) return () => readPairs(text, first);
  return isPlaintext(text) ? readPlaintext : readGrid;
}

/** The format that the first comments imply, and the first text lines that are not comments. */
function readOpening(text: string): { declared?: Reader; opening: TextLine[] } {
  let declared: Reader | undefined;
  const opening: TextLine[] = [];
  forEachTextLine(text, (line, { number }) => {
    if (line !== "" && !/^[#!]/.test(line)) opening.push({ text: line, number });
    else if (opening.length > 0) return;
    else if (/^#Life\s*1\.06/i.test(line)) declared = readLife106;
    else if (/^#Life\s*1\.05|^#P(\s|$)/i.test(line)) declared = readLife105;
    // Any other reader would take the rule for a comment.
    else if (line.startsWith("#R") && looksLikeRule(line.slice(2).trim())) declared ??= readLife105;
    if (opening.length === OPENING_LINES) return "stop";
  });
  return { declared, opening };
}

const hasRleHeader = (text: string, first: TextLine): boolean =>
  RLE_HEADER_START.test(first.text) || ANY_RLE_HEADER.test(text.slice(0, 4096));

/** Tells RLE without a header, such as 2o$2o!, from a grid that uses some of the same symbols. */
function isBareRle(opening: readonly TextLine[]): boolean {
  const text = opening.map((line) => line.text).join("\n");
  const [start] = /^[\d\sboAxyz.$]*!?/.exec(text)!;
  // Without a letter for a cell, digits and even $ are the symbols of a grid.
  if (!/[boAxyz]/.test(start)) return start.endsWith("$!");
  // No grid has a $ beside letters, or a count before a cell. In 3x3, the x is not a cell.
  if (/\$|[1-9]0*(?:[boA]|[xyz](?!\d))/.test(start)) return true;
  if (start.endsWith("!")) return /[\db]/.test(start) || !start.includes("\n");
  return opening.length === 1 && start === text && text.includes("b");
}
