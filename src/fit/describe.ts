// Fits in words, and drawn over their data.
import { placeOf } from "../charts/layout.js";
import type { TopLevelSpec } from "vega-lite";
import { AXIS } from "../axes/axes.js";
import { groupingOf, plainColor } from "../charts/distribution.js";
import { assemble, plotSize } from "../charts/figure.js";
import type { Caption } from "../charts/figure.js";
import { colorEncoding, vertical } from "../charts/scales.js";
import { fitLayers, sweepChart } from "../charts/sweep-chart.js";
import { figureOf } from "../measures/measure.js";
import type { Row, Statistic } from "../measures/measure.js";
import { capitalised, listed, lowered, plain, withInterval } from "../stats/wording.js";
import type { Curves } from "./curves.js";
import type { CurveFit, Fit, Ranged } from "./fit.js";
import type { FitRequest, ModelName } from "./request.js";

const FIGURES: Readonly<Record<ModelName, string>> = {
  power: "exponent",
  exponential: "time constant",
  crossing: "crossing",
  tail: "exponent",
};

const shownFigure = ({ value, ci95_low: low, ci95_high: high }: Ranged): string =>
  low === null || high === null ? plain(value) : withInterval({ value, low, high });

function titleOfFit(
  { quantity: { statistic }, axis }: Curves,
  { model, level = 0.5 }: FitRequest,
): string {
  const x = axis === AXIS.size ? "side" : axis?.entry.title.toLowerCase();
  return {
    power: `${statistic.label} as a power of ${x}`,
    exponential: `${statistic.label} as an exponential approach to a level, by ${x}`,
    crossing: `The ${x} at which ${lowered(statistic.label)} ${statistic.isPlural ? "cross" : "crosses"} ${level}`,
    tail: `The tail of ${lowered(statistic.ofTrial?.label ?? statistic.label)} as a power law`,
  }[model];
}

export function sayFits(outcomes: readonly CurveFit[], all: Curves, request: FitRequest): string {
  const fits = outcomes.flatMap((each) => each.fits);
  const method = fits.some(({ ci95_low }) => ci95_low !== null)
    ? `Brackets hold 95% intervals, from ${all.hasTrials ? "resampling whole trials" : "the intervals in the summary"}.`
    : "These results do not show how uncertain the figures are. That takes a sweep with several trials a point, most of which have a value that the model can use.";
  const paragraphs = outcomes.map(({ subject, fits: own, remark }) =>
    [
      subject && `${capitalised(subject)}:`,
      ...[...own.flatMap((fit) => sayFit(fit, request.model)), remark]
        .filter(Boolean)
        .map((line) => `  ${line}`),
    ]
      .filter(Boolean)
      .join("\n"),
  );
  return [`${titleOfFit(all, request)}. ${method}`, ...paragraphs].join("\n\n");
}

function sayFit(fit: Fit, model: ModelName): (string | false)[] {
  const { direction, level, holds, p, ranges = [] } = fit;
  const over = ({ from, to }: Ranged): string => `from ${plain(from)} to ${plain(to)}`;
  if (direction)
    return [
      `It ${direction === "rising" ? "rises" : "falls"} through the level at ${shownFigure(fit)}.`,
    ];
  const chance = p === 0 ? "p < 0.001" : `p = ${plain(p ?? NaN)}`;
  return [
    `The ${FIGURES[model]} is ${shownFigure(fit)}, ${over(fit)}${level === undefined ? "" : `, and the level ${plain(level)}`}.`,
    p !== null &&
      (holds
        ? `The data do not rule the model out (${chance}).`
        : `The model does not fit (${chance}). The figure describes this range only, and its interval allows for luck alone.`),
    ranges.length > 0 && "Over parts of the range:",
    ...ranges.map((range) => `  ${over(range)}: ${shownFigure(range)}`),
  ];
}

export function chartOfFits(
  outcomes: readonly CurveFit[],
  all: Curves,
  request: FitRequest,
  seed: number | undefined,
): TopLevelSpec {
  const { model, options } = request;
  const fitted = outcomes.filter(({ fits }) => fits.length > 0);
  const figures = fitted.map(
    ({ subject, fits }) =>
      listed(fits.map(shownFigure), 4) +
      (subject && ` for ${subject}`) +
      (fits[0].holds === false ? ", where it does not fit" : ""),
  );
  const note = `Dashes show the fit.${figures.length <= 4 ? ` ${capitalised(FIGURES[model])}: ${figures.join("; ")}.` : ""}`;
  const caption = { ...options, title: options.title ?? titleOfFit(all, request), seed, note };
  const rows = outcomes.flatMap(({ drawn }) => drawn);
  if (!all.axis) return tailChart(rows, all.quantity.statistic, caption);
  const logs = model === "power" ? { logX: true, logY: true } : {};
  return sweepChart(rows, { ...caption, x: all.axis.name, y: all.quantity.statistic, ...logs });
}

/** Each row is a bin, with the `share` of the values that reach its `x`, and the `fitted` share. */
function tailChart(rows: readonly Row[], statistic: Statistic, caption: Caption): TopLevelSpec {
  const layout = groupingOf(rows, undefined, 1);
  const data = rows.map((row) => ({
    ...placeOf(row, layout),
    ...Object.fromEntries(["x", "share", "fitted"].map((name) => [name, figureOf(row, name)])),
  }));
  const { encoding: y } = vertical(
    data,
    "share",
    "Share of those in the range that reach it",
    ".2~p",
    true,
    ["fitted"],
  );
  const { encoding: x } = vertical(
    data,
    "x",
    statistic.ofTrial?.axisTitle ?? statistic.axisTitle,
    ",~r",
    true,
  );
  const spec = {
    encoding: { x, ...(layout.by && { color: colorEncoding(layout.by, layout.levels) }) },
    layer: [
      { mark: { type: "circle", size: 32, opacity: 1, ...plainColor(layout) }, encoding: { y } },
      ...fitLayers(x, y, false),
    ],
  };
  const plots = [{ ...plotSize(layout, 1, caption.room), spec }];
  return assemble(
    {
      layout,
      data,
      plots,
      title: "",
      notes: [],
      trials: rows.flatMap(({ trials }) => trials ?? []),
    },
    caption,
  );
}
