// Native code comes in tiers, as in V8 and the JVM. A sweep starts at once in WebAssembly, while another
// process compiles what the cache lacks. Each batch takes whatever has arrived by the time it starts,
// and kernels that come too late serve the next sweep.
import { fork } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { BOARD_AXES, keyAlong } from "../../axes/axes.js";
import { isBounded } from "../../cells/surface.js";
import { OptionError } from "../../input/input-error.js";
import { WASM } from "../../kernels/kernels.js";
import { KernelCache, usualCacheFolder } from "../../native/cache.js";
import type { NativeSetup } from "../../native/cached-kernels.js";
import { findCompiler, hasWideVectors } from "../../native/compiler.js";
import { Unavailable } from "../../native/unavailable.js";
import { chooseLayout } from "../../players/packed/packed-player.js";
import { lastOf } from "../../players/player.js";
import { spaceOf } from "../../trials/recipe.js";
import type { Batch } from "../../trials/scoresheet.js";
import { trialsIn } from "../../trials/spec.js";
import type { EngineOption } from "../request/options.js";
import { FEW_ADDRESSES } from "./addresses.js";
import type { Order } from "./compile-kernels.js";
import { builtSources } from "./kernel-files.js";

/** In seconds of WebAssembly. For less than this, even finding a compiler costs more than it saves. */
const LEAST_WORK = { sweep: 0.6, board: 0.1 };
/** Compiling takes a second of a core from the workers. A sweep of this much work is sure to win that back. */
const SECONDS_TO_REPAY = 15;
/** In a smaller grid, the calls into native code cost about what its vectors save. */
const LEAST_CELLS = 32 * 32;
/** Compiling a rule's own kernels takes about as long as this much work would save by them. */
export const SECONDS_FOR_NATIVE_KERNEL = 0.3;

export function cannotGoNative(reason: string): never {
  throw new OptionError("engine", `native cannot be used, because ${reason}`);
}

type Wish = Omit<Order, "setup" | "drafts">;

const wishOf = ({ spec, ranges, mixesRules }: Batch): Wish => ({
  series: ranges[0].series,
  expected: { trials: trialsIn(ranges), generations: lastOf(spec) },
  mixesRules,
});

/** Batches with the same key need the same kernels. */
const keyOf = ({ series, expected, mixesRules }: Wish): string =>
  [
    mixesRules,
    keyAlong(BOARD_AXES, mixesRules ? { ...series, rule: "" } : series),
    chooseLayout(spaceOf(series), expected.trials),
  ].join();

export class BackgroundCompiler {
  private setup: Promise<NativeSetup | undefined> | undefined;
  private child: { process: ChildProcess; ended: Promise<unknown>; drafts: string } | undefined;
  /** What has been asked for. Each waits for the one before, since they may share kernels. */
  private readonly asked = new Map<string, Promise<void>>();
  private queue: Promise<void> = Promise.resolve();
  private isOver = false;

  constructor(
    private readonly engine: EngineOption,
    private readonly seconds: number,
  ) {}

  /** What a worker needs to find the kernels of a batch, unless that is better left to WebAssembly. */
  async setupFor(
    { ranges: [{ series }] }: Batch,
    seconds: number,
  ): Promise<NativeSetup | undefined> {
    const isLarge = !isBounded(series) || series.rows * series.cols >= LEAST_CELLS;
    const isWorthIt = isLarge && seconds >= LEAST_WORK.board && this.seconds >= LEAST_WORK.sweep;
    if (this.engine === "wasm" || (this.engine === "auto" && !isWorthIt)) return undefined;
    return (this.setup ??= this.prepare().catch((error: Error) => this.fail(error.message)));
  }

  wasAskedFor(batch: Batch): boolean {
    return this.asked.has(keyOf(wishOf(batch)));
  }

  /** Resolves once the batch's kernels are in the cache, or have failed and may be done without. */
  compileFor(batch: Batch): Promise<void> {
    const order = wishOf(batch);
    const key = keyOf(order);
    const compile = (): Promise<void> =>
      this.compile(order).catch((error: Error) => this.fail(error.message));
    if (!this.asked.has(key)) this.asked.set(key, (this.queue = this.queue.then(compile)));
    return this.asked.get(key)!;
  }

  /** Ends the other process, and with it any compiler that it has started. */
  async close(): Promise<void> {
    this.isOver = true;
    if (!this.child) return;
    const { process: child, ended, drafts } = this.child;
    if (child.pid && child.exitCode === null && child.signalCode === null)
      process.kill(-child.pid, "SIGKILL");
    await ended;
    rmSync(drafts, { recursive: true, force: true, maxRetries: 3 });
  }

  private async prepare(): Promise<NativeSetup | undefined> {
    if (this.engine === "auto" && !hasWideVectors()) return undefined;
    const compiler = findCompiler();
    if (this.engine === "auto" && compiler.processor.vectorBytes === WASM.vectorBytes)
      return undefined;
    return {
      compiler,
      cacheFolder: new KernelCache(usualCacheFolder()).folder,
      sources: builtSources(),
    };
  }

  /** New kernels are tried in the other process, so one that crashes cannot take the sweep with it. */
  private async compile(order: Wish): Promise<void> {
    const setup = await this.setup;
    if (this.isOver || !setup) return;
    // A shorter sweep compiles only what an earlier one wanted too, since that will likely come again.
    const mayWait = this.engine === "auto" && this.seconds < SECONDS_TO_REPAY;
    if (mayWait && new KernelCache(setup.cacheFolder).isFirstWish(keyOf(order))) return;
    const { process: child, ended, drafts } = (this.child ??= this.start(setup));
    child.send({ ...order, setup, drafts } satisfies Order, () => {});
    const crashed = ended.then(() => [
      `kernels from the C compiler ${setup.compiler.command[0]} crashed. Name another compiler in CC.`,
    ]);
    const [fault] = (await Promise.race([once(child, "message"), crashed])) as [string];
    if (fault !== "") throw new Unavailable(fault);
  }

  private start({ cacheFolder }: NativeSetup): NonNullable<BackgroundCompiler["child"]> {
    const drafts = new KernelCache(cacheFolder).newDraftFolder();
    const child = fork(createRequire(import.meta.url).resolve("#compiler"), {
      // It runs too briefly to gain from V8's optimiser, which would take a fifth of its time.
      execArgv: [FEW_ADDRESSES, "--no-opt"],
      env: { ...process.env, TMPDIR: drafts },
      stdio: "ignore",
      // In a group of its own, it and its compilers can be ended together.
      detached: true,
    });
    return { process: child, ended: once(child, "exit").catch(() => {}), drafts };
  }

  private fail(reason: string): undefined {
    if (this.engine === "native" && !this.isOver) cannotGoNative(reason);
    this.isOver = true;
    return undefined;
  }
}
