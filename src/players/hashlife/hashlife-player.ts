// Plays the plane with HashLife where that pays, and leaves the rest to the plane player.
import { planePlayer } from "../plane/plane-player.js";
import type { Player } from "../player.js";
import { playRacing } from "./race.js";
import { Relay } from "./relay.js";
import { playScouting } from "./scout.js";

export const hashLifePlayer: Player = {
  accepts: (space) => planePlayer.accepts(space),
  play(job, next) {
    for (let trial = next(); trial; trial = next()) {
      const relay = new Relay(job as Relay["job"], trial);
      (trial.givenUp || job.settle ? playScouting : playRacing)(relay, trial.start());
      trial.ended?.();
    }
  },
};
