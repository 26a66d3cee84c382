import { islandSizes } from "../objects/islands.js";
import { averaged } from "./mean.js";
import type { Measure } from "./measure.js";

export const largestCluster: Measure = averaged({
  name: "largest_cluster",
  noun: "largest cluster",
  unit: "cells",
  meaning:
    "The largest cluster is the most live cells that touch one another in turn, at sides or corners.",
  least: 0,
  observe: (view, { space }) =>
    islandSizes(view.cellsWithinReach?.() ?? view.cells(), space).reduce(
      (a, b) => Math.max(a, b),
      0,
    ),
});
