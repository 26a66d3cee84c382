import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { InputError, prefixErrors } from "../../input/input-error.js";
import type { Spec } from "../../trials/spec.js";
import { bytesInMemory } from "../read/bytes.js";
import type { Bytes } from "../read/bytes.js";
import type { CsvTable } from "../read/csv-table.js";
import { summaryIn } from "../read/results.js";
import { SortedTable } from "../read/sorted-table.js";
import type { SummaryRow } from "../rows.js";
import { readTable } from "../source.js";
import type { CsvFile } from "../source.js";
import { codeOf } from "./file-errors.js";
import { checksumOfFile } from "./stored.js";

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

/** Files are mostly read in order, so so much is read ahead. */
const READ_AHEAD = 2 ** 13;

/** The file is opened anew for each read, so none stays open. */
function bytesOfFile(path: string): Bytes {
  let [start, held]: [number, Uint8Array] = [0, new Uint8Array(0)];
  return (position, length) => {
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
}

export function csvFile(path: string, checksum?: string): CsvFile {
  try {
    // A pipe cannot be read twice.
    const bytes = statSync(path).isFile() ? bytesOfFile(path) : bytesInMemory(readFileSync(path));
    bytes(0, 1);
    let isIntact: Promise<boolean> | undefined;
    return {
      path,
      bytes,
      isIntact: () => (isIntact ??= checksumOfFile(path).then((found) => found === checksum)),
    };
  } catch (error) {
    const cause = CAUSES[codeOf(error)];
    throw cause ? new InputError(`${path} ${cause}. Give a CSV file, or a sweep's name.`) : error;
  }
}

export const withTable = <T>(path: string, use: (table: CsvTable) => T): T =>
  readTable(csvFile(path), use);

/** Reads a summary CSV, or summarises a trials CSV, as written or as a spreadsheet saved it again. */
export const readSummary = (path: string, spec?: Spec): SummaryRow[] =>
  summaryIn(csvFile(path), spec);

/** A table that is as its sweep wrote it. */
export const openSorted = (path: string, spec: Spec): SortedTable =>
  prefixErrors(path, () => new SortedTable(bytesOfFile(path), spec));
