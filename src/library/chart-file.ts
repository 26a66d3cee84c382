// A chart as a file, in the format that the file's ending asks for.
import type { TopLevelSpec } from "vega-lite";
import { atWidth } from "../charts/print.js";
import { InputError, quoted } from "../input/input-error.js";
import { checkWritable, saveFile } from "../store/disk/save-file.js";
import type { Replacing } from "../store/disk/save-file.js";
import { sealed } from "../store/disk/seal.js";

const FORMATS = ["svg", "png", "pdf", "vl.json"] as const;

export interface ChartFile {
  readonly path: string;
  readonly format: (typeof FORMATS)[number];
}

/** Refuses, before any work, a file that could not be written. */
export function chartFile(path: string, replacing?: Replacing): ChartFile {
  const format = FORMATS.find((each) => path.toLowerCase().endsWith(`.${each}`));
  if (!format) throw new InputError(`${quoted(path)} must end in .svg, .png, .pdf or .vl.json.`);
  return { path: checkWritable(path, "file", replacing), format };
}

export interface Drawing {
  readonly svg: string;
  /** Vega-Lite, with the data inline. */
  readonly spec: TopLevelSpec;
}

/** `width` is in millimetres. */
export async function draw(spec: TopLevelSpec, file?: ChartFile, width?: number): Promise<Drawing> {
  const { renderSvg } = await import("../charts/render.js");
  const drawn = await renderSvg(spec);
  const svg = width ? atWidth(drawn, width) : drawn;
  if (file) saveFile(file.path, await contentsOf({ svg, spec }, file));
  return { svg, spec };
}

async function contentsOf(
  { svg, spec }: Drawing,
  { format }: ChartFile,
): Promise<string | Uint8Array> {
  if (format === "svg" || format === "vl.json")
    return sealed(format === "svg" ? svg : `${JSON.stringify(spec)}\n`, "chart");
  const { pdfOf, pngOf } = await import("./picture-formats.js");
  return (format === "pdf" ? pdfOf : pngOf)(svg);
}
