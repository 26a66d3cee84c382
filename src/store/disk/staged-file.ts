import { createHash } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { InputError } from "../../input/input-error.js";
import { codeOf, onFile } from "./file-errors.js";

/** How Windows refuses to replace a file that another program has open. */
const IN_USE = ["EBUSY", "EPERM", "EACCES"];
/** A virus scanner or an indexer lets go within a second. Excel holds on until it is closed. */
const RETRIES = { count: 10, waitMs: 100 };

/** A file written beside its final name and renamed once whole. */
export class StagedFile {
  private readonly hash = createHash("sha256");
  private fd: number | undefined;

  /**
   * A sweep's lock guards its files, so their staging names can be fixed, and the next run writes
   * over whatever a killed one left.
   */
  constructor(
    readonly path: string,
    private readonly staging: string = `${path}.tmp`,
    private readonly mode?: number,
  ) {}

  write(content: string | Uint8Array): void {
    const bytes = Buffer.from(content);
    onFile(this.path, () =>
      writeFileSync((this.fd ??= openSync(this.staging, "w", this.mode)), bytes),
    );
    this.hash.update(bytes);
  }

  /** Puts the bytes on the disk and returns their SHA-256. */
  seal(): string {
    onFile(this.path, () => fsyncSync(this.fd!));
    return this.hash.digest("hex");
  }

  /** Waits briefly for another program to let go of the old file, so that `commit` will succeed. */
  checkNotInUse(): void {
    if (!existsSync(this.path)) return;
    this.retryWhileInUse(() => {
      try {
        closeSync(openSync(this.path, "r+"));
      } catch (error) {
        // A file that may not be written can still be replaced, so only "busy" counts.
        if (codeOf(error) === "EBUSY") throw error;
      }
    });
  }

  commit(): void {
    this.close();
    this.retryWhileInUse(() => renameSync(this.staging, this.path));
  }

  /** Harmless after a commit. */
  discard(): void {
    this.close();
    rmSync(this.staging, { force: true });
  }

  private close(): void {
    const { fd } = this;
    this.fd = undefined;
    if (fd !== undefined) onFile(this.path, () => closeSync(fd));
  }

  private retryWhileInUse(action: () => void): void {
    for (let retries = 0; ; retries++) {
      try {
        return onFile(this.path, action);
      } catch (error) {
        if (!IN_USE.includes(codeOf(error))) throw error;
        if (retries === RETRIES.count) {
          throw new InputError(
            `${this.path} cannot be replaced (${codeOf(error)}). If it is open in Excel or ` +
              "another program, close it and run the same command again.",
          );
        }
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRIES.waitMs);
    }
  }
}

/** Replaces a file whole or not at all. */
export function writeWhole(file: StagedFile, content: string | Uint8Array, sync = true): void {
  try {
    file.write(content);
    if (sync) file.seal();
    file.commit();
  } finally {
    file.discard();
  }
}

/** Makes the renames in a folder outlast a power cut. */
export function syncFolder(folder: string): void {
  // Windows cannot flush a folder.
  if (process.platform === "win32") return;
  const fd = openSync(folder, "r");
  try {
    onFile(folder, () => fsyncSync(fd));
  } catch (error) {
    // Some network file systems cannot either, and fsync(2) says so with these.
    if (!["EINVAL", "ENOTSUP"].includes(codeOf(error))) throw error;
  } finally {
    closeSync(fd);
  }
}
