// Golly's macrocell files ("File Formats" in its help), which hold a quadtree as it is. Each line is a
// node: a leaf as rows of . and *, or a level and four earlier nodes, numbered from 1. The last is the root.
import { EMPTY, LEAF_LEVEL, Nodes } from "../cells/nodes.js";
import { TreeCells } from "../cells/tree-cells.js";
import { InputError, quoted } from "../input/input-error.js";
import { statesOf } from "../rules/rule.js";
import { onItsGrid, parseFileRule } from "./file-rule.js";
import type { FileRule } from "./file-rule.js";
import type { Pattern } from "./pattern.js";
import { errorAt, forEachTextLine } from "./text-lines.js";
import type { TextLine } from "./text-lines.js";

export const MACROCELL_START: RegExp = /^\s*\[M2\]/;

const LEAF_LINE = /^(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?$/;
const NODE_LINE = /^(\d+) +(\d+) +(\d+) +(\d+) +(\d+)$/;

export function readMacrocell(text: string): Pattern {
  const nodes = new Nodes();
  /** By their numbers in the file. */
  const [known, levels] = [[EMPTY], [0]];
  let fileRule: FileRule | undefined;
  /** The lines of the nodes that are not yet part of another. */
  const loose = new Map<number, TextLine>();

  forEachTextLine(text, (line, source) => {
    if (line.startsWith("#R")) fileRule = twoStateRule(line.slice(2).trim());
    if (line === "" || line.startsWith("#") || (known.length === 1 && MACROCELL_START.test(line)))
      return;
    loose.set(known.length, source);
    if (LEAF_LINE.test(line)) {
      const rows = line.split("$");
      const bitsOf = (row: string = ""): number =>
        Array.from(row).reduce((bits, cell, col) => bits | (Number(cell === "*") << col), 0);
      known.push(nodes.leafOfRows((row) => bitsOf(rows[row])));
      levels.push(LEAF_LEVEL);
      return;
    }
    const [level, ...quarters] = NODE_LINE.exec(line)?.slice(1).map(Number) ?? [];
    checkNode(line, level, quarters, levels);
    for (const number of quarters) loose.delete(number);
    const [a, b, c, d] = quarters.map((number) => known[number]);
    known.push(nodes.join(a, b, c, d));
    levels.push(level);
  });

  const [first] = loose.values();
  if (loose.size > 1)
    throw errorAt(first, "this node is no part of the last one. Is the file cut short?");
  if (!first && !fileRule)
    throw new InputError("this macrocell file has no line with a node. Is it cut short?");

  // A lone leaf has its middle at the origin too, which a tree of leaves cannot say.
  const [root, level] = [known.at(-1)!, levels.at(-1)!];
  const cells =
    level === LEAF_LEVEL
      ? TreeCells.from(new TreeCells(nodes, nodes.join(0, 0, 0, root), level + 1), -4, -4)
      : new TreeCells(nodes, root, level);
  return onItsGrid({ cells: cells.inBestForm(), warnings: [] }, fileRule);
}

function twoStateRule(text: string): FileRule {
  const found = parseFileRule(text);
  if (statesOf(found.rule) === 2 && !found.history) return found;
  throw new InputError(`${quoted(text)} has more than two states. ${ONLY_TWO}`);
}

const ONLY_TWO = "lifesweep reads only two-state macrocell files. Save it from Golly as RLE.";

function checkNode(
  line: string,
  level: number | undefined,
  quarters: number[],
  levels: number[],
): void {
  if (level === undefined) {
    throw new InputError(
      `${quoted(line)} is neither a leaf of 8x8 cells, such as .*$..*$***$, nor a node, such as 4 0 1 0 2.`,
    );
  }
  if (level === 1) throw new InputError(`this node holds cells of many states. ${ONLY_TWO}`);
  if (level <= LEAF_LEVEL || level > MOST_LEVEL)
    throw new InputError(
      `a node's level must be from ${LEAF_LEVEL + 1} to ${MOST_LEVEL}, not ${level}.`,
    );
  for (const number of quarters.filter((each) => each !== EMPTY)) {
    if (number >= levels.length)
      throw new InputError(`there is no node ${number} before this line. Is a line missing?`);
    if (levels[number] !== level - 1)
      throw new InputError(
        `node ${number} has level ${levels[number]}, where level ${level - 1} is needed. Is a line missing?`,
      );
  }
}

/** Golly may leave empty levels around the cells. */
const MOST_LEVEL = 1000;

/** The lines below the comments. */
export function macrocellOf(tree: TreeCells): string {
  // In a copy, every node is in use, and has its number in the file.
  const nodes = new Nodes();
  nodes.copy(tree.nodes, tree.root);
  const [lines, levels]: [string[], number[]] = [[], [0]];
  for (let node = 1; node < nodes.count; node++) {
    const quarters = nodes.quarters(node);
    levels.push(nodes.isLeaf(node) ? LEAF_LEVEL : 1 + levels[Math.max(...quarters)]);
    lines.push(
      nodes.isLeaf(node) ? leafLine(nodes, node) : `${levels[node]} ${quarters.join(" ")}`,
    );
  }
  return lines.map((line) => `${line}\n`).join("");
}

function leafLine(nodes: Nodes, leaf: number): string {
  const rows = Array.from({ length: 8 }, (_, row) => {
    let text = "";
    for (let rest = nodes.rowOfLeaf(leaf, row); rest !== 0; rest >>= 1)
      text += rest & 1 ? "*" : ".";
    return `${text}$`;
  });
  return rows.join("").replace(/\$+$/, "$");
}
