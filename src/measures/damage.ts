import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

/** How far one flipped cell has spread, which tells order from chaos. */
export const damage: Measure = averaged({
  name: "damage",
  unit: "cells that differ",
  meaning:
    "Damage is the number of cells that differ from those of a twin trial, whose middle cell began flipped.",
  least: 0,
  twin: {
    change: (start, { rows, cols }) =>
      start.setState(rows >> 1, cols >> 1, Number(!start.get(rows >> 1, cols >> 1))),
    compare: (a, b) => a.differencesFrom(b),
  },
});
