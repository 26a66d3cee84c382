import * as v from "valibot";
import { SURFACE_NAMES, labelOfBoundary, parseBoundary } from "../cells/surface.js";
import type { Boundary } from "../cells/surface.js";
import { InputError, formatCount, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { formatChanceList, formatSizeList, formatWholeList } from "../input/lists.js";
import { parseChanceList, parseSizeList, parseWholeList, sortedSizes } from "../input/lists.js";
import { splitList } from "../input/lists.js";
import type { TypedList } from "../input/lists.js";
import { formatChance, formatSize, parseChance, parseGenerations } from "../input/values.js";
import { parseSize } from "../input/values.js";
import type { Size } from "../input/values.js";
import { withName } from "../rules/names.js";
import { expandRules, parseRuleList } from "../rules/rule-sets.js";
import { formatRule, parseRule } from "../rules/rule.js";
import { sizeUnder } from "../rules/space.js";
import { SYMMETRY_NAMES, parseSymmetry } from "../starts/symmetry.js";
import type { Symmetry } from "../starts/symmetry.js";
import type { AxisEntry } from "./axis.js";

/** What `--generations settled` stands for, along with `--settle`. */
export const UNTIL_SETTLED = 100_000;

const UNTIL_SETTLED_LABEL = "until settled";

/** Files hold only the number, so the word is known by the row having settling times too. */
export const isUntilSettled = (generations: number, row: object): boolean =>
  generations === UNTIL_SETTLED && "settled_fraction" in row;

const SETTLED_WORD = /\bsettled\b/gi;

export const saysSettled = (list: TypedList): boolean => String(list).search(SETTLED_WORD) >= 0;

export const isLineRule = (rule: string = ""): boolean => /^[LW]/.test(rule);

/** A line rule can run to thousands of digits, and a MAP rule has 89 characters. */
export const abridged = (label: string): string =>
  /^(?:L\d|MAP)/.test(label) && label.length > 40 ? `${label.slice(0, 39)}…` : label;

/** The value of an axis that adds something to the start, when it adds nothing. */
export const NOTHING = "none";
const isNone = (text: string): boolean => text.trim().toLowerCase() === NOTHING;

type Spelling = "parse" | "parseList" | "read" | "stored" | "format" | "formatList" | "label";

/** What the axes whose values are chances have in common. */
export const spelledAsChance = (
  column: string,
): Required<Pick<AxisEntry<number>, Spelling | "scale" | "short">> => ({
  parse: parseChance,
  parseList: parseChanceList,
  read: (cells) => parseChance(cells.number(column, 0, 1).toFixed(12)),
  stored: v.number(),
  format: formatChance,
  formatList: formatChanceList,
  label: formatChance,
  scale: "share",
  short: 6,
});

/** What the axes whose values are names have in common. */
const AS_NAME = { stored: v.string(), format: String, label: String, scale: "names" } as const;

/** Every axis, in the order of the columns of the CSV files. */
export const ENTRIES = {
  sweep: {
    option: "sweeps",
    describe: "The name of a sweep or table, where several are compared",
    fallback: "",
    shapes: "source",
    onlyIfSwept: true,
    parse: (text) => text,
    ...AS_NAME,
    title: "Sweep",
    axisTitle: "Sweep",
    plural: "sweeps",
    short: 12,
    phrase: (label) => label,
    mention: (label) => `sweep ${label}`,
  } as const satisfies AxisEntry<string>,

  rule: {
    option: "rules",
    describe:
      'Rules such as B36/S23, B2-a/S12, B2/S/C3, highlife, bosco or W30, or sets such as "B3/S*" and "W*"',
    fallback: "B3/S23",
    shapes: "dynamics",
    parse: (text) => formatRule(parseRule(text)),
    parseList: parseRuleList,
    expand: expandRules,
    ...AS_NAME,
    title: "Rule",
    axisTitle: "Rule",
    plural: "rules",
    short: 6,
    label: withName,
    phrase: (label) => `rule ${abridged(label)}`,
    mention: abridged,
  } as const satisfies AxisEntry<string>,

  boundary: {
    option: "boundaries",
    describe: `What lies beyond the edges: ${SURFACE_NAMES.join(", ")}`,
    fallback: "dead",
    shapes: "dynamics",
    parse: parseBoundary,
    ...AS_NAME,
    stored: v.string() as v.GenericSchema<Boundary>,
    title: "Boundary",
    axisTitle: "Boundary",
    plural: "boundaries",
    short: SURFACE_NAMES.length,
    label: labelOfBoundary,
    mention: (label) => (label.endsWith("edges") ? label : `the ${label}`),
    phrase: (label) => label,
  } as const satisfies AxisEntry<Boundary>,

  size: {
    option: "sizes",
    describe: "Grid sizes: 100 is square, 40x60 is rows by columns",
    fallback: "50,100,200",
    shapes: "grid",
    columns: ["rows", "cols"],
    parse: parseSize,
    parseList: parseSizeList,
    read: (cells) => ({
      rows: cells.whole("rows", 1, LIMITS.side),
      cols: cells.whole("cols", 1, LIMITS.side),
    }),
    stored: v.object({ rows: v.number(), cols: v.number() }),
    under(rule, sizes) {
      const parsed = parseRule(rule);
      return sortedSizes(sizes.map((size) => sizeUnder(parsed, size)));
    },
    format: (size, rule) => (isLineRule(rule) ? String(size.cols) : formatSize(size)),
    formatList: formatSizeList,
    title: "Size",
    axisTitle: "Size (rows × columns)",
    plural: "sizes",
    scale: "whole",
    short: 12,
    label: ({ rows, cols }, { rule }) =>
      isLineRule(rule) ? `line of ${cols}` : `${rows} × ${cols}`,
    phrase: (label) => `${label} cells`,
    mention: (label) => label.replace(/^line/, "a line"),
    compare: (a, b) => a.rows * a.cols - b.rows * b.cols || a.rows - b.rows,
  } as const satisfies AxisEntry<Size>,

  chance: {
    option: "chances",
    describe: "Initial chances, instead of a minimum, maximum and step",
    fallback: "0:1:0.05",
    shapes: "soup",
    ...spelledAsChance("chance"),
    title: "Initial chance",
    axisTitle: "Initial chance that a cell is alive",
    plural: "chances",
    phrase: (label) => `initial chance ${label}`,
  } as const satisfies AxisEntry<number>,

  symmetry: {
    option: "symmetry",
    describe: `The soup's symmetry: ${SYMMETRY_NAMES.join(", ")}`,
    fallback: NOTHING,
    shapes: "soup",
    onlyIfSwept: true,
    parse: parseSymmetry,
    ...AS_NAME,
    stored: v.picklist(SYMMETRY_NAMES),
    meaning:
      "In a symmetric soup, only one of each set of cells that must be alike is drawn, and the others copy it.",
    title: "Symmetry",
    axisTitle: "Symmetry of the soup",
    plural: "symmetries",
    short: SYMMETRY_NAMES.length,
    mention: (label) => (label === NOTHING ? "no symmetry" : label),
    phrase: (label) => (label === NOTHING ? "no symmetry" : `symmetry ${label}`),
  } as const satisfies AxisEntry<Symmetry>,

  patch: {
    option: "patch",
    describe: "The size of the soup, if it is to fill only the middle of the grid",
    fallback: NOTHING,
    shapes: "soup",
    onlyIfSwept: true,
    parse: (text) => (isNone(text) ? NOTHING : formatSize(parseSize(text))),
    parseList(list) {
      const items = splitList(list);
      const sizes = items.filter((item) => !isNone(item));
      const patches = sizes.length > 0 ? parseSizeList(sizes).map(formatSize) : [];
      return items.some(isNone) ? [...patches, NOTHING] : patches;
    },
    ...AS_NAME,
    meaning: "A patch is a soup of that size in the middle of an otherwise dead grid.",
    title: "Patch",
    axisTitle: "Patch (rows × columns of the soup)",
    plural: "patches",
    short: 6,
    label: (patch) =>
      patch === NOTHING
        ? "whole grid"
        : patch.includes("x")
          ? patch.replace("x", " × ")
          : `${patch} × ${patch}`,
    mention: (label) => (/\d/.test(label) ? `a patch of ${label}` : `the ${label}`),
    phrase: (label) => (/\d/.test(label) ? `a patch of ${label}` : `a soup over the ${label}`),
    sortKey: (patch) =>
      patch === NOTHING
        ? Infinity
        : parseSize(patch).rows * (LIMITS.side + 1) + parseSize(patch).cols,
  } as const satisfies AxisEntry<string>,

  pattern: {
    option: "pattern",
    describe: "A built-in name, an apgcode or a file, to lay over the middle of the soup",
    fallback: NOTHING,
    shapes: "soup",
    onlyIfSwept: true,
    // This is only the pattern's name. A spec keeps the cells under it, in `patterns`.
    parse(text) {
      if (/^\w[\w.-]*$/.test(text.trim())) return text.trim();
      throw new InputError(`${quoted(text)} is not the name of a pattern.`);
    },
    ...AS_NAME,
    meaning: "A pattern's live cells are laid over the middle of the soup.",
    title: "Pattern",
    axisTitle: "Pattern",
    plural: "patterns",
    short: 12,
    mention: (label) => (label === NOTHING ? "no pattern" : label),
    phrase: (label) => (label === NOTHING ? "no pattern" : `pattern ${label}`),
  } as const satisfies AxisEntry<string>,

  synchrony: {
    option: "synchrony",
    describe: "The chance that a cell follows the rule in a generation, and does not just stay",
    fallback: "1",
    shapes: "dynamics",
    onlyIfSwept: true,
    ...spelledAsChance("synchrony"),
    meaning:
      "Under asynchrony, however, a cell follows the rule in each generation only with a chance called the synchrony, and otherwise keeps its state.",
    title: "Synchrony",
    axisTitle: "Synchrony (chance that a cell is updated)",
    plural: "synchrony levels",
    phrase: (label) => `synchrony ${label}`,
  } as const satisfies AxisEntry<number>,

  noise: {
    option: "noise",
    describe: "The chance that a cell flips after each generation",
    fallback: "0",
    shapes: "dynamics",
    onlyIfSwept: true,
    ...spelledAsChance("noise"),
    scale: "rate",
    meaning: "After each generation, every cell flips with a chance called the noise.",
    title: "Noise",
    axisTitle: "Noise (chance that a cell flips)",
    plural: "noise levels",
    phrase: (label) => `noise ${label}`,
  } as const satisfies AxisEntry<number>,

  generations: {
    option: "generations",
    describe: `When to measure; settled is short for ${UNTIL_SETTLED} with --settle`,
    fallback: "1000",
    shapes: "time",
    parse: parseGenerations,
    parseList(list) {
      const items = [list]
        .flat()
        .map((item) =>
          typeof item === "string" ? item.replace(SETTLED_WORD, String(UNTIL_SETTLED)) : item,
        );
      return parseWholeList(items, 0, LIMITS.generations);
    },
    read: (cells) => cells.whole("generations", 0, LIMITS.generations),
    stored: v.number(),
    format: String,
    formatList: formatWholeList,
    title: "Generations",
    axisTitle: "Generations",
    plural: "generation counts",
    scale: "whole",
    short: 6,
    label: (count, row) => (isUntilSettled(count, row) ? UNTIL_SETTLED_LABEL : formatCount(count)),
    mention: (label) =>
      label === UNTIL_SETTLED_LABEL ? `${formatCount(UNTIL_SETTLED)} (${label})` : label,
    phrase(label) {
      if (label !== UNTIL_SETTLED_LABEL)
        return label === "1" ? "1 generation" : `${label} generations`;
      return `run ${label} (${formatCount(UNTIL_SETTLED)} generations at most)`;
    },
  } as const satisfies AxisEntry<number>,
};
