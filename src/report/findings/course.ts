// Sentences that findings along any ordered axis share: how a curve runs, and what is unknown of it.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { gapIn, hasGivenUp, saidUnknown } from "../../measures/given-up.js";
import { saidEmpty } from "../../measures/mean.js";
import { figureOf, valuesBehind } from "../../measures/measure.js";
import type { Quantity } from "../../measures/quantity.js";
import { highest, highestBy, lowest } from "../../stats/curve.js";
import { percent, plain, rounded, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { at, atAll, nounOf } from "../places.js";
import { isTested, rowsOf, shown } from "../samples.js";
import type { Sample } from "../samples.js";
import { said } from "./finding.js";
import type { Said } from "./finding.js";

const MOST_TURNS = 6;

/** Such as "fell from 12 at chance 0.1 to 3 at chance 0.5, then rose to 40 at chance 1". */
export function course(turns: readonly Sample[], axis: AxisName, withIntervals?: Quantity): string {
  const stop = ({ mean, row }: Sample): string =>
    `${withIntervals ? shown(mean, withIntervals) : rounded(mean)} ${at(axis, row)}`;
  if (turns.length > MOST_TURNS) {
    return `rose and fell repeatedly, between ${stop(lowest(turns))} and ${stop(highest(turns))}`;
  }
  const legs = turns.slice(1).map((to, index) => {
    const verb = to.mean.value > turns[index].mean.value ? "rose" : "fell";
    return `${verb} ${index === 0 ? `from ${stop(turns[0])} ` : ""}to ${stop(to)}`;
  });
  return legs.join(", then ");
}

/** Such as "between 81 and 86". Ends that are alike in size get the same digits, the fewer of the two. */
export function span(samples: readonly Sample[]): string {
  const ends = [lowest(samples), highest(samples)].map(({ mean }) => mean);
  const vaguer = highestBy(ends, ({ variance }) => variance);
  const areAlike = Math.abs(ends[1].value) < 3 * Math.abs(ends[0].value);
  const [low, high] = ends.map((end) =>
    rounded(areAlike && vaguer.variance > 0 ? { ...vaguer, value: end.value } : end),
  );
  // Very uncertain ends may round alike though they are far apart.
  if (low === high && !areAlike && ends[0].value !== ends[1].value)
    return `between ${plain(ends[0].value)} and ${plain(ends[1].value)}`;
  return low === high ? `near ${low}` : `between ${low} and ${high}`;
}

/** Follows the name of what is level. */
export const sayLevel = (samples: readonly Sample[], axis: AxisName): string =>
  `showed no clear rise or fall ${AXIS[axis].entry.shapes === "time" ? "over time" : `with ${nounOf(axis, false)}`}: the means lay ${span(samples)}`;

const sayOnly = ({ mean, row }: Sample, axis: AxisName, quantity: Quantity): string =>
  `${quantity.statistic.label} came to ${shown(mean, quantity)} ${at(axis, row)}.`;

/** For a curve that has no shape to tell of, because it is constant or rests on single trials. */
function sayShapeless(
  samples: readonly Sample[],
  axis: AxisName,
  quantity: Quantity,
): Said | undefined {
  const { measure, statistic } = quantity;
  const [low, high] = [lowest(samples), highest(samples)];

  if (measure.perCell && high.mean.value === 0) return said(saidEmpty(rowsOf(samples)));
  if (samples.length === 1) return { text: sayOnly(low, axis, quantity) };
  if (low.mean.value === high.mean.value) {
    return said(`${statistic.label} came to ${rounded(low.mean)} at every ${nounOf(axis, false)}`);
  }
  if (samples.every(isTested)) return undefined;
  return said(
    `${statistic.ofTrial?.label ?? statistic.label} in single trials ranged from ${rounded(low.mean)} ` +
      `${at(axis, low.row)} to ${rounded(high.mean)} ${at(axis, high.row)}`,
  );
}

/** The points without a mean, if there are any. */
function sayUnknown(
  curve: readonly SummaryRow[],
  samples: readonly Sample[],
  axis: AxisName,
  { statistic }: Quantity,
): string | false {
  const known = new Set(samples.map(({ row }) => row));
  const unknown = curve.filter((row) => !known.has(row));
  const isEmpty = (row: SummaryRow): boolean => figureOf(row, statistic.column) === null;
  const reasons = new Set(
    unknown.map((row) => (isEmpty(row) ? gapIn([row], statistic) : "only one trial has a value")),
  );
  const why = [...reasons].join(" or ");
  return (
    unknown.length > 0 && `${saidUnknown(statistic)} ${atAll(axis, unknown, curve)}, where ${why}.`
  );
}

/** The share of trials that have a value still tells where a censored measure is highest. */
function sayLowestShare(
  curve: readonly SummaryRow[],
  axis: AxisName,
  { measure }: Quantity,
): string | false {
  const share = measure.statistics.find(({ isShare }) => isShare);
  if (!measure.censored || !share || curve.some(hasGivenUp)) return false;
  const shareAt = (row: SummaryRow): number => figureOf(row, share.column)!;
  const least = shareAt(highestBy(curve, (row) => -shareAt(row)));
  const lowestRows = curve.filter((row) => shareAt(row) === least);
  return `The ${share.axisTitle.toLowerCase()} was lowest ${atAll(axis, lowestRows, curve)}: ${percent(least)}.`;
}

/** A user's function may give no value, and a mean is then of fewer trials than the method says. */
export function sayFewValues(
  rows: readonly SummaryRow[],
  axis: AxisName | undefined,
  { measure }: Quantity,
): string | false {
  const valuesAt = (row: SummaryRow): number =>
    valuesBehind(row, measure.statistics[0]) ?? row.trials;
  const row = highestBy(rows, (each) => -valuesAt(each) / each.trials);
  if (valuesAt(row) === row.trials) return false;
  const count = `${plain(valuesAt(row))} of ${plain(row.trials)}`;
  return `Only trials with a value count: ${sentences(rows.length > 1 && "as few as", count, rows.length > 1 && axis && at(axis, row))}.`;
}

/** What must be said of a curve before any shape, or instead of one. */
export function sayCurve(
  curve: readonly SummaryRow[],
  samples: readonly Sample[],
  axis: AxisName,
  quantity: Quantity,
  sayShape: () => Said,
): Said {
  const unknown = sayUnknown(curve, samples, axis, quantity);
  // The unknown means of a censored measure are its highest, and so are those of points where soups were
  // given up. So the known ones must not be ranked as if they were all.
  if (unknown && (quantity.measure.censored || curve.some(hasGivenUp))) {
    const rest =
      samples.length > 1
        ? `Elsewhere the means lay ${span(samples)}.`
        : samples.length > 0 && sayOnly(samples[0], axis, quantity);
    return { text: sentences(unknown, sayLowestShare(curve, axis, quantity), rest) };
  }
  if (samples.length === 0) return { text: sentences(unknown) };
  const { headline, text } = sayShapeless(samples, axis, quantity) ?? sayShape();
  return {
    headline,
    text: sentences(text, unknown, sayFewValues(rowsOf(samples), axis, quantity)),
  };
}
