// The page as one file that needs no server, with sweeps inside it or beside it.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { wholeLines } from "../store/read/bytes.js";
import { tableOf } from "../store/source.js";
import type { CsvFile } from "../store/source.js";
import { tablesOf } from "../store/tables.js";
import type { TableName } from "../store/tables.js";
import type { ExportedSweep } from "./api.js";
import { fileNameOf } from "./explore.js";
import type { StoredSweep } from "./explore.js";
import { PAGE } from "./page-folder.js";

/** Most mail takes 25 MB. The page needs 2, and packed tables grow by a third in it and again in the mail. */
const MOST_PACKED_BYTES = 11e6;
/** A tab holds a sweep's tables whole. */
const MOST_TABLE_BYTES = 128e6;

export const TABLES_FOLDER = "sweeps";

export interface Exported {
  readonly html: string;
  /** The tables that lie beside a site's page, by their paths from it. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly sweeps: readonly string[];
  /** What was left out, and why. */
  readonly warnings: readonly string[];
}

/** What the page does without each table. The first need the room most, since nothing makes up for them. */
const WITHOUT: Readonly<Record<TableName, string>> = {
  summary: "So the whole sweep is left out.",
  census: "The page shows no objects for it.",
  trials: "The page computes those trials from their seed.",
};

export async function exportOf(
  sweeps: readonly StoredSweep[],
  kind: "file" | "site",
): Promise<Exported> {
  const [files, warnings] = [new Map<string, Uint8Array>(), [] as string[]];
  let room = MOST_PACKED_BYTES;
  /** Gives a table its address, or says what stands in the way. */
  const place = (bytes: Uint8Array | undefined): { url: string } | { fault: string } => {
    if (!bytes) return { fault: `is over ${MOST_TABLE_BYTES / 1e6} MB` };
    if (kind === "site") {
      const url = `${TABLES_FOLDER}/${digestOf(bytes, "hex")}.csv`;
      files.set(url, bytes);
      return { url };
    }
    const packed = gzipSync(bytes);
    if (packed.length > room)
      return { fault: "is too large for one file; a folder has room for it" };
    room -= packed.length;
    return { url: `data:application/gzip;base64,${packed.toString("base64")}` };
  };

  const exported = new Map<StoredSweep, ExportedSweep>();
  for (const table of Object.keys(WITHOUT) as TableName[]) {
    for (const sweep of table === "summary" ? sweeps : exported.keys()) {
      if (!tablesOf(sweep.manifest.spec).includes(table)) continue;
      const file = table === "summary" ? tableOf(sweep, table) : sweep.tables[table];
      const isEdited = !(await file?.isIntact());
      const unusable = !file
        ? "is missing"
        : isEdited && table !== "summary" && "is not as the sweep wrote it";
      const placed = unusable ? { fault: unusable } : place(contentsOf(file!));
      if ("fault" in placed)
        warnings.push(`${fileNameOf(sweep.name, table)} ${placed.fault}. ${WITHOUT[table]}`);
      else if (table === "summary")
        exported.set(sweep, {
          manifest: { ...sweep.manifest, name: sweep.name },
          tables: { summary: placed.url },
          isEdited,
        });
      else exported.get(sweep)!.tables[table] = placed.url;
    }
  }
  const names = Array.from(exported.keys(), ({ name }) => name);
  return { html: pageWith([...exported.values()]), files, sweeps: names, warnings };
}

function contentsOf({ bytes }: CsvFile): Uint8Array | undefined {
  return bytes(MOST_TABLE_BYTES, 1).length > 0
    ? undefined
    : Buffer.concat([...wholeLines(bytes, 0, Infinity, 10)]);
}

const digestOf = (contents: string | Uint8Array, spelling: "hex" | "base64"): string =>
  createHash("sha256").update(contents).digest(spelling);

function pageWith(sweeps: readonly ExportedSweep[]): string {
  const read = (file: string): string => readFileSync(join(PAGE, file), "utf8");
  // Within a script, the start of an HTML comment can hide the script's end.
  const [script, style] = [read("main.js").replaceAll("<!--", "\\x3C!--"), read("style.css")];
  const policy =
    `default-src 'none'; script-src 'sha256-${digestOf(script, "base64")}' 'wasm-unsafe-eval'; worker-src blob:; ` +
    `style-src 'sha256-${digestOf(style, "base64")}'; img-src data:; connect-src 'self' data:; base-uri 'none'; form-action 'none'`;
  const data = (id: string, value: unknown): string =>
    `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
  const parts: Readonly<Record<string, string>> = {
    "<title>": `<meta http-equiv="Content-Security-Policy" content="${policy}" /><title>`,
    '"icon.svg"': `"data:image/svg+xml;base64,${btoa(read("icon.svg"))}"`,
    '<link rel="stylesheet" href="style.css" />': `<style>${style}</style>`,
    '<script src="main.js"></script>': `${data("exported", sweeps)}${data("licences", read("licenses.txt"))}<script>${script}</script>`,
  };
  // All are replaced in one pass, so that nothing is looked for in a user's text.
  return read("index.html").replace(
    new RegExp(Object.keys(parts).join("|"), "g"),
    (found) => parts[found],
  );
}
