import { moved } from "../cells/bitmap.js";
import type { Bitmap } from "../cells/bitmap.js";
import type { Named } from "./identify.js";

/** Objects that were told apart together, and the corner from which their phases are measured. */
export interface Group {
  readonly top: number;
  readonly left: number;
  readonly objects: readonly Named[];
}

/** The cells that an object of a group has now, at their place. */
export const cellsOf = ({ top, left }: Group, { cycle }: Named): Bitmap =>
  moved(cycle.phases[0], top, left);
