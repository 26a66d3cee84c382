// The thread in which cli.ts runs commands. Plain JavaScript, because Node loads it without Vitest.
import { createRequire } from "node:module";
import { workerData } from "node:worker_threads";

const { port, answered } = workerData;

function wakeTest() {
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}
// After a crash there is no answer, and the test should not wait for one.
process.on("exit", wakeTest);

let printed;
for (const name of ["stdout", "stderr"]) {
  process[name].write = (text) => {
    printed[name] += text;
    return true;
  };
}

port.on("message", async (words) => {
  printed = { stdout: "", stderr: "" };
  const { execute } = createRequire(import.meta.url)("#command");
  const status = await execute(words);
  port.postMessage({ status, signal: null, ...printed });
  wakeTest();
});
