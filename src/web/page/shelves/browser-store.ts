// What outlasts a reload: the trials that the page has played, and the sweeps that it has finished.
import { openDB } from "idb";
import type { DBSchema, IDBPDatabase } from "idb";
import { checksumOfText } from "../../../input/checksum.js";
import { GROWTH_RULE } from "../../../players/growth.js";
import { specHash } from "../../../store/manifest.js";
import type { Manifest } from "../../../store/manifest.js";
import type { Outcome } from "../../../trials/block.js";
import type { Spec } from "../../../trials/spec.js";
import type { Address } from "../../api.js";
import type { HeldSweep, Shelved } from "./held.js";

interface Stores extends DBSchema {
  /** `kind` is the same for trials that can stand in one sweep. */
  trials: {
    key: number;
    value: { kind: string; outcomes: readonly Outcome[] };
    indexes: { kind: string };
  };
  sweeps: { key: string; value: { manifest: Manifest; setup: Address } };
  /** Apart from the sweeps, so that those can be listed without reading these. */
  tables: { key: string; value: HeldSweep["tables"] };
}

let opening: Promise<IDBPDatabase<Stores>> | undefined;

const database = async (): Promise<IDBPDatabase<Stores>> =>
  (opening ??= openDB<Stores>("lifesweep", 1, {
    upgrade(created) {
      created.createObjectStore("trials", { autoIncrement: true }).createIndex("kind", "kind");
      created.createObjectStore("sweeps");
      created.createObjectStore("tables");
    },
  }));

/** The number of trials and the points are no part of it, so that any sweep goes on from what others found. */
export function kindOf(spec: Spec): string {
  const { seed, generations, settle, measures, census, patterns, precision } = spec;
  // A census is kept as sums, which cannot be cut where the rounds of another sweep end.
  const rounds = census && precision !== undefined && specHash(spec);
  return checksumOfText(
    JSON.stringify([GROWTH_RULE, seed, generations, settle, measures, census, patterns, rounds]),
  );
}

export async function keepTrials(kind: string, outcomes: readonly Outcome[]): Promise<void> {
  await (await database()).add("trials", { kind, outcomes });
}

export async function keptTrials(kind: string): Promise<Outcome[]> {
  const records = await (await database()).getAllFromIndex("trials", "kind", kind);
  return records.flatMap(({ outcomes }) => outcomes);
}

export async function keepSweep({ manifest, tables }: HeldSweep, setup: Address): Promise<void> {
  const change = (await database()).transaction(["sweeps", "tables"], "readwrite");
  await Promise.all([
    change.objectStore("sweeps").put({ manifest, setup }, manifest.name),
    change.objectStore("tables").put(tables, manifest.name),
    change.done,
  ]);
}

export async function keptSweeps(): Promise<Shelved[]> {
  const stores = await database();
  return (await stores.getAll("sweeps")).map(({ manifest, setup }) => ({
    manifest,
    setup,
    load: async () => ({ manifest, tables: (await stores.get("tables", manifest.name)) ?? {} }),
  }));
}

/** With the trials of its kind. Other finished sweeps have their own tables. */
export async function dropSweep({ name, spec }: Manifest): Promise<void> {
  const change = (await database()).transaction(["sweeps", "tables", "trials"], "readwrite");
  const trials = change.objectStore("trials");
  const keys = await trials.index("kind").getAllKeys(kindOf(spec));
  await Promise.all([
    ...keys.map((key) => trials.delete(key)),
    change.objectStore("sweeps").delete(name),
    change.objectStore("tables").delete(name),
    change.done,
  ]);
}
