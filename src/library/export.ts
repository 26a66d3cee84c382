import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, inOption, quoted } from "../input/input-error.js";
import { checkWritable, saveFile } from "../store/disk/save-file.js";
import { sealed } from "../store/disk/seal.js";
import type { Source } from "../store/source.js";
import { checkShape } from "../sweep/request/options.js";
import type { Field } from "../sweep/request/options.js";
import type { StoredSweep } from "../web/explore.js";
import { TABLES_FOLDER, exportOf } from "../web/export.js";
import type { Exported } from "../web/export.js";
import { FORCE, OUT } from "./options.js";
import type { Saving } from "./options.js";
import { openSources } from "./sources.js";
import type { Lookup, Results } from "./sources.js";

export interface ExportSettings extends Lookup, Saving {}

export const EXPORT_FIELDS: Readonly<Record<string, Field>> = {
  out: OUT,
  output: {
    kind: "value",
    describe: "A file ending in .html, or a folder for a static site",
    fallback: "lifesweep.html",
  },
  force: FORCE,
};

const isOneFile = (output: string): boolean => /\.html?$/i.test(output);

/** Makes the browser page with these sweeps in it, as `lifesweep export` does. */
export async function exportPage(
  results: Results | readonly Results[] = [],
  options: ExportSettings = {},
): Promise<Omit<Exported, "files">> {
  checkShape(EXPORT_FIELDS, options);
  const { output, force } = options;
  const site = output !== undefined && !isOneFile(output) ? output : undefined;
  const page = site === undefined ? output : join(site, "index.html");
  inOption("output", () => {
    if (site !== undefined) checkWritable(join(site, TABLES_FOLDER), "folder");
    // The user named the folder, and not the index.html that may be in it.
    if (page) checkWritable(page, "file", { force, isDefault: site !== undefined });
  });
  const isNone = Array.isArray(results) && results.length === 0;
  const { files, ...exported } = await exportOf(
    sweepsAmong(isNone ? [] : openSources(results, options)),
    site === undefined ? "file" : "site",
  );
  for (const [path, contents] of files) saveFile(join(site!, path), contents);
  if (page) saveFile(page, sealed(exported.html, "page"));
  if (site !== undefined) removeOtherTables(site, files);
  return exported;
}

function sweepsAmong(sources: readonly Source[]): readonly StoredSweep[] {
  for (const [at, { name, manifest }] of sources.entries()) {
    if (!manifest)
      throw new InputError(
        `${quoted(name)} has no manifest beside it. Keep a sweep's NAME.json with its NAME.csv.`,
      );
    if (sources.findIndex((each) => each.name === name) < at)
      throw new InputError(`two of the sweeps are called ${name}. Give only one.`);
  }
  return sources as readonly StoredSweep[];
}

/** A sweep that is no longer exported must not stay on the site. Its tables are named by their checksums. */
function removeOtherTables(site: string, kept: Exported["files"]): void {
  const folder = join(site, TABLES_FOLDER);
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    if (/^[\da-f]{64}\.csv$/.test(file) && !kept.has(`${TABLES_FOLDER}/${file}`))
      rmSync(join(folder, file));
  }
}
