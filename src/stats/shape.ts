// The shape of a curve, as far as its trials show it.
import { highest, isClearlyAbove, lowest } from "./curve.js";
import type { CurvePoint } from "./curve.js";
import { average, pairsAmong } from "./estimate.js";
import { topLevel } from "./plateau.js";

/** With enough trials the least wiggle is clear, so a change must also be this part of its scale. */
const LEAST_CHANGE = 0.05;

/** A plateau reaches as far as the means are within this part of the curve's height from its top. */
const PLATEAU_DEPTH = 0.1;
/** It takes this part of the curve's width at half height. The top of a parabola takes 0.45. */
const PLATEAU_WIDTH = 0.6;
const PLATEAU_POINTS = 3;
/** At an end of the curve, the halves of a plateau may differ by this part of the height. */
const MOST_TILT = 0.035;

/** Whether `a` is above `b` both clearly and notably. Without a `scale`, the larger of them is it. */
function standsAbove(
  a: CurvePoint,
  b: CurvePoint,
  comparisons: number,
  scale: number = Math.max(Math.abs(a.mean.value), Math.abs(b.mean.value)),
): boolean {
  return a.mean.value - b.mean.value > LEAST_CHANGE * scale && isClearlyAbove(a, b, comparisons);
}

/**
 * The lows and highs between which the curve rises and falls in turn, or none if it does neither.
 * Any two points may end up being compared, so the allowance is for all pairs.
 */
export function turnsOf<P extends CurvePoint>(curve: readonly P[], scale?: number): P[] {
  const pairs = pairsAmong(curve.length);
  const turns: P[] = [];
  // The lowest and the highest point since the last turn.
  let [low, high] = [curve[0], curve[0]];
  let direction: "up" | "down" | undefined;
  for (const point of curve) {
    if (direction !== "up" && standsAbove(point, low, pairs, scale)) {
      turns.push(low);
      [direction, high] = ["up", point];
    } else if (direction !== "down" && standsAbove(high, point, pairs, scale)) {
      turns.push(high);
      [direction, low] = ["down", point];
    }
    if (point.mean.value < low.mean.value) low = point;
    if (point.mean.value > high.mean.value) high = point;
  }
  return direction ? [...turns, direction === "up" ? high : low] : [];
}

export interface Shape<P> {
  readonly kind: "level" | "rising" | "falling" | "peak" | "U" | "uneven" | "plateau";
  readonly turns: readonly P[];
  /** The points of a plateau, and none for any other shape. */
  readonly plateau: readonly P[];
}

export function kindOf(turns: readonly CurvePoint[]): Exclude<Shape<never>["kind"], "plateau"> {
  if (turns.length === 0) return "level";
  if (turns.length > 3) return "uneven";
  const startsUp = turns[1].mean.value > turns[0].mean.value;
  if (turns.length === 2) return startsUp ? "rising" : "falling";
  return startsUp ? "peak" : "U";
}

/** Changes are held against the height of the whole curve, as a chart that includes 0 shows it. */
export function shapeOf<P extends CurvePoint>(curve: readonly P[]): Shape<P> {
  const floor = Math.min(0, lowest(curve).mean.value);
  const height = Math.max(0, highest(curve).mean.value) - floor;
  const turns = turnsOf(curve, height);
  const kind = kindOf(turns);
  if (kind !== "peak" && kind !== "rising" && kind !== "falling") {
    return { kind, turns, plateau: [] };
  }
  const top = topLevel(curve).value;
  const reaching = (level: number): P[] => {
    const isThere = ({ mean }: P): boolean => mean.value >= level;
    return curve.slice(curve.findIndex(isThere), curve.findLastIndex(isThere) + 1);
  };
  const width = (points: readonly P[]): number => points.at(-1)!.x - points[0].x;
  const plateau = reaching(top - PLATEAU_DEPTH * height);
  // A slope is within 10% of its top for a while too. Its two halves then differ, and a plateau's do not.
  const half = plateau.length >> 1;
  const [early, late] = [plateau.slice(0, half), plateau.slice(-half)].map(
    (part) => average(part.map(({ mean }) => mean)).value,
  );
  const isLevel =
    Math.abs(early - late) <=
    (plateau[0] === curve[0] || plateau.at(-1) === curve.at(-1) ? MOST_TILT : PLATEAU_DEPTH) *
      height;
  const isWide =
    plateau.length >= PLATEAU_POINTS &&
    isLevel &&
    plateau.length < curve.length &&
    width(plateau) >= PLATEAU_WIDTH * width(reaching((top + floor) / 2));
  return isWide ? { kind: "plateau", turns, plateau } : { kind, turns, plateau: [] };
}
