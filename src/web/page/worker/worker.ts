// A worker's name says what it is for.
import { answerWith } from "./answer.js";

answerWith(
  self.name === "landscape"
    ? import("./simulation.js").then(({ Simulation }) => new Simulation())
    : import("./jobs.js").then(({ JOBS }) => JOBS),
);
