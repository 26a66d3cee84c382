// What charts, reports and fits are made from, whether it lies on a disk, in memory or in a browser.
import Papa from "papaparse";
import { InputError, prefixErrors } from "../input/input-error.js";
import type { Manifest } from "./manifest.js";
import { bytesInMemory } from "./read/bytes.js";
import type { Bytes } from "./read/bytes.js";
import { CsvTable } from "./read/csv-table.js";
import { SortedTable } from "./read/sorted-table.js";
import { TABLES } from "./tables.js";
import type { TableName } from "./tables.js";

export interface CsvFile {
  /** For messages. */
  readonly path: string;
  readonly bytes: Bytes;
  /** Whether it is as its sweep wrote it. */
  isIntact(): Promise<boolean>;
}

/** A sweep, or a table on its own. That has no manifest, and stands in the place of the summary. */
export interface Source {
  readonly name: string;
  readonly manifest?: Manifest | undefined;
  readonly tables: Readonly<Partial<Record<TableName, CsvFile>>>;
  /** The table that was asked for by its path, if one was. */
  readonly given?: TableName | undefined;
  /** The command that writes its tables again. */
  readonly again?: string;
}

export const fileInMemory = (path: string, contents: string | Uint8Array): CsvFile => ({
  path,
  bytes: bytesInMemory(
    typeof contents === "string" ? new TextEncoder().encode(contents) : contents,
  ),
  isIntact: async () => true,
});

/** Rows that a program holds are read as a file is, and so are checked in the same way. */
export function fileOfRows(path: string, rows: readonly object[]): CsvFile {
  const fields = new Set<string>();
  for (const row of rows) for (const key in row) fields.add(key);
  const cellsOf = (row: object): unknown[] =>
    Array.from(fields, (key) => (row as Record<string, unknown>)[key]).map((cell) =>
      Number.isNaN(cell) ? "" : cell,
    );
  return fileInMemory(
    path,
    `${Papa.unparse({ fields: [...fields], data: rows.map(cellsOf) }, { newline: "\n" })}\n`,
  );
}

/** Names the file in any complaint about it. */
export const readTable = <T>({ path, bytes }: CsvFile, use: (table: CsvTable) => T): T =>
  prefixErrors(path, () => CsvTable.read(bytes, use));

/** Throws an InputError that says how to get a table that has gone. */
export function tableOf({ name, tables, again }: Source, table: TableName): CsvFile {
  const file = tables[table];
  if (file) return file;
  const fix = again ? ` Write it again with: ${again}` : "";
  throw new InputError(`${name}${TABLES[table].suffix}.csv is needed, and is missing.${fix}`);
}

/** The single trials, if they are at hand as the sweep wrote them. */
export async function intactTrials({
  manifest,
  tables: { trials },
}: Source): Promise<SortedTable | undefined> {
  return manifest && (await trials?.isIntact())
    ? new SortedTable(trials!.bytes, manifest.spec)
    : undefined;
}
