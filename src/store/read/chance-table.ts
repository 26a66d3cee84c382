// Survivors against chance, as someone's own program has written them. Columns are known by their words.
import { AXIS, inFileOrder } from "../../axes/axes.js";
import type { Point } from "../../axes/axes.js";
import { parseBoundary } from "../../cells/surface.js";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { parseSize, parseWhole } from "../../input/values.js";
import type { Size } from "../../input/values.js";
import { meanCells, toCell } from "../../measures/mean.js";
import type { Row } from "../../measures/measure.js";
import { survivors } from "../../measures/survivors.js";
import { highestBy } from "../../stats/curve.js";
import { Tally } from "../../stats/tally.js";
import type { Bytes } from "./bytes.js";
import { hasFigures, looksLikeNumber, readLooseTable } from "./loose-table.js";
import type { LooseRow, LooseTable } from "./loose-table.js";

/** What a table says of one point. */
export interface Observed {
  readonly point: Pick<Point, "chance"> & Partial<Point>;
  /** The number of trials behind each value, if the table says. */
  readonly trials?: number | undefined;
  readonly values: number[];
}

export interface ChanceTable {
  readonly points: readonly Observed[];
  /** Whether the values are shares of the cells, and not counts. */
  readonly isDensity: boolean;
  /** Whether their heading calls them averages. */
  readonly isMean: boolean;
  /** One unit in the last digit of the most exact value. */
  readonly unit: number;
}

/** The first that fits a heading's words decides. */
const ROLES = [
  [
    "ignored",
    /\b(sd|std\w*|stdev|dev\w*|var|variance|err\w*|sem?|ci\d*|min\w*|max\w*|median|low|high|seed|seconds|ms|time|dead)\b/,
  ],
  [
    "chance",
    /^(p|q|x|p0|rho)$|chance|prob|\b(initial|start\w*|init|fill)\b.*\b(density|percent\w*|fraction|rate|ratio|%)|^(fill|p)\b/,
  ],
  ["ignored", /^(initial|start\w*|init)\b/],
  [
    "value",
    /alive|living|\blive|surviv|popul|averag|\bavg\b|\bmean\b|final|remain|result|density|fraction|^(y|count|cells?( count)?)$/,
  ],
  ["trials", /\b(trials|runs|repeats|repetitions|reps|samples|simulations)\b/],
  ["generations", /\b(generations?|gens?|steps?|iterations?|ticks?)\b/],
  ["rows", /\b(rows?|height)\b/],
  ["cols", /\b(cols?|columns?|width)\b/],
  ["size", /\b(size|side|grid|board|dim\w*|landscape)\b/],
  ["trial", /^((trial|run|rep|repeat|sample|sim\w*)( (no|number|id|index))?|i|index|id|)$/],
  ["rule", /^rule$/],
  ["boundary", /^(boundary|edges?)$/],
] as const;

type Role = (typeof ROLES)[number][0] | "unknown";

const wordsOf = (heading: string): string =>
  heading
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\d%]+/gu, " ")
    .trim();

const roleOf = (heading: string): Role =>
  ROLES.find(([, words]) => words.test(wordsOf(heading)))?.[0] ?? "unknown";

/** As in 50x50, "size 50" or "n=50", or any one number where several columns differ by that alone. */
function sizeIn(heading: string, isOneOfSeveral: boolean): Size | undefined {
  const sides =
    /(\d+) ?[x×] ?(\d+)/i.exec(heading) ??
    /\b(?:size|side|grid|n|l) ?(\d+)\b/.exec(wordsOf(heading)) ??
    (isOneOfSeveral && /^\D*(\d+)\D*$/.exec(heading));
  return sides ? parseSize(`${sides[1]}x${sides[2] ?? sides[1]}`) : undefined;
}

const NEEDED =
  'It needs a column of chances and one of living cells, under a header such as "chance,alive". ' +
  "Columns named size, generations and trials are read too.";

