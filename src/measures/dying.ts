import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

export const dying: Measure = averaged({
  name: "dying",
  noun: "number of dying cells",
  unit: "cells",
  meaning: "Dying cells are those in state 2 or higher. They are not among the survivors.",
  least: 0,
  observe: (view) => view.cells().countDying(),
});
