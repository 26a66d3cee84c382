// The page as one file that needs no server, with sweeps inside it or beside it.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { wholeLines } from "../store/read/bytes.js";
import { tableOf } from "../store/source.js";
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

/** What the page does without each table. */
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
  /** Gives a table its address, or warns that it is left out. */
  const place = async (sweep: StoredSweep, table: TableName): Promise<string | undefined> => {
    const leaveOut = (fault: string): undefined =>
      void warnings.push(`${fileNameOf(sweep.name, table)} ${fault}. ${WITHOUT[table]}`);
    const file = sweep.tables[table];
    if (!file) return leaveOut("is missing");
    if (table !== "summary" && !(await file.isIntact()))
      return leaveOut("is not as the sweep wrote it");
    if (file.bytes(MOST_TABLE_BYTES, 1).length > 0)
      return leaveOut(`is over ${MOST_TABLE_BYTES / 1e6} MB`);
    const bytes = Buffer.concat([...wholeLines(file.bytes, 0, Infinity, 10)]);
    if (kind === "site") {
      const url = `${TABLES_FOLDER}/${digestOf(bytes, "hex")}.csv`;
      files.set(url, bytes);
      return url;
    }
    const packed = gzipSync(bytes);
    if (packed.length > room)
      return leaveOut("is too large for one file; a folder has room for it");
    room -= packed.length;
    return `data:application/gzip;base64,${packed.toString("base64")}`;
  };

  const exported = new Map<StoredSweep, ExportedSweep>();
  for (const sweep of sweeps) {
    const manifest = { ...sweep.manifest, name: sweep.name };
    const isEdited = !(await tableOf(sweep, "summary").isIntact());
    const summary = await place(sweep, "summary");
    if (summary) exported.set(sweep, { manifest, tables: { summary }, isEdited });
  }
  // Censuses need the room more than trials do, since nothing makes up for them.
  for (const table of ["census", "trials"] as const) {
    for (const [sweep, { tables }] of exported) {
      if (tablesOf(sweep.manifest.spec).includes(table)) tables[table] = await place(sweep, table);
    }
  }
  const names = Array.from(exported.keys(), ({ name }) => name);
  return { html: pageWith([...exported.values()]), files, sweeps: names, warnings };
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
