import type { Point } from "../../../axes/axes.js";
import type { TrialRow } from "../../../store/rows.js";
import type { Address, Made, PointCensus, SweepView } from "../../api.js";

/** One version of a sweep, from the server's shelf or the page's. The explorer reads only this. */
export interface OpenSweep extends SweepView {
  /** For a sweep that was run in the page: the address of its set-up. */
  readonly setup?: Address | undefined;
  trials(point: Point, first: number, count: number): Promise<TrialRow[]>;
  census(point: Point): Promise<PointCensus>;
  /** One of its `files`, or the address of that. */
  file(file: string): Blob | string;
  make(kind: Made): Promise<string>;
}
