// node advance.js FILE GENERATIONS. Prints what it takes to advance a pattern, with start-up taken off.
import { readFileSync } from "node:fs";
import { Landscape } from "#dist/index.js";
import type { Usage } from "./runners.js";

const [file, generations] = process.argv.slice(2);

/** Each call starts from nothing: no node is kept from one to the next. */
function usageOf(text: string): Usage {
  const life = Landscape.fromPattern(text);
  const [start, bytes] = [performance.now(), process.memoryUsage.rss()];
  life.advance(Number(generations));
  life.getPopulation();
  return {
    seconds: (performance.now() - start) / 1000,
    megabytes: (1024 * process.resourceUsage().maxRSS - bytes) / 1e6,
  };
}

// A block has HashLife loaded, and leaves it nothing to learn.
usageOf("2o$2o!");
const runs = Array.from({ length: 7 }, () => usageOf(readFileSync(file, "utf8")));
// Only the first run's memory is all new, and only the later ones are free of V8's compiling.
const seconds = Math.min(...runs.map((run) => run.seconds));
console.log(JSON.stringify({ seconds, megabytes: runs[0].megabytes }));
