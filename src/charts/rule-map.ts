// Every B/S rule has a place on one map: a column for its births, and a row for its survivals.
import { scheme } from "vega";
import type { TopLevelSpec } from "vega-lite";
import { pointOf } from "../axes/axes.js";
import { encodePng } from "../display/png.js";
import { InputError, counted } from "../input/input-error.js";
import { figureOf } from "../measures/measure.js";
import type { Row } from "../measures/measure.js";
import { RULE_NAMES } from "../rules/names.js";
import { halvesOf } from "../rules/rule-sets.js";
import { assembleView } from "./figure.js";
import { LIGHTEST_GREY } from "./print.js";
import { ruleFigure } from "./rule-figure.js";
import { colorBar, nothingOnLogScale, placeable } from "./scales.js";
import type { Fragment } from "./scales.js";
import { GREY, notesOn } from "./statistics.js";
import type { ChartOptions } from "./sweep-chart.js";
import { textWidth } from "./text-width.js";

/** In a PNG, which has twice the pixels, each of 512 rules then gets exactly three. */
const LONGEST_SIDE = 768;
const LARGEST_CELL = 48;
/** The names of rules are written on the map, and need this much room across. */
const LEAST_WIDTH = 576;
const MOST_BANDS = 16;
const LABEL = { size: 11, height: 17, away: 56 };

/** The picture's palette: white where no rule was swept, grey for no value, and then the scale. */
const [NO_RULE, NO_VALUE, FIRST_SHADE] = [0, 1, 2];
const SHADES = 254;

/**
 * Each side is sorted as binary numbers with these counts as digits. Births with few neighbours decide
 * whether empty space fills, and survivals with many whether full space lasts, so like lies near like.
 */
const WEIGHTIEST_FIRST = { B: "012345678", S: "876543210" };

/** One side of the map: the births, or the survivals, that occur. */
class Side {
  readonly length: number;
  readonly places: ReadonlyMap<string, number>;
  /** Neighbours that agree in their weightiest counts, each with its label and its ends in pixels. */
  readonly bands: { label: string; from: number; to: number }[];
  /** Whether a band holds more than its label spells out. */
  readonly isAbridged: boolean;

  constructor(letter: keyof typeof WEIGHTIEST_FIRST, rules: readonly (readonly string[])[]) {
    const order = WEIGHTIEST_FIRST[letter];
    const weight = (digits: string): number =>
      Array.from(digits).reduce((sum, digit) => sum + (256 >> order.indexOf(digit)), 0);
    const all = rules.map(([birth, survival]) => (letter === "B" ? birth : survival));
    const values = [...new Set(all)].sort((a, b) => weight(a) - weight(b));
    this.places = new Map(values.map((digits, place) => [digits, place]));
    this.length = Math.min(
      LONGEST_SIDE,
      Math.max(letter === "B" ? LEAST_WIDTH : 0, LARGEST_CELL * values.length),
    );
    const weightiest = (counts: number): string[] =>
      values.map((digits) =>
        digits.replace(/\d/g, (each) => (order.indexOf(each) < counts ? each : "")),
      );
    let counts = order.length;
    while (new Set(weightiest(counts)).size > MOST_BANDS) counts--;
    this.isAbridged = counts < order.length;
    const [shared, more] = [weightiest(counts), this.isAbridged ? "…" : ""];
    this.bands = [...new Set(shared)].map((digits) => ({
      label: letter === "B" ? `B${digits}${more}` : `S${more}${digits}`,
      from: this.pixelAt(shared.indexOf(digits)),
      to: this.pixelAt(shared.lastIndexOf(digits) + 1),
    }));
  }

  pixelAt(place: number): number {
    return (place * this.length) / this.places.size;
  }

  middleOf(digits: string): number {
    return this.pixelAt(this.places.get(digits)! + 0.5);
  }

