// Two-dimensional rules, spelled as in Golly ("QuickLife" in its help, and liferules.cpp).
import { countBits } from "../cells/bits.js";
import { InputError, quoted } from "../input/input-error.js";
import { ARRANGEMENTS, MIDDLE, MOORE, NEIGHBORHOODS, letterOf } from "./neighborhoods.js";
import { lettersFor } from "./neighborhoods.js";
import type { Neighborhood } from "./neighborhoods.js";

/** The counts of eight neighbours, in rising order, at which a cell is born and stays alive. */
export interface CountRule {
  readonly kind: "grid";
  readonly birth: readonly number[];
  readonly survival: readonly number[];
}

/** A rule that minds where the live neighbours are: B2-a/S12, B2/S34H or B13/S012V. */
export interface TableRule {
  readonly kind: "grid";
  readonly neighborhood: Neighborhood;
  readonly spelling: string;
  /** For each arrangement, whether its middle cell is alive in the next generation. */
  readonly table: readonly boolean[];
}

export type GridRule = CountRule | TableRule;

export const isCountRule = (rule: GridRule): rule is CountRule => !("table" in rule);

export const neighborhoodOf = (rule: GridRule): Neighborhood =>
  isCountRule(rule) ? MOORE : rule.neighborhood;

/** Whether the middle cell of an arrangement is alive in the next generation. */
export function livesIn(rule: GridRule, arrangement: number): boolean {
  if (!isCountRule(rule)) return rule.table[arrangement];
  const counts = arrangement & MIDDLE ? rule.survival : rule.birth;
  return counts.includes(countBits(arrangement & MOORE.cells));
}

/** For each arrangement, 1 if its middle cell lives on. */
export const tableOf = (rule: GridRule): Uint8Array =>
  Uint8Array.from({ length: ARRANGEMENTS }, (_, arrangement) => Number(livesIn(rule, arrangement)));

/** Whether a rule has B0. */
export const fillsEmptySpace = (rule: GridRule): boolean => livesIn(rule, 0);

/** Whether a rule has S8, or as many as its neighbourhood has cells. */
export const keepsFullSpace = (rule: GridRule): boolean => livesIn(rule, ARRANGEMENTS - 1);

/**
 * For each count of live neighbours from 0, the share of the ways that they can lie in which a cell
 * is alive next. Only Hensel's letters give a share between 0 and 1.
 */
export function sharesThatLive(rule: GridRule, alive: boolean): number[] {
  const { cells, size } = neighborhoodOf(rule);
  const [ways, living] = [0, 1].map(() => Array.from({ length: size + 1 }, () => 0));
  for (let neighbors = 0; neighbors < ARRANGEMENTS; neighbors++) {
    if (neighbors & ~cells) continue;
    ways[countBits(neighbors)]++;
    if (livesIn(rule, alive ? neighbors + MIDDLE : neighbors)) living[countBits(neighbors)]++;
  }
  return living.map((each, count) => each / ways[count]);
}

export const formatGridRule = (rule: GridRule): string =>
  isCountRule(rule) ? `B${rule.birth.join("")}/S${rule.survival.join("")}` : rule.spelling;

/** A count, and perhaps letters that it is limited to, or after a minus sign that it excludes. */
const TERM = /([0-8])(-?)([aceijknqrtwyz]*)/g;
const TERMS = "(?:[0-8][-0-8aceijknqrtwyz]*)?";
/** As in Golly, one of the two letters may be left out, or a whole half. Without letters, S is first. */
const SPELLINGS = [
  `b(?<birth>${TERMS})(?:[/_]?s|[/_]|(?=[hv]?$)(?<=\\d.*))(?<survival>${TERMS})`,
  `s(?<survival>${TERMS})(?:[/_]?b|[/_]|(?=[hv]?$)(?<=\\d.*))(?<birth>${TERMS})`,
  `(?<birth>${TERMS})[/_]s(?<survival>${TERMS})`,
  `(?<survival>${TERMS})(?:[/_]b|/)(?<birth>${TERMS})`,
].map((halves) => new RegExp(`^${halves}(?<suffix>[hv]?)$`));

/** For each count in one half of a rule, the letters at which it applies. "" stands for all. */
export type Half = ReadonlyMap<number, string>;

interface Halves {
  readonly birth: Half;
  readonly survival: Half;
  readonly neighborhood: Neighborhood;
}

