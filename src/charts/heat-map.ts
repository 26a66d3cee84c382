import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import { figureOf } from "../measures/measure.js";
import type { Row } from "../measures/measure.js";
import { assemble, plotSize, titleOf, tooltip } from "./figure.js";
import { placeOf, planLayout } from "./layout.js";
import { CHART_ORDER, inOrderOf } from "./levels.js";
import { colorBar, formatOf, labelledPosition, nothingOnLogScale } from "./scales.js";
import { placeable, roomFor } from "./scales.js";
import { GREY, notesOn, statisticToDraw, trialsBehind, usualColor } from "./statistics.js";
import type { ChartOptions } from "./sweep-chart.js";

const EMPTY_CELL = "#dddddd";

/** Whole pixels for each cell where there is room, so that no seams show between them. */
function lengthFor(cells: number, least: number, most: number): number {
  const length = Math.max(least, Math.min(cells * 44, most));
  return length > cells ? length - (length % cells) : length;
}

/** A cell for each point, coloured by `y`: density unless told. `logY` is for the colour. */
export function heatMap(rows: readonly Row[], options: ChartOptions = {}): TopLevelSpec {
  const { y, logY: log = false } = options;
  const layout = planLayout(rows, "heatmap", options);
  const { x, by = "size", levels } = layout;
  const statistic = statisticToDraw(y ?? usualColor(rows), rows);
  const { column, label } = statistic;
  const shown = (row: Row): number | null => placeable(figureOf(row, column), log);
  const data = rows.toSorted(inOrderOf(CHART_ORDER)).map((row) => ({
    ...placeOf(row, layout),
    x: AXIS[x].label(row),
    trials: row.trials,
    [column]: shown(row),
  }));
  const values = rows.flatMap((row) => shown(row) ?? []).sort((a, b) => a - b);
  if (values.length === 0) throw nothingOnLogScale();
  const [least, most] = [values[0], values[values.length - 1]];
  const domain = least < 0 ? [least, Math.max(0, most)] : [0, most || 1];
  const color = colorBar(column, statistic, [least, most], log ? { type: "log" } : { domain });

  const split = layout.panels.length > 0;
  const widest = options.room ? plotSize(layout, 1, options.room).width - 30 : split ? 440 : 680;
  const width = lengthFor(levels[x].length, Math.min(240, widest), roomFor(x, levels, widest));
  const height = lengthFor(levels[by].length, 160, roomFor(by, levels, split ? 260 : 440));
  const spec = {
    mark: { type: "rect", invalid: "show" },
    encoding: {
      x: labelledPosition("x", x, levels, width),
      y: labelledPosition("y", by, levels, height),
      color: { condition: { test: `datum["${column}"] === null`, value: EMPTY_CELL }, ...color },
      tooltip: tooltip(layout, [{ field: column, title: label, format: formatOf(statistic) }]),
    },
  };
  const notes = notesOn(statistic, rows, values.length, "point", GREY);
  const trials = trialsBehind(statistic, rows);
  const plots = [{ width, height, spec }];
  return assemble({ layout, data, plots, title: titleOf(label, layout), notes, trials }, options);
}
