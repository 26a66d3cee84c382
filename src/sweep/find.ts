// `--find` adds points and trials around each crossing, until its place is known. Each round depends on
// nothing but earlier trials, so any workers, shards and interruptions lead to the same rounds.
import { AXIS, SERIES_AXES, groupAlong, joined, numberAt, pointWithout } from "../axes/axes.js";
import type { AxisName, Point, Series } from "../axes/axes.js";
import { InputError, quoted } from "../input/input-error.js";
import type { Row } from "../measures/measure.js";
import { measuresOf } from "../measures/measures.js";
import { intervalCells, quantityNamed } from "../measures/quantity.js";
import { lastOf } from "../players/player.js";
import { parseRule } from "../rules/rule.js";
import { sizeUnder } from "../rules/space.js";
import { crossingsOf } from "../stats/crossing.js";
import type { Crossing } from "../stats/crossing.js";
import { highestBy } from "../stats/curve.js";
import { searchedAxis, trialsIn } from "../trials/spec.js";
import type { Sought, Spec, TrialRange } from "../trials/spec.js";

export const USUAL_FIND_PRECISION = 0.005;

/** A crossing, with the point of its curve. */
export interface Found extends Partial<Point> {
  readonly axis: AxisName;
  readonly direction: "rising" | "falling";
  readonly value: number;
  readonly ci95_low: number;
  readonly ci95_high: number;
  readonly isPrecise: boolean;
}

export function parseFind(text: string, spec: Spec): Sought {
  const [, name, typed = "", percent] =
    /^(.+?)\s*=\s*(-?[\d.]+(?:e[-+]?\d+)?)\s*(%?)$/i.exec(text.trim()) ?? [];
  const level = Number(typed) / (percent ? 100 : 1);
  if (!name || Number.isNaN(level))
    throw new InputError(`${quoted(text)} is not a statistic and a level, such as extinct=0.5.`);
  const { statistic, least } = quantityNamed(name, measuresOf(spec));
  if (level <= least || (statistic.isShare && level >= 1)) {
    throw new InputError(
      `${statistic.name} can never pass ${level}. Give a level that it can be on both sides of.`,
    );
  }
  if (spec.trials < 2) throw new InputError("it needs at least 2 trials at each point.");
  if (!searchedAxis(spec)) {
    throw new InputError(
      "it needs several chances, or several values of one of synchrony, noise and square sizes, to search between.",
    );
  }
  return { statistic: statistic.name, level };
}

/** The series that differ only along the searched axis. */
export const curvesOf = <T>(
  items: readonly T[],
  spec: Spec,
  seriesOfItem: (item: T) => Series,
): T[][] =>
  groupAlong(
    SERIES_AXES.filter((axis) => axis !== searchedAxis(spec)),
    items,
    seriesOfItem,
  );

function crossingsAlong(rows: readonly Row[], spec: Spec): { known: Row[]; crossings: Crossing[] } {
  const quantity = quantityNamed(spec.find!.statistic, measuresOf(spec));
  const known = rows.filter((row) => quantity.at(row));
  const curve = known.map((row) => ({
    x: numberAt(searchedAxis(spec), row),
    mean: quantity.at(row)!,
  }));
  return { known, crossings: crossingsOf(curve, spec.find!.level) };
}

/** Along chance and synchrony the precision is a distance. Along noise and size it is a share of the value. */
const isPrecise = ({ value, low, high }: Crossing, spec: Spec): boolean =>
  (high - low) / 2 <= spec.precision! * (searchedAxis(spec).entry.scale === "share" ? 1 : value);

export function foundIn(summary: readonly Row[], spec: Spec): Found[] {
  const axis = searchedAxis(spec);
  const final = summary.filter(({ generations }) => generations === lastOf(spec));
  return curvesOf(final, spec, (row) => row).flatMap((rows) =>
    crossingsAlong(rows, spec).crossings.map((crossing) => ({
      ...pointWithout(axis, rows[0]),
      axis: axis.name,
      direction: crossing.rises ? "rising" : "falling",
      ...intervalCells(crossing),
      isPrecise: isPrecise(crossing, spec),
    })),
  ) as Found[];
}

/** The ranges of one curve after one more round, or undefined if it needs none. `rowOf` sums up a range. */
export function nextRound(
  curve: readonly TrialRange[],
  spec: Spec,
  rowOf: (range: TrialRange) => Row,
): TrialRange[] | undefined {
  const axis = searchedAxis(spec);
  const xOf = ({ series }: TrialRange): number => numberAt(axis, series);
  const byRow = new Map(curve.map((range) => [rowOf(range), range]));
  const { known, crossings } = crossingsAlong([...byRow.keys()], spec);
  const next = new Map(curve.map((range) => [xOf(range), range]));
  for (const crossing of crossings.filter((each) => !isPrecise(each, spec))) {
    const around = [0, 1].map((step) => byRow.get(known[crossing.after + step])!);
    const middle = roundNumberBetween(
      xOf(around[0]),
      xOf(around[1]),
      axis.entry.scale === "whole" ? 0 : 12,
    );
    if (crossing.needsPoints && middle !== undefined && !next.has(middle)) {
      const { series, count } = highestBy(around, (range) => -range.count);
      const fields =
        axis === AXIS.size
          ? sizeUnder(parseRule(series.rule), { rows: middle, cols: middle })
          : axis.fieldsOf(middle);
      next.set(middle, { series: joined(series, fields), first: 1, count });
    } else if (!crossing.needsPoints) {
      const within = curve.filter(
        (range) => xOf(range) >= crossing.low && xOf(range) <= crossing.high,
      );
      for (const range of [...around, ...within])
        next.set(xOf(range), { ...range, count: Math.min(spec.maxTrials!, 2 * range.count) });
    }
  }
  const ranges = [...next.values()].sort((a, b) => xOf(a) - xOf(b));
  return trialsIn(ranges) > trialsIn(curve) ? ranges : undefined;
}

/** The number with the fewest decimals that is near the middle, so that people can read and type it. */
function roundNumberBetween(low: number, high: number, mostDecimals: number): number | undefined {
  const middle = (low + high) / 2;
  const tries = Array.from({ length: mostDecimals + 1 }, (_, decimals) =>
    Number(middle.toFixed(decimals)),
  );
  return tries.find((each) => Math.abs(each - middle) < (high - low) / 4);
}
