// What makes a chart a figure for a paper: a width in millimetres, no colour and no title.
import type { TopLevelSpec } from "vega-lite";
import { InputError, OptionError, quoted } from "../input/input-error.js";
import type { Typed } from "../input/values.js";
import { PALETTE } from "./scales.js";
import type { Fragment } from "./scales.js";

const MILLIMETRES: Readonly<Record<string, number>> = { mm: 1, cm: 10, in: 25.4, pt: 25.4 / 72 };
const WIDTHS = { least: 50, most: 1000 };
/** At this scale the smallest text, of 11 pixels, is 7 points high. Journals commonly ask for 6 to 8. */
const MM_A_PIXEL = (7 / 11) * MILLIMETRES.pt;
const LEAST_POINTS = 5.5;

/** In millimetres, from a length such as 85mm, 8.5cm or 3.3in. */
export function parseWidth(typed: Typed): number {
  const [, digits = "", unit = "mm"] =
    /^([\d.,]+)\s*(mm|cm|in|pt)?$/.exec(String(typed).trim().toLowerCase()) ?? [];
  const width = Number(digits.replace(",", ".")) * MILLIMETRES[unit];
  if (width >= WIDTHS.least && width <= WIDTHS.most) return width;
  throw new InputError(
    `${quoted(typed)} is not a width from ${WIDTHS.least}mm to ${WIDTHS.most}mm, such as 85mm or 3.3in.`,
  );
}

/** The pixels in which to lay out a chart of that width. */
export const roomOf = (millimetres: number): number => Math.round(millimetres / MM_A_PIXEL);

const SIZE = / width="([\d.]+)(mm)?" height="([\d.]+)(?:mm)?"/;

export function sizeOfSvg(svg: string): {
  points: [width: number, height: number];
  isForPrint: boolean;
} {
  const [, width, unit, height] = SIZE.exec(svg)!;
  const scale = unit ? 1 / MILLIMETRES.pt : 3 / 4;
  return {
    points: [scale * Number(width), scale * Number(height)],
    isForPrint: unit !== undefined,
  };
}

/** Scales a drawing to exactly that width, unless its text would then be too small to read. */
export function atWidth(svg: string, millimetres: number): string {
  const [size, width, , height] = SIZE.exec(svg)!;
  const scale = millimetres / Number(width);
  const needed = (Number(width) * LEAST_POINTS * MILLIMETRES.pt) / 11;
  if (millimetres < needed) {
    throw new OptionError(
      "width",
      `this chart needs ${Math.ceil(needed)}mm for its text to be read. Draw less of it, or give it more.`,
    );
  }
  return svg.replace(
    size,
    ` width="${Number(millimetres.toFixed(2))}mm" height="${(scale * Number(height)).toFixed(2)}mm"`,
  );
}

export interface Print {
  /** In millimetres. */
  readonly width: number | undefined;
  readonly mono: boolean;
  /** A paper gives its figures captions of its own. */
  readonly hasTitle: boolean;
}

export function forPrint(spec: TopLevelSpec, { mono, hasTitle }: Print): TopLevelSpec {
  const { title: _title, ...untitled } = spec;
  const shown = hasTitle ? spec : (untitled as TopLevelSpec);
  return mono ? monochrome(shown) : shown;
}

const DASHES = [
  [1, 0],
  [7, 3],
  [2, 2],
  [8, 3, 2, 3],
  [12, 4],
  [1, 4],
  [8, 2, 2, 2, 2, 2],
];
const SHAPES = [
  "circle",
  "square",
  "triangle-up",
  "diamond",
  "cross",
  "triangle-down",
  "triangle-left",
];
const GREYS = ["#000000", "#707070", "#383838", "#989898", "#1c1c1c", "#848484", "#545454"];
export const LIGHTEST_GREY = 200;

/** A few series differ by grey, marker and dash. More, and any scale of numbers, get a ramp of greys. */
function monochrome(spec: TopLevelSpec): TopLevelSpec {
  const { data, ...view } = spec;
  return {
    ...inGrey(view, undefined, JSON.stringify(view).includes('"strokeDash":{')),
    data,
  } as TopLevelSpec;
}

/** `series` is the colour encoding that the layers above have given. */
function inGrey(node: Fragment, above: Fragment | undefined, hasDashes: boolean): Fragment {
  const own = (node.encoding as Fragment | undefined)?.color as Fragment | undefined;
  const series = own?.field ? own : above;
  const convert = (value: unknown, key: string): unknown => {
    if (typeof value === "string")
      return /^#[\da-f]{6}$/.test(value) && key !== "domain" ? greyOf(value) : value;
    if (Array.isArray(value)) return value.map((item) => convert(item, key));
    if (typeof value !== "object" || value === null) return value;
    const { scheme, range, ...scale } = value as Fragment;
    if (scheme)
      return {
        ...scale,
        range:
          Array.isArray(scale.domain) && typeof scale.domain[0] === "string"
            ? rampOf(scale.domain.length)
            : [LIGHTEST_GREY, 0].map(hexOf),
      };
    if (Array.isArray(range) && PALETTE.includes(range[0]))
      return { ...scale, range: GREYS.slice(0, range.length) };
    return inGrey(value as Fragment, series, hasDashes);
  };
  const grey = Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, convert(value, key)]),
  );
  const { domain } = (series?.scale ?? {}) as { domain?: string[] };
  const mark = grey.mark as Fragment | undefined;
  if (
    !mark ||
    !domain ||
    domain.length > SHAPES.length ||
    series?.type === "quantitative" ||
    mark.color
  )
    return grey;
  const varied = (range: unknown[]): Fragment => ({
    ...series,
    scale: { domain, range: range.slice(0, domain.length) },
  });
  const encoding = grey.encoding as Fragment;
  if (mark.type === "line" && !hasDashes)
    return { ...grey, encoding: { ...encoding, strokeDash: varied(DASHES) } };
  // Where markers crowd, the dashes have to do.
  if (mark.type !== "circle" || Number(mark.size) < 16) return grey;
  return {
    ...grey,
    mark: { ...mark, type: "point", filled: true, size: Math.max(32, Number(mark.size)) },
    encoding: { ...encoding, shape: { ...varied(SHAPES), legend: { symbolStrokeWidth: 0 } } },
  };
}

const hexOf = (level: number): string =>
  `#${Math.round(level).toString(16).padStart(2, "0").repeat(3)}`;

const rampOf = (steps: number): string[] =>
  Array.from({ length: steps }, (_, step) =>
    hexOf((LIGHTEST_GREY * step) / Math.max(1, steps - 1)),
  );

/** Of the same lightness, by the weights of ITU-R BT.601. The first colour of all is black. */
function greyOf(color: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return hexOf(color === PALETTE[0] ? 0 : 0.299 * red + 0.587 * green + 0.114 * blue);
}