export function readChanceTable(bytes: Bytes): ChanceTable {
  const table = readLooseTable(bytes);
  if (!table)
    throw new InputError(`no table of numbers was found. ${NEEDED} Save it as CSV in UTF-8.`);
  const { chanceAt, values, placeOf, strays } = columnsIn(table);
  const { numbers, header } = table;
  const isLabel = ({ cells }: LooseRow): boolean =>
    !/^[-+.,]?\d/.test(cells[chanceAt] ?? "") &&
    ((cells[chanceAt] ?? "") !== "" || !looksLikeNumber(cells.find(Boolean)));
  // Totals and notes stand below the figures. A row with a figure among them has lost its chance.
  const end = table.rows.findLastIndex((row) => !isLabel(row));
  const hasLostChance = ({ cells }: LooseRow, at: number): boolean =>
    at < end && looksLikeNumber(cells[values[0].place]) && cells[chanceAt] !== header[chanceAt];
  const rows = table.rows.filter((row, at) => !isLabel(row) || hasLostChance(row, at));
  const read = ({ cells, line }: LooseRow, place: number, whole: boolean = false): number =>
    prefixErrors(`line ${line}`, () => numbers.read(cells[place] ?? "", whole));
  const inPercent = rows.some(
    (row) => read(row, chanceAt) > 1.001 && !row.cells[chanceAt].endsWith("%"),
  );

  const points = new Map<string, Observed & { others: string }>();
  let unit = 1;
  for (const row of rows) {
    const { cells, line } = row;
    const given = <T>(role: Role, parse: (text: string) => T): T | undefined =>
      placeOf(role) < 0
        ? undefined
        : prefixErrors(`line ${line}, ${header[placeOf(role)]}`, () =>
            parse(cells[placeOf(role)] ?? ""),
          );
    const count = (role: Role, least: number, most: number): number | undefined =>
      given(role, (text) => parseWhole(numbers.read(text, true), least, most));
    const share = read(row, chanceAt) / (inPercent ? 100 : 1);
    // Adding up steps leaves chances such as 0.30000000000000004, or 0.70000005 in Java's floats.
    const chance = Number(share.toFixed(share < 1e-3 && share > 1e-9 ? 9 : 6));
    if (!(chance >= 0 && chance <= 1.00001))
      throw new InputError(`line ${line}: ${quoted(cells[chanceAt])} is not a chance. ${NEEDED}`);
    const [down, across] = [count("rows", 1, LIMITS.side), count("cols", 1, LIMITS.side)];
    const fields = {
      rule: given("rule", AXIS.rule.entry.parse),
      boundary: given("boundary", parseBoundary),
      ...((down ?? across)
        ? { rows: down ?? across, cols: across ?? down }
        : given("size", (text) => parseSize(text.replace(/\.0+$/, "")))),
      chance: Math.min(1, chance) + 0,
      generations: count("generations", 0, LIMITS.generations),
    };
    const [trials, others] = [
      count("trials", 1, LIMITS.trials),
      strays.map((place) => cells[place]).join(),
    ];
    for (const { place, size } of values.filter(
      (each) => values.length === 1 || cells[each.place],
    )) {
      const point = JSON.parse(JSON.stringify({ ...fields, ...size })) as Observed["point"];
      const key = JSON.stringify([point, trials]);
      const known = points.get(key) ?? { point, trials, values: [], others };
      if (known.others !== others) {
        const heading = header[strays.find((at) => rows[0].cells[at] !== cells[at]) ?? strays[0]];
        throw new InputError(
          `line ${line} repeats a chance, and differs in ${quoted(heading)}. Name that column size, generations or trial, or delete it.`,
        );
      }
      const value = read(row, place);
      if (value < 0)
        throw new InputError(`line ${line}: ${quoted(cells[place])} is not a number of cells.`);
      points.set(key, known).get(key)!.values.push(value);
      unit = Math.min(
        unit,
        10 ** -(String(Number(value.toPrecision(12))).split(".")[1]?.length ?? 0),
      );
    }
  }
  if (points.size === 0) throw new InputError(`it holds no row with a chance. ${NEEDED}`);
  const words = wordsOf(header[values[0].place] ?? "");
  const all = [...points.values()];
  const most = all.reduce((top, each) => each.values.reduce((a, b) => Math.max(a, b), top), 0);
  const isDensity =
    /density|fraction|percent|share|ratio|%/.test(words) ||
    rows[0].cells[values[0].place].endsWith("%");
  const scale = isDensity && most > 1 ? 100 : 1;
  return {
    points: all.map((each) => ({ ...each, values: each.values.map((value) => value / scale) })),
    isDensity,
    isMean: /averag|avg|mean/.test(words),
    unit: unit / scale,
  };
}

