import { WASM_KERNELS } from "../../src/kernels/kernels.js";
import { playTrials } from "../../src/players/choose.js";
import { formatRule } from "../../src/rules/rule.js";

import { trialWorld } from "../../src/trials/recipe.js";

/** One trial of a sweep, for a point whose rule is parsed already. */
export const soupWorld = (point, seed, trial) =>
  trialWorld({ ...point, rule: formatRule(point.rule) }, { seed }, trial);

/** Plays a list of trials, in the layout that would be chosen for so many. */
export function playAll(space, goal, trials, count = trials.length, kernels = WASM_KERNELS) {
  const waiting = trials.map((trial) => ({ key: { seed: 0, chance: 0, trial: 1 }, ...trial }));
  const expected = { trials: count, generations: goal.generations.at(-1) };
  playTrials({ ...goal, space, expected, kernels }, () => waiting.shift());
}
