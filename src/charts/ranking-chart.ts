import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import type { AxisName } from "../axes/axes.js";
import { forChart } from "../measures/mean.js";
import { figureOf } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { assemble } from "./figure.js";
import type { Caption } from "./figure.js";
import { levelsOf } from "./levels.js";
import { PALETTE } from "./scales.js";
import { formatOf, notesOn, trialsBehind } from "./statistics.js";

const ROW_HEIGHT = 22;

/** A bar for each row, in the order given. The rows differ only along `axis`. */
export function rankingChart(
  rows: readonly Row[],
  axis: AxisName,
  statistic: Statistic,
  caption: Caption = {},
): TopLevelSpec {
  const data = rows.map((row) => {
    const [low, high] = statistic.interval?.(row)?.map(forChart) ?? [];
    return { name: AXIS[axis].label(row), value: figureOf(row, statistic.column), low, high };
  });
  const banded = data.some(({ high }) => high !== undefined);
  const x = {
    type: "quantitative",
    title: statistic.axisTitle,
    axis: { format: formatOf(statistic), tickCount: 6 },
  };
  const bars = {
    mark: { type: "bar", color: PALETTE[4] },
    encoding: { x: { ...x, field: "value" } },
  };
  const intervals = {
    mark: { type: "rule", strokeWidth: 1.5 },
    encoding: { x: { ...x, field: "low" }, x2: { field: "high" } },
  };
  const spec = {
    encoding: { y: { field: "name", type: "nominal", title: null, sort: null } },
    layer: [bars, ...(banded ? [intervals] : [])],
  };
  const figure = {
    layout: { levels: levelsOf(rows), split: [], panels: [] },
    data,
    plots: [{ width: 400, height: ROW_HEIGHT * rows.length, spec }],
    title: `${statistic.label} by ${AXIS[axis].entry.title.toLowerCase()}`,
    notes: [banded && "Black lines are 95% confidence intervals.", ...notesOn(statistic, rows)],
    trials: trialsBehind(statistic, rows),
  };
  return assemble(figure, caption);
}
