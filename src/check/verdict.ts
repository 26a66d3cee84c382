import type { TopLevelSpec } from "vega-lite";
import { parseBoundary } from "../cells/surface.js";
import type { Boundary } from "../cells/surface.js";
import { optionReader } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseGenerations, parseSize, parseWhole } from "../input/values.js";
import type { Size, Typed } from "../input/values.js";
import { parseRule } from "../rules/rule.js";
import type { Rule } from "../rules/rule.js";
import type { Field } from "../sweep/request/options.js";
import type { Mistake } from "./mistakes.js";

/** Each takes what the flag of `lifesweep check` with its name takes. */
export interface CheckChoices {
  readonly size?: Typed | undefined;
  /** Default: 1 between boards, and 1000 for a table. */
  readonly generations?: Typed | undefined;
  /** The trials behind each value of a table. */
  readonly trials?: Typed | undefined;
  readonly rule?: string | undefined;
  readonly boundary?: string | undefined;
  /** The character of a live cell in a board. */
  readonly alive?: Typed | undefined;
}

export interface WrongCell {
  /** Of the board that holds it, from 0. */
  readonly board: number;
  readonly row: number;
  readonly col: number;
  readonly neighbors: number;
  readonly shouldBeAlive: boolean;
}

export interface Verdict {
  readonly agrees: boolean;
  /** The one mistake that accounts for the difference, such as `"torus"` or `"in-place"`. */
  readonly explanation?: string | undefined;
  /** With the explanation `"rule"`: which. */
  readonly rule?: string | undefined;
  /** False if the results agree, but so would those of a program with one of the usual mistakes. */
  readonly conclusive: boolean;
  /** Other mistakes that would give these results too. */
  readonly alternatives: readonly string[];
  /** For boards: how many cells are wrong in the first that has any, and the first few of them. */
  readonly wrongCells?: number;
  readonly examples?: readonly WrongCell[];
  /** For a table: the chance that a right program's results lie so far from ours. */
  readonly p?: number;
  /** What the command prints. */
  readonly text: string;
  /** For a table: the Vega-Lite spec of a chart of it over ours. */
  readonly spec?: TopLevelSpec;
}

export interface Given {
  readonly size: Size | undefined;
  readonly generations: number | undefined;
  readonly trials: number | undefined;
  readonly rule: Rule | undefined;
  readonly boundary: Boundary | undefined;
  readonly alive: string | undefined;
}

export function parseChoices(choices: CheckChoices): Given {
  const read = optionReader(choices);
  return {
    size: read("size", parseSize),
    generations: read("generations", parseGenerations),
    trials: read("trials", (text) => parseWhole(text, 1, LIMITS.trials)),
    rule: read("rule", parseRule),
    boundary: read("boundary", parseBoundary),
    alive: read("alive", (text) => text),
  };
}

/** The first of the mistakes that fit is the explanation, if the results are wrong. */
export function verdictOf(agrees: boolean, fitting: readonly Mistake[]): Omit<Verdict, "text"> {
  const [first] = agrees ? [] : fitting;
  const alternatives = [...new Set(fitting.map(({ name }) => name))].filter(
    (name) => name !== first?.name,
  );
  return {
    agrees,
    explanation: first?.name,
    rule: first?.rule,
    conclusive: !agrees || fitting.length === 0,
    alternatives,
  };
}

/** One of each name, as lines of a list. */
export const listOfMistakes = (mistakes: readonly Mistake[]): string =>
  mistakes
    .filter((each) => each === mistakes.find(({ name }) => name === each.name))
    .map(({ says }) => `\n  - ${says}`)
    .join("");

export const ALIVE: Field = {
  kind: "value",
  describe: "The character of a live cell in a plain grid, such as 0",
};

export const CHOICE_FIELDS: Readonly<Record<keyof CheckChoices, Field>> = {
  size: {
    kind: "value",
    describe: "The grid, if a table does not say: 100, or 40x60 for rows by columns",
  },
  generations: {
    kind: "value",
    describe: "The steps that your program took",
    fallback: "1 between boards, 1000 for a table",
  },
  trials: { kind: "value", describe: "The trials behind each average, if a table does not say" },
  rule: { kind: "value", describe: "The rule that it should follow", fallback: "B3/S23" },
  boundary: { kind: "value", describe: "What should lie beyond the edges", fallback: "dead" },
  alive: ALIVE,
};
