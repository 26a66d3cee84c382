import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Journal } from "#dist/store/disk/journal.js";
import { readManifest } from "#dist/store/disk/manifest.js";
import { sweepPaths, workPaths } from "#dist/store/disk/paths.js";
import { MemoryStorage } from "#dist/store/storage.js";
import { TrialStore } from "#dist/store/trial-store.js";
import { claimFiles, lockName } from "#dist/sweep/claim.js";
import { Warnings } from "#dist/sweep/control.js";
import { publish } from "#dist/sweep/finish.js";
import { takeOver } from "#dist/sweep/take-over.js";
import type { Outcome } from "#dist/trials/block.js";
import { allTrials } from "#dist/trials/spec.js";
import { MAIN, ONE_CORE, freshSweep, inFolder, lifesweep, sweepWords } from "./runners.js";
import type { Usage, Work } from "./runners.js";

/**
 * The share of a sweep's time that storage takes. Two runs differ by more than that from noise alone,
 * so the storing is done again by itself: lock, journal, checksums, final files and syncs.
 */
export function storageShare(work: Work): Promise<number> {
  return inFolder(async (out) => {
    const { seconds } = await lifesweep([...sweepWords(work), ...ONE_CORE], out);
    const paths = sweepPaths(out, "bench");
    const { spec } = readManifest(paths.manifest);
    const held = new MemoryStorage(spec);
    const blocks: Outcome[] = [];
    held.append = (block) => void blocks.push(block);
    await takeOver(
      await claimFiles({ out, name: "bench", force: false }, spec, []),
      allTrials(spec),
      new TrialStore([held], spec),
    );

    const startedAt = performance.now();
    const lock = lockName(out, "again");
    const journal = new Journal(workPaths(out, "again").journal, "write");
    const claim = await claimFiles({ out, name: "again", force: false }, spec, []);
    const header = { spec, presentation: {}, randomSeed: false, replaces: [], written: [] };
    journal.declare(header);
    for (const block of blocks) journal.append(block);
    const completed = {
      header,
      claim,
      journal,
      store: new TrialStore([journal], spec),
      ranges: allTrials(spec),
      computed: 0,
    };
    await publish(
      { out, name: "again", chart: false, force: false, startedAt, warnings: new Warnings({}) },
      completed,
    );
    journal.remove();
    lock.release();
    return (performance.now() - startedAt) / 1000 / seconds;
  });
}

const tiny = (trials: number): Work => ({ sizes: [4], chances: [0.5], trials, generations: 1000 });
const FLAGS = ["--no-chart"];

/** Five million trials of a 4x4 grid, by each route, beside one million. */
export async function millions(): Promise<
  Record<"million" | "fresh" | "resumed" | "extended" | "merged", Usage>
> {
  const words = [...sweepWords(tiny(5e6)), ...FLAGS];
  const million = await freshSweep(tiny(1e6), FLAGS);
  const fresh = await freshSweep(tiny(5e6), FLAGS);
  const [resumed, extended] = await inFolder(async (out) => {
    await killPartWay(words, out);
    return [
      await lifesweep(words, out),
      await lifesweep([...sweepWords(tiny(5.001e6)), ...FLAGS], out),
    ];
  });
  const merged = await inFolder(async (out) => {
    for (const shard of ["1/2", "2/2"]) await lifesweep([...words, "--shard", shard], out);
    return lifesweep(["merge", "bench", ...FLAGS], out);
  });
  return { million, fresh, resumed, extended, merged };
}

async function killPartWay(words: readonly string[], out: string): Promise<void> {
  const HALF_THE_JOURNAL = 50e6;
  const child = spawn(process.execPath, [MAIN, ...words, "--out", out], { stdio: "ignore" });
  const closed = once(child, "close");
  const written = (): number =>
    statSync(workPaths(out, "bench").journal, { throwIfNoEntry: false })?.size ?? 0;
  while (child.exitCode === null && written() < HALF_THE_JOURNAL) await setTimeout(20);
  if (!child.kill("SIGKILL")) throw new Error("the sweep ended before it could be killed");
  await closed;
}
