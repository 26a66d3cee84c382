import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { spanOfCounts } from "../input/input-error.js";
import { capitalised, sentences } from "../stats/wording.js";
import type { Grouping, Layout } from "./layout.js";
import { FILE_ORDER } from "./levels.js";
import { ROOM_PADDING, columnsIn, legendIn, plotSizeIn } from "./room.js";
import type { Fragment } from "./scales.js";
import { textWidth, wrapped } from "./text-width.js";

export interface Caption {
  /** Replaces the title that says what is drawn. */
  readonly title?: string;
  /** Named in the subtitle. */
  readonly seed?: number;
  /** Goes into the subtitle, after the chart's own notes. */
  readonly note?: string;
  /** The pixels across that the chart must fit into, for a window or for print. */
  readonly room?: number;
}

/** All that one kind of chart decides. */
export interface Figure {
  readonly layout: Grouping;
  readonly data: readonly Fragment[];
  /** One or more plots, side by side. Each is repeated for every panel. */
  readonly plots: readonly Plot[];
  readonly title: string;
  /** The number of trials at each point, where the results say. */
  readonly trials: readonly number[];
  /** Sentences on how to read the chart; false for one that does not apply. */
  readonly notes: readonly (string | false)[];
}

export interface Plot {
  readonly width: number;
  readonly height: number;
  readonly spec: Fragment;
  /** Whether each panel scales its y axis to its own values. */
  readonly ownScales?: boolean;
  /** The same for its x axis. */
  readonly ownX?: boolean;
}

const TITLE_SIZE = 17;
const SUBTITLE_SIZE = 12;
const MOST_LINES = 6;

/** In pixels. Rules with Hensel's letters run to 71 characters, and may differ only in the last. */
const LONGEST_LABEL = 520;

const STYLE = {
  font: "Helvetica, Arial, 'DejaVu Sans', sans-serif",
  view: { stroke: null },
  // A description on each of many marks would double the file; the chart has one as a whole.
  mark: { aria: false },
  axis: {
    labelFontSize: 11,
    labelLimit: LONGEST_LABEL,
    titleFontSize: 12,
    titleFontWeight: "normal",
    titlePadding: 8,
    gridColor: "#e8e8e8",
  },
  legend: {
    labelFontSize: 12,
    labelLimit: LONGEST_LABEL,
    titleFontSize: 12,
    titleLimit: 0,
    symbolOpacity: 1,
    symbolLimit: 0,
  },
  header: { labelFontSize: 12, labelFontWeight: "bold", labelLimit: 560, labelPadding: 6 },
  title: {
    anchor: "start",
    fontSize: TITLE_SIZE,
    offset: 16,
    subtitleColor: "#555555",
    subtitleFontSize: SUBTITLE_SIZE,
    subtitleLineHeight: 17,
    subtitlePadding: 7,
  },
};

/** With more panels than this each is drawn small, so that all of them fit a page. */
export const FEW_PANELS = 6;

/** The size of a plot in each panel, where `abreast` plots stand side by side. */
export function plotSize(
  layout: Grouping,
  abreast: number,
  room?: number,
): { width: number; height: number } {
  const { panels } = layout;
  if (room) return plotSizeIn(room, layout);
  if (panels.length > FEW_PANELS) return { width: 250, height: 150 };
  if (panels.length > 0) return { width: 380, height: 240 };
  return { width: abreast === 1 ? 560 : 380, height: 320 };
}

/** Puts plots, panels, headings and data together as a spec that stands alone. */
export function assemble(figure: Figure, caption: Caption): TopLevelSpec {
  const { layout, plots } = figure;
  const { room } = caption;
  const count = Math.max(1, layout.panels.length);
  const fitting =
    count === 4 || plots[0].width > 400 ? 2 : Math.max(3, Math.round(Math.sqrt(count / 2)));
  const columns = plots.length > 1 ? 1 : room ? columnsIn(room, layout) : Math.min(count, fitting);
  const views = plots.map((plot) => panelled(plot, layout.panels, columns));
  // Four plots in a row would be too wide for a page or a window.
  const inPairs = count === 1 && plots.length > 2;
  const together = room
    ? { vconcat: views }
    : inPairs
      ? { concat: views, columns: 2 }
      : { hconcat: views };
  const abreast = inPairs ? plots.slice(0, 2) : plots;
  const plotted = abreast.reduce((sum, plot) => sum + (plot.width + 60) * columns, 0);
  const scaleNote = plots.some((plot) => plot.ownScales) && "Vertical scales differ by panel.";
  const view = {
    // A label that overhangs its panel would put the rows of two plots out of step.
    config: {
      ...STYLE,
      ...(count > 1 && { axisY: { labelFlush: true } }),
      ...(room && { legend: { ...STYLE.legend, ...legendIn(room, layout) } }),
    },
    ...(views.length === 1 ? views[0] : { spacing: 28, ...together }),
  };
  const notes = [...figure.notes, scaleNote];
  return assembleView({ ...figure, notes }, { width: plotted, view }, caption);
}

