// Lets one process at a time install and build. It uses plain files, since no library is installed
// yet, and the processes may be on different machines that share a home folder.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

const RENEW_MS = 1000;
/** A ticket that has not been renewed for this long was left by a killed process. */
const ABANDONED_MS = 10_000;

const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM"]);
/** @type {(signal: NodeJS.Signals) => never} */
const exitOn = (signal) => process.exit(128 + constants.signals[signal]);

/**
 * Each process lays down a ticket and only then looks for others, so two can never both find
 * themselves alone.
 * @type {(folder: string, work: () => Promise<void>) => Promise<void>}
 */
export async function inTurn(folder, work) {
  const ticket = join(folder, randomUUID());
  const layDown = () => writeFileSync(ticket, String(process.pid));
  const takeBack = () => rmSync(ticket, { force: true });
  mkdirSync(folder, { recursive: true });
  process.on("exit", takeBack);
  // A signal would otherwise end the process without its "exit" listeners.
  for (const signal of SIGNALS) process.on(signal, exitOn);
  for (let tries = 1; ; tries++) {
    layDown();
    const others = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((file) => file !== ticket);
    if (others.length === 0) break;
    // The age is judged by our own ticket, because a file server's clock may differ from ours.
    const now = statSync(ticket).mtimeMs;
    for (const file of others) {
      const renewedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? now;
      if (Math.abs(now - renewedAt) > ABANDONED_MS) rmSync(file, { force: true });
    }
    takeBack();
    if (tries === 3) console.error("Waiting for another command to finish setting up...");
    // A random pause keeps two processes from meeting again and again.
    await setTimeout(50 + 200 * Math.random());
  }
  const renewing = setInterval(layDown, RENEW_MS);
  try {
    await work();
  } finally {
    clearInterval(renewing);
    takeBack();
    // The command that follows in this process has its own way to stop.
    for (const signal of SIGNALS) process.off(signal, exitOn);
  }
}
