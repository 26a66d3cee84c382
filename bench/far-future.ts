// HashLife beside Golly's. The larger patterns are read from Golly's own collection.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Landscape } from "#dist/index.js";
import { findBuiltIn } from "#dist/patterns/built-in.js";
import type { Case } from "./cases.js";
import { MAIN, hasGolly, inFolder } from "./runners.js";
import type { Usage } from "./runners.js";

const GOLLYS = join(process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns", "Life");
const hasTime = spawnSync("time", ["true"]).status === 0;

/** These runs are so short that only the quickest of several says anything. */
function usageOf(words: readonly string[]): Usage {
  const runs = Array.from({ length: 7 }, (): Usage => {
    const start = performance.now();
    const { status, stderr } = spawnSync("time", ["-f", "%M", ...words], { encoding: "utf8" });
    if (status !== 0) throw new Error(`${words.join(" ")} failed:\n${stderr}`);
    const kilobytes = Number(stderr.trim().split("\n").at(-1));
    return { seconds: (performance.now() - start) / 1000, megabytes: (kilobytes * 1024) / 1e6 };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

/** Less the same command for no generations. */
function withoutStartUp(command: (generations: number) => string[], generations: number): Usage {
  const [all, start] = [generations, 0].map((each) => usageOf(command(each)));
  return { seconds: all.seconds - start.seconds, megabytes: all.megabytes - start.megabytes };
}

/** A new process spends most of such a run on V8's compiling, which this leaves out. */
function warmSeconds(file: string, generations: number): number {
  const runs = Array.from({ length: 7 }, () => {
    const [life, start] = [Landscape.fromPattern(readFileSync(file, "utf8")), performance.now()];
    life.advance(generations);
    life.getPopulation();
    return (performance.now() - start) / 1000;
  });
  return Math.min(...runs);
}

const far = (id: string, power: number, source: { rle: string } | { file: string }): Case => ({
  id,
  title: `The ${id} to generation 2^${power}, without start-up`,
  atMost: { "time over Golly's": 2, "memory over Golly's": 2 },
  turn: () =>
    inFolder(async (folder) => {
      const file = "file" in source ? join(GOLLYS, source.file) : join(folder, "start.rle");
      if ("rle" in source) writeFileSync(file, `x = 0, y = 0\n${source.rle}\n`);
      if (!hasGolly || !hasTime || !existsSync(file)) return {};
      const ours = withoutStartUp(
        (steps) => [process.execPath, MAIN, "run", "--pattern", file, "--generations", `${steps}`],
        2 ** power,
      );
      const gollys = withoutStartUp(
        (steps) => [
          "bgolly",
          "-q",
          "-a",
          "HashLife",
          "-m",
          `${steps}`,
          "-i",
          `${steps || 1}`,
          file,
        ],
        2 ** power,
      );
      return {
        milliseconds: 1000 * ours.seconds,
        "Golly's milliseconds": 1000 * gollys.seconds,
        "time over Golly's": ours.seconds / gollys.seconds,
        "the same, warmed up": warmSeconds(file, 2 ** power) / gollys.seconds,
        MB: ours.megabytes,
        "Golly's MB": gollys.megabytes,
        "memory over Golly's": ours.megabytes / gollys.megabytes,
      };
    }),
});

export const FAR_FUTURE: readonly Case[] = [
  far("gun", 30, { rle: findBuiltIn("gosper-gun")!.rle }),
  far("switch-engine", 30, { rle: "6bo$4bob2o$4bobo$4bo$2bo$obo!" }),
  far("breeder", 30, { file: "Breeders/breeder.lif" }),
  far("methuselah", 15, { file: "Methuselahs/lidka-predecessor.rle" }),
  far("ark", 30, { file: "Methuselahs/ark1.rle" }),
];
