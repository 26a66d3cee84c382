// The line that shows on a terminal once a command has worked for a second. A thread of its own draws
// it, because the main thread may be deep in a long computation.
import { Worker } from "node:worker_threads";
import { formatCount } from "../input/input-error.js";

/** The words of the shared memory, which the text of the line follows. */
const [LOCK, IS_SHOWN, OUTPUTS, LENGTH] = [0, 1, 2, 3];
const TEXT_BYTES = 256;
const CLEAR_LINE = "\r\x1b[K";

/** It keeps quiet for a second after any other output, so that it never flickers between lines of that. */
const DRAWING = `
  const { words, text, columns } = require("node:worker_threads").workerData;
  const startedAt = Date.now();
  let [outputs, quietSince] = [0, startedAt];
  setInterval(() => {
    if (Atomics.compareExchange(words, ${LOCK}, 0, 1) !== 0) return;
    if (words[${OUTPUTS}] !== outputs) [outputs, quietSince] = [words[${OUTPUTS}], Date.now()];
    if (Date.now() - quietSince >= 1000) {
      const given = Buffer.from(text.subarray(0, words[${LENGTH}])).toString();
      const line = given || "Working for " + Math.round((Date.now() - startedAt) / 1000) + " s";
      require("node:fs").writeSync(2, ${JSON.stringify(CLEAR_LINE)} + line.slice(0, columns - 1));
      words[${IS_SHOWN}] = 1;
    }
    Atomics.store(words, ${LOCK}, 0);
  }, 100);`;

let shared: { words: Int32Array; text: Uint8Array; thread: Worker } | undefined;

export function startProgress(): void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
  const memory = new SharedArrayBuffer(16 + TEXT_BYTES);
  const [words, text] = [new Int32Array(memory, 0, 4), new Uint8Array(memory, 16)];
  const workerData = { words, text, columns: process.stderr.columns || 80 };
  const thread = new Worker(DRAWING, {
    eval: true,
    workerData,
    execArgv: [],
    resourceLimits: { codeRangeSizeMb: 16 },
  });
  thread.on("error", () => {}).unref();
  shared = { words, text, thread };
}

/** For a command that is over, or that waits for the user and not for its work. */
export function stopProgress(): void {
  // The lock is kept, so that nothing is drawn while the thread ends.
  if (shared) lock(shared.words);
  if (shared?.words[IS_SHOWN]) process.stderr.write(CLEAR_LINE);
  void shared?.thread.terminate();
  shared = undefined;
}

/** Makes way for other output. */
export function clearProgress(): void {
  if (!shared) return;
  const { words } = shared;
  lock(words);
  if (words[IS_SHOWN]) process.stderr.write(CLEAR_LINE);
  words[IS_SHOWN] = 0;
  words[OUTPUTS]++;
  Atomics.store(words, LOCK, 0);
}

/** The other thread holds it for one write at most, unless it fails just then. */
function lock(words: Int32Array): void {
  for (let tries = 0; tries < 100 && Atomics.compareExchange(words, LOCK, 0, 1) !== 0; tries++) {
    Atomics.wait(words, LOCK, 1, 1);
  }
}

const BAR_LENGTH = 24;

/** At 1, the bar gives way to the plain line again, for whatever work comes after. */
export function showProgress(fraction: number, detail: string, secondsLeft?: number): void {
  if (!shared) return;
  const bar = "█".repeat(Math.round(Math.min(1, fraction) * BAR_LENGTH)).padEnd(BAR_LENGTH, "░");
  const left = secondsLeft === undefined ? "" : `, ${duration(secondsLeft)} left`;
  const line = fraction >= 1 ? "" : `${bar} ${Math.floor(100 * fraction)}%  ${detail}${left}`;
  const bytes = Buffer.from(line).subarray(0, TEXT_BYTES);
  lock(shared.words);
  shared.text.set(bytes);
  shared.words[LENGTH] = bytes.length;
  Atomics.store(shared.words, LOCK, 0);
}

/** For `World.onSteps`, in a run of so many generations. */
export function progressOfRun(generations: number): (steps: number) => void {
  let [done, calls] = [0, 0];
  return (steps) => {
    done += steps;
    // A small grid calls this a million times a second.
    if (++calls > 1000 && calls % 64 !== 0) return;
    showProgress(
      done / generations,
      `generation ${formatCount(done)} of ${formatCount(generations)}`,
    );
  };
}

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
