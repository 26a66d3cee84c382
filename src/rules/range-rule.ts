// Larger than Life and HROT: rules that count the live cells within some range. The spellings are
// those of "Larger than Life" in Golly's help.
import { InputError, formatCount, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { ruleNamed } from "./names.js";

/** Counts from one to another, both included. */
export type CountSpan = readonly [least: number, most: number];

/** By the letter after N: how far across a neighbourhood reaches, so many rows from its middle. */
export const SHAPES = {
  M: { name: "square", across: (range: number): number => range },
  N: { name: "diamond", across: (range: number, down: number): number => range - Math.abs(down) },
  // The cells that are nearer than the range and a half.
  C: {
    name: "circle",
    across: (range: number, down: number): number =>
      Math.floor(Math.sqrt(range * range + range - down * down)),
  },
} as const;

export interface RangeRule {
  readonly kind: "range";
  readonly range: number;
  readonly shape: keyof typeof SHAPES;
  /** Above 2, cells die slowly, as under a Generations rule. */
  readonly states: number;
  /** Whether a cell is one of its own neighbours. */
  readonly countsItself: boolean;
  readonly birth: readonly CountSpan[];
  readonly survival: readonly CountSpan[];
  /** A rule is written back as it was given, with M or without. */
  readonly notation: "Larger than Life" | "HROT";
}

type Extent = Pick<RangeRule, "range" | "shape">;

/** For each row of the neighbourhood from the top, how far it reaches to either side. */
export const rowsOfRange = ({ range, shape }: Extent): number[] =>
  Array.from({ length: 2 * range + 1 }, (_, row) => SHAPES[shape].across(range, row - range));

/** With the middle cell. */
export const cellsInRange = (extent: Extent): number =>
  rowsOfRange(extent).reduce((sum, across) => sum + 2 * across + 1, 0);

const SPELLING =
  /^r(?<range>\d+),c(?<states>\d+),(?:m(?<middle>[01]),)?s(?<survival>[-\d.,]*),b(?<birth>[-\d.,]*?),?(?:n(?<shape>.*))?$/i;

/** Kellie Evans gives the range, the least and most for birth, and the same for survival. */
const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;

const EXAMPLES = "Write it as R5,C0,M1,S34..58,B34..45,NM or as R2,C2,S6-9,B7-8.";

/** Undefined if the text looks like no such rule. One with a mistake gives an InputError. */
export function parseRangeRule(typed: string): RangeRule | undefined {
  if (!/^r?\d+[ ,]/i.test(typed)) return undefined;
  const refuse = (reason: string): never => {
    throw new InputError(`rule ${quoted(typed)} ${reason}`);
  };
  if (typed.length > LIMITS.rangeRuleText)
    refuse(`is over the limit of ${formatCount(LIMITS.rangeRuleText)} characters.`);
  const text = typed.replace(/[ ,]+/g, ",").replace(EVANS, "R$1,C0,M1,S$4..$5,B$2..$3,NM");
  const parts = SPELLING.exec(text)?.groups ?? refuse(`is not Larger than Life. ${EXAMPLES}`);

  const [range, states] = [Number(parts.range), Math.max(2, Number(parts.states))];
  if (range < 1 || range > LIMITS.range) refuse(`must have a range from 1 to ${LIMITS.range}.`);
  if (states > LIMITS.states) refuse(`may have ${LIMITS.states} states at most.`);
  const shape = (parts.shape ?? "M").toUpperCase() as keyof typeof SHAPES;
  if (!Object.hasOwn(SHAPES, shape)) {
    refuse(
      `has the neighbourhood ${quoted(`N${parts.shape}`)}, which lifesweep does not run. ` +
        "Use NM for Moore's, NN for von Neumann's or NC for a circle.",
    );
  }

  const countsItself = parts.middle === "1";
  const most = cellsInRange({ range, shape }) - Number(!countsItself);
  const [birth, survival] = [parts.birth, parts.survival].map((list) =>
    readSpans(list, most, refuse),
  );
  const notation = parts.middle ? "Larger than Life" : "HROT";
  if (parts.middle && (birth.length !== 1 || survival.length !== 1))
    refuse(`has M, and so takes one span of counts after each of S and B. ${EXAMPLES}`);
  return { kind: "range", range, shape, states, countsItself, birth, survival, notation };
}

/** In rising order, with spans that touch made one. */
function readSpans(list: string, most: number, refuse: (reason: string) => never): CountSpan[] {
  const given = list
    .split(",")
    .filter(Boolean)
    .map((item): CountSpan => {
      const [, from, to = from] =
        /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(item) ?? refuse(`has ${quoted(item)}. ${EXAMPLES}`);
      if (Number(from) > Number(to)) refuse(`has ${item}, which runs backwards.`);
      if (Number(to) > most)
        refuse(
          `counts ${to} cells, but its neighbourhood has only ${most}. If another rule begins there, end this one with NM.`,
        );
      return [Number(from), Number(to)];
    });
  const spans: CountSpan[] = [];
  for (const [from, to] of given.sort((a, b) => a[0] - b[0])) {
    const before = spans.length > 0 && from <= spans.at(-1)![1] + 1 ? spans.pop()! : [from, to];
    spans.push([before[0], Math.max(before[1], to)]);
  }
  return spans;
}

export function formatRangeRule(rule: RangeRule): string {
  const { range, states, shape, birth, survival } = rule;
  if (rule.notation === "HROT") {
    const [born, stays] = [birth, survival].map((spans) =>
      spans.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(),
    );
    return `R${range},C${states},S${stays},B${born}${shape === "M" ? "" : `,N${shape}`}`;
  }
  const [born, stays] = [birth, survival].map(([span]) => span.join(".."));
  const middle = Number(rule.countsItself);
  return `R${range},C${states > 2 ? states : 0},M${middle},S${stays},B${born},N${shape}`;
}

/** In a list that was split at commas: how many words from this one on are one such rule, if any are. */
export function wordsOfRangeRule(words: readonly string[], first: number): number {
  if (EVANS.test(words.slice(first, first + 5).join())) return 5;
  if (!/^r\d+$/i.test(words[first])) return 0;
  let end = first + 1;
  while (
    /^(?:[cmsb][-\d.]*|[-\d.]+)$/i.test(words[end] ?? "") &&
    !ruleNamed(words[end] + words[end + 1])
  )
    end++;
  return end - first + Number(/^n[^/]*$/i.test(words[end] ?? ""));
}
