// Plays trials under asynchrony or noise, one at a time.
import { edgesOf, isBounded } from "../../cells/surface.js";
import { hasGridRule } from "../../rules/space.js";
import { isRandom } from "../../rules/updates.js";
import { BoardCache } from "../board-cache.js";
import { LaneView } from "../board.js";
import { Growth, SAMPLE_EVERY } from "../growth.js";
import type { Job, NextTrial, Player, Trial } from "../player.js";
import type { RandomBoard } from "./coins.js";
import { RandomGridBoard } from "./grid-board.js";
import { RandomPlaneBoard } from "./plane-board.js";

const cache = new BoardCache<RandomBoard>();

export const randomPlayer: Player = {
  accepts: (space) =>
    isRandom(space) &&
    (hasGridRule(space)
      ? !isBounded(space) || edgesOf(space) !== "joined"
      : space.rule.kind === "line"),

  play(job, next) {
    const { space, kernels } = job;
    cache.borrow(
      job,
      "",
      () => new (isBounded(space) ? RandomGridBoard : RandomPlaneBoard)(space, kernels),
      (board) => playWithCoins(board, job, next),
    );
  },
};

export function playWithCoins(board: RandomBoard, job: Job, next: NextTrial): void {
  for (let trial = next(); trial; trial = next()) {
    playOne(board, job, trial);
    trial.ended?.();
  }
}

/** No cycle is skipped. But without noise, cells that the rule leaves as they are stay so for good. */
function playOne(board: RandomBoard, job: Job, trial: Trial): void {
  const { synchrony = 1, noise = 0 } = job.space;
  const [view, start] = [new LaneView(board), trial.start()];
  board.load(0, start);
  board.coins.useTrial(trial.key);
  const growth =
    trial.givenUp && !isBounded(job.space) ? new Growth(start, job.space.rule) : undefined;
  let [steps, isFrozen] = [0, false];
  for (const [index, generation] of job.generations.entries()) {
    for (; steps < generation && !isFrozen; steps++) {
      if (steps % SAMPLE_EVERY === 0) {
        job.onSteps?.(steps && SAMPLE_EVERY);
        if (growth?.isEndless(steps, view.population()))
          return trial.givenUp!({ view, generation: steps });
      }
      // At synchrony 0, no cell ever follows the rule.
      const mayChange = board.stepWithCoins((trial.key.age ?? 0) + steps) && synchrony > 0;
      isFrozen = !mayChange && noise === 0;
    }
    trial.measure(view, index);
  }
  if (job.settle && isFrozen) trial.settled?.({ settledAt: steps - 1, period: 1 });
}
