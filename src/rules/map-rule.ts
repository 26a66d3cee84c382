// Any two-state rule of the 3x3 block, as Golly spells it: MAP, and then its table in base 64.
import { countBits } from "../cells/bits.js";
import { InputError, quoted } from "../input/input-error.js";
import { formatGridRule, livesIn, parseGridRule } from "./grid-rule.js";
import type { GridRule } from "./grid-rule.js";
import {
  ARRANGEMENTS,
  HEXAGONAL,
  MIDDLE,
  MOORE,
  NEIGHBORHOODS,
  letterOf,
} from "./neighborhoods.js";
import type { Neighborhood } from "./neighborhoods.js";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGIT_BITS = 6;

const entriesFor = ({ size }: Neighborhood): number => 2 ** (size + 1);
const digitsFor = (around: Neighborhood): number => Math.ceil(entriesFor(around) / DIGIT_BITS);

const READING_ORDER = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** Golly's help does not give the order for hexagons. Golly itself takes their rows from the bottom up. */
const FROM_THE_BOTTOM = [6, 7, 8, 3, 4, 5, 0, 1, 2];

/** The cells that count make the entry's number, with the first as its highest bit. */
const entryOf = (arrangement: number, around: Neighborhood): number =>
  (around === HEXAGONAL ? FROM_THE_BOTTOM : READING_ORDER)
    .filter((cell) => ((around.cells | MIDDLE) >> cell) & 1)
    .reduce((entry, cell) => 2 * entry + ((arrangement >> cell) & 1), 0);

export const isMapRule = (rule: GridRule): boolean => formatGridRule(rule).startsWith("MAP");

/** Undefined if the text does not start with MAP. Its length tells the neighbourhood. */
export function parseMapRule(text: string): GridRule | undefined {
  const [, digits] = /^map([a-z\d+/]{6,})(?:==)?$/i.exec(text) ?? [];
  if (!digits) return undefined;
  const around = NEIGHBORHOODS.find((each) => digitsFor(each) === digits.length);
  if (!around) {
    throw new InputError(
      `${quoted(text)} has ${digits.length} characters after MAP. A MAP rule has 86, or 22 for ` +
        "hexagons, or 6 for von Neumann's neighbours.",
    );
  }
  const bits = Array.from(digits, (digit) =>
    DIGITS.indexOf(digit).toString(2).padStart(DIGIT_BITS, "0"),
  ).join("");
  return ruleWhere((arrangement) => bits[entryOf(arrangement, around)] === "1", around);
}

/** The rule with this table, in its plainest spelling: MAP only if B and S cannot say it. */
export function ruleWhere(lives: (arrangement: number) => boolean, around: Neighborhood): GridRule {
  const table = Array.from({ length: ARRANGEMENTS }, (_, arrangement) => lives(arrangement));
  const [birth, survival] = [new Set<string>(), new Set<string>()];
  const bits = Array<number>(DIGIT_BITS * digitsFor(around)).fill(0);
  table.forEach((isAlive, arrangement) => {
    if (!isAlive) return;
    bits[entryOf(arrangement, around)] = 1;
    const letter = around === MOORE ? letterOf(arrangement) : "";
    (arrangement & MIDDLE ? survival : birth).add(countBits(arrangement & around.cells) + letter);
  });
  const named = parseGridRule(
    `B${[...birth].join("")}/S${[...survival].join("")}${around.suffix}`,
  )!;
  if (table.every((isAlive, arrangement) => livesIn(named, arrangement) === isAlive)) return named;
  const digits = bits.join("").replace(/.{6}/g, (six) => DIGITS[parseInt(six, 2)]);
  return { kind: "grid", neighborhood: around, spelling: `MAP${digits}`, table };
}
