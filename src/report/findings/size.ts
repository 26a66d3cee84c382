// How a measure goes with the size of the grid.
import { isLine } from "../../axes/axes.js";
import { computed, withFigure } from "../../charts/differences.js";
import { figureOf } from "../../measures/measure.js";
import type { Row } from "../../measures/measure.js";
import type { Quantity } from "../../measures/quantity.js";
import { average, interval95, isClearlyPositive } from "../../stats/estimate.js";
import type { Interval } from "../../stats/estimate.js";
import { POWER, fitModel } from "../../stats/models.js";
import type { Fitted } from "../../stats/models.js";
import { fromEstimates } from "../../stats/resample.js";
import { kindOf, turnsOf } from "../../stats/shape.js";
import { capitalised, listed, lowered, rounded, roundingFor } from "../../stats/wording.js";
import { sentences, withDecimals, withInterval } from "../../stats/wording.js";
import { trialsAmong } from "../../store/rows.js";
import type { SummaryRow } from "../../store/rows.js";
import type { Evidence } from "../evidence.js";
import { at, atAll } from "../places.js";
import { isTested, positionOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { groupedBy, slicesOf, through, topChances } from "../selection.js";
import { course, sayCurve, sayLevel } from "./course.js";
import { chartOf, partNote, said, statementsAbout } from "./finding.js";
import type { Finding, Said } from "./finding.js";

const METHOD =
  "Every size is averaged over the same chances, those at the top of one curve of survivors. A rise " +
  "or fall is a difference of over 5% that passes Welch's test, allowing for all pairs of sizes. A " +
  "power law is a straight line of log mean on log area. With three areas or more, it is " +
  "fitted and tested as in lifesweep fit, and only a law that passes is given. " +
  "It holds for the swept sizes only.";

export function sizeFinding(sweep: Evidence, quantity: Quantity): Finding {
  const { rows, focus, varied } = sweep;
  const { measure, statistic } = quantity;
  const ofFocus = through(rows, focus, "chance");
  const top = focus.trials > 1 ? topChances(ofFocus) : [focus];
  const chances = new Set(top.map(({ chance }) => chance));
  const slices = slicesOf(
    rows.filter(({ chance }) => chances.has(chance)),
    focus,
    { along: ["size", "chance"], most: 6, limits: { generations: 1 } },
  ).filter((slice) => slice.length > chances.size);
  const where = varied.includes("chance") ? atAll("chance", top, ofFocus) : "";

  // Survivors rise with area as a matter of course, and density shows what else there is to see.
  const drawn = quantity.perCell ?? quantity;
  const curves = slices.map((slice) =>
    bySize(slice, drawn).map(({ row: { chance, ...row }, mean }) => {
      const interval = interval95(mean);
      const point = (chances.size > 1 ? row : { ...row, chance }) as Row;
      return withFigure(point, { ...interval, low: Math.max(drawn.least, interval.low) });
    }),
  );
  const { label, axisTitle } = drawn.statistic;
  const note = chances.size > 1 ? `Each point is the average ${where}.` : undefined;
  return {
    heading: `${statistic.label} by size`,
    method: METHOD,
    measure,
    axis: "size",
    ...statementsAbout(sweep, slices, ["size", "chance"], (slice) => {
      const samples = bySize(slice, quantity);
      const sizes = groupedBy(slice, "size").map((group) => standIn(group, quantity));
      const { headline, text } = sayCurve(sizes, samples, "size", quantity, () =>
        saySizes(slice, samples, quantity),
      );
      const placed = (words: string): string =>
        where ? `${capitalised(where)}, ${lowered(words)}` : words;
      return { headline: headline && placed(headline), text: placed(text) };
    }),
    figures: [
      ...(curves.some((curve) => curve.length > 1)
        ? chartOf(sweep, curves, { x: "size", y: computed(label, axisTitle), note })
        : []),
      ...partNote(sweep, slices),
    ],
  };
}

/** One row for a size. If a mean is unknown it is such a row, with the shares of all the chances. */
function standIn(group: readonly SummaryRow[], quantity: Quantity): SummaryRow {
  const unknown = group.find((row) => !quantity.at(row));
  if (!unknown) return group[0];
  const trials = trialsAmong(group);
  const shares = quantity.measure.statistics
    .filter(({ isShare }) => isShare)
    .map(({ column }) => [
      column,
      group.reduce((sum, row) => sum + (figureOf(row, column) ?? NaN) * row.trials, 0) / trials,
    ]);
  return { ...unknown, ...Object.fromEntries(shares) };
}

/** The average over the slice's chances, for each size at which all of them are known. */
function bySize(slice: readonly SummaryRow[], quantity: Quantity): Sample[] {
  const samples = groupedBy(slice, "size").flatMap((group) => {
    const means = group.flatMap((row) => quantity.at(row) ?? []);
    if (means.length < group.length) return [];
    return [{ row: group[0], x: positionOf("size", group[0]), mean: average(means) }];
  });
  return samples.some(isTested) ? samples.filter(isTested) : samples;
}

function saySizes(
  slice: readonly SummaryRow[],
  samples: readonly Sample[],
  quantity: Quantity,
): Said {
  const law = samples.every(({ mean }) => isClearlyPositive(mean))
    ? fitModel(POWER, fromEstimates(samples))
    : undefined;
  const trend = sayTrend(samples, quantity);
  const { label } = quantity.statistic;
  const extent = slice.every(isLine) ? "length" : "area";
  const power = (exponent: string): string => `${extent} to the power ${exponent}`;
  const fit =
    law &&
    (!law.isRuledOut
      ? `A power law fits (${pValue(law)}): ${power(withInterval(law, -Infinity, 1))}, ${againstProportion(law)}.`
      : `No power law fits (${pValue(law)}).`);
  if (!quantity.perCell) {
    return {
      headline: trend.headline,
      text: sentences(trend.text, kindOf(turnsOf(samples)) !== "level" && fit),
    };
  }
  const density = sayTrend(bySize(slice, quantity.perCell), quantity.perCell);
  const headline =
    law && !law.isRuledOut
      ? `${label} went with the ${extent}, ${againstProportion(law)}: as ${power(roundingFor(law, 1)(law.value))}`
      : density.headline;
  return { headline, text: sentences(trend.text, fit, density.text) };
}

function sayTrend(samples: readonly Sample[], quantity: Quantity): Said {
  const { label } = quantity.statistic;
  const turns = turnsOf(samples);
  // Grids of one area and different shapes lie in no order along which a mean could rise or fall.
  if (new Set(samples.map(({ x }) => x)).size < samples.length) {
    const ranked = samples.toSorted((a, b) => b.mean.value - a.mean.value);
    const all = (figure: (sample: Sample) => string): string =>
      `${label} came to ${listed(ranked.map((each) => `${figure(each)} ${at("size", each.row)}`))}${turns.length === 0 ? ", with no clear difference" : ""}`;
    return {
      headline: all(({ mean }) => rounded(mean)),
      text: `${all(({ mean }) => shown(mean, quantity))}.`,
    };
  }
  if (turns.length === 0) return said(`${label} ${sayLevel(samples, "size")}`);
  const detail = course(turns, "size", quantity);
  if (kindOf(turns) === "U") {
    const headline = `${label} ${quantity.statistic.isPlural ? "were" : "was"} lowest ${at("size", turns[1].row)}`;
    return { headline, text: `${headline}: the means ${detail}.` };
  }
  return { headline: `${label} ${course(turns, "size")}`, text: `${label} ${detail}.` };
}

const pValue = ({ p }: Fitted): string =>
  p < 0.001
    ? "test of the fit: p < 0.001"
    : `test of the fit: p = ${withDecimals(p, p < 0.1 ? 3 : 2)}`;

/** The margin is for rounding, where every trial gives the same. */
function againstProportion({ low, high }: Interval): string {
  if (low > 1 + 1e-9) return "faster than in proportion";
  return high < 1 - 1e-9 ? "slower than in proportion" : "about in proportion";
}
