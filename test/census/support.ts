import { censusOf } from "../../src/census/census.js";
import { Landscape, worldOf } from "../../src/life/landscape.js";

export const worldFrom = (pattern, options = {}) =>
  worldOf(Landscape.fromPattern(pattern, options));

export const countsOf = (world) => Object.fromEntries(censusOf(world.space, world.cells));
