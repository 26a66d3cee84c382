import { basename, dirname, join, resolve } from "node:path";
import { SELECTORS } from "../charts/selection.js";
import type { PartChoices } from "../charts/selection.js";
import { checksumOfText } from "../input/checksum.js";
import type { Saving } from "../library/options.js";
import { checkWritable } from "../store/disk/save-file.js";

/** Where a chart of some files goes unless told: in the charts/ beside a results/, or else beside the first. */
export function chartPathFor(
  inputs: readonly string[],
  tags: readonly unknown[],
  options: PartChoices & Saving,
): string {
  const folder = dirname(inputs[0]);
  const inResults = basename(resolve(folder)) === "results";
  // Scripts know the names of the files, so an axis added later counts only where it is used.
  const named = SELECTORS.filter((axis) => !axis.entry.onlyIfSwept || options[axis.option]);
  const lists = named.map(({ option }) => options[option]);
  const part = lists.some(Boolean) && `part-${checksumOfText(JSON.stringify(lists)).slice(0, 6)}`;
  const words = [...tags, part]
    .filter((tag) => typeof tag === "string")
    .map((tag) => tag.replace(/[^\p{L}\p{M}\d_-]/gu, "").slice(0, 64));
  const name = [
    inputs.map((input) => basename(input).replace(/\.\w+$/, "")).join("-and-"),
    ...words,
  ].join("-");
  const path = join(folder, inResults ? "../charts" : ".", `${name}.svg`);
  return checkWritable(path, "file", { isDefault: true, force: options.force });
}
