import { closeSync, constants, fstatSync, openSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { codeOf, onFile } from "./file-errors.js";

export interface Lock {
  /** Why the lock guards nothing, where this machine or file system has no locks. */
  readonly lacking?: string;
  release(): void;
}

/** Windows refuses to lock a file that is open only for appending. */
const READ_AND_WRITE = constants.O_RDWR | constants.O_CREAT;

/** Besides EAGAIN, for which the library answers false: POSIX also allows EACCES, and Windows says EBUSY. */
const HELD = ["EACCES", "EBUSY"];

/**
 * Takes a lock that the operating system holds, or returns undefined if another process has it. It
 * ends with the process however that ends, so there is never a stale lock to wait for.
 */
export function tryLock(path: string): Lock | undefined {
  for (;;) {
    const fd = onFile(path, () => openSync(path, READ_AND_WRITE));
    const answer = askFor(fd);
    // The last holder may have removed the file between our opening it and locking it.
    if (answer && statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(fd).ino) {
      const release = (): void => {
        rmSync(path, { force: true });
        closeSync(fd);
      };
      return { ...answer, release };
    }
    closeSync(fd);
    if (!answer) return undefined;
  }
}

/** Whether a process holds a lock, without making its file. With no locks, the file alone says so. */
export function isHeld(path: string): boolean {
  let fd: number;
  try {
    fd = openSync(path, "r");
  } catch (error) {
    return codeOf(error) !== "ENOENT";
  }
  const answer = askFor(fd, { shared: true });
  closeSync(fd);
  return !answer || answer.lacking !== undefined;
}

/** Any failure but "held" means that there are no locks here: Lustre and NFS each have their own. */
function askFor(fd: number, options: { shared?: boolean } = {}): Pick<Lock, "lacking"> | undefined {
  let native: { tryLock(fd: number, how: typeof options): boolean };
  try {
    native = createRequire(import.meta.url)("fs-native-extensions") as typeof native;
  } catch {
    return { lacking: "the library for file locks has no build for this system" };
  }
  try {
    return native.tryLock(fd, options) ? {} : undefined;
  } catch (error) {
    if (HELD.includes(codeOf(error))) return undefined;
    return { lacking: `this file system has no locks (${(error as Error).message})` };
  }
}
