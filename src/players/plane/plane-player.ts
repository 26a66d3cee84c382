// Plays trials on the unbounded plane, one at a time.
import { isBounded } from "../../cells/surface.js";
import { knowsShips } from "../../rules/background.js";
import type { GridSpace } from "../../rules/space.js";
import { isRandom } from "../../rules/updates.js";
import { BoardCache } from "../board-cache.js";
import { scheduleTrials } from "../course/scheduler.js";
import { lastOf } from "../player.js";
import type { Player } from "../player.js";
import { AshFinder } from "./ash/find-ash.js";
import { PlaneBoard } from "./plane-board.js";
import { PlaneTrial } from "./plane-trial.js";

/** In a shorter run, looking for ash would cost more than stepping the ships does. */
const MOST_GENERATIONS_STEPPED = 1600;
/** A frame's width is written into its kernel. So all short runs share one, which the build has made. */
const LEAST_GENERATIONS_IN_FRAME = 1024;

const cache = new BoardCache<{ board: PlaneBoard; finder: AshFinder }>();

export const planePlayer: Player = {
  accepts: (space) => !isBounded(space) && knowsShips(space.rule) && !isRandom(space),

  play(job, next) {
    const [space, kernels] = [job.space as GridSpace, job.kernels];
    cache.borrow(
      job,
      "",
      () => ({ board: new PlaneBoard(space, kernels), finder: new AshFinder(space, kernels) }),
      ({ board, finder }) => {
        board.expect(Math.max(job.expected.generations, LEAST_GENERATIONS_IN_FRAME));
        if (!job.settle && lastOf(job) <= MOST_GENERATIONS_STEPPED) {
          return scheduleTrials(board, job, next);
        }
        for (let trial = next(); trial; trial = next()) {
          new PlaneTrial(board, finder, job, trial).play();
          trial.ended?.();
        }
      },
    );
  },
};
