import { AXIS, pointOf } from "../axes/axes.js";
import type { AxisName, Point } from "../axes/axes.js";
import { InputError, formatCount } from "../input/input-error.js";
import { FILE_ORDER, inOrderOf, isOrdered, levelsOf, startingWith } from "./levels.js";
import type { Levels } from "./levels.js";
import { PALETTE } from "./scales.js";

/** Past any of these a chart cannot be read, and is refused. docs/analysis.md lists them. */
export const CHART_LIMITS = {
  points: 50_000,
  /** Each box of a spread chart comes with its dots. */
  boxes: 1000,
  /** Histograms or survival curves, of which each is a line of many steps. */
  distributions: 250,
  panels: 36,
  /** Each rule needs a label of its own. */
  rules: 100,
  /** In a ranking they stand in columns. This is every way to survive, as in B3/S*. */
  rankedRules: 512,
} as const;

/** More lines than this in one panel are not told apart by dashes. */
const DASHED_LINES = 6;
export const DASHES: number[][] = [
  [1, 0],
  [7, 4],
  [2, 3],
];

const PREFERRED_X = startingWith("chance", "generations", "size");
const PREFERRED_COLOR = startingWith("size", "sweep", "chance", "generations");

export interface AxisChoice {
  /** The axis along the bottom. */
  readonly x?: AxisName;
  /** The axis shown by colour, or by the rows of a heat map. */
  readonly by?: AxisName;
}

/** How each axis that varies is shown. */
export interface Layout extends Grouping {
  readonly x: AxisName;
}

/** The part of a layout that a chart has even if its x is a measure. */
export interface Grouping {
  readonly levels: Levels;
  readonly by?: AxisName;
  readonly dash?: AxisName;
  /** Every combination of these gets a panel. */
  readonly split: readonly AxisName[];
  /** The panels' headings in order; none if there is one panel only. */
  readonly panels: string[];
}

export function planLayout(
  points: readonly Point[],
  kind: "lines" | "heatmap" | "spread",
  choice: AxisChoice,
): Layout {
  if (points.length === 0) throw new InputError("there are no results to draw.");
  checkLimit(points.length, kind === "spread" ? CHART_LIMITS.boxes : CHART_LIMITS.points, "points");
  const levels = levelsOf(points);
  checkChoice(levels, choice);
  const count = (axis: AxisName | undefined): number => (axis ? levels[axis].length : 1);
  const free = new Set(FILE_ORDER.filter((axis) => count(axis) > 1 && axis !== choice.by));
  /** The first free axis in order of preference, unless a later one is long and longer. */
  const take = (preference: readonly AxisName[]): AxisName | undefined => {
    const [first, ...others] = preference.filter((axis) => free.has(axis));
    const long = others.filter((axis) => count(axis) > AXIS[axis].entry.short);
    const [axis] = [first, ...long].sort((a, b) => count(b) - count(a));
    free.delete(axis);
    return axis;
  };
  // A heat map has room for a long axis in its rows too.
  const x =
    choice.x ??
    take(kind === "heatmap" && free.has("chance") ? ["chance"] : PREFERRED_X) ??
    (choice.by === "chance" ? "size" : "chance");
  free.delete(x);
  // Rules have no order that a ramp of colours could show, so many of them get a panel each.
  const manyRules = kind === "lines" && count("rule") > PALETTE.length;
  const colors = PREFERRED_COLOR.filter((axis) => axis !== "rule" || !manyRules);
  let by = kind === "spread" ? undefined : (choice.by ?? take(colors));
  if (kind === "heatmap") by ??= x === "size" ? "chance" : "size";
  const fitsDashes = (axis: AxisName): boolean =>
    count(axis) <= DASHES.length && count(axis) * count(by) <= DASHED_LINES;
  const dashable = kind === "lines" && isOrdered(x) && count(x) > 1;
  const dash = dashable
    ? take((["sweep", "boundary", "rule"] as const).filter(fitsDashes))
    : undefined;

  const split = FILE_ORDER.filter((axis) => free.has(axis));
  const panels = panelsOf(points, split);
  checkLimit(count("rule"), CHART_LIMITS.rules, "rules");
  return { levels, x, by, dash, split, panels };
}

export function checkChoice(levels: Levels, { x, by }: AxisChoice): void {
  if (x !== undefined && x === by) {
    throw new InputError(`${x} cannot be shown in two ways at once. Choose two axes.`);
  }
  const absent = [x, by].find((axis) => axis && levels[axis].length === 0);
  if (absent) throw new InputError(`these results have no column ${absent}.`);
}

export function panelsOf(points: readonly Point[], split: readonly AxisName[]): string[] {
  const sorted = split.length > 0 ? points.toSorted(inOrderOf(split)) : [];
  const panels = [...new Set(sorted.map((point) => panelOf(point, split)))];
  checkLimit(panels.length, CHART_LIMITS.panels, "panels");
  return panels;
}

/** Rules are in full, since two long ones may differ only at their ends. */
function panelOf(point: Point, split: readonly AxisName[]): string {
  const phrases = split.map((axis) => AXIS[axis][axis === "rule" ? "label" : "phrase"](point));
  return phrases.join(", ");
}

export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new InputError(
    `${formatCount(count)} ${what} are over the limit of ${formatCount(limit)} for one chart. Draw a part ` +
      "with lifesweep chart and --sizes, --chances, --generations, --rules or --boundaries." +
      (what === "rules" ? " Or use --kind ranking or --kind map." : ""),
  );
}

/** The fields that identify a point in a chart's data, and those that place it in the layout. */
export function placeOf(point: Point, layout: Grouping): Record<string, string | number> {
  const label = (axis: AxisName): string => AXIS[axis].label(point);
  return {
    ...pointOf(point),
    ...("rows" in point && { size: label("size") }),
    ...(layout.by && { series: label(layout.by) }),
    ...(layout.dash && { dash: label(layout.dash) }),
    ...(layout.split.length > 0 && { panel: panelOf(point, layout.split) }),
  };
}
