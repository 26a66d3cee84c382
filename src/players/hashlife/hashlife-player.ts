// Plays the plane with HashLife where that pays, and leaves the rest to a player that steps.
import { isBounded } from "../../cells/surface.js";
import { hasGridRule } from "../../rules/space.js";
import { isRandom } from "../../rules/updates.js";
import type { Player } from "../player.js";
import { playRacing } from "./race.js";
import { Relay, slownessOfStepping } from "./relay.js";
import { playScouting } from "./scout.js";

export const hashLifePlayer: Player = {
  accepts: (space) => !isBounded(space) && hasGridRule(space) && !isRandom(space),
  slowness: slownessOfStepping,
  play(job, next) {
    for (let trial = next(); trial; trial = next()) {
      const relay = new Relay(job as Relay["job"], trial);
      (trial.givenUp || job.settle ? playScouting : playRacing)(relay, trial.start());
      trial.ended?.();
    }
  },
};
