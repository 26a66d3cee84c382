// The two formats of .lif files. Life 1.05 draws blocks of cells, and Life 1.06 lists positions.
// Where the formats leave a choice, this follows readpclife in Golly's readpattern.cpp.
import { LIFE } from "../rules/rule.js";
import type { Rule } from "../rules/rule.js";
import { InputError, quoted } from "../input/input-error.js";
import { looksLikeRule, parseFileRule } from "./file-rule.js";
import { PatternCells } from "./pattern.js";
import type { Pattern } from "./pattern.js";
import { addPlaintextRow } from "./read-plaintext.js";
import { forEachTextLine } from "./text-lines.js";

export const POSITION: RegExp = /^([+-]?\d+)\s+([+-]?\d+)$/;

/** Blocks of rows such as .*., each after a #P line that gives its top left corner. */
export function readLife105(text: string): Pattern<PatternCells> {
  let [row, left] = [0, 0];
  return readLif(text, (line, cells) => {
    if (line.startsWith("#P")) {
      const corner = POSITION.exec(line.slice(2).trim() || "0 0");
      if (!corner) throw new InputError(`${quoted(line)} is not a position like #P -1 -1.`);
      [left, row] = [Number(corner[1]), Number(corner[2])];
    } else if (!line.startsWith("#")) addPlaintextRow(cells, line, row++, left);
  });
}

/** A live cell on each text line, as its column and then its row. */
export function readLife106(text: string): Pattern<PatternCells> {
  return readLif(text, (line, cells) => {
    if (line.startsWith("#")) return;
    const match = POSITION.exec(line);
    if (!match) throw new InputError(`${quoted(line)} is not a pair of whole numbers like -1 2.`);
    cells.addRun(Number(match[2]), Number(match[1]), 1);
  });
}

/** What both formats share: #R gives a rule, #N means Life, and blank lines are skipped. */
function readLif(
  text: string,
  readOther: (line: string, cells: PatternCells) => void,
): Pattern<PatternCells> {
  const cells = new PatternCells();
  let rule: Rule | undefined;
  forEachTextLine(text, (line) => {
    if (line === "#N") rule = LIFE;
    else if (givesRule(line)) rule = parseUnboundedRule(line.slice(2).trim());
    else if (line !== "") readOther(line, cells);
  });
  return { cells, rule, warnings: [] };
}

const givesRule = (line: string): boolean =>
  /^#R(?:\s|[BS\d/]+$)/.test(line) || (line.startsWith("#R") && looksLikeRule(line.slice(2)));

function parseUnboundedRule(text: string): Rule {
  const { rule, grid } = parseFileRule(text);
  if (grid) throw new InputError(`${quoted(text)} names a bounded grid, which needs an RLE file.`);
  return rule;
}
