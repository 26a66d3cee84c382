import type { TopLevelSpec } from "vega-lite";
import { AXES, groupAlong } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { InputError, counted, quoted } from "../input/input-error.js";
import { forChart } from "../measures/mean.js";
import { lettersOf } from "../measures/measures.js";
import { labelOf, totalsOf } from "../store/read/census.js";
import type { Find, Total } from "../store/read/census.js";
import { assemble, plotSize, titleOf } from "./figure.js";
import type { Plot } from "./figure.js";
import { placeOf, planLayout } from "./layout.js";
import type { Layout } from "./layout.js";
import { PALETTE, horizontal, placeable, roomFor, vertical } from "./scales.js";
import type { Fragment } from "./scales.js";
import type { ChartOptions } from "./sweep-chart.js";

/** Here `y` is `share`, which is the default, or `per_trial`. */
type CensusOptions = ChartOptions & { readonly y?: string };

const MOST_BARS = 15;
const OTHER_BARS = "#b8b8b8";

const FIGURES = [
  { column: "share", title: "Share of all objects", format: "~%", barFormat: ".2~p" },
  { column: "per_trial", title: "Objects in a trial", format: ",~r", barFormat: ",.2~r" },
] as const;

type Figure = (typeof FIGURES)[number];

/** The finds of one point, and the number of its trials. */
interface Counted {
  readonly point: Point;
  readonly finds: Find[];
  readonly trials: number;
}

/**
 * A bar for each of the commonest objects. Where an axis varies, a line along it for each of the
 * first few stands beside them, in the colour of its bar. Any other axis that varies gets panels.
 */
export function censusChart(finds: readonly Find[], options: CensusOptions = {}): TopLevelSpec {
  if (finds.length === 0)
    throw new InputError("no trial left any object, so there is none to draw.");
  const { y = "share" } = options;
  const figure = FIGURES.find(({ column }) => lettersOf(column) === lettersOf(y));
  if (!figure) throw new InputError(`--y: a census has no ${quoted(y)}. Draw share or per_trial.`);
  const byPoint = countedByPoint(finds);
  const points = byPoint.map(({ point }) => point);
  const layout = planLayout(points, "spread", options);
  const totals = totalsOf(finds);
  const commonest = totals.slice(0, MOST_BARS);
  const parts = [barsOf(byPoint, commonest, figure, layout, options.room)];
  const varies = layout.levels[layout.x].length > 1;
  if (varies) parts.push(linesOf(byPoint, commonest, figure, layout, options));
  const objects = totals.reduce((sum, { count }) => sum + count, 0);
  const notes = [
    `${counted(objects, "object")} of ${counted(totals.length, "kind")}.`,
    varies && "Bars add up the trials of all the points beside them.",
  ];
  const data = parts.flatMap((part) => part.data);
  const plots = parts.map(({ plot }) => plot);
  const title = titleOf("The commonest objects", layout);
  const trials = byPoint.map((each) => each.trials);
  return assemble({ layout, data, plots, title, notes, trials }, options);
}

function countedByPoint(finds: readonly Find[]): Counted[] {
  return groupAlong(AXES, finds, ({ point }) => point).map((own) => {
    // The commonest has the most digits left after a spreadsheet's rounding.
    const { point, count, per_trial } = own.reduce((a, b) => (b.count > a.count ? b : a));
    return { point, finds: own, trials: Math.round(count / per_trial) };
  });
}

/** Two codes may be cut to the same label, so marks are keyed by code and only shown by label. */
function namesOf(objects: readonly Total[]): string {
  const labels = Object.fromEntries(objects.map((each) => [`_${each.object}`, labelOf(each)]));
  return `${JSON.stringify(labels)}['_' + datum.value]`;
}

const colorOf = (objects: readonly Total[]): Fragment => ({
  field: "object",
  type: "nominal",
  scale: {
    domain: objects.map(({ object }) => object),
    range: objects.map((_, index) => PALETTE[index] ?? OTHER_BARS),
  },
  legend: null,
});

function barsOf(
  byPoint: readonly Counted[],
  objects: readonly Total[],
  { column, title, format, barFormat }: Figure,
  layout: Layout,
  room: number | undefined,
): { data: Fragment[]; plot: Plot } {
  const panelOf = ({ point }: Counted): unknown => placeOf(point, layout).panel;
  const data = [...new Set(byPoint.map(panelOf))].flatMap((panel) => {
    const inPanel = byPoint.filter((each) => panelOf(each) === panel);
    // Rows may have been left out of the file, and a share is still one of all that there were.
    const wholeAt = ({ finds: [first], trials }: Counted): number =>
      column === "share" ? first.count / first.share : trials;
    const whole = inPanel.reduce((sum, each) => sum + wholeAt(each), 0);
    const totals = totalsOf(inPanel.flatMap((each) => each.finds));
    return objects.map(({ object }) => {
      const count = totals.find((each) => each.object === object)?.count ?? 0;
      return { panel, object, total: forChart(count / whole) };
    });
  });
  const most = Math.max(...data.map(({ total }) => total));
  const domain = objects.map(({ object }) => object);
  const spec = {
    transform: [{ filter: "isValid(datum.total)" }],
    encoding: {
      y: {
        field: "object",
        type: "nominal",
        title: null,
        scale: { domain },
        axis: { labelExpr: namesOf(objects), labelFlush: false },
      },
      // The scale leaves room for the figure at the end of the longest bar.
      x: {
        field: "total",
        type: "quantitative",
        title,
        scale: { domain: [0, 1.2 * most] },
        axis: { format, tickCount: 5 },
      },
    },
    layer: [
      { mark: "bar", encoding: { color: colorOf(objects) } },
      {
        mark: { type: "text", align: "left", dx: 4, fontSize: 11 },
        encoding: { text: { field: "total", type: "quantitative", format: barFormat } },
      },
    ],
  };
  // In a given room, the names of the objects take a part of it.
  const { width, height } = plotSize(layout, 2, room && room - 110);
  return { data, plot: { width, height: Math.max(height, 15 * objects.length), spec } };
}

function linesOf(
  byPoint: readonly Counted[],
  objects: readonly Total[],
  { column, title, format }: Figure,
  layout: Layout,
  { logX, logY = false, mono, room }: CensusOptions,
): { data: Fragment[]; plot: Plot } {
  const size = plotSize(layout, 2, room);
  const width = roomFor(layout.x, layout.levels, size.width);
  const points = byPoint.map(({ point }) => point);
  const x = horizontal(points, layout.x, layout.levels, width, logX);
  const drawn = objects.slice(0, PALETTE.length);
  const legend = { title: null, labelExpr: namesOf(drawn), symbolType: "stroke", symbolSize: 700 };
  const data = byPoint.flatMap(({ point, finds }) =>
    drawn.map(({ object }) => {
      const value = finds.find((find) => find.object === object)?.[column] ?? 0;
      const place = { panel: placeOf(point, layout).panel, x: x.position(point) };
      return { ...place, object, [column]: placeable(forChart(value), logY) };
    }),
  );
  const { encoding: y } = vertical(data, column, title, format, logY);
  const spec = {
    transform: [{ filter: "isValid(datum.x)" }],
    mark: { type: "line", strokeWidth: 1.75, point: { size: 28, opacity: 1 } },
    // The bars are the legend, unless there are no colours to go by.
    encoding: { x: x.encoding, y, color: mono ? { ...colorOf(drawn), legend } : colorOf(objects) },
  };
  return { data, plot: { width, height: Math.max(size.height, 15 * objects.length), spec } };
}
