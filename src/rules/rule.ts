// What all families of rules have in common. Each has a file of its own.

import { InputError, quoted } from "../input/input-error.js";
import { formatGenerationsRule, parseGenerationsRule } from "./generations-rule.js";
import type { GenerationsRule } from "./generations-rule.js";
import { fillsEmptySpace, formatGridRule, parseGridRule } from "./grid-rule.js";
import type { CountRule, GridRule } from "./grid-rule.js";
import {
  ACTION_CODES,
  formatLineRule,
  isElementary,
  parseLineRule,
  tableOfElementary,
} from "./line-rule.js";
import type { ActionRule, LineRule } from "./line-rule.js";
import { parseMapRule } from "./map-rule.js";
import { ruleNamed } from "./names.js";
import { formatRangeRule, parseRangeRule } from "./range-rule.js";
import type { RangeRule } from "./range-rule.js";

export type { CountRule, GridRule };

export type Rule = GridRule | LineRule | GenerationsRule | RangeRule;

export const LIFE: CountRule = { kind: "grid", birth: [3], survival: [2, 3] };

/** Kinds of rule that other programs run, and how their spellings or names start. */
const OTHER_KINDS: readonly (readonly [start: RegExp, kind: string])[] = [
  [/^[bsw\d/]*[*[]/i, "a set of rules, which only the --rules of a sweep or a chart takes"],
  [/^b.*\d-?[omp].*h$/i, "a hexagonal rule with letters"],
  [/^b[\dxyz]*\/?s[\dxyz]*l[a-z]?$/i, "a rule for triangles"],
  [/^m\d+,|^m?s,d\d|margolus|^bbm|^critters/i, "a Margolus rule"],
  [/(?:history|super|investigator)$/i, "a rule with extra states that mark cells"],
  [
    /^(?:wire|jvn|nobili|hutton|langton|codd|byl|chou|evoloop|sdsr|banks|devore|turmite)|\.(?:rule|table|tree)$/i,
    "one of Golly's rule tables",
  ],
];

/** A sentence that names the kind of a rule that lifesweep does not run, if it is a known one. */
function otherKindOf(text: string): string {
  const [, kind] = OTHER_KINDS.find(([start]) => start.test(text.slice(0, 200))) ?? [];
  return kind ? `It is ${kind}. ` : "";
}

/** Reads a rule of any family, or its name. */
export function parseRule(text: string): Rule {
  const spelling = ruleNamed(text) ?? text.trim().replace(/\s*\/\s*/g, "/");
  const rule =
    parseGridRule(spelling) ??
    parseLineRule(spelling) ??
    parseGenerationsRule(spelling) ??
    parseMapRule(spelling) ??
    parseRangeRule(spelling);
  if (rule) return rule;
  throw new InputError(
    `${quoted(text)} is not a rule that lifesweep runs. ${otherKindOf(spelling)}` +
      "Write B3/S23 with counts from 0 to 8, B2-a/S12 with Hensel's letters, B2/S34H or " +
      "B13/S012V for 6 or 4 neighbours, B2/S/C3 for Generations, R2,C2,S6-9,B7-8 for a wider range, " +
      "a name such as life or highlife, or a line rule such as W30 or L2R2/00132.",
  );
}

export function formatRule(rule: Rule): string {
  switch (rule.kind) {
    case "grid":
      return formatGridRule(rule);
    case "line":
      return formatLineRule(rule);
    case "generations":
      return formatGenerationsRule(rule);
    case "range":
      return formatRangeRule(rule);
  }
}

export const statesOf = (rule: Rule): number => ("states" in rule ? rule.states : 2);

/** Whether a cell is born without any live neighbour. */
export function hasB0(rule: Rule): boolean {
  switch (rule.kind) {
    case "grid":
      return fillsEmptySpace(rule);
    case "line":
      return isElementary(rule) ? tableOfElementary(rule)[0] : nextState(rule, false, 0);
    case "generations":
      return fillsEmptySpace(rule.base);
    case "range":
      return rule.birth.at(0)?.[0] === 0;
  }
}

/** Whether a cell is alive in the next generation. */
export function nextState(
  rule: CountRule | ActionRule,
  alive: boolean,
  liveNeighbors: number,
): boolean {
  if (rule.kind === "grid") return (alive ? rule.survival : rule.birth).includes(liveNeighbors);
  const action = rule.actions[liveNeighbors];
  if (action === ACTION_CODES.stay) return alive;
  if (action === ACTION_CODES.switch) return !alive;
  return action === ACTION_CODES.makeAlive;
}
