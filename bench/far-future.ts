// HashLife beside Golly's. The larger patterns are read from Golly's own collection.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findBuiltIn } from "#dist/patterns/built-in.js";
import { Tally } from "#dist/stats/tally.js";
import type { Case } from "./cases.js";
import { MAIN, hasGolly, inFolder } from "./runners.js";
import type { Usage } from "./runners.js";

const GOLLYS = join(process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns", "Life");
const ADVANCE = join(import.meta.dirname, "advance.js");
const hasTime = spawnSync("time", ["true"]).status === 0;

/** These runs are so short that only the middle of many says anything. */
function medianOf(run: () => Usage): Usage {
  const [seconds, megabytes] = [new Tally(), new Tally()];
  for (let count = 0; count < 11; count++) {
    const usage = run();
    seconds.add(usage.seconds);
    megabytes.add(usage.megabytes);
  }
  return { seconds: seconds.describe().median, megabytes: megabytes.describe().median };
}

function wholeProcess(words: readonly string[]): Usage {
  const start = performance.now();
  const { status, stderr } = spawnSync("time", ["-f", "%M", ...words], { encoding: "utf8" });
  if (status !== 0) throw new Error(`${words.join(" ")} failed:\n${stderr}`);
  const kilobytes = Number(stderr.trim().split("\n").at(-1));
  return { seconds: (performance.now() - start) / 1000, megabytes: (kilobytes * 1024) / 1e6 };
}

/** Less the same command for no generations. */
function withoutStartUp(
  command: (generations: number) => string[],
  generations: number,
  file: string,
): Usage {
  const [all, start] = [generations, 0].map((each) => wholeProcess([...command(each), file]));
  return { seconds: all.seconds - start.seconds, megabytes: all.megabytes - start.megabytes };
}

const bgolly = (steps: number): string[] =>
  `bgolly -q -a HashLife -m ${steps} -i ${steps || 1}`.split(" ");
const lifesweepRun = (steps: number): string[] => [
  process.execPath,
  MAIN,
  "run",
  `--generations=${steps}`,
  "--pattern",
];

const advance = (file: string, generations: number): Usage =>
  JSON.parse(
    execFileSync(process.execPath, [ADVANCE, file, String(generations)], { encoding: "utf8" }),
  ) as Usage;

const far = (id: string, power: number, source: { rle: string } | { file: string }): Case => ({
  id,
  title: `The ${id} to generation 2^${power}, without start-up`,
  atMost: { "time over Golly's": 2, "memory over Golly's": 2 },
  turn: () =>
    inFolder(async (folder) => {
      const file = "file" in source ? join(GOLLYS, source.file) : join(folder, "start.rle");
      if ("rle" in source) writeFileSync(file, `x = 0, y = 0\n${source.rle}\n`);
      if (!hasGolly || !hasTime || !existsSync(file)) return {};
      const ours = advance(file, 2 ** power);
      const [command, gollys] = [lifesweepRun, bgolly].map((each) =>
        medianOf(() => withoutStartUp(each, 2 ** power, file)),
      );
      return {
        milliseconds: 1000 * ours.seconds,
        "Golly's milliseconds": 1000 * gollys.seconds,
        "time over Golly's": ours.seconds / gollys.seconds,
        MB: ours.megabytes,
        "Golly's MB": gollys.megabytes,
        "memory over Golly's": ours.megabytes / gollys.megabytes,
        "the command's time over Golly's": command.seconds / gollys.seconds,
        "the command's memory over Golly's": command.megabytes / gollys.megabytes,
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
