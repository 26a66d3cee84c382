import type { Manifest } from "../../../store/manifest.js";
import { fileInMemory } from "../../../store/source.js";
import { TABLE_NAMES } from "../../../store/tables.js";
import type { TableName } from "../../../store/tables.js";
import type { Address } from "../../api.js";
import { fileNameOf } from "../../explore.js";
import type { StoredSweep } from "../../explore.js";

/** A sweep's files in memory, in a form that can be stored and sent to a worker. */
export interface HeldSweep {
  readonly manifest: Manifest;
  readonly tables: Partial<Record<TableName, Uint8Array<ArrayBuffer>>>;
  /** Whether the summary has been changed since its sweep wrote it. */
  readonly isEdited?: boolean;
}

/** A sweep whose tables are read only when it is opened. */
export interface Shelved {
  readonly manifest: Manifest;
  readonly setup?: Address;
  readonly load: () => Promise<HeldSweep>;
}

export function sourceOf({ manifest, tables, isEdited }: HeldSweep): StoredSweep {
  const { name } = manifest;
  const files = TABLE_NAMES.filter((table) => tables[table]).map((table) => [
    table,
    {
      ...fileInMemory(fileNameOf(name, table), tables[table]!),
      isIntact: async () => !isEdited || table !== "summary",
    },
  ]);
  return { name, manifest, tables: Object.fromEntries(files) };
}
