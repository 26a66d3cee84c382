// For a trial that may be given up, as one that is to settle always may. Whether HashLife saves it must be the same on every machine, and
// however many generations were asked for. So it is tried at set ages, afresh, with a set number of nodes.
// docs/formats.md states the rule, and GROWTH_RULE goes up with any change to it.
import { Cells } from "../../cells/cells.js";
import { Growth } from "../growth.js";
import { lastOf } from "../player.js";
import { HashLife } from "./hashlife.js";
import { Relay } from "./relay.js";

/** A scout may make so many nodes. The last one, just before the trial is given up, gets `atLast` or more. */
const BUDGET = { aGeneration: 16, least: 245_760, atLast: 2 ** 20, most: 2 ** 22 };

/** To tell that a trial has not settled, it is followed until its age has doubled so many more times. */
const DOUBLINGS_TO_FORECAST = 4;

/** Cells that alone take more than this share of the nodes are too irregular to be worth the rest. */
const SHARE_FOR_CELLS = 1 / 16;

class OverBudget extends Error {}

export function playScouting(relay: Relay, start: Cells): void {
  const growth = relay.trial.givenUp && new Growth(start, relay.job.space.rule);
  relay.step(start, 0, (view, generation, population) => {
    // With all measured, the stepping player is only looking for when the trial settled.
    if (!growth || relay.wanted === Infinity) return false;
    const isEndless = growth.isEndless(generation, population);
    if (!isEndless && !growth.isWorthScouting(generation)) return false;
    const budget = Math.max(
      BUDGET.least,
      BUDGET.aGeneration * generation,
      isEndless ? BUDGET.atLast : 0,
    );
    scout(relay, view.cells(), generation, Math.min(budget, BUDGET.most));
    if (relay.wanted === Infinity) return true;
    if (isEndless) relay.trial.givenUp!({ view, generation });
    return isEndless;
  });
}

/** Sees how far HashLife gets from the cells of a generation, and measures all that lies before there. */
function scout(relay: Relay, cells: Cells, from: number, budget: number): void {
  const { space, settle } = relay.job;
  const [life, last] = [new HashLife(space.rule), lastOf(relay.job)];
  let allowed = budget * SHARE_FOR_CELLS;
  life.onGrowth = (nodes) => {
    if (nodes >= allowed) throw new OverBudget();
  };
  let [peak, isUnsettled] = [0, false];
  try {
    life.load(cells);
    allowed = budget;
    // No leap is cut short, so each scout does the same work, whatever its goal.
    while (from + life.elapsed < last) {
      life.leapTowards(Infinity);
      if (settle) peak = Math.max(peak, life.roughPopulation);
    }
    isUnsettled = settle && growsOn(life, from, peak);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
  }

  // With the last generation measured, a trial without a settling time would say that it has none.
  const horizon = Math.min(from + life.elapsed, settle && !isUnsettled ? last - 1 : last);
  if (life.elapsed === 0 || relay.wanted > horizon) return;
  life.onGrowth = () => {};
  life.load(cells);
  while (relay.wanted <= horizon) {
    life.advanceTo(relay.wanted - from);
    relay.measureTree(life.cells());
  }
}

/** Whether the cells go on to outnumber their peak so far by more than any oscillator could account for. */
function growsOn(life: HashLife, from: number, peak: number): boolean {
  const end = (from + life.elapsed) * 2 ** DOUBLINGS_TO_FORECAST;
  while (life.elapsed < end) {
    life.leapTowards(Infinity);
    if (life.roughPopulation > 2 * peak) return true;
  }
  // A replicator's copies may cancel out after each leap, and be most just before a power of two.
  life.advanceTo(2 ** Math.ceil(Math.log2(from + life.elapsed + 1)) - 1 - from);
  return life.roughPopulation > 16 * peak;
}