/** The same for a chart that lays out its own view, which is about `width` pixels wide. */
export function assembleView(
  figure: Omit<Figure, "plots">,
  { width, view }: { width: number; view: Fragment },
  caption: Caption,
): TopLevelSpec {
  const title = caption.title?.trim() || figure.title;
  const subtitle = [parameters(figure, caption), sentences(...figure.notes, caption.note)];
  const { room } = caption;
  const headings = {
    title,
    subtitle,
    width: room ? room - 2 * ROOM_PADDING : Math.max(width, 560),
  };
  return page(headings, { ...view, ...(room && { padding: ROOM_PADDING }) }, figure.data);
}

/** A view under its headings, which are wrapped to `width` pixels, in the style of all the charts. */
export function page(
  { title, subtitle, width }: { title: string; subtitle: readonly string[]; width: number },
  view: Fragment,
  data: readonly Fragment[],
): TopLevelSpec {
  const lines = (text: string, size: number, bold: boolean): string[] =>
    wrapped(text, (line) => textWidth(line, size, bold) <= width, MOST_LINES);
  const spec: Fragment = {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    title: {
      text: lines(title, TITLE_SIZE, true),
      subtitle: subtitle.flatMap((text) => lines(text, SUBTITLE_SIZE, false)),
    },
    background: "white",
    padding: 16,
    config: STYLE,
    ...view,
    data: { values: data },
  };
  return spec as unknown as TopLevelSpec;
}

function panelled(plot: Plot, panels: string[], columns: number): Fragment {
  const spec = { width: plot.width, height: plot.height, ...plot.spec };
  if (panels.length === 0) return spec;
  return {
    facet: { field: "panel", type: "nominal", title: null, sort: panels },
    columns,
    spec,
    spacing: 24,
    resolve: {
      axis: { x: "independent", y: "independent" },
      ...(plot.ownScales && { scale: { y: "independent" } }),
      ...(plot.ownX && { scale: { x: "independent" } }),
    },
  };
}

/** Names what is the same at every point. */
function parameters({ layout, trials }: Omit<Figure, "plots">, { seed }: Caption): string {
  const fixed = FILE_ORDER.filter((axis) => layout.levels[axis].length === 1).map((axis) =>
    AXIS[axis].entry.phrase(layout.levels[axis][0]),
  );
  const line = [
    ...fixed,
    ...(trials.length === 0 ? [] : [`${spanOfCounts(trials, "trial")} a point`]),
    ...(seed === undefined ? [] : [`seed ${seed}`]),
  ].join(", ");
  return line && `${capitalised(line)}.`;
}

/** Such as "Average survivors by initial chance and size". */
export function titleOf(subject: string, { x, by, levels }: Layout): string {
  const axes = [x, by].filter((axis): axis is AxisName => !!axis && levels[axis].length > 1);
  const names = axes.map((axis) => AXIS[axis].entry.title.toLowerCase());
  return names.length > 0 ? `${subject} by ${names.join(" and ")}` : subject;
}

/** What a reader sees on pointing at a mark, where the spec is shown in a browser. */
export function tooltip(layout: Layout, values: readonly Fragment[]): Fragment[] {
  const axes = FILE_ORDER.filter(
    (axis) => axis === layout.x || layout.levels[axis].length > (axis === "size" ? 0 : 1),
  ).map((axis) => ({ field: axis, type: "nominal", title: AXIS[axis].entry.title }));
  // Vega-Lite pastes a title into an expression, and a user's heading must not end its string there.
  const figures = values.map((value) => ({
    type: "quantitative",
    ...value,
    title: String(value.title).replace(/["\\]/g, "'"),
  }));
  return [...axes, ...figures];
}
