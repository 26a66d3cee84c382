// The top of a curve: where it may be, and how high it is.
import { highest, isClearlyAbove, lowest } from "./curve.js";
import type { CurvePoint } from "./curve.js";
import { average, pairsAmong } from "./estimate.js";
import type { Estimate } from "./estimate.js";

/**
 * The points among which the true highest lies, in 95% of sweeps. Noise has a say in which mean is
 * highest, so the allowance is for all pairs. A noisy mean can escape being ruled out where a higher,
 * steadier one does not. Naming only the lower would read as a ranking, so both are kept.
 */
export function contenders<P extends CurvePoint>(curve: readonly P[]): P[] {
  const [best, pairs] = [highest(curve), pairsAmong(curve.length)];
  const weakest = lowest(curve.filter((point) => !isClearlyAbove(best, point, pairs)));
  return curve.filter(({ mean }) => mean.value >= weakest.mean.value);
}

/** With few trials the contenders take in the shoulders of the top, so this is their middle half. */
export function topPoints<P extends CurvePoint>(curve: readonly P[]): P[] {
  const half = (highest(curve).mean.value + lowest(curve).mean.value) / 2;
  // Single trials rule nothing out, so there the upper half of the range has to do.
  const isUntested = curve.some(({ mean }) => Number.isNaN(mean.variance));
  const wide = isUntested ? curve.filter(({ mean }) => mean.value >= half) : contenders(curve);
  const quarter = Math.floor(wide.length / 4);
  return wide.slice(quarter, wide.length - quarter);
}

export const topLevel = (curve: readonly CurvePoint[]): Estimate =>
  average(topPoints(curve).map(({ mean }) => mean));
