import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { InputError, prefixErrors } from "../../input/input-error.js";
import type { Spec } from "../../trials/spec.js";
import { bytesInMemory } from "../read/bytes.js";
import type { Bytes } from "../read/bytes.js";
import { CsvTable } from "../read/csv-table.js";
import { readResults } from "../read/results.js";
import { SortedTable } from "../read/sorted-table.js";
import type { SummaryRow } from "../rows.js";
import { codeOf } from "./file-errors.js";

export const bytesOf =
  (fd: number): Bytes =>
  (position, length) => {
    const chunk = Buffer.allocUnsafe(length);
    return chunk.subarray(0, readSync(fd, chunk, 0, length, position));
  };

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EISDIR: "is a folder",
  EACCES: "may not be read",
};

/** Opens a CSV file for as long as `use` takes, and names the file in any complaint about it. */
export function withTable<T>(path: string, use: (table: CsvTable) => T): T {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    // A pipe cannot be read twice.
    const bytes = fstatSync(fd).isFile() ? bytesOf(fd) : bytesInMemory(readFileSync(fd));
    return prefixErrors(path, () => CsvTable.read(bytes, use));
  } catch (error) {
    const cause = CAUSES[codeOf(error)];
    throw cause ? new InputError(`${path} ${cause}. Give a CSV file from results/.`) : error;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** Reads a summary CSV, or summarises a trials CSV, as written or as a spreadsheet saved it again. */
export const readSummary = (path: string): SummaryRow[] =>
  withTable(path, readResults).rows as SummaryRow[];

/** Points are mostly read in order and have few rows each, so so much is read ahead. */
const READ_AHEAD = 2 ** 16;

/** A table that is as its sweep wrote it. The file is opened anew for each read, so none stays open. */
export function openSorted(path: string, spec: Spec): SortedTable {
  let [start, held]: [number, Uint8Array] = [0, new Uint8Array(0)];
  const bytes: Bytes = (position, length) => {
    if (position < start || position + length > start + held.length) {
      const fd = openSync(path, "r");
      try {
        [start, held] = [position, bytesOf(fd)(position, Math.max(length, READ_AHEAD))];
      } finally {
        closeSync(fd);
      }
    }
    return held.subarray(position - start, position - start + length);
  };
  return prefixErrors(path, () => new SortedTable(bytes, spec));
}
