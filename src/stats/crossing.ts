// Where a curve crosses a level.
import type { CurvePoint } from "./curve.js";
import type { Interval } from "./estimate.js";
import { forEachDraw, fromEstimates, intervalAmong } from "./resample.js";
import type { Resampled } from "./resample.js";

export interface Crossing extends Interval {
  readonly rises: boolean;
  /** The index of the last point before it. */
  readonly after: number;
  /** Whether more points around it would narrow its interval more than more trials would. */
  readonly needsPoints: boolean;
}

/** A point is clearly on one side of the level if it is so many standard errors from it. */
const CLEAR = 3;

/**
 * One for each time that the curve passes from clearly one side to clearly the other. `dataAt` gives the
 * points from one index to just before another.
 */
export function crossingsOf(
  curve: readonly CurvePoint[],
  level: number,
  dataAt = (from: number, to: number): Resampled => fromEstimates(curve.slice(from, to)),
): Crossing[] {
  const sides = curve.map(({ mean: { value, variance } }) =>
    Math.abs(value - level) > CLEAR * (Math.sqrt(variance) || 0) ? Math.sign(value - level) : 0,
  );
  const clear = [...sides.keys()].filter((at) => sides[at] !== 0);
  return clear.slice(1).flatMap((last, index) => {
    const first = clear[index];
    if (sides[first] === sides[last]) return [];
    // One more point on each side shows how the curve bends.
    const from = sides[first - 1] === sides[first] ? first - 1 : first;
    const to = sides[last + 1] === sides[last] ? last + 1 : last;
    const crossing = crossingIn(
      curve.slice(from, to + 1),
      dataAt(from, to + 1),
      level,
      sides[last],
    );
    return { ...crossing, after: from + crossing.after };
  });
}

function crossingIn(
  points: readonly CurvePoint[],
  data: Resampled,
  level: number,
  endSide: number,
): Crossing {
  const { xs, values } = data;
  // Noise may take the curve across the level and back. So the stretches on the first side are added up.
  const placeIn = (ys: readonly number[]): number => {
    let place = xs[0];
    for (let at = 1; at < xs.length; at++) {
      const before = endSide * (level - ys[at - 1]);
      const after = endSide * (level - ys[at]);
      const share =
        before * after < 0
          ? Math.max(before, after) / Math.abs(before - after)
          : Number(before + after > 0);
      place += share * (xs[at] - xs[at - 1]);
    }
    return place;
  };
  const places: number[] = [];
  forEachDraw(data, (ys) => places.push(placeIn(ys)));
  const { value, low, high } = intervalAmong(placeIn(values), places);
  const after = Math.min(
    xs.length - 2,
    xs.findLastIndex((x) => x <= value),
  );
  // A straight line between two points is as far out as the curve bends. At worst, it may cross anywhere.
  const slope = (at: number): number => (values[at + 1] - values[at]) / (xs[at + 1] - xs[at]);
  const bends = [after - 1, after + 1]
    .map((at) => Math.abs(slope(at) / slope(after) - 1))
    .filter((bend) => !Number.isNaN(bend));
  const bend = bends.length > 0 ? Math.min(1, Math.max(...bends)) : 1;
  const gaps = [value - xs[after], xs[after + 1] - value];
  // Close to a point that was measured, the line cannot be far out. But where all trials agree, as
  // when all have frozen, the curve may have reached that floor long before the point.
  const isAtFloor =
    points[gaps[0] < gaps[1] ? after : after + 1].mean.variance === 0 && !gaps.includes(0);
  const reach = isAtFloor ? Infinity : 3 * Math.min(...gaps);
  const [below, above] = gaps.map((gap) => Math.max(bend / 3, bend ** 2) * Math.min(gap, reach));
  return {
    value,
    low: value - Math.hypot(value - low, below),
    high: value + Math.hypot(high - value, above),
    rises: endSide > 0,
    after,
    needsPoints: below + above > high - low,
  };
}
