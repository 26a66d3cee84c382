// For a trial that may be given up, as one that is to settle always may. Whether HashLife saves it must be the same on every machine, and
// however many generations were asked for. So it is tried at set ages, afresh, with a set number of nodes.
// docs/formats.md states the rule, and GROWTH_RULE goes up with any change to it.
import { Cells } from "../../cells/cells.js";
import { Growth } from "../growth.js";
import { lastOf } from "../player.js";
import { HashLife } from "./hashlife.js";
import { Relay } from "./relay.js";

/** A scout may make so many nodes. The last one, just before the trial is given up, gets `atLast` or more. */
const BUDGET = { aGeneration: 16, atLast: 2 ** 21, most: 2 ** 22 };

/** A trial counts as unsettled if its population passes twice its peak before its age has doubled so often. */
const DOUBLINGS_TO_FORECAST = 4;

class OverBudget extends Error {}

export function playScouting(relay: Relay, start: Cells): void {
  const growth = relay.trial.givenUp && new Growth(start);
  relay.step(start, 0, (view, generation, population) => {
    if (!growth) return false;
    const isEndless = growth.isEndless(generation, population);
    if (!isEndless && !growth.isSteady(generation)) return false;
    const budget = Math.max(BUDGET.aGeneration * generation, isEndless ? BUDGET.atLast : 0);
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
  life.onGrowth = (nodes) => {
    if (nodes >= budget) throw new OverBudget();
  };
  let [peak, isUnsettled] = [0, false];
  try {
    life.load(cells);
    // No leap is cut short, so each scout does the same work, whatever its goal.
    for (; from + life.elapsed < last; life.leapTowards(Infinity))
      peak = Math.max(peak, life.cells().roughPopulation);
    peak = Math.max(peak, life.cells().roughPopulation);
    for (
      const end = (from + life.elapsed) * 2 ** DOUBLINGS_TO_FORECAST;
      settle && !isUnsettled && life.elapsed < end;
    ) {
      life.leapTowards(Infinity);
      isUnsettled = life.cells().roughPopulation > 2 * peak;
    }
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