  /** Positions are in pixels, from the top left. */
  encoding(field: "x" | "y", title: string): Fragment {
    const values = this.bands.map(({ from, to }) => Math.round((from + to) / 2));
    const labels = JSON.stringify(this.bands.map(({ label }) => label));
    const isLong = field === "x" && this.bands.some(({ label }) => label.length > 6);
    return {
      field,
      type: "quantitative",
      title,
      scale: { domain: [0, this.length], nice: false, reverse: field === "y" },
      axis: {
        values,
        labelExpr: `${labels}[indexof(${JSON.stringify(values)}, datum.value)]`,
        labelAngle: isLong ? -45 : 0,
        labelFlush: false,
        labelOverlap: "greedy",
        labelPadding: 6,
        grid: false,
        ticks: false,
      },
    };
  }
}

/**
 * A cell for each rule, coloured by `y`: density unless told. `logY` is for the colour. The cells are
 * one embedded picture, since a quarter of a million marks would be too many for Vega or a browser.
 */
export function ruleMap(all: readonly Row[], options: ChartOptions = {}): TopLevelSpec {
  const { rows: slice, statistic, notes, ...figure } = ruleFigure(all, options);
  const log = options.logY ?? false;
  const rows = slice.filter(({ rule }) => halvesOf(rule));
  if (rows.length === 0) throw new InputError("a map needs B/S rules. Use --kind ranking.");
  const halves = rows.map(({ rule }) => halvesOf(rule)!);
  const [across, down] = [new Side("B", halves), new Side("S", halves)];
  const values = rows.map((row) => placeable(figureOf(row, statistic.column), log));
  const known = values.filter((value) => value !== null);
  if (known.length === 0) {
    throw log
      ? nothingOnLogScale()
      : new InputError("no B/S rule has a value. Use --kind ranking.");
  }
  const least = known.reduce((a, b) => Math.min(a, b), log ? Infinity : 0);
  const highest = known.reduce((a, b) => Math.max(a, b));
  const most = highest > least ? highest : log ? 10 * least : least + 1;

  const [width, height] = [across.places.size, down.places.size];
  const pixels = new Uint8Array(width * height).fill(NO_RULE);
  const scaled = (value: number): number => (log ? Math.log(value / least) : value - least);
  halves.forEach(([birth, survival], index) => {
    const value = values[index];
    pixels[down.places.get(survival)! * width + across.places.get(birth)!] =
      value === null
        ? NO_VALUE
        : FIRST_SHADE + Math.round(((SHADES - 1) * scaled(value)) / scaled(most));
  });

  const x = across.encoding("x", "Born with so many live neighbours");
  const y = down.encoding("y", "Survives with so many live neighbours");
  const scale = { domain: [least, most], nice: false, ...(log && { type: "log" }) };
  const picture = {
    data: {
      values: [{ x: 0, y: 0, url: pngAddress(pixels, width, height, options.mono), value: least }],
    },
    layer: [
      {
        mark: {
          type: "image",
          width: across.length,
          height: down.length,
          align: "left",
          baseline: "top",
          aspect: false,
          smooth: false,
        },
        encoding: { x, y, url: { field: "url", type: "nominal" } },
      },
      // A picture has no legend, so a mark without a size brings one.
      {
        mark: { type: "square", size: 0, opacity: 1 },
        encoding: { color: colorBar("value", statistic, [least, most], scale) },
      },
    ],
  };
  const named = labelled(rows, across, down);
  const layer = [picture, bandLines(across, "x", x), bandLines(down, "y", y), ...markers(x, y)];
  const allNotes = [
    "Each cell is one rule.",
    (across.isAbridged || down.isAbridged) &&
      "The rules of a band share the counts in its label, and differ in those that … stands for.",
    ...notesOn(statistic, rows, known.length, "rule", GREY),
    rows.length < width * height && "White: not swept.",
    rows.length < slice.length &&
      `Left out: ${counted(slice.length - rows.length, "rule")} of other families.`,
    ...notes,
  ];
  const title = `${statistic.label} under ${counted(rows.length, "rule")}`;
  const whole = {
    width: across.length + 200,
    view: { width: across.length, height: down.length, layer },
  };
  return assembleView({ ...figure, data: named, title, notes: allNotes }, whole, options);
}

