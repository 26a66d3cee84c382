// Compiled kernels, kept for the user. Any number of threads, sweeps and machines may share them.
import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
} from "node:fs";
import { realpathSync, renameSync, rmSync, utimes, writeFileSync } from "node:fs";
import type { Stats } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { Unavailable } from "./unavailable.js";

/** A kernel takes about 20 kB, so this is room for well over a thousand. */
const MOST_BYTES = 32 * 2 ** 20;
/** Even an empty file is counted as this much, so that their number has a limit too. */
const BLOCK_BYTES = 4096;
/** A draft this old was left by a sweep that was killed. */
const STALE_DRAFT_MS = 24 * 60 * 60 * 1000;
const DRAFT = "draft-";
const KERNEL = /^[0-9a-f]{32}-[0-9a-f]{32}\.node$/;

export const digest = (contents: string | Uint8Array): string =>
  createHash("sha256").update(contents).digest("hex").slice(0, 32);

/** As in https://specifications.freedesktop.org/basedir-spec, which ignores a relative path. */
export function usualCacheFolder(): string {
  const given = process.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(given) ? given : join(homedir(), ".cache"), "lifesweep", "kernels");
}

/**
 * A file is named by its key and the checksum of its contents, and arrives by one rename. So a name
 * never changes its meaning, and a file that a power cut left short is seen before it is loaded.
 */
export class KernelCache {
  readonly folder: string;

  /** Makes the folder if need be, and refuses one that another user could put code into. */
  constructor(
    folder: string,
    private readonly mostBytes: number = MOST_BYTES,
  ) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      this.folder = realpathSync(folder);
    } catch (error) {
      throw unusable(error);
    }
    const open = foldersDownTo(this.folder).find((each) => !isGuarded(each, each === this.folder));
    if (open === undefined) return;
    throw new Unavailable(
      `other users can write to ${open}, so compiled kernels are not safe in ${this.folder}. ` +
        "Take that right away, or set XDG_CACHE_HOME to a folder of your own.",
    );
  }

  /** The path of a sound kernel. Any other file with its key is removed. */
  find(key: string): string | undefined {
    try {
      return this.search(key);
    } catch (error) {
      // Another sweep has just removed it.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw unusable(error);
    }
  }

  /** Says whether there was a kernel to copy. */
  copy(key: string, to: string): boolean {
    const path = this.find(key);
    try {
      if (path) copyFileSync(path, to);
      return path !== undefined;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw unusable(error);
    }
  }

  remove(key: string): void {
    const path = this.find(key);
    if (path) rmSync(path, { force: true });
  }

  /** Notes that some kernels were missed. The note is an empty file, kept and pruned like a kernel. */
  isFirstWish(wish: string): boolean {
    const key = digest(`wanted ${wish}`);
    if (this.find(key)) return false;
    writeFileSync(join(this.folder, nameOf(key, "")), "", { mode: 0o600 });
    this.prune();
    return true;
  }

  private search(key: string): string | undefined {
    for (const name of readdirSync(this.folder).filter((each) => each.startsWith(`${key}-`))) {
      const path = join(this.folder, name);
      const stats = lstatSync(path);
      if (
        stats.isFile() &&
        isOurs(stats) &&
        !isOpen(stats) &&
        name === nameOf(key, readFileSync(path))
      ) {
        // The time of last use only guides pruning, so a cache that is read-only can do without.
        utimes(path, new Date(), new Date(), () => {});
        return path;
      }
      rmSync(path, { force: true });
    }
    return undefined;
  }

  /** For a compiler to write in. Its maker removes it. */
  newDraftFolder(): string {
    try {
      return mkdtempSync(join(this.folder, DRAFT));
    } catch (error) {
      throw unusable(error);
    }
  }

  keep(key: string, draft: string): void {
    chmodSync(draft, 0o700);
    renameSync(draft, join(this.folder, nameOf(key, readFileSync(draft))));
  }

  /** Keeps the most recently used kernels that fit. One that is loaded goes on working without its file. */
  prune(): void {
    const entries = readdirSync(this.folder).flatMap((name) => {
      const stats = lstatSync(join(this.folder, name), { throwIfNoEntry: false });
      return stats ? [{ name, size: stats.size, age: Date.now() - stats.mtimeMs }] : [];
    });
    let bytes = 0;
    for (const { name, size, age } of entries.sort((a, b) => a.age - b.age)) {
      if (KERNEL.test(name)) bytes += Math.max(size, BLOCK_BYTES);
      const isSpare = KERNEL.test(name)
        ? bytes > this.mostBytes
        : name.startsWith(DRAFT) && age > STALE_DRAFT_MS;
      if (isSpare) rmSync(join(this.folder, name), { recursive: true, force: true });
    }
  }
}

const unusable = (cause: unknown): Unavailable =>
  new Unavailable(
    `the cache of compiled kernels failed (${(cause as Error).message}). ` +
      "Set XDG_CACHE_HOME to a folder of your own.",
  );

const nameOf = (key: string, contents: string | Uint8Array): string =>
  `${key}-${digest(contents)}.node`;

const foldersDownTo = (path: string): string[] =>
  dirname(path) === path ? [path] : [...foldersDownTo(dirname(path)), path];

const isOurs = ({ uid }: Stats): boolean => uid === process.getuid?.();
/** Its group, or everyone, may write to it. */
const isOpen = ({ mode }: Stats): boolean => (mode & 0o022) !== 0;
/** In such a folder, as in /tmp, only the owner of an entry may rename or remove it. */
const isSticky = ({ mode }: Stats): boolean => (mode & 0o1000) !== 0;

/** Whoever can write to a folder above the cache could put another cache in its place. */
function isGuarded(folder: string, isCache: boolean): boolean {
  const stats = lstatSync(folder);
  if (isCache) return isOurs(stats) && !isOpen(stats);
  return (isOurs(stats) || stats.uid === 0) && (!isOpen(stats) || isSticky(stats));
}
