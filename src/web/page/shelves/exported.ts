import type { ExportedSweep } from "../../api.js";
import { byId } from "../elements.js";
import type { HeldSweep } from "./held.js";

/** The sweeps that `lifesweep export` put in this page. A page from the server has no such list. */
export const EXPORTED: readonly ExportedSweep[] | null = JSON.parse(
  byId("exported")?.textContent ?? "null",
);

export async function unpack({ tables, ...rest }: ExportedSweep): Promise<HeldSweep> {
  const loaded = await Promise.all(
    Object.entries(tables).map(async ([table, url]) => [table, await bytesAt(url)]),
  );
  return { ...rest, tables: Object.fromEntries(loaded) };
}

async function bytesAt(url: string): Promise<Uint8Array> {
  const isPacked = url.startsWith("data:");
  if (!isPacked && location.protocol === "file:") {
    throw new Error(
      "This folder shows its sweeps only from a web server. To open them from a disk, export one .html file.",
    );
  }
  const { ok, body } = await fetch(url);
  if (!ok) throw new Error(`${url} is not on this site. Copy the whole exported folder.`);
  const stream = isPacked ? body!.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
