import { InputError, formatCount, quoted } from "./input-error.js";
import { LIMITS } from "./limits.js";
import { CHANCE_UNITS, formatChance, formatSize } from "./values.js";
import { parseChance, parseSize, parseWhole } from "./values.js";
import type { Size, Typed } from "./values.js";

/** One value or several; any of them may hold more, apart by commas or spaces. */
export type TypedList = Typed | readonly Typed[];

export function splitList(list: TypedList): string[] {
  const items = [list]
    .flat()
    .flatMap((value) => closeGaps(String(value)).split(/[\s,;]+/))
    .filter((item) => item !== "");
  if (items.length === 0) throw new InputError("the list is empty. Give at least one value.");
  return items;
}

/** Keeps `40 x 60`, `35 %`, `0 : 10 : 2` and `1 : 8 : x 2` in one piece. */
function closeGaps(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/(?<=[\d%]) ?([x×:]) ?(?=[\d.])/gi, "$1")
    .replace(/(?<=\d) ?: ?[x×*] ?(?=[\d.])/gi, ":x")
    .replaceAll(" %", "%");
}

/** Sorted whole numbers without duplicates. `0:10:2` and `16:1024:x2` are inclusive ranges. */
export function parseWholeList(list: TypedList, min: number, max: number): number[] {
  refuseThousands(list);
  const read = (text: string): number => parseWhole(text, min, max);
  return expand(list, read, (step) => parseWhole(step, 1, Math.max(1, max)));
}

export function parseChanceList(list: TypedList): number[] {
  // In "0,05" and "0,3 0,5" the second part is no chance on its own, or has a leading zero.
  refuse(
    list,
    /(?<![\d.])0,(?![01](?![\d.]))\d+(?![\d.]*(?:\.|\s?%|e))/,
    "seems to use a decimal comma, but commas separate values here. Write decimals with a point, such as 0.05.",
  );
  const read = (text: string): number => toUnits(parseChance(text));
  return expand(list, read, read).map((units) => units / CHANCE_UNITS);
}

/** Steps in whole units, so that no error builds up and `to` is met exactly. */
export function chanceRange(from: number, to: number, step: number): number[] {
  return range(toUnits(from), toUnits(to), toUnits(step)).map((units) => units / CHANCE_UNITS);
}

export function parseSizeList(list: TypedList): Size[] {
  refuseThousands(list);
  const items = splitList(list);
  const ranges = items.filter((item) => item.includes(":"));
  const squares = ranges.length > 0 ? parseWholeList(ranges, 1, LIMITS.side) : [];
  const sizes = [...items.filter((item) => !item.includes(":")), ...squares].map(parseSize);
  return sortedSizes(sizes);
}

/** By rows, then columns, without duplicates. */
export function sortedSizes(sizes: readonly Size[]): Size[] {
  const unique = new Map(sizes.map((size) => [`${size.rows}x${size.cols}`, size]));
  return [...unique.values()].sort((a, b) => a.rows - b.rows || a.cols - b.cols);
}

const toUnits = (chance: number): number => Math.round(chance * CHANCE_UNITS);

function refuseThousands(list: TypedList): void {
  refuse(
    list,
    /(^|[,\s])0\d\d(?!\d)/,
    "is ambiguous, because commas and spaces separate values here. Write numbers without thousands separators.",
  );
}

function refuse(list: TypedList, spelling: RegExp, reason: string): void {
  const value = [list].flat().find((each) => spelling.test(String(each)));
  if (value !== undefined) throw new InputError(`${quoted(value)} ${reason}`);
}

function expand(
  list: TypedList,
  read: (text: string) => number,
  readStep: (text: string) => number,
): number[] {
  const values = new Set<number>();
  for (const item of splitList(list)) {
    const parts = item.split(":");
    if (parts.length === 1) values.add(read(item));
    else if (parts.length === 3) {
      const [from, to, step] = [read(parts[0]), read(parts[1]), parts[2]];
      if (from > to) throw backwards();
      const members = step.startsWith("x")
        ? geometricRange(from, to, step)
        : range(from, to, readStep(step));
      for (const value of members) values.add(value);
    } else throw new InputError(`${quoted(item)} is not a range. Write from:to:step.`);
    checkLength(values.size);
  }
  return [...values].sort((a, b) => a - b);
}

function range(from: number, to: number, step: number): number[] {
  if (step === 0) throw new InputError("a step of 0 never ends. Give a step above 0.");
  if (from > to) throw backwards();
  const length = Math.floor((to - from) / step) + 1;
  checkLength(length);
  return Array.from({ length }, (_, index) => from + index * step);
}

/** Multiplies again and again, since `**` may round differently on another machine. */
function geometricRange(from: number, to: number, step: string): number[] {
  const factor = /^x\d*\.?\d+$/.test(step) ? Number(step.slice(1)) : NaN;
  if (!(factor > 1)) {
    throw new InputError(`${quoted(step)} is not a factor above 1. Write a range as 16:1024:x2.`);
  }
  if (from === 0) {
    throw new InputError(
      `multiplying never leaves 0. List it apart, as in 0,1:1024:x2 or 0,0.001:1:x10.`,
    );
  }
  checkLength(Math.floor(Math.log(to / from) / Math.log(factor)));
  const values: number[] = [];
  for (let value = from; Math.round(value) <= to; value *= factor) values.push(Math.round(value));
  return values;
}

const backwards = (): InputError =>
  new InputError("the range starts above its end. Put the lower value first.");

/** The reverse of reading a list: each even run of four or more whole numbers becomes a range. */
export function formatWholeList(
  values: readonly number[],
  format: (value: number) => string = String,
): string[] {
  const items: string[] = [];
  for (let start = 0; start < values.length; start++) {
    const step = values[start + 1] - values[start];
    let end = start;
    while (values[end + 1] - values[end] === step) end++;
    if (end - start < 3) items.push(format(values[start]));
    else {
      items.push([values[start], values[end], step].map(format).join(":"));
      start = end;
    }
  }
  return items;
}

export const formatChanceList = (chances: readonly number[]): string[] =>
  formatWholeList(chances.map(toUnits), (units) => formatChance(units / CHANCE_UNITS));

export function formatSizeList(sizes: readonly Size[]): string[] {
  const sides = sizes.filter(({ rows, cols }) => rows === cols).map(({ rows }) => rows);
  const oblongs = sizes.filter(({ rows, cols }) => rows !== cols);
  return [...formatWholeList(sides), ...oblongs.map(formatSize)];
}

function checkLength(length: number): void {
  if (length > LIMITS.listLength) {
    throw new InputError(
      `${formatCount(length)} values are over the limit of ${formatCount(LIMITS.listLength)}. Use a larger step.`,
    );
  }
}

/** `1,500` is read as two values, but may have been meant as one. `50,100` hardly can. */
export function doubtAboutThousands(list: TypedList): string[] {
  const [text, first, second] =
    /^([1-9]\d{0,2}),(\d{3})(?:,\d{3})*$/.exec(
      typeof list === "object" && list.length > 1 ? "" : String(list).trim(),
    ) ?? [];
  if (!text || (first.length > 1 && Number(first) < Number(second))) return [];
  return [
    `${quoted(text)} is read as the values ${text.replaceAll(",", " and ")}. For one number, write ${text.replaceAll(",", "")}.`,
  ];
}
