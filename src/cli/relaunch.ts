import { spawn } from "node:child_process";
import { once } from "node:events";
import { SIGNALS } from "./signals.js";

/** Runs this command again with one more flag for Node, and stands in for it until it ends. */
export async function relaunchWith(flag: string): Promise<void> {
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, passOn);
  const words = [flag, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, words, { stdio: "inherit" });

  // kill -9 cannot be passed on, and a child that is busy computing would not notice our end. So a
  // shell waits on a pipe from us, which closes however we end. It is detached to outlive Ctrl-C.
  const watcher = spawn("/bin/sh", ["-c", `read -r line; kill -9 ${child.pid}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });

  const [status, signal] = (await once(child, "exit")) as [number, NodeJS.Signals | null];
  watcher.kill("SIGKILL");
  // End in the way that the child ended, so that the shell or Slurm sees no difference.
  if (signal === null) process.exitCode = status;
  else process.removeAllListeners(signal).kill(process.pid, signal);
}
