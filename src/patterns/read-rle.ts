import { aroundOrigin, fitsIn } from "../cells/rect.js";
import type { Rect } from "../cells/rect.js";
import { InputError, quoted } from "../input/input-error.js";
import type { Size } from "../input/values.js";
import { statesOf } from "../rules/rule.js";
import { looksLikeRule, onItsGrid, parseFileRule } from "./file-rule.js";
import type { FileRule } from "./file-rule.js";
import { PatternCells, STATE_SYMBOLS } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { errorAt, forEachTextLine } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

export const RLE_HEADER_START: RegExp = /^x\s*=/i;

export const ANY_RLE_HEADER: RegExp = /^\s*x ?= ?\d+, ?y ?=/im;
const ONLY_CELLS = /^[\dbo$]+!?$/;
const HEADER = /^x ?= ?(\d+)[ ,]+y ?= ?(\d+)(?!\d)[ ,]*([a-z]\w* ?=[^$!]*)?$/i;

/** Older files mark some live cells with x, y or z. */
const TWO_STATES = { alive: "oAxyz", dead: "b." };
/** In LifeHistory, B to E only mark cells for the eye. F changes how they behave, so it is refused. */
const HISTORY_STATES = { alive: "oACE", dead: "b.BD" };

export function readRle(text: string): Pattern {
  const reader = new RleReader();
  // Prose may stand above the header, as in a forum's post.
  const hasHeader = ANY_RLE_HEADER.test(text.slice(0, 4096));
  forEachTextLine(text, (trimmed, line) => reader.readTextLine(trimmed, line, hasHeader));
  return reader.finish();
}

class RleReader {
  private readonly cells = new PatternCells();
  private readonly warnings: string[] = [];
  private declared: Size | undefined;
  private position: Pick<Rect, "top" | "left"> | undefined;
  private fileRule: FileRule | undefined;
  private cellsBegan = false;
  private cellsEnded = false;
  private isOddGeneration = false;
  private row = 0;
  private col = 0;
  /** The first of a state's two letters, once that has been read. */
  private prefix = "";
  /** The count being read. It may go on in the next text line, since editors wrap inside numbers. */
  private count: { value: number; line: TextLine } | undefined;

  readTextLine(line: string, source: TextLine, hasHeader: boolean): void {
    if (
      this.cellsBegan &&
      (ANY_RLE_HEADER.test(line) || (this.cellsEnded && /^[\dbo$]*o[\dbo$]*!$/.test(line)))
    ) {
      throw new InputError(
        "a second pattern begins here, so the file holds at least two. To choose one, delete the " +
          "others, or save each in a file of its own.",
      );
    }
    if (this.cellsEnded) return;
    if (line.startsWith("#")) return this.cellsBegan ? undefined : this.readComment(line);
    // Files converted from plaintext sometimes keep its comments.
    if (line === "" || (line.startsWith("!") && !this.cellsBegan && !this.declared)) return;
    if (!this.cellsBegan && !this.declared && RLE_HEADER_START.test(line))
      return this.readHeader(source);
    if (hasHeader && !this.declared && !ONLY_CELLS.test(line)) return;
    this.cellsBegan = true;
    return this.readCells(source);
  }

  finish(): Pattern {
    const { cells, declared, count, warnings } = this;
    if (count) {
      throw errorAt(
        count.line,
        "the file ends in a count with no b, o or $ after it. Is it cut short?",
      );
    }
    const box = declared && { ...this.corner(), ...declared };
    return onItsGrid({ cells, warnings, box }, this.fileRule, this.isOddGeneration);
  }

