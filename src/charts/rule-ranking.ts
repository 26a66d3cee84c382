import type { TopLevelSpec } from "vega-lite";
import { AXIS, pointOf } from "../axes/axes.js";
import { counted, formatCount } from "../input/input-error.js";
import { forChart } from "../measures/mean.js";
import type { Row } from "../measures/measure.js";
import { RULE_NAMES } from "../rules/names.js";
import { lowered } from "../stats/wording.js";
import { assembleView } from "./figure.js";
import { CHART_LIMITS } from "./layout.js";
import { rankedBy } from "./many-rules.js";
import { ruleFigure } from "./rule-figure.js";
import { PALETTE, formatOf, logTicks, nothingOnLogScale } from "./scales.js";
import { leftOut, notesOn } from "./statistics.js";
import type { ChartOptions } from "./sweep-chart.js";
import { textWidth } from "./text-width.js";

const ON_A_PAGE = { rowHeight: 13, labelSize: 10 };
/** Here a row must be easy to point at. */
const IN_A_WINDOW = { rowHeight: 18, labelSize: 11 };
/** In pixels, of a column with its labels. */
const NARROWEST_PART = 340;
/** How many are drawn from each end of a ranking that is too long to draw whole. */
const ENDS = { first: 40, last: 10 };

/** A labelled dot for each rule, from the highest down, in as many columns as keep it near a page. */
export function ruleRanking(all: readonly Row[], options: ChartOptions = {}): TopLevelSpec {
  const { rows, statistic, notes, ...figure } = ruleFigure(all, options);
  const { column, label, axisTitle } = statistic;
  const log = options.logY ?? false;
  const ranked = rankedBy(rows, statistic).filter(({ value }) => value > 0 || !log);
  if (ranked.length === 0) throw nothingOnLogScale();
  const isCut = ranked.length > CHART_LIMITS.rankedRules;
  const shown = ranked.filter(
    ({ row }, index) =>
      !isCut ||
      index < ENDS.first ||
      index >= ranked.length - ENDS.last ||
      RULE_NAMES.has(row.rule),
  );
  const { room } = options;
  const { rowHeight, labelSize } = room ? IN_A_WINDOW : ON_A_PAGE;
  const wanted = Math.ceil(Math.sqrt(shown.length / 36));
  const fitting = Math.max(1, Math.floor((room ?? Infinity) / NARROWEST_PART));
  const length = Math.ceil(shown.length / Math.min(wanted, fitting));
  const data = shown.map(({ row, value, rank }, index) => {
    const [low = value, high = value] = statistic.interval?.(row)?.map(forChart) ?? [];
    return {
      ...pointOf(row),
      name: `${formatCount(rank)}. ${AXIS.rule.phrase(row).replace("rule ", "")}`,
      named: RULE_NAMES.has(row.rule),
      part: Math.floor(index / length),
      place: index % length,
      [column]: value,
      low: log ? Math.max(low, value / 10) : low,
      high,
    };
  });

  const least = Math.min(...data.map(({ low }) => low));
  const most = Math.max(...data.map(({ high }) => high));
  const parts = data.at(-1)!.part + 1;
  const labelWidths = data.map(({ name }) => textWidth(name, labelSize, false));
  const widthInRoom = room && Math.max(80, room / parts - Math.max(...labelWidths) - 36);
  const width = widthInRoom ?? (parts === 1 ? 400 : 170);
  const x = {
    type: "quantitative",
    title: log ? `${label}, log scale` : width >= 300 ? axisTitle : label,
    scale: log
      ? { type: "log", domain: [least, most], nice: false }
      : { domain: [Math.min(0, least), Math.max(0, most) || 1], nice: false },
    axis: {
      orient: "top",
      labelOverlap: "parity",
      labelSeparation: 6,
      format: formatOf(statistic),
      tickCount: width >= 300 ? 6 : 4,
      ...(log && { values: logTicks(least, most) }),
    },
  };
  const colored = (usual: string): object => ({
    condition: { test: "datum.named", value: PALETTE[5] },
    value: usual,
  });
  const y = {
    field: "place",
    type: "quantitative",
    axis: null,
    scale: { domain: [length - 0.5, -0.7], nice: false, zero: false },
  };
  const tooltip = [
    { field: "name", type: "nominal", title: "Rule" },
    { field: column, type: "quantitative", title: "Value", format: formatOf(statistic) },
  ];
  const layer = [
    // These lead the eye from a label to its dot.
    {
      mark: { type: "rule", color: "#e0e0e0" },
      encoding: { x: { ...x, field: "low" }, x2: { value: 0 } },
    },
    {
      mark: { type: "rule", opacity: 0.6 },
      encoding: { x: { ...x, field: "low" }, x2: { field: "high" }, color: colored(PALETTE[0]) },
    },
    {
      mark: { type: "circle", size: 36, opacity: 1 },
      encoding: { x: { ...x, field: column }, color: colored(PALETTE[0]), tooltip },
    },
    {
      mark: { type: "text", align: "right", x: -8, fontSize: labelSize },
      encoding: { text: { field: "name" }, color: colored("black"), ...(room && { tooltip }) },
    },
  ];
  const hconcat = Array.from({ length: parts }, (_, part) => ({
    width,
    height: rowHeight * length,
    transform: [{ filter: { field: "part", equal: part } }],
    encoding: { y },
    layer,
  }));
  const labelWidth = Math.min(...labelWidths);
  const allNotes = [
    data.some(({ low, high }) => low < high) && "Lines are 95% confidence intervals.",
    isCut && "These are both ends of the ranking, and any named rules.",
    ...notesOn(statistic, rows, ranked.length, "rule", leftOut()),
    ...notes,
  ];
  const title = `${counted(ranked.length, "rule")} ranked by ${lowered(label)}`;
  const whole = { width: parts * (width + labelWidth), view: { hconcat, spacing: 16 } };
  return assembleView({ ...figure, data, title, notes: allNotes }, whole, options);
}
