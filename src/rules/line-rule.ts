// One-dimensional rules: those that count neighbours, and Wolfram's elementary ones.
import { InputError, formatCount, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";

/** One-dimensional Life, with an action code for each count of live neighbours from 0. */
export interface ActionRule {
  readonly kind: "line";
  readonly left: number;
  readonly right: number;
  readonly actions: readonly number[];
}

/** Bit `4 * left + 2 * cell + right` of its number is the next state. */
export interface ElementaryRule {
  readonly kind: "line";
  readonly left: 1;
  readonly right: 1;
  readonly number: number;
}

export type LineRule = ActionRule | ElementaryRule;

export const ELEMENTARY_RULES = 256;

export const ACTION_CODES = { kill: 0, makeAlive: 1, stay: 2, switch: 3 } as const;

export const isElementary = (rule: LineRule): rule is ElementaryRule => "number" in rule;

/** The next state for each of the eight ways that a cell and its two neighbours can be. */
export const tableOfElementary = ({ number }: ElementaryRule): boolean[] =>
  Array.from({ length: 8 }, (_, three) => ((number >> three) & 1) === 1);

/** Reads `L2R2/00132`, `W30` or `rule30`. Undefined if the text looks like neither. */
export function parseLineRule(text: string): LineRule | undefined {
  const [, left, right, actions] = /^l(\d+)r(\d+)\/(\d*)$/i.exec(text) ?? [];
  if (left) return actionRule(Number(left), Number(right), Array.from(actions, Number));
  const [, digits] = /^(?:w|rule) ?(\d+)$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const number = Number(digits);
  if (number < ELEMENTARY_RULES) return { kind: "line", left: 1, right: 1, number };
  throw new InputError(`${quoted(text)} is not an elementary rule. They run from W0 to W255.`);
}

export function actionRule(left: number, right: number, actions: readonly number[]): ActionRule {
  if (left + right > LIMITS.lineNeighbors) {
    throw new InputError(
      `${left + right} neighbours are over the limit of ${formatCount(LIMITS.lineNeighbors)}.`,
    );
  }
  const rule: ActionRule = { kind: "line", left, right, actions };
  if (actions.length !== left + right + 1 || actions.some((code) => code > ACTION_CODES.switch)) {
    throw new InputError(
      `${quoted(formatLineRule(rule))} needs ${left + right + 1} actions, one for each count from 0 ` +
        `to ${left + right}: 0 kill, 1 make alive, 2 stay or 3 switch.`,
    );
  }
  return rule;
}

export const formatLineRule = (rule: LineRule): string =>
  isElementary(rule) ? `W${rule.number}` : `L${rule.left}R${rule.right}/${rule.actions.join("")}`;
