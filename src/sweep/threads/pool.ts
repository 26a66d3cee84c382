// The executor that plays batches on worker threads, with native kernels once there are any.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type * as Library from "piscina";
import { InputError, MeasureFault } from "../../input/input-error.js";
import { WASM_KERNELS } from "../../kernels/kernels.js";
import { packedPlayer } from "../../players/packed/packed-player.js";
import { lastOf } from "../../players/player.js";
import type { MeasureFunctions } from "../../trials/own-measure.js";
import { spaceOf } from "../../trials/recipe.js";
import type { Scoresheet } from "../../trials/scoresheet.js";
import { trialsIn } from "../../trials/spec.js";
import type { Spec, TrialRange } from "../../trials/spec.js";
import { BATCHES_IN_HAND } from "../compute.js";
import type { SweepControl } from "../control.js";
import { SECONDS_FOR_WASM_KERNEL, onThisThread } from "../executor.js";
import type { Executor, Played } from "../executor.js";
import { SHORTEST_BATCH, secondsFor } from "../plan.js";
import type { MeasureModule, ModuleFile } from "../request/measure-modules.js";
import type { EngineOption } from "../request/options.js";
import { FEW_ADDRESSES, addressLimit, addressesLeft, needsFewAddresses } from "./addresses.js";
import { BackgroundCompiler, SECONDS_FOR_NATIVE_KERNEL } from "./background-compiler.js";
import { cannotGoNative } from "./background-compiler.js";
import type { Answer, Task } from "./worker.js";

const require = createRequire(import.meta.url);

/**
 * More threads than cores only cost memory and time. A few more are still granted, because Node's
 * count of cores can be too low, as in a container that may exceed its share.
 */
const THREADS_A_CORE = 4;
/** V8 reserves up to 512 MB of addresses for a thread's compiled code. A worker needs very little. */
const SMALL_CODE_RANGE = { codeRangeSizeMb: 32 };
/** With that, a thread was measured at 110 MB of addresses in Node 20 and 395 MB in Node 26. */
const THREAD_ADDRESSES = 512 * 2 ** 20;
/**
 * A worker's garbage dies at once, so a larger nursery usually only costs memory. A census makes so
 * much that it gains from fewer collections.
 */
const NURSERY_MB = { usual: 3, census: 12 };

/** So many cell updates, and trials, take less time than starting a thread does. */
const MOST_WITHOUT_THREADS = { updates: 1e9, trials: 2000 };

/** What the choice of an executor depends on. */
interface Workload {
  readonly spec: Spec;
  readonly engine: EngineOption;
  readonly modules: readonly MeasureModule[];
  readonly functions: MeasureFunctions;
  readonly workers: number;
}

export async function executorFor(
  request: Workload,
  share: readonly TrialRange[],
): Promise<Executor> {
  const { spec, engine, modules, functions } = request;
  // A function cannot be sent to another thread with what it closes over.
  if (Object.keys(functions).length > 0) {
    if (engine === "native")
      cannotGoNative("functions as measures run on the calling thread. Put them in a module.");
    return onThisThread(
      WASM_KERNELS,
      await (await import("./own-measures.js")).ownMeasures(modules, functions),
    );
  }
  // Nothing can interrupt the calling thread, so otherwise it takes only work that is sure to be short.
  const updates = share.reduce(
    (sum, { series, count }) => sum + count * series.rows * series.cols * (lastOf(spec) + 100),
    0,
  );
  const isPlain = !spec.census && !spec.precision && modules.length === 0 && engine !== "native";
  const isShort =
    updates <= MOST_WITHOUT_THREADS.updates && trialsIn(share) <= MOST_WITHOUT_THREADS.trials;
  const isPacked = (): boolean =>
    share.every(({ series }) => packedPlayer.accepts(spaceOf(series)));
  return isPlain && isShort && isPacked()
    ? onThisThread(WASM_KERNELS)
    : new ThreadPool(request, secondsFor(share, { ...spec, measures: [] }));
}

