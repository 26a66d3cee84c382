import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { forChart } from "../measures/mean.js";
import { figureOf } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { listed } from "../stats/wording.js";
import { FEW_PANELS, assemble, plotSize, titleOf, tooltip } from "./figure.js";
import type { Caption, Plot } from "./figure.js";
import { DASHES, placeOf, planLayout } from "./layout.js";
import type { AxisChoice, Layout } from "./layout.js";
import { CHART_ORDER, inOrderOf } from "./levels.js";
import type { Levels } from "./levels.js";
import { PALETTE, colorEncoding, formatOf, horizontal, nothingOnLogScale } from "./scales.js";
import { placeable, roomFor, vertical } from "./scales.js";
import type { Fragment, Horizontal } from "./scales.js";
import { leftOut, notesOn, statisticToDraw, trialsBehind, usualStatistics } from "./statistics.js";

export interface ChartOptions extends Caption, AxisChoice {
  /** A statistic or its name. Without one, survivors, density and any added measures are drawn. */
  readonly y?: string | Statistic | undefined;
  /** More to draw beside it. */
  readonly beside?: Statistic | undefined;
  /** Those of the whole sweep, where the rows are a part of it. */
  readonly levels?: Levels;
  /** Without this, sizes and generations are on a log scale where their values call for one. */
  readonly logX?: boolean;
  readonly logY?: boolean;
  /** For a picture within the chart, which cannot be made grey afterwards. */
  readonly mono?: boolean;
}

/** With more points than this, the lines are drawn without a marker on each. */
const MOST_MARKERS = 5000;

/**
 * A line with points and a 95% band for each series, as a Vega-Lite spec with its data inline. Every
 * datum has the columns of its point. Throws an InputError for results past CHART_LIMITS, or without
 * the statistic.
 */
export function sweepChart(rows: readonly Row[], options: ChartOptions = {}): TopLevelSpec {
  const { y, beside, logX, logY = false } = options;
  // What is drawn beside is a difference, and may be 0 or less.
  const isLog = (statistic: Statistic): boolean => logY && statistic !== beside;
  const layout = planLayout(rows, "lines", options);
  const { drawn: wanted, others } =
    y === undefined
      ? fittingStatistics(rows, layout, options.room)
      : { drawn: [statisticToDraw(y, rows), ...(beside ? [beside] : [])], others: [] };
  const { width, height } = plotSize(layout, wanted.length, options.room);
  const size = { width: roomFor(layout.x, layout.levels, width), height };
  const x = horizontal(rows, layout.x, layout.levels, size.width, logX);
  const placed = rows.filter((row) => x.position(row) !== null).sort(inOrderOf(CHART_ORDER));
  const data = placed.map((row): Fragment => {
    const place = { ...placeOf(row, layout), x: x.position(row), trials: row.trials };
    return Object.assign(place, ...wanted.map((each) => valuesOf(row, each, isLog(each))));
  });
  const countDrawn = ({ column }: Statistic): number =>
    data.filter((datum) => datum[column] !== null).length;
  const statistics = wanted.filter((each) => countDrawn(each) > 0);
  if (statistics.length === 0) throw nothingOnLogScale();

  const banded = statistics.some(({ name }) => data.some((datum) => `${name}_high` in datum));
  const notes = [
    banded &&
      (statistics[0].band ?? `${x.continuous ? "Bands" : "Bars"} are 95% confidence intervals.`),
    // Density is missing just where survivors are.
    ...wanted
      .filter(({ name }, index) => index === 0 || name !== "density")
      .flatMap((each, index) =>
        notesOn(
          each,
          rows,
          countDrawn(each),
          "point",
          leftOut(index > 0 ? ` of ${each.name}` : ""),
        ),
      ),
    others.length > 0 && `For ${others.map(({ name }) => name).join(", ")}, use chart --y.`,
  ];
  const plots = statistics.map((each) => ({
    ...size,
    ...plot(data, each, layout, x, isLog(each), options.levels),
  }));
  const title = titleOf(subjectOf(statistics.filter((each) => each !== beside)), layout);
  const trials = trialsBehind(statistics[0], rows);
  return assemble({ layout, data, plots, title, notes, trials }, options);
}

/** Each statistic takes a column of all the panels, so many panels leave room for only one. */
function fittingStatistics(
  rows: readonly Row[],
  { panels, levels }: Layout,
  room: number | undefined,
): ReturnType<typeof usualStatistics> {
  const usual = usualStatistics(rows);
  // With one size, density is the same picture as survivors with other numbers on its axis.
  const repeats = panels.length > 0 && levels.size.length === 1;
  const drawn = usual.drawn.filter(
    ({ name }, index) => !(repeats && index > 0 && name === "density"),
  );
  const most = room || panels.length > FEW_PANELS ? 1 : drawn.length;
  return { drawn: drawn.slice(0, most), others: [...drawn.slice(most), ...usual.others] };
}

