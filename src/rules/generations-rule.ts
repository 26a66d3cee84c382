// Generations: a live cell that fails to survive passes through dying states before it is dead.
// A dying cell is no neighbour, and blocks a birth. State 0 is dead, and state 1 alive.
import { InputError, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { formatGridRule, parseGridRule } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";
import { isMapRule, parseMapRule } from "./map-rule.js";

export interface GenerationsRule {
  readonly kind: "generations";
  /** Decides births and survival. */
  readonly base: GridRule;
  readonly states: number;
}

/** Each takes the number of states out, and leaves the spelling of a two-state rule. */
const SPELLINGS = [
  /^(?<start>map(?:.{86}|.{22}|.{6})(?:==)?)\/(?<states>\d+)$/i,
  /^(?!map)(?<start>[^/]*\/[^/]*)\/[cg]?(?<states>\d+)(?<end>[hv]?)$/i,
  /^g(?<states>\d+)(?<start>b.*)$/i,
];

/** Reads `B2/S/C3`, `/2/3`, `B2/S/G3` or Catagolue's `g3b2s`. With two states, that is the plain rule. */
export function parseGenerationsRule(text: string): GenerationsRule | GridRule | undefined {
  const parts = SPELLINGS.map((spelling) => spelling.exec(text)?.groups).find(Boolean);
  const base =
    parts && (parseMapRule(parts.start) ?? parseGridRule(parts.start + (parts.end ?? "")));
  if (!base) return undefined;
  const states = Number(parts.states);
  if (states < 2 || states > LIMITS.states) {
    throw new InputError(`rule ${quoted(text)} must have from 2 to ${LIMITS.states} states.`);
  }
  return states === 2 ? base : { kind: "generations", base, states };
}

export const formatGenerationsRule = ({ base, states }: GenerationsRule): string =>
  isMapRule(base)
    ? `${formatGridRule(base)}/${states}`
    : formatGridRule(base).replace(/[HV]?$/, `/C${states}$&`);

/** The state after this one. `lives` is what the rule says of a dead or live cell's neighbours. */
export function stateAfter(state: number, lives: boolean, states: number): number {
  if (state <= 1 && lives) return 1;
  return state === 0 ? 0 : (state + 1) % states;
}
