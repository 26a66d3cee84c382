// One-dimensional Life as text, for the library and the `line` command. The cells stand in a line,
// and each generation is written as a row.
import { atOrigin } from "../cells/rect.js";
import { InputError, prefixErrors, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseGenerations, parseWhole } from "../input/values.js";
import { textRows } from "../patterns/write.js";
import { World } from "../players/world.js";
import { ACTION_CODES, actionRule } from "../rules/line-rule.js";
import type { ActionRule } from "../rules/line-rule.js";
import { checkSpace } from "../rules/space.js";
import { checkArgument } from "./arguments.js";
import { toConsole } from "./writer.js";
import type { Writer } from "./writer.js";

export enum State {
  DEAD = "DEAD",
  ALIVE = "ALIVE",
}

/** Names rather than numbers, which could be mistaken for the digits of a line rule. */
export enum Action {
  STAY = "STAY",
  SWITCH = "SWITCH",
  KILL = "KILL",
  MAKE_ALIVE = "MAKE_ALIVE",
}

const CODE_OF_ACTION: Record<Action, number> = {
  STAY: ACTION_CODES.stay,
  SWITCH: ACTION_CODES.switch,
  KILL: ACTION_CODES.kill,
  MAKE_ALIVE: ACTION_CODES.makeAlive,
};

/** One-dimensional Life on a line that is cut off at its ends. */
export class LifeGame {
  private readonly rule: ActionRule;
  private readonly start: World;

  /**
   * A cell's neighbours are the `left` cells before it and the `right` cells after it, and
   * `rules[count]` says what happens to it when `count` of them are alive. The first `size` entries
   * of `map` are the start.
   */
  constructor(
    size: number,
    left: number,
    right: number,
    map: readonly State[],
    rules: readonly Action[],
  ) {
    const cols = prefixErrors("size", () => parseWhole(size, 1, LIMITS.side));
    const before = prefixErrors("left", () => parseWhole(left, 0, LIMITS.lineNeighbors));
    const after = prefixErrors("right", () => parseWhole(right, 0, LIMITS.lineNeighbors));
    checkArgument("map", map, "an array of States", Array.isArray(map));
    checkArgument("rules", rules, "an array of Actions", Array.isArray(rules));
    if (map.length < cols) {
      throw new InputError(`map has ${map.length} states, too few to cover ${cols} cells.`);
    }
    if (rules.length !== before + after + 1) {
      throw new InputError(
        `rules has ${rules.length} actions, but needs left + right + 1 = ${before + after + 1}.`,
      );
    }
    const states = map.slice(0, cols);
    checkEntries("map", states, State, "State");
    checkEntries("rules", rules, Action, "Action");
    const codes = rules.map((action) => CODE_OF_ACTION[action]);
    this.rule = actionRule(before, after, codes);
    this.start = new World({ rule: this.rule, boundary: "dead", rows: 1, cols });
    checkSpace(this.start.space);
    states.forEach((state, col) => this.start.cells.set(0, col, state === State.ALIVE));
  }

  showRules(write: Writer = toConsole): void {
    checkWriter(write);
    for (const text of describeLineRule(this.rule)) write(text);
  }

  /** Writes `count` rows of `*` for alive and `-` for dead. The first is always the start. */
  showGenerations(count: number, write: Writer = toConsole): void {
    checkWriter(write);
    const rows = prefixErrors("generations", () => parseGenerations(count));
    for (const row of generationRows(this.start.clone(), rows)) write(row);
  }
}

export const ACTION_WORDS: ReadonlyMap<number, string> = new Map([
  [ACTION_CODES.kill, "kill"],
  [ACTION_CODES.makeAlive, "make alive"],
  [ACTION_CODES.stay, "stay"],
  [ACTION_CODES.switch, "switch"],
]);

export function describeLineRule({ left, right, actions }: ActionRule): string[] {
  return [
    `Neighbours: ${left} to the left, ${right} to the right`,
    ...actions.map((code, count) => `${count} alive: ${ACTION_WORDS.get(code)}`),
  ];
}

/** `count` generations as rows of `*` and `-`, from the present one. This advances the world. */
export function* generationRows(world: World, count: number): Generator<string> {
  for (let shown = 0; shown < count; shown++) {
    if (shown > 0) world.advance(1);
    yield textRows(world, atOrigin(world.space), "-*")[0];
  }
}

function checkWriter(write: Writer): void {
  checkArgument("write", write, "a function that takes a string", typeof write === "function");
}

function checkEntries(name: string, entries: readonly string[], known: object, type: string): void {
  const index = entries.findIndex((entry) => !Object.hasOwn(known, entry));
  if (index < 0) return;
  const choices = Object.keys(known).map((key) => `${type}.${key}`);
  throw new InputError(
    `${name}[${index}] is ${quoted(entries[index])}. Give one of ${choices.join(", ")}.`,
  );
}
