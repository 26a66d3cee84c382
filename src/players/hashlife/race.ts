// For a trial that is never given up. Its cells are the same whoever computes them, so the clock decides.
// HashLife gets a little time to spare, and goes on for as long as its leaps save more than they cost.
//
// `spare` is the time that all trials may still lose on HashLife. A try gets `funds`, and starts once those
// reach `needed`. It may overrun them by `overdraft`, the cost of turning its tree back into tiles.
// Times are in milliseconds.
import { Cells } from "../../cells/cells.js";
import { widened } from "../../cells/rect.js";
import { SparseCells } from "../../cells/sparse-cells.js";
import { PlaneTooLarge, isWithinReach } from "../../cells/tiles.js";
import { TreeCells } from "../../cells/tree-cells.js";
import { LIMITS } from "../../input/limits.js";
import { Growth, SAMPLE_EVERY } from "../growth.js";
import { lastOf } from "../player.js";
import { HashLife } from "./hashlife.js";
import { Relay } from "./relay.js";

/** The most that is spared at once, and the share of the time of stepping by which it is filled up again. */
const SPARE = { most: 80, shareOfStepping: 0.05 };

/** Before any step has been timed: the least that one takes, and what it takes for each tile of a tree. */
const STEP = { least: 2e-4, aTile: 1e-5 };

const LISTING_A_TILE = 2e-3;

/** All trials share it, so a program that advances a million soups tries HashLife on few of them. */
let spare = SPARE.most;

class OutOfTime extends Error {}

/** Where a trial has got to, and how long a generation takes to step there. */
interface Position {
  readonly cells: Cells;
  readonly generation: number;
  readonly stepTime: number;
}

export function playRacing(relay: Relay, start: Cells): void {
  let position: Position = {
    cells: start,
    generation: 0,
    stepTime: guessStepTime(relay, start),
  };
  /** A share of the time that stepping to the end would take, at today's speed. */
  const affordable = (generation: number, stepTime: number): number =>
    SPARE.shareOfStepping * (lastOf(relay.job) - generation) * stepTime;
  // Each try waits for twice as much time as the last, which failed.
  let needed = SPARE.most / 2;
  let funds = Math.min(spare, affordable(0, position.stepTime));

  while (relay.wanted < Infinity) {
    if (position.cells instanceof TreeCells || funds >= needed) {
      position = leapWhileItPays(relay, position, funds);
      needed = 2 * Math.max(needed, funds);
    }
    if (relay.wanted === Infinity) break;
    const { cells, generation: from } = position;
    // Most runs end before their first sample, and measuring the start takes a pass over it.
    let growth: Growth | undefined;
    let [before, stepTime] = [NaN, position.stepTime];
    const steppable = cells instanceof TreeCells ? SparseCells.from(cells) : cells;
    relay.step(steppable, from, (view, age, population) => {
      const now = performance.now();
      // The time to the first sample includes building the board. Later, one slow sample must not count for much.
      if (age > SAMPLE_EVERY) {
        spare += SPARE.shareOfStepping * (now - before);
        stepTime += ((now - before) / SAMPLE_EVERY - stepTime) / 8;
      }
      before = now;
      growth ??= new Growth(cells, relay.job.space.rule);
      // Other cells may settle at any time, but those that grow would have to be stepped to the end.
      const isGrowing = growth.isEndless(age, population) || growth.isWorthScouting(age);
      funds = Math.min(isGrowing ? Infinity : spare, affordable(from + age, stepTime));
      if (funds < needed) return false;
      position = { cells: view.cells(), generation: from + age, stepTime };
      return true;
    });
  }
  spare = Math.min(spare, SPARE.most);
}

const guessStepTime = ({ slowness }: Relay, cells: Cells): number =>
  slowness * (STEP.least + (cells instanceof TreeCells ? cells.tiles * STEP.aTile : 0));

/** Cells that are too many to step, or would soon be out of reach, take for ever to hand back. */
function timeToHandBack({ slowness }: Relay, cells: Cells): number {
  if (!(cells instanceof TreeCells)) return 0;
  const [tiles, box] = [slowness * cells.tiles, cells.bounds()];
  const fits =
    tiles <= LIMITS.planeTiles / 2 && (!box || isWithinReach(widened(box, LIMITS.planeReach / 2)));
  return fits ? tiles * LISTING_A_TILE : Infinity;
}

function leapWhileItPays(relay: Relay, position: Position, funds: number): Position {
  const { generation: from } = position;
  let { stepTime } = position;
  const life = new HashLife(relay.job.space.rule);
  const startedAt = performance.now();
  const left = (): number => funds + life.elapsed * stepTime - (performance.now() - startedAt);
  let { cells } = position;
  let overdraft = timeToHandBack(relay, cells);
  life.onGrowth = () => {
    if (left() + overdraft < 0) throw new OutOfTime();
  };

  for (let isLoaded = false; relay.wanted < Infinity;) {
    try {
      if (!isLoaded) life.load(cells);
      isLoaded = true;
      while (from + life.elapsed < relay.wanted) {
        const leapt = life.leapTowards(relay.wanted - from);
        relay.job.onSteps?.(leapt);
      }
      relay.measureTree(life.cells());
    } catch (error) {
      if (!(error instanceof OutOfTime || error instanceof PlaneTooLarge)) throw error;
      if (life.elapsed > 0) cells = life.cells();
      // The cells may have grown so much that stepping them, or handing them back, would cost more than going on.
      stepTime = Math.max(stepTime, guessStepTime(relay, cells));
      overdraft = timeToHandBack(relay, cells);
      if (error instanceof PlaneTooLarge && overdraft === Infinity) throw error;
      if (error instanceof PlaneTooLarge || left() + overdraft < 0) break;
    }
  }
  spare = Math.max(0, Math.min(SPARE.most, spare + left() - funds));
  return { cells, generation: from + life.elapsed, stepTime };
}
