import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Boundary } from "#dist/cells/surface.js";
import { writeRle } from "#dist/patterns/write.js";
import { World } from "#dist/players/world.js";
import { parseRule } from "#dist/rules/rule.js";
import { drawSoup } from "#dist/starts/soup.js";
import { AUTO } from "./engines.js";
import type { Engine } from "./engines.js";

/** Trials of square grids. The baseline runs them as Life with dead edges, whatever else is asked. */
export interface Work {
  readonly sizes: readonly number[];
  readonly chances: readonly number[];
  readonly trials: number;
  readonly generations: number;
  readonly boundary?: Boundary;
  readonly rule?: string;
}

export interface Usage {
  readonly seconds: number;
  readonly megabytes: number;
}

export const MAIN = "dist/cli/main.js";
export const ONE_CORE: readonly string[] = ["--workers", "1", "--no-chart"];

const scratch = mkdtempSync(join(tmpdir(), "lifesweep-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
// The user's own cache of kernels is neither used nor filled.
process.env.XDG_CACHE_HOME = scratch;

const BASELINE = join(scratch, "native-life");
const COMPILE = ["-O3", "-march=native", "bench/native-life.c", "-lm", "-o", BASELINE];
export const hasBaseline: boolean = spawnSync("cc", COMPILE).status === 0;
export const hasGolly: boolean = spawnSync("bgolly").error === undefined;

const PEAK_FILE = join(scratch, "peak");
const PEAK_HOOK = join(scratch, "peak.cjs");
writeFileSync(
  PEAK_HOOK,
  `process.on("exit", () => require("node:fs").writeFileSync(${JSON.stringify(PEAK_FILE)},
    String(process.resourceUsage().maxRSS)));`,
);

/** The seconds from starting a program to its end. */
async function timed(
  program: string,
  words: readonly string[],
  env = process.env,
): Promise<number> {
  const start = performance.now();
  const child = spawn(program, words, { env, stdio: ["ignore", "ignore", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (chunk) => (complaints += chunk));
  const [status] = await once(child, "close");
  if (status !== 0) throw new Error(`${program} ${words.join(" ")} failed:\n${complaints}`);
  return (performance.now() - start) / 1000;
}

export async function inFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(scratch, "out-"));
  return use(folder).finally(() => rmSync(folder, { recursive: true }));
}

export function sweepWords(work: Work): string[] {
  const { sizes, chances, trials, generations, boundary = "dead", rule = "B3/S23" } = work;
  const flags = {
    sizes,
    chances,
    trials,
    generations,
    boundaries: boundary,
    rules: rule,
    name: "bench",
  };
  return [
    "sweep",
    ...Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]),
  ];
}

export async function lifesweep(
  words: readonly string[],
  out: string,
  { flags, compiler }: Engine = AUTO,
): Promise<Usage> {
  const line = ["--require", PEAK_HOOK, MAIN, ...words, ...flags, "--out", out];
  const seconds = await timed(process.execPath, line, {
    ...process.env,
    CC: compiler ?? process.env.CC,
  });
  return { seconds, megabytes: (Number(readFileSync(PEAK_FILE, "utf8")) * 1024) / 1e6 };
}

const warmedUp = new Set<string>();

/** The first time that a compiler gets some work, a short sweep fills the cache, as earlier runs would. */
export async function freshSweep(
  work: Work,
  flags: readonly string[],
  engine: Engine = AUTO,
): Promise<Usage> {
  const sweep = (changes: Partial<Work>, how: Engine): Promise<Usage> =>
    inFolder((out) => lifesweep([...sweepWords({ ...work, ...changes }), ...flags], out, how));
  // The rules of a set share one kernel, so a few of them are enough.
  const short = { trials: Math.min(work.trials, 8), rule: work.rule?.replace("B*", "B3") };
  const key = JSON.stringify([work, flags, engine]);
  if (engine.compiler && !warmedUp.has(key))
    await sweep(short, { ...engine, flags: ["--engine", "native"] });
  warmedUp.add(key);
  return sweep({}, engine);
}

export async function baseline({ sizes, chances, trials, generations }: Work): Promise<number> {
  let seconds = 0;
  for (const size of sizes) {
    seconds += await timed(BASELINE, [size, trials, generations, ...chances].map(String));
  }
  return seconds;
}

/**
 * Golly takes one soup a process, so it runs one trial of each point, less the time to start and
 * read that soup, and the result is scaled to all the trials.
 */
export async function golly(work: Work, trial: number): Promise<number> {
  const file = join(scratch, "soup.rle");
  const rule = parseRule(work.rule ?? "life");
  const algorithm = rule.kind === "range" ? "Larger than Life" : "QuickLife";
  const upTo = (generation: number): Promise<number> =>
    timed("bgolly", ["-q", "-q", "-a", algorithm, "-m", String(generation), file]);
  let seconds = 0;
  for (const size of work.sizes) {
    const grid = { rows: size, cols: size };
    const space = {
      ...grid,
      rule,
      boundary: work.boundary ?? "dead",
    };
    for (const chance of work.chances) {
      writeFileSync(
        file,
        writeRle(new World(space, drawSoup({ ...grid, chance, seed: 1, trial }))),
      );
      // The first process after making a soup starts slowly.
      await upTo(0);
      seconds += (await upTo(work.generations)) - (await upTo(0));
    }
  }
  return seconds * work.trials;
}
