// The usual mistakes in a Life program, the commonest first.
import { counted, formatCount } from "../input/input-error.js";
import { isCountRule } from "../rules/grid-rule.js";
import type { CountRule } from "../rules/grid-rule.js";
import { neighborOffsets } from "../rules/neighbors.js";
import { LIFE, formatRule } from "../rules/rule.js";
import type { Program, Quirks } from "./program.js";

export interface Mistake {
  /** As `explanation` gives it. Variants of one mistake share a name. */
  readonly name: string;
  /** A clause that says what the program does. */
  readonly says: string;
  readonly make: (program: Program) => Program;
  /** Whether a table of survivors could show it, and whether one that agrees should be able to. */
  readonly inTable?: "possible" | "expected";
  /** For the name `rule`. */
  readonly rule?: string;
}

const quirk =
  (quirks: Quirks) =>
  (program: Program): Program => ({ ...program, quirks: { ...program.quirks, ...quirks } });
const change =
  (changes: Partial<Program>) =>
  (program: Program): Program => ({ ...program, ...changes });

/** In reading order, as Life's neighbours are listed. */
const SIDES = [
  "above left",
  "above",
  "above right",
  "to the left",
  "to the right",
  "below left",
  "below",
  "below right",
];

/** Those that differ from the right program. `shown` is a rule that some boards suggest. */
export function mistakesIn(right: Program, shown?: CountRule): Mistake[] {
  const { rule, boundary, generations } = right;
  const counting = rule.kind === "grid" && isCountRule(rule) ? rule : undefined;
  const steps = new Set(
    [1, -1, 2, -2].map((more) => generations + more).concat(0, 2 * generations),
  );
  const all: (Mistake | false | undefined)[] = [
    boundary !== "torus" && {
      name: "torus",
      says: "the edges wrap around, as on a torus",
      make: change({ boundary: "torus" }),
      inTable: "expected",
    },
    boundary !== "dead" && {
      name: "dead-edges",
      says: "the cells beyond the edges count as dead",
      make: change({ boundary: "dead" }),
      inTable: "expected",
    },
    {
      name: "in-place",
      says: "cells are updated in place, so later cells see their neighbours' new states",
      make: quirk({ inPlace: true }),
      inTable: "expected",
    },
    counting && {
      name: "counts-itself",
      says: "a cell counts itself among its neighbours",
      make: change({
        rule: {
          ...counting,
          survival: counting.survival.map((count) => count - 1).filter((count) => count >= 0),
        },
      }),
      inTable: "expected",
    },
    {
      name: "inverted",
      says: "a cell starts alive with the chance 1 - p",
      make: change({ inverts: "start" }),
      inTable: "expected",
    },
    {
      name: "inverted",
      says: "live and dead cells are swapped, as with 0 for alive and 1 for dead",
      make: change({ inverts: "both" }),
      inTable: "possible",
    },
    {
      name: "inverted",
      says: "the dead cells are given in place of the live ones",
      make: change({ inverts: "end" }),
      inTable: "possible",
    },
    ...[...steps]
      .filter((count) => count >= 0 && count !== generations)
      .map((count): Mistake => ({
        name: "generations",
        says: `it takes ${counted(count, "step")} instead of ${formatCount(generations)}`,
        make: change({ generations: count }),
        // Late in a run, a step more or less changes the averages too little to show.
        ...(Math.abs(count - generations) >= generations / 100 && { inTable: "possible" }),
      })),
    {
      name: "frozen-edges",
      says: "the cells on the edge never change",
      make: quirk({ edges: "frozen" }),
      inTable: "possible",
    },
    {
      name: "cleared-edges",
      says: "the cells on the edge are left dead",
      make: quirk({ edges: "cleared" }),
      inTable: "possible",
    },
    boundary === "dead" && {
      name: "negative-index",
      says: "index -1 reaches the last row or column, as it does in Python",
      make: quirk({ wrapsBackwards: true }),
      inTable: "possible",
    },
    boundary === "dead" && {
      name: "cylinder",
      says: "the left and right edges wrap around",
      make: change({ boundary: "cylinder" }),
    },
    { name: "transposed", says: "rows and columns are swapped", make: quirk({ transposes: true }) },
    ...neighborOffsets(LIFE).map((missed, at): Mistake => ({
      name: "missed-neighbor",
      says: `a neighbour is missed, such as the one ${SIDES[at]}`,
      make: quirk({ missed }),
      // To a table, all corners are alike, and so are all sides.
      ...(at < 2 && { inTable: "possible" }),
    })),
    ...(counting ? [...(shown ? [shown] : []), ...rulesNear(counting)] : []).map(
      (other): Mistake => ({
        name: "rule",
        says: `the rule is ${formatRule(other)} instead of ${formatRule(rule)}`,
        make: change({ rule: other }),
        inTable: "possible",
        rule: formatRule(other),
      }),
    ),
  ];
  return all.filter((each): each is Mistake => !!each && each.rule !== formatRule(rule));
}

/** With one count more or less, or with births and survivals swapped or alike. */
function rulesNear(rule: CountRule): CountRule[] {
  const { birth, survival } = rule;
  const toggled = (list: readonly number[], count: number): number[] =>
    list.includes(count)
      ? list.filter((each) => each !== count)
      : [...list, count].sort((a, b) => a - b);
  return [
    ...[2, 3, 4, 1, 5, 6, 0, 7, 8].flatMap((count) => [
      { ...rule, survival: toggled(survival, count) },
      { ...rule, birth: toggled(birth, count) },
    ]),
    { ...rule, birth: survival, survival: birth },
    { ...rule, survival: [] },
  ];
}