class ThreadPool implements Executor {
  readonly workers: number;
  readonly secondsForOwnKernel: number;
  private threads: Library.Piscina<Task, Answer<Played | undefined>> | undefined;
  private readonly compiler: BackgroundCompiler;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly request: Workload,
    private readonly seconds: number,
  ) {
    // One thread's worth of addresses is left over for the main thread, which draws the chart.
    const fitting = Math.floor(addressesLeft() / THREAD_ADDRESSES) - 1;
    const useful = THREADS_A_CORE * availableParallelism();
    this.workers = Math.max(1, Math.min(request.workers, useful, fitting));
    this.compiler = new BackgroundCompiler(request.engine, seconds);
    this.secondsForOwnKernel =
      request.engine === "native" ? SECONDS_FOR_NATIVE_KERNEL : SECONDS_FOR_WASM_KERNEL;
  }

  allocate(bytes: number): ArrayBufferLike {
    return new SharedArrayBuffer(bytes);
  }

  async run({ batch, memory }: Scoresheet, seconds: number): Promise<Played> {
    const { compiler } = this;
    const { spec, modules, engine } = this.request;
    const threads = (this.threads ??= startThreads(
      Math.min(this.workers, Math.ceil(this.seconds / SHORTEST_BATCH)),
      this.workers,
      spec.census ? NURSERY_MB.census : NURSERY_MB.usual,
    ));
    const native = await compiler.setupFor(batch, seconds);
    const play = async (onlyNative: boolean): Promise<Played | undefined> => {
      if (this.closing) throw new Error("the sweep has been stopped.");
      return valueOf(
        await threads.run({ batch, memory, modules, native, onlyNative }).catch(workerFailed),
      );
    };
    const insists = engine === "native";
    // Only a worker can tell which kernels a batch needs, so one that lacks any hands it back at once.
    const played = await play(insists || !compiler.wasAskedFor(batch));
    if (played) return played;
    const compiling = compiler.compileFor(batch);
    if (insists) await compiling;
    return (
      (await play(insists)) ?? cannotGoNative(`a kernel is missing from ${native?.cacheFolder}.`)
    );
  }

  close(): Promise<void> {
    return (this.closing ??= Promise.all([this.threads?.destroy(), this.compiler.close()]).then(
      () => {},
    ));
  }
}

/** In seconds: when to say that a module is slow to load, and when to stop waiting for it. */
const LOADING = { remarkAfter: 5, limit: 60 };

/** Loads the user's modules in a thread of their own, where they can neither hang nor end ours. */
export async function examineModules(
  files: readonly ModuleFile[],
  { signal, onWarning }: SweepControl,
): Promise<MeasureModule[]> {
  const thread = startThreads<ModuleFile, Answer<MeasureModule>>(1, 1, NURSERY_MB.usual);
  const modules: MeasureModule[] = [];
  const loading = (): string => files[modules.length].typed;
  const remark = (): void =>
    onWarning?.(`${loading()} has not loaded after ${LOADING.remarkAfter} seconds.`);
  const timers = [
    setTimeout(remark, 1000 * LOADING.remarkAfter),
    setTimeout(() => void thread.destroy(), 1000 * LOADING.limit),
  ];
  const startedAt = Date.now();
  try {
    for (const file of files) {
      const answer = await thread.run(file, { name: "examine", signal }).catch((cause: Error) => {
        signal?.throwIfAborted();
        const isLate = Date.now() - startedAt >= 999 * LOADING.limit;
        const reason = isLate
          ? `it took over ${LOADING.limit} seconds.`
          : `it ended its worker (${cause.message}).`;
        throw new InputError(`${loading()} could not be loaded: ${reason}`);
      });
      modules.push(valueOf(answer));
    }
    return modules;
  } finally {
    timers.forEach(clearTimeout);
    await thread.destroy();
  }
}

/** `first` threads start at once, and share the first batches. Others start as work arrives for them. */
function startThreads<Given, Result>(
  first: number,
  most: number,
  nursery: number,
): Library.Piscina<Given, Result> {
  // `import` would first start a CommonJS lexer, which takes 20 ms.
  const { Piscina } = require("piscina") as typeof Library;
  const threads = new Piscina<Given, Result>({
    filename: require.resolve("#worker"),
    minThreads: first,
    maxThreads: most,
    idleTimeout: Infinity,
    concurrentTasksPerWorker: BATCHES_IN_HAND,
    // The host's own flags, such as --input-type, can keep a worker from starting.
    execArgv: [],
    resourceLimits: {
      maxYoungGenerationSizeMb: nursery,
      ...(addressLimit() < Infinity && SMALL_CODE_RANGE),
    },
    recordTiming: false,
  });
  // A thread that fails with work in hand rejects that work, and an idle one is replaced.
  threads.on("error", () => {});
  return threads;
}

function valueOf<T>(answer: Answer<T>): T {
  if ("value" in answer) return answer.value;
  throw new (answer.isInMeasure ? MeasureFault : InputError)(answer.fault);
}

function workerFailed(cause: unknown): never {
  const reason = cause instanceof Error ? cause.message : String(cause);
  // The command gives Node the flag by itself, but a library cannot restart its host.
  const fix = needsFewAddresses() ? `\nUnder ulimit -v, start Node with ${FEW_ADDRESSES}.` : "";
  throw new Error(`a worker failed: ${reason}${fix}`, { cause });
}