interface Columns {
  readonly chanceAt: number;
  /** There may be one for each size, or for each trial. */
  readonly values: readonly { place: number; size?: Size | undefined }[];
  readonly placeOf: (role: Role) => number;
  /** Those that were not understood. */
  readonly strays: readonly number[];
}

function columnsIn({ header, rows, numbers }: LooseTable): Columns {
  const first = (rows.find(hasFigures) ?? rows[0]).cells;
  const numeric = [...first.keys()].filter((place) => looksLikeNumber(first[place]));
  const headingAt = (place: number): string => header[place] ?? "";
  const roles = [...first.keys()].map((place): Role =>
    header.length > 0 ? roleOf(headingAt(place)) : "unknown",
  );
  const isLikeChances = (place: number): boolean =>
    looksLikeNumber(first[place]) && numbers.read(first[place], false) <= 100;
  const named = roles.indexOf("chance");
  // In "density,survivors", the first word is the chance.
  const chanceAt =
    named >= 0
      ? named
      : numeric.find(
          (place) => ["unknown", "value"].includes(roles[place]) || headingAt(place) === "",
        );
  const rest = numeric.filter((place) => place !== chanceAt);
  const numbered = rest.filter(
    (place) => /\d/.test(headingAt(place)) && roles[place] !== "ignored",
  );
  const isOfTrials =
    numbered.length > 1 &&
    (/^(trial|run|rep|sim|t|r)\D*\d/i.test(headingAt(numbered[0])) ||
      /^[01]$/.test(headingAt(numbered[0])));
  let places = rest.filter((place) => roles[place] === "value");
  if (
    numbered.length > 1 &&
    numbered.every((place) => isOfTrials || sizeIn(headingAt(place), true))
  )
    places = numbered;
  else {
    if (places.length === 0)
      places = rest.filter((place) => roles[place] === "unknown" || numbered.includes(place));
    for (const better of [/^(?!.*(density|fraction|percent|%))/, /averag|avg|mean/]) {
      const some = places.filter((place) => better.test(wordsOf(headingAt(place))));
      if (some.length > 0) places = some;
    }
  }
  if (
    chanceAt === undefined ||
    !isLikeChances(chanceAt) ||
    (places.length !== 1 && places !== numbered) ||
    (named < 0 &&
      header.length > 0 &&
      rest.length > 1 &&
      places !== numbered &&
      roles[chanceAt] !== "value")
  ) {
    const found =
      header.length > 0
        ? `its columns are ${header.filter(Boolean).map(quoted).join(", ")}`
        : `it has ${numeric.length} columns and no header`;
    throw new InputError(`${found}. ${NEEDED}`);
  }
  const values = places.map((place) => ({
    place,
    size: isOfTrials ? undefined : sizeIn(headingAt(place), places.length > 1),
  }));
  const isFree = (place: number): boolean => place !== chanceAt && !places.includes(place);
  return {
    chanceAt,
    values,
    placeOf: (role) => roles.findIndex((each, place) => each === role && isFree(place)),
    strays: [...roles.keys()].filter((place) => roles[place] === "unknown" && isFree(place)),
  };
}

/** As rows of a summary, with only the columns that the table gives. */
export function rowsOfTable({ points, isDensity, isMean }: ChanceTable): Row[] {
  const rows = points.map(({ point, trials, values }) => {
    const tally = new Tally();
    for (const value of values) tally.add(value);
    const found = tally.describe();
    const count = trials ?? (isMean || values.length === 1 ? undefined : 1);
    const spread =
      values.length > 1 && count === 1
        ? meanCells(survivors.mean, found)
        : { mean_survivors: toCell(found.mean) };
    const figures = isDensity ? { mean_density: toCell(found.mean) } : spread;
    return { ...point, ...(count && { trials: count * values.length }), ...figures } as Row;
  });
  // The first row says which columns there are.
  const widest = highestBy(rows, (row) => Object.keys(row).length);
  const empty = Object.fromEntries(
    Object.keys(widest).map((key) => [key, key === "trials" ? undefined : null]),
  );
  return rows.map((row) => ({ ...empty, ...row })).sort(inFileOrder);
}
