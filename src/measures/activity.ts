import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

export const activity: Measure = averaged({
  name: "activity",
  unit: "cells about to change",
  meaning: "Activity is the number of cells that one more step of the rule would change.",
  least: 0,
  observe: (view) => view.activity(),
});