  private readComment(line: string): void {
    const position = /^#CXRLE\b.*?\bPos ?= ?(-?\d+), ?(-?\d+)/.exec(line);
    if (position) this.position = { top: Number(position[2]), left: Number(position[1]) };
    if (/^#CXRLE\b.*\bGen ?= ?\d*[13579]\b/.test(line)) this.isOddGeneration = true;
    // XLife gives the rule this way.
    if (/^#r\s/.test(line) || (line.startsWith("#r") && looksLikeRule(line.slice(2))))
      this.fileRule = parseFileRule(line.slice(2).trim());
  }

  private readHeader({ text, number }: TextLine): void {
    const line = text.trim().replace(/\s+/g, " ");
    const match = HEADER.exec(line);
    if (!match) {
      throw new InputError(`${quoted(line)} is not a header like x = 3, y = 3, rule = B3/S23.`);
    }
    this.declared = { rows: Number(match[2]), cols: Number(match[1]) };
    const ignored: string[] = [];
    // A value may hold commas, as in B3/S23:T8,6, so a setting ends only where the next one starts.
    for (const setting of (match[3] ?? "").split(/[ ,](?=[a-z]\w* ?=)/i)) {
      const [, name = "", value = ""] = /^(\w+) ?= ?(.*[^ ,])/.exec(setting) ?? [];
      if (name.toLowerCase() === "rule") this.fileRule = parseFileRule(value);
      // Numbers, as in fps = 8, are for viewers. Anything else may be a rule under a wrong name.
      else if (!/^[\d.-]*$/.test(value)) ignored.push(`${name} = ${value}`);
    }
    if (ignored.length === 0) return;
    this.warnings.push(
      `line ${number}: ${quoted(ignored.join(", "))} is ignored. A rule is given as rule = B3/S23.`,
    );
  }

  /** Where Golly puts the first cell: as told, else centred on a bounded grid, else at the origin. */
  private corner(): Pick<Rect, "top" | "left"> {
    const { position, declared, fileRule: { grid } = {} } = this;
    if (position || !grid) return position ?? { top: 0, left: 0 };
    const usable = declared && declared.rows * declared.cols > 0 && fitsIn(declared, grid);
    return aroundOrigin(usable ? declared : grid);
  }

  private readCells(line: TextLine): void {
    const { top, left } = this.corner();
    const { alive, dead } = this.fileRule?.history ? HISTORY_STATES : TWO_STATES;
    const states = this.fileRule ? statesOf(this.fileRule.rule) : 2;
    for (const symbol of line.text) {
      if (states > 2 && /[A-Xp-y]/.test(symbol)) {
        this.readState(symbol, states, top, left);
      } else if (this.prefix && symbol.trim() !== "") {
        throw new InputError(`${quoted(this.prefix)} must be followed by a letter from A to X.`);
      } else if (symbol >= "0" && symbol <= "9") {
        this.count = { value: (this.count?.value ?? 0) * 10 + Number(symbol), line };
      } else if (alive.includes(symbol)) {
        const length = this.takeCount();
        this.cells.addRun(top + this.row, left + this.col, length);
        this.col += length;
      } else if (dead.includes(symbol)) {
        this.col += this.takeCount();
      } else if (symbol === "$") {
        this.row += this.takeCount();
        this.col = 0;
      } else if (symbol === "!") {
        this.count = undefined;
        this.cellsEnded = true;
        return;
      } else if (symbol === "F" && this.fileRule?.history) {
        throw new InputError(
          'LifeHistory\'s state "F" kills the cells next to it, which no two-state rule can do. ' +
            "Replace each F with a dot to run the pattern without them.",
        );
      } else if (symbol.trim() !== "") {
        throw new InputError(
          `${quoted(symbol)} has no meaning in ${states > 2 ? "RLE. Use . for dead, A to X for the states" : "two-state RLE. Use b for dead, o for alive"}, ` +
            "$ to end a row and ! to end the pattern.",
        );
      }
    }
  }

  private readState(letter: string, states: number, top: number, left: number): void {
    const symbol = this.prefix + letter;
    this.prefix = letter >= "p" ? symbol : "";
    if (this.prefix.length === 1) return;
    const state = STATE_SYMBOLS.indexOf(symbol);
    if (state < 0 || state >= states) {
      throw new InputError(
        `${quoted(symbol)} is not a state of the rule, which has . and A to ${STATE_SYMBOLS[states - 1]}.`,
      );
    }
    const length = this.takeCount();
    this.cells.addRun(top + this.row, left + this.col, length, state);
    this.col += length;
  }

  private takeCount(): number {
    const count = this.count?.value ?? 1;
    if (count === 0) throw new InputError("a count of 0 is not allowed. Counts start at 1.");
    this.count = undefined;
    return count;
  }
}