/** Undefined if the text looks like no grid rule. One with a mistake gives an InputError. */
export function readHalves(text: string): Halves | undefined {
  const lowerCase = text.toLowerCase().replace(/^(b\S*) +s/, "$1/s");
  const parts = SPELLINGS.map((spelling) => spelling.exec(lowerCase)?.groups).find(Boolean);
  if (!parts) return undefined;
  const neighborhood = NEIGHBORHOODS.find(({ suffix }) => suffix === parts.suffix.toUpperCase())!;
  const refuse = (reason: string): never => {
    throw new InputError(`rule ${quoted(text)} ${reason}`);
  };
  if (/[^0-8]-/.test(text)) refuse("has a minus sign that does not follow a count, as in 2-a.");
  const [birth, survival] = [parts.birth, parts.survival].map((terms) =>
    readHalf(terms, neighborhood, refuse),
  );
  return { birth, survival, neighborhood };
}

function readHalf(terms: string, around: Neighborhood, refuse: (reason: string) => never): Half {
  const given = new Map<number, { minus: string; letters: string }>();
  for (const [term, digit, minus, letters] of terms.matchAll(TERM)) {
    const count = Number(digit);
    if (count > around.size) {
      refuse(`counts ${count} neighbours, but a ${around.name} rule has only ${around.size}.`);
    }
    if (around !== MOORE && term !== digit) {
      refuse(`has ${quoted(term)}, but a ${around.name} rule takes only counts, without letters.`);
    }
    const known = lettersFor(count);
    const stray = Array.from(letters).find((letter) => !known.includes(letter));
    if (stray) {
      const choice = known.length > 0 ? `only the letters ${known.join("")}` : "no letters";
      refuse(`has ${count}${stray}, but ${count} takes ${choice}.`);
    }
    // 2a2c can only mean 2ac. Of other repeats, Golly runs one reading and may write back another.
    const earlier = given.get(count);
    if (earlier && (minus || earlier.minus || !letters !== !earlier.letters)) {
      refuse(`gives the count ${count} twice. Write it once, with all its letters after it.`);
    }
    given.set(count, { minus, letters: (earlier?.letters ?? "") + letters });
  }

  const half = new Map<number, string>();
  for (const [count, { minus, letters }] of [...given].sort(([a], [b]) => a - b)) {
    const known = lettersFor(count);
    const chosen = known.filter((letter) => letters.includes(letter) === !minus);
    if (!letters || chosen.length === known.length) half.set(count, "");
    else if (chosen.length > 0) half.set(count, chosen.join(""));
  }
  return half;
}

/** The shorter way to write each count's letters. On a tie, Golly takes the one with no minus. */
function formatHalf(half: Half): string {
  const terms = Array.from(half, ([count, letters]) => {
    const others = lettersFor(count).filter((letter) => !letters.includes(letter));
    return others.length + 1 < letters.length ? `${count}-${others.join("")}` : count + letters;
  });
  return terms.join("");
}

const digitsOf = (text: string): number[] => text.split("").map(Number);

/** A spelling that gives each of its counts all of its letters is read as the count rule. */
export function parseGridRule(text: string): GridRule | undefined {
  // A sweep of every B/S rule comes here a million times, so their own spelling has a short cut.
  const plain = /^B(0?1?2?3?4?5?6?7?8?)\/S(0?1?2?3?4?5?6?7?8?)$/.exec(text);
  if (plain) return { kind: "grid", birth: digitsOf(plain[1]), survival: digitsOf(plain[2]) };
  const halves = readHalves(text);
  if (!halves) return undefined;
  const { birth, survival, neighborhood } = halves;
  if (neighborhood === MOORE && ![...birth.values(), ...survival.values()].some(Boolean)) {
    return { kind: "grid", birth: [...birth.keys()], survival: [...survival.keys()] };
  }
  const table = Array.from({ length: ARRANGEMENTS }, (_, arrangement) => {
    const half = arrangement & MIDDLE ? survival : birth;
    const letters = half.get(countBits(arrangement & neighborhood.cells));
    return letters === "" || (letters?.includes(letterOf(arrangement)) ?? false);
  });
  const spelling = `B${formatHalf(birth)}/S${formatHalf(survival)}${neighborhood.suffix}`;
  return { kind: "grid", neighborhood, spelling, table };
}
