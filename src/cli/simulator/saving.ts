// `run --save`: the last generation as a pattern file, in the format that the file's ending asks for.
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError, prefixErrors, quoted } from "../../input/input-error.js";
import { checkRle, checkTwoStates, whyGollyDiffers } from "../../patterns/write.js";
import { writeCsv, writeMacrocell, writePlaintext, writeRle } from "../../patterns/write.js";
import type { World } from "../../players/world.js";
import { LIFE, formatRule } from "../../rules/rule.js";
import { checkWritable, saveFile } from "../../store/disk/save-file.js";
import { notify } from "../output.js";

/** Checks now what can be checked, and returns the step that saves the world as it will be. */
export function prepareSaving(path: string, world: World): () => void {
  const isPacked = /\.mc\.gz$/i.test(path);
  const format = isPacked ? ".mc" : extname(path).toLowerCase();
  const write = {
    ".rle": writeRle,
    ".mc": writeMacrocell,
    ".cells": writePlaintext,
    ".csv": writeCsv,
  }[format];
  if (!write) {
    throw new InputError(
      `${quoted(path)} names no format. End it in .rle, .cells, .csv, .mc or .mc.gz.`,
    );
  }
  checkWritable(path, "file");
  const isGollys = format === ".rle" || format === ".mc";
  if (isGollys) checkRle(world.space);
  if (format !== ".rle") checkTwoStates(world.space);
  const losesSpace =
    format === ".csv" &&
    (world.space.boundary !== "dead" || formatRule(world.space.rule) !== formatRule(LIFE));
  const caveat = isGollys
    ? whyGollyDiffers(world.space)
    : losesSpace &&
      "a .csv file holds only cells. Give the rule and the boundary again to open it.";
  if (caveat) notify(`lifesweep: --save: ${caveat}`);
  return () =>
    prefixErrors("--save", () => saveFile(path, isPacked ? gzipSync(write(world)) : write(world)));
}
