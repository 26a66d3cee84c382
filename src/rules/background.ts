// Rules with B0 on the plane, as Golly treats them ("Emulating B0 rules" in its help). The endless
// background comes alive, so what is kept, counted and shown is the cells that differ from it.
import { isBounded } from "../cells/surface.js";
import type { Grid } from "../cells/surface.js";
import { fillsEmptySpace, keepsFullSpace, livesIn, neighborhoodOf } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";
import { ruleWhere } from "./map-rule.js";
import { ARRANGEMENTS } from "./neighborhoods.js";
import type { Rule } from "./rule.js";

const FULL = ARRANGEMENTS - 1;

/** With B0 and without S8, the background is alive in every odd generation. */
export const flashes = (rule: Rule): boolean =>
  rule.kind === "grid" && fillsEmptySpace(rule) && !keepsFullSpace(rule);

/** The rules that the differing cells follow in turn, from a dead background on. There are two if it flashes. */
export function rulesByTurns<Given extends Rule>(rule: Given): (Given | GridRule)[] {
  if (rule.kind !== "grid" || !flashes(rule)) return [rule];
  return [
    ruleWhere((cells) => !livesIn(rule, cells), neighborhoodOf(rule)),
    ruleWhere((cells) => livesIn(rule, FULL - cells), neighborhoodOf(rule)),
  ];
}

/** With B0 and S8 the background is always alive, and the cells that differ follow a rule without B0. */
export function withSteadyBackground<Where extends Grid & { rule: Rule }>(space: Where): Where {
  const { rule } = space;
  if (isBounded(space) || rule.kind !== "grid" || !fillsEmptySpace(rule) || flashes(rule))
    return space;
  return {
    ...space,
    rule: ruleWhere((cells) => !livesIn(rule, FULL - cells), neighborhoodOf(rule)),
  };
}

/** Whether ships can be told from the rest on the plane. Under other rules, only the plain player runs there. */
export const knowsShips = (rule: Rule): boolean => rule.kind === "grid" && !flashes(rule);
