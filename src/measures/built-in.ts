import { activity } from "./activity.js";
import { clusters } from "./clusters.js";
import { damage } from "./damage.js";
import { dying } from "./dying.js";
import { entropy } from "./entropy.js";
import { largestCluster } from "./largest-cluster.js";
import type { Measure } from "./measure.js";
import { settling } from "./settling.js";
import { survivors } from "./survivors.js";

/** In the order of their columns. A new measure goes last, so that released columns stay put. */
export const BUILT_IN: readonly Measure[] = [
  survivors,
  settling,
  activity,
  damage,
  entropy,
  clusters,
  largestCluster,
  dying,
];
