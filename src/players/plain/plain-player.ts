// Plays any space, with a number for each cell. A new rule or surface works everywhere once it is
// declared, because this player takes it until a faster one does.
import { isBounded } from "../../cells/surface.js";
import { isRandom } from "../../rules/updates.js";
import { BoardCache } from "../board-cache.js";
import { LaneView } from "../board.js";
import { scheduleTrials } from "../course/scheduler.js";
import { Growth, SAMPLE_EVERY } from "../growth.js";
import { lastOf } from "../player.js";
import type { Job, Player, Trial } from "../player.js";
import { playWithCoins } from "../random/random-player.js";
import { SlabBoard } from "./slab-board.js";
import { SquareBoard } from "./square-board.js";

const cache = new BoardCache<SlabBoard | SquareBoard>();

export const plainPlayer: Player = {
  accepts: () => true,
  slowness: ({ rule }) => (rule.kind === "range" ? 20 * Math.log2(1 + rule.range) : 150),
  play(job, next) {
    const { space, kernels } = job;
    cache.borrow(
      job,
      "",
      () => new (isBounded(space) ? SlabBoard : SquareBoard)(space, kernels),
      (board) => {
        if (isRandom(space)) return playWithCoins(board, job, next);
        if (board instanceof SlabBoard) return scheduleTrials(board, job, next);
        for (let trial = next(); trial; trial = next()) playOnPlane(board, job, trial);
      },
    );
  },
};

/** Ends a course from within a step. */
class Interrupted extends Error {}

/** Ships are not told from the rest here, so a trial settles only if all its cells repeat in place. */
function playOnPlane(board: SquareBoard, job: Job, trial: Trial): void {
  const start = trial.start();
  const growth = trial.givenUp && new Growth(start, job.space.rule);
  const view = new LaneView(board);
  board.onStep = (generation) => {
    if (generation % SAMPLE_EVERY !== 0 || generation >= lastOf(job)) return;
    const population = board.population();
    const isEndless = growth?.isEndless(generation, population);
    if (isEndless) trial.givenUp!({ view, generation });
    if (isEndless || trial.interrupt?.(view, generation, population)) throw new Interrupted();
  };
  const leg: Trial = {
    key: trial.key,
    start: () => start,
    measure: (view, index) => trial.measure(view, index),
    settled: (settling) => trial.settled?.(settling),
  };
  const waiting = [leg];
  try {
    scheduleTrials(board, job, () => waiting.pop());
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
  trial.ended?.();
}
