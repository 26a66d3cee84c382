// The one place that picks a player.
import { withSteadyBackground } from "../rules/background.js";
import { checkSpace } from "../rules/space.js";
import type { Space } from "../rules/space.js";
import { RANDOM_STEP, checkCanSettle, isRandom } from "../rules/updates.js";
import { hashLifePlayer } from "./hashlife/hashlife-player.js";
import { packedPlayer } from "./packed/packed-player.js";
import { plainPlayer } from "./plain/plain-player.js";
import type { Job, NextTrial, Player } from "./player.js";
import { randomPlayer } from "./random/random-player.js";

/** The first that accepts a space plays it. The plain player accepts every one. */
const PLAYERS: readonly Player[] = [packedPlayer, hashLifePlayer, randomPlayer, plainPlayer];

export const playerFor = (space: Space): Player => PLAYERS.find((each) => each.accepts(space))!;

export function playTrials(job: Job, next: NextTrial): void {
  checkSpace(job.space);
  if (job.settle) checkCanSettle(job.space);
  const space = withSteadyBackground(job.space);
  playerFor(space).play(space === job.space ? job : { ...job, space }, next);
}

/** Roughly how many times as long as under Life a step takes. This guides plans, and never a result. */
export const slownessOf = (space: Space): number =>
  playerFor(space).slowness?.(space) ?? (isRandom(space) ? RANDOM_STEP : 1);
