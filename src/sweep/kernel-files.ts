import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { borrowBoard } from "../engine/choose-board.js";
import { LIFE } from "../engine/rule.js";
import { drawSoup } from "../engine/soup.js";
import { BOUNDARIES } from "../engine/space.js";
import { binaries } from "../engine/wasm/module.js";

// A worker would spend a tenth of a second on assembling its kernels, so the build does that for
// Life on the usual sizes. Any other kernel is assembled when it is first needed.

const FOLDER = new URL("kernels/", import.meta.url);
const fileOf = (key: string): URL => new URL(`${key.replaceAll(/\W/g, "-")}.wasm`, FOLDER);

/** Between them, these call for the kernels of square grids up to 360 cells a side. */
const ROWS = [4, 6, 32, 40];
const COLS = [4, 50, 200, 300, 360];
const GENERATIONS = 1000;

export function writeKernelFiles(): void {
  mkdirSync(FOLDER, { recursive: true });
  binaries.onAssembled = (key, binary) => writeFileSync(fileOf(key), binary);
  drawSoup({ rows: 1, cols: 1, chance: 0.5, seed: 0, trial: 0 });
  for (const boundary of BOUNDARIES) {
    for (const size of ROWS.flatMap((rows) => COLS.map((cols) => ({ rows, cols })))) {
      const space = { ...size, rule: LIFE, boundary };
      for (const trials of [1, Infinity]) borrowBoard(space, trials, GENERATIONS);
    }
  }
}

export function useKernelFiles(): void {
  binaries.find = (key) => (existsSync(fileOf(key)) ? readFileSync(fileOf(key)) : undefined);
}