function pngAddress(pixels: Uint8Array, width: number, height: number, mono?: boolean): string {
  const viridis = scheme("viridis") as (share: number) => string;
  const shades = Array.from({ length: SHADES }, (_, shade) =>
    mono
      ? Array<number>(3).fill(Math.round(LIGHTEST_GREY * (1 - shade / (SHADES - 1))))
      : viridis(shade / (SHADES - 1))
          .match(/\d+/g)!
          .map(Number),
  );
  const palette = [[255, 255, 255], [221, 221, 221], ...shades];
  const png = encodePng({ width, height, pixels, palette });
  return `data:image/png;base64,${btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(""))}`;
}

const bandLines = ({ bands }: Side, field: string, encoding: Fragment): Fragment => ({
  data: { values: bands.slice(1).map(({ from }) => ({ [field]: from })) },
  mark: { type: "rule", color: "white", strokeWidth: 0.5, opacity: 0.5 },
  encoding: { [field]: encoding },
});

/** The named rules, each with the box of its label. Most are born with 3, so labels stack beside them. */
function labelled(rows: readonly Row[], across: Side, down: Side): Fragment[] {
  const named = rows
    .filter(({ rule }) => RULE_NAMES.has(rule))
    .map((row) => {
      const [birth, survival] = halvesOf(row.rule)!;
      return { row, x: across.middleOf(birth), y: down.middleOf(survival) };
    })
    .sort((a, b) => a.y - b.y || b.x - a.x);
  const reach = Math.max(LABEL.away, Math.min(2.5 * across.pixelAt(1), LEAST_WIDTH / 3));
  let bottom = -Infinity;
  return named.map(({ row, x, y }, index) => {
    const name = RULE_NAMES.get(row.rule)!;
    const width = textWidth(name, LABEL.size, false) + 6;
    // Labels of near neighbours begin in line, so that none covers the way to another.
    const neighbours = named.map((each) => each.x).filter((other) => Math.abs(other - x) < reach);
    const [left, right] = [
      Math.min(...neighbours) - LABEL.away,
      Math.max(...neighbours) + LABEL.away,
    ];
    const fitsRight = right + width <= across.length || left < width;
    const near = fitsRight ? right : left;
    const far = fitsRight ? near + width : near - width;
    const lowest = down.length - (named.length - index) * (LABEL.height + 2);
    const top = Math.max(Math.min(y - LABEL.height / 2, lowest), bottom + 2, 0);
    bottom = top + LABEL.height;
    const [centre, middle] = [(near + far) / 2, (top + bottom) / 2];
    return { ...pointOf(row), name, x, y, near, far, centre, top, middle, bottom };
  });
}

function markers(x: Fragment, y: Fragment): Fragment[] {
  const at = (across: string, down: string): Fragment => ({
    x: { ...x, field: across },
    y: { ...y, field: down },
  });
  const to = (across: string, down: string): Fragment => ({
    x2: { field: across },
    y2: { field: down },
  });
  const outlined = { fill: "white", stroke: "black", strokeWidth: 0.75, opacity: 1 };
  return [
    {
      mark: { type: "rule", color: "white" },
      encoding: { ...at("x", "y"), ...to("near", "middle") },
    },
    {
      mark: { type: "point", size: 30, ...outlined },
      encoding: { ...at("x", "y"), tooltip: { field: "rule" } },
    },
    {
      mark: { type: "rect", cornerRadius: 3, ...outlined },
      encoding: { ...at("near", "top"), ...to("far", "bottom") },
    },
    {
      mark: { type: "text", fontSize: LABEL.size },
      encoding: { ...at("centre", "middle"), text: { field: "name" } },
    },
  ];
}
