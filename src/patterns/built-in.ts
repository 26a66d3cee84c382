import { suggestion } from "../input/suggestion.js";

export interface BuiltInPattern {
  readonly name: string;
  readonly kind:
    "still life" | "oscillator" | "spaceship" | "methuselah" | "gun" | "replicator" | "seed";
  readonly about: string;
  /** Text for `readPattern`. */
  readonly rle: string;
}

type Entry = readonly [name: string, about: string, rle: string];

const ofKind = (kind: BuiltInPattern["kind"], ...entries: Entry[]): BuiltInPattern[] =>
  entries.map(([name, about, rle]) => ({ name, kind, about, rle }));

export const BUILT_IN_PATTERNS: readonly BuiltInPattern[] = [
  ...ofKind(
    "still life",
    ["block", "The commonest still life", "2o$2o!"],
    ["beehive", "The second commonest still life", "b2o$o2bo$b2o!"],
    ["loaf", "A still life of seven cells", "b2o$o2bo$bobo$2bo!"],
    ["boat", "The only still life of five cells", "2o$obo$bo!"],
    ["tub", "Four cells around an empty one", "bo$obo$bo!"],
    ["eater", "Swallows a glider and repairs itself", "2o$obo$2bo$2b2o!"],
  ),
  ...ofKind(
    "oscillator",
    ["blinker", "Period 2; the smallest oscillator", "3o!"],
    ["toad", "Period 2", "b3o$3o!"],
    ["beacon", "Period 2; two blocks that touch", "2o$2o$2b2o$2b2o!"],
    [
      "pulsar",
      "Period 3",
      "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ],
    ["figure-eight", "Period 8", "3o$3o$3o$3b3o$3b3o$3b3o!"],
    ["pentadecathlon", "Period 15", "2bo4bo$2ob4ob2o$2bo4bo!"],
  ),
  ...ofKind(
    "spaceship",
    ["glider", "Moves one cell diagonally every 4 generations", "bo$2bo$3o!"],
    ["lwss", "Lightweight; moves 2 cells every 4 generations", "bo2bo$o$o3bo$4o!"],
    ["mwss", "Middleweight; moves 2 cells every 4 generations", "3bo$bo3bo$o$o4bo$5o!"],
    ["hwss", "Heavyweight; moves 2 cells every 4 generations", "3b2o$bo4bo$o$o5bo$6o!"],
  ),
  ...ofKind(
    "methuselah",
    ["r-pentomino", "Grows to 116 cells at generation 1103", "b2o$2o$bo!"],
    ["acorn", "Grows to 633 cells at generation 5206", "bo$3bo$2o2b3o!"],
    ["diehard", "Vanishes at generation 130", "6bo$2o$bo3b3o!"],
    ["thunderbird", "Settles with 46 cells at generation 243", "3o2$bo$bo$bo!"],
    ["pi-heptomino", "Settles with 55 cells at generation 173", "3o$obo$obo!"],
  ),
  ...ofKind("gun", [
    "gosper-gun",
    "Fires a glider every 30 generations",
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
  ]),
  ...ofKind("replicator", [
    "replicator",
    "Under HighLife, copies itself in 12 generations",
    "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
  ]),
  ...ofKind("seed", ["cell", "One live cell, the usual start under an elementary rule", "o!"]),
];

const OTHER_NAMES: ReadonlyMap<string, string> = new Map([
  ["fishhook", "eater"],
  ["singlecell", "cell"],
  ["dot", "cell"],
  ["lightweightspaceship", "lwss"],
  ["middleweightspaceship", "mwss"],
  ["heavyweightspaceship", "hwss"],
  ["gosperglidergun", "gospergun"],
  ["glidergun", "gospergun"],
]);

/** Longer text cannot be a name. Checking this first avoids copying a whole file to compare it. */
const LONGEST_NAME = 40;

const nameKey = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** Ignores case, spaces and hyphens, so `R pentomino` and `rpentomino` both work. */
export function findBuiltIn(name: string): BuiltInPattern | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const wanted = OTHER_NAMES.get(nameKey(name)) ?? nameKey(name);
  return BUILT_IN_PATTERNS.find((pattern) => nameKey(pattern.name) === wanted);
}

export function suggestBuiltIn(name: string): string | undefined {
  const names = BUILT_IN_PATTERNS.map((pattern) => pattern.name);
  return suggestion(name, names);
}