/** Such as "Average survivors and activity". Density is only survivors on another scale. */
function subjectOf([first, ...others]: readonly Statistic[]): string {
  const names = others.map(({ name }) => name).filter((name) => name !== "density");
  return listed([first.label, ...names]);
}

/** A null breaks the line. A band that reaches 0 on a log scale stops at a tenth of its mean. */
function valuesOf(row: Row, statistic: Statistic, log: boolean): Fragment {
  const { name, column, interval, count } = statistic;
  const value = placeable(figureOf(row, column), log);
  const ends = interval?.(row)?.map(forChart);
  const figures: Fragment = { [column]: value };
  if (count) figures[count] = figureOf(row, count);
  if ("fitted" in row) figures.fitted = placeable(figureOf(row, "fitted"), log);
  if ("crossing" in row) figures.crossing = figureOf(row, "crossing");
  if (value === null || !ends) return figures;
  figures[`${name}_low`] = log ? Math.max(ends[0], value / 10) : ends[0];
  figures[`${name}_high`] = ends[1];
  return figures;
}

function plot(
  data: readonly Fragment[],
  statistic: Statistic,
  layout: Layout,
  x: Horizontal,
  log: boolean,
  whole: Levels | undefined,
): Pick<Plot, "spec" | "ownScales"> {
  const { name, column, label, axisTitle } = statistic;
  const format = formatOf(statistic);
  const { by, dash, levels } = layout;
  const [low, high] = [`${name}_low`, `${name}_high`];
  const banded = data.some((datum) => high in datum);
  const title = layout.panels.length > FEW_PANELS ? label : axisTitle;
  const alsoOnY = [low, high, "fitted"];
  const { encoding: y, ownScales } = vertical(data, column, title, format, log, alsoOnY);
  const color = by ? {} : { color: PALETTE[0] };
  const crowding = levels[layout.x].length;
  const many = by !== undefined && levels[by].length > PALETTE.length;
  const band = {
    mark: x.continuous
      ? { type: "area", opacity: many ? 0.12 : 0.2, ...color }
      : { type: "rule", strokeWidth: 1.5, ...color },
    encoding: {
      y: { ...y, field: low },
      y2: { field: high },
      ...(dash && { detail: { field: "dash" } }),
    },
  };
  const line = {
    mark: { type: "line", strokeWidth: many ? 1.25 : 1.75, strokeJoin: "round", ...color },
    encoding: { y, ...(dash && { strokeDash: dashEncoding(layout, dash) }) },
  };
  const details = [
    { field: column, title: label, format },
    ...(banded ? [{ field: low, title: "95% from", format }] : []),
    ...(banded ? [{ field: high, title: "95% to", format }] : []),
    ...(data[0].trials === undefined ? [] : [{ field: "trials", title: "Trials" }]),
    ...(statistic.count ? [{ field: statistic.count, title: "With a value" }] : []),
  ];
  const size = !x.continuous ? 60 : crowding > 60 ? 5 : crowding > 30 || many || dash ? 16 : 32;
  const markers = {
    mark: { type: "circle", size, opacity: 1, ...color },
    encoding: { y, tooltip: tooltip(layout, details) },
  };
  const sideBySide = by && !x.continuous;
  const spec = {
    encoding: {
      x: x.encoding,
      ...(by && { color: colorEncoding(by, levels, whole) }),
      ...(sideBySide && { xOffset: { field: "series", scale: { domain: levels[by] } } }),
    },
    layer: [
      ...(banded ? [band] : []),
      ...(x.continuous ? [line] : []),
      ...(!x.continuous || data.length <= MOST_MARKERS ? [markers] : []),
      ...("fitted" in data[0] ? fitLayers(x.encoding, y, "crossing" in data[0]) : []),
    ],
  };
  return { spec, ownScales };
}

/** A row may have the value that a model gives there as `fitted`, and a place along x as `crossing`. */
export function fitLayers(x: Fragment, y: Fragment, hasCrossings: boolean): Fragment[] {
  const style = { strokeWidth: 1.25, strokeDash: [5, 3] };
  const black = { color: { value: "#000000" }, detail: [{ field: "series" }, { field: "dash" }] };
  const curve = {
    mark: { type: "line", ...style },
    encoding: { y: { ...y, field: "fitted" }, ...black },
  };
  const places = { mark: { type: "rule", ...style }, encoding: { x: { ...x, field: "crossing" } } };
  return hasCrossings ? [curve, places] : [curve];
}

function dashEncoding({ levels }: Layout, axis: AxisName): Fragment {
  return {
    field: "dash",
    type: "nominal",
    title: AXIS[axis].entry.title,
    scale: { domain: levels[axis], range: DASHES },
    legend: { symbolType: "stroke", symbolSize: 700, symbolStrokeColor: "#333333" },
  };
}
