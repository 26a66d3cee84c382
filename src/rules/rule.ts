import { InputError, formatCount, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { formatGridRule, parseGridRule } from "./grid-rule.js";
import type { CountRule, GridRule } from "./grid-rule.js";
import { ruleNamed } from "./names.js";

export type { CountRule, GridRule };

/** One-dimensional Life, with an action code for each count of live neighbours from 0. */
export interface LineRule {
  readonly kind: "line";
  readonly left: number;
  readonly right: number;
  readonly actions: readonly number[];
}

export type Rule = GridRule | LineRule;

export const ACTION_CODES = { kill: 0, makeAlive: 1, stay: 2, switch: 3 } as const;

export const LIFE: CountRule = { kind: "grid", birth: [3], survival: [2, 3] };

/** Kinds of rule that other programs run, and how their spellings start. */
const OTHER_KINDS: readonly (readonly [start: RegExp, kind: string])[] = [
  [/^[bs\d/]*[*[]/i, "a set of rules, which only the --rules of a sweep or a chart takes"],
  [
    /^(?:[bs]?[\w-]*\/){2}[cg]?\d+[hv]?$|^g\d+b\d/i,
    "a Generations rule, with more than two states",
  ],
  [/^r\d+(?:,|$)/i, "a Larger than Life rule"],
  [/^map[\w+/]{6}/i, "a MAP rule"],
  [/^w\d+$/i, "one of Wolfram's elementary rules"],
  [/^b.*\d-?[omp].*h$/i, "a hexagonal rule with letters"],
];

/** A sentence that names the kind of a rule that lifesweep does not run, if it is a known one. */
function otherKindOf(text: string): string {
  const [, kind] = OTHER_KINDS.find(([start]) => start.test(text.slice(0, 200))) ?? [];
  return kind ? `It is ${kind}. ` : "";
}

/** Reads `B3/S23`, `b3s23`, `23/3`, `B2-a/S12`, `B2/S34H`, `highlife` or `L2R2/00132`. */
export function parseRule(text: string): Rule {
  const spelling = ruleNamed(text) ?? text.trim().replace(/\s*\/\s*/g, "/");
  const line = /^l(\d+)r(\d+)\/(\d*)$/i.exec(spelling);
  if (line) return lineRule(Number(line[1]), Number(line[2]), Array.from(line[3], Number));
  const grid = parseGridRule(spelling);
  if (grid) return grid;
  throw new InputError(
    `${quoted(text)} is not a rule that lifesweep runs. ${otherKindOf(spelling)}` +
      "Write B3/S23 with counts from 0 to 8, B2-a/S12 with Hensel's letters, B2/S34H or " +
      "B13/S012V for 6 or 4 neighbours, a name such as life or highlife, or a line rule such as " +
      "L2R2/00132.",
  );
}

export function lineRule(left: number, right: number, actions: readonly number[]): LineRule {
  if (left + right > LIMITS.lineNeighbors) {
    throw new InputError(
      `${left + right} neighbours are over the limit of ${formatCount(LIMITS.lineNeighbors)}.`,
    );
  }
  const rule: LineRule = { kind: "line", left, right, actions };
  if (actions.length !== left + right + 1 || actions.some((code) => code > ACTION_CODES.switch)) {
    throw new InputError(
      `${quoted(formatRule(rule))} needs ${left + right + 1} actions, one for each count from 0 ` +
        `to ${left + right}: 0 kill, 1 make alive, 2 stay or 3 switch.`,
    );
  }
  return rule;
}

export function formatRule(rule: Rule): string {
  return rule.kind === "grid"
    ? formatGridRule(rule)
    : `L${rule.left}R${rule.right}/${rule.actions.join("")}`;
}

/** Whether a cell is alive in the next generation. */
export function nextState(
  rule: CountRule | LineRule,
  alive: boolean,
  liveNeighbors: number,
): boolean {
  if (rule.kind === "grid") return (alive ? rule.survival : rule.birth).includes(liveNeighbors);
  const action = rule.actions[liveNeighbors];
  if (action === ACTION_CODES.stay) return alive;
  if (action === ACTION_CODES.switch) return !alive;
  return action === ACTION_CODES.makeAlive;
}
