// A chart as a file, in the format that the file's ending asks for.
import type { TopLevelSpec } from "vega-lite";
import { InputError, quoted } from "../input/input-error.js";
import { checkWritable, saveFile } from "../store/disk/save-file.js";
import type { Replacing } from "../store/disk/save-file.js";
import { sealed } from "../store/disk/seal.js";

const FORMATS = ["svg", "png", "vl.json"] as const;

export interface ChartFile {
  readonly path: string;
  readonly format: (typeof FORMATS)[number];
}

/** Refuses, before any work, a file that could not be written. */
export function chartFile(path: string, replacing?: Replacing): ChartFile {
  const format = FORMATS.find((each) => path.toLowerCase().endsWith(`.${each}`));
  if (!format) throw new InputError(`${quoted(path)} must end in .svg, .png or .vl.json.`);
  return { path: checkWritable(path, "file", replacing), format };
}

export async function saveChart({ path, format }: ChartFile, spec: TopLevelSpec): Promise<void> {
  if (format === "vl.json") return saveFile(path, sealed(`${JSON.stringify(spec)}\n`, "chart"));
  const { renderPng, renderSvg } = await import("../charts/render.js");
  saveFile(path, format === "png" ? await renderPng(spec) : sealed(await renderSvg(spec), "chart"));
}
