import { chmodSync, chownSync, mkdirSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { rmSync, statSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { KernelCache, digest, usualCacheFolder } from "../../src/native/cache.js";
import { scratch } from "../support/cli.js";

afterEach(() => vi.unstubAllEnvs());

const isRoot = process.getuid?.() === 0;
const unixTest = test.skipIf(process.platform === "win32");
const [A, B, C] = ["a", "b", "c"].map(digest);

function put(cache, key, contents = "a kernel") {
  const folder = cache.newDraftFolder();
  writeFileSync(join(folder, "draft"), contents);
  cache.keep(key, join(folder, "draft"));
  rmSync(folder, { recursive: true });
  cache.prune();
}

function makeOld(path, hours) {
  const then = new Date(Date.now() - hours * 3_600_000);
  utimesSync(path, then, then);
}

unixTest("the cache follows XDG_CACHE_HOME, unless that is relative", () => {
  vi.stubEnv("HOME", "/home/someone");
  vi.stubEnv("XDG_CACHE_HOME", "/fast");
  expect(usualCacheFolder()).toBe("/fast/lifesweep/kernels");
  vi.stubEnv("XDG_CACHE_HOME", "fast");
  expect(usualCacheFolder()).toBe("/home/someone/.cache/lifesweep/kernels");
});

unixTest("a kernel is not found until it is whole, and two sweeps keep one copy", () => {
  const cache = new KernelCache(join(scratch(), "new", "kernels"));
  expect(statSync(cache.folder).mode & 0o777).toBe(0o700);
  const drafts = cache.newDraftFolder();
  writeFileSync(join(drafts, `${A}.node`), "half a ker");
  expect(cache.find(A)).toBeUndefined();
  rmSync(drafts, { recursive: true });
  for (const each of [cache, new KernelCache(cache.folder)]) put(each, A);
  expect(readdirSync(cache.folder)).toHaveLength(1);
  expect(readFileSync(cache.find(A), "utf8")).toBe("a kernel");
  expect(cache.find(B)).toBeUndefined();
});

unixTest.for([
  ["cut short", (path) => truncateSync(path, 3)],
  ["writable by others", (path) => chmodSync(path, 0o722)],
  [
    "a link to somewhere else",
    (path) => {
      const elsewhere = join(scratch(), "kernel");
      renameSync(path, elsewhere);
      symlinkSync(elsewhere, path);
    },
  ],
  ...(isRoot ? [["another user's", (path) => chownSync(path, 1234, 1234)]] : []),
])("a kernel that is %s is removed, not loaded", ([, spoil]) => {
  const cache = new KernelCache(scratch());
  put(cache, A);
  spoil(join(cache.folder, readdirSync(cache.folder)[0]));
  expect(cache.find(A)).toBeUndefined();
  expect(readdirSync(cache.folder)).toEqual([]);
});

unixTest("a folder that others can write to, or put another in the place of, is refused", () => {
  const above = scratch();
  const folder = join(above, "kernels");
  const open = () => new KernelCache(folder);
  open();
  for (const mode of [0o770, 0o707, 0o1777]) {
    chmodSync(folder, mode);
    expect(open).toThrow(/other users can write to \S+kernels,.*XDG_CACHE_HOME/);
  }
  chmodSync(folder, 0o755);
  chmodSync(above, 0o777);
  expect(open).toThrow(/other users can write to/);
  chmodSync(above, 0o1777);
  expect(open).not.toThrow();
  if (!isRoot) return;
  chownSync(above, 1234, 1234);
  expect(open).toThrow(/other users can write to/);
});

unixTest("a link is judged by where it leads", () => {
  const [shared, link] = [scratch(), join(scratch(), "link")];
  chmodSync(shared, 0o777);
  symlinkSync(shared, link);
  expect(() => new KernelCache(join(link, "kernels"))).toThrow(/other users can write to/);
});

unixTest("a full cache drops what was used least recently, and old drafts", async () => {
  const cache = new KernelCache(scratch(), 25_000);
  for (const key of [A, B]) put(cache, key, "x".repeat(10_000));
  for (const name of ["draft-killed", "draft-busy"]) mkdirSync(join(cache.folder, name));
  for (const name of readdirSync(cache.folder)) {
    if (name !== "draft-busy") makeOld(join(cache.folder, name), name.startsWith(A) ? 50 : 40);
  }
  const used = cache.find(A);
  await expect.poll(() => Date.now() - statSync(used).mtimeMs).toBeLessThan(3_600_000);
  put(cache, C, "x".repeat(10_000));
  const left = readdirSync(cache.folder).map((name) => name.slice(0, 32));
  expect(left.sort()).toEqual([A, C, "draft-busy"].sort());
});

unixTest("a wish is the first only once, and notes of wishes cannot pile up", () => {
  const cache = new KernelCache(scratch(), 25_000);
  expect(["a", "b", "a"].map((wish) => cache.isFirstWish(wish))).toEqual([true, true, false]);
  for (const wish of "cdefghij") cache.isFirstWish(wish);
  expect(readdirSync(cache.folder)).toHaveLength(6);
});
