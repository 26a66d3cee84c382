import { islandSizes } from "../objects/islands.js";
import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

export const clusters: Measure = averaged({
  name: "clusters",
  noun: "number of clusters",
  unit: "groups of touching cells",
  meaning: "Live cells that touch, at a side or a corner, are in one cluster.",
  least: 0,
  observe: (view, { space }) =>
    islandSizes(view.cellsWithinReach?.() ?? view.cells(), space).length,
});
