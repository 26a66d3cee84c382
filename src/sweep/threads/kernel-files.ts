import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UNTIL_SETTLED } from "../../axes/entries.js";
import type { Grid } from "../../cells/surface.js";
import { Sandbox } from "../../census/sandbox.js";
import { WASM_KERNELS } from "../../kernels/kernels.js";
import { HashLife } from "../../players/hashlife/hashlife.js";
import { selfTest } from "../../players/self-test.js";
import { LIFE } from "../../rules/rule.js";

// Each thread would spend a tenth of a second on assembling its kernels, so the build does that for
// Life on the usual sizes. Any other kernel is assembled when it is first needed.

const FOLDER = new URL("kernels/", import.meta.url);

export const kernelFile = (key: string): URL =>
  new URL(`${key.replaceAll(/\W/g, "-")}.wasm`, FOLDER);

/** From now on, this thread reads a kernel from the build's files if it is among them. */
export function useBuiltKernels(): void {
  WASM_KERNELS.binaryOf = (key, assemble) =>
    existsSync(kernelFile(key)) ? readFileSync(kernelFile(key)) : assemble();
}

const SOURCES_FILE = new URL("sources.sha256", FOLDER);

/** What `checksumOfSources` gave for this build. */
export const builtSources = (): string => readFileSync(SOURCES_FILE, "utf8");

const KERNEL_FOLDERS = ["cells", "rules", "kernels", "starts", "players", "native"];

/** Changes with any of the code that writes kernels or prints them as C. */
export function checksumOfSources(root: string): string {
  const hash = createHash("sha256");
  for (const folder of KERNEL_FOLDERS.map((each) => join(root, each))) {
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
      file.endsWith(".js"),
    );
    for (const file of files.sort()) hash.update(readFileSync(join(folder, file)));
  }
  return hash.digest("hex");
}

/** Between them, these call for the kernels of square grids up to 360 cells a side. */
const ROWS = [4, 6, 32, 40];
const COLS = [4, 50, 200, 300, 360];

export function writeKernelFiles(root: string): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(SOURCES_FILE, checksumOfSources(root));
  WASM_KERNELS.binaryOf = (key, assemble) => {
    const binary = assemble();
    writeFileSync(kernelFile(key), binary);
    return binary;
  };
  const start = (grid: Grid, trials: number, generations: number): unknown =>
    selfTest({ space: { ...grid, rule: LIFE }, expected: { trials, generations } }, WASM_KERNELS);
  for (const boundary of ["dead", "torus", "plane"] as const) {
    for (const size of ROWS.flatMap((rows) => COLS.map((cols) => ({ rows, cols })))) {
      for (const trials of [1, Infinity]) start({ ...size, boundary }, trials, 1000);
    }
  }
  // Small soups that run until they settle get the widest frame.
  start({ rows: 16, cols: 16, boundary: "plane" }, 1, UNTIL_SETTLED);
  new HashLife(LIFE);
  new Sandbox(LIFE, 0);
}
