import { asInteger, boxAround, widened } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { CLUSTER_REACH } from "../../../objects/clusters.js";
import type { Cycle } from "../../../objects/cycle.js";

/**
 * A box that glides at a steady speed, in cells a generation. It is where it is at generation 0.
 */
export interface Path extends Rect {
  readonly down: number;
  readonly across: number;
}

/** Generations from `first` to `last`. Either may be infinite, and `first` may be past `last`. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

export const FROM_NOW_ON: Span = { first: 0, last: Infinity };

export const isEmpty = ({ first, last }: Span): boolean => first > last;

export const standing = ({ top, left, rows, cols }: Rect): Path => ({
  top,
  left,
  rows,
  cols,
  down: 0,
  across: 0,
});

/** A gliding box that holds a ship at every generation, and every cell that it could affect. */
export function pathOf(ship: Cycle): Path {
  const [down, across] = [ship.down / ship.phases.length, ship.across / ship.phases.length];
  // Rounded outwards to whole cells.
  const backAtStart = ship.phases.map(({ top, left, rows, cols }, age) => ({
    top: asInteger(Math.floor(top - age * down)),
    left: asInteger(Math.floor(left - age * across)),
    rows: rows + 1,
    cols: cols + 1,
  }));
  const { top, left, rows, cols } = widened(boxAround(backAtStart), CLUSTER_REACH);
  return { top, left, rows, cols, down, across };
}

/** A box around all the places of a gliding box from one generation to another. */
export function sweptBy(
  { top, left, rows, cols, down, across }: Path,
  from: number,
  to: number,
): Rect {
  return {
    top: asInteger(top + Math.floor(Math.min(from * down, to * down))),
    left: asInteger(left + Math.floor(Math.min(from * across, to * across))),
    rows: asInteger(rows + Math.ceil(Math.abs(down) * (to - from)) + 1),
    cols: asInteger(cols + Math.ceil(Math.abs(across) * (to - from)) + 1),
  };
}

/** The generations of a span at which two gliding boxes may overlap. */
export function whileOverlapping(a: Path, b: Path, span: Span): Span {
  const byRows = along(b.top - a.top, a.rows, b.rows, a.down - b.down, span);
  return along(b.left - a.left, a.cols, b.cols, a.across - b.across, byRows);
}

/** The same on one axis, where `b` starts `ahead` of `a`, and `a` is faster by `speed`. */
function along(
  ahead: number,
  lengthOfA: number,
  lengthOfB: number,
  speed: number,
  span: Span,
): Span {
  const enters = ahead - lengthOfA;
  const leaves = ahead + lengthOfB;
  if (speed === 0) return enters < 0 && leaves > 0 ? span : { first: Infinity, last: -Infinity };
  return {
    first: Math.max(span.first, Math.ceil(Math.min(enters / speed, leaves / speed))),
    last: Math.min(span.last, Math.floor(Math.max(enters / speed, leaves / speed))),
  };
}
