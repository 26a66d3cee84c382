// The sweeps that the page holds itself: those that were exported with it, and those that it ran.
import { pointOf } from "../../../axes/axes.js";
import { TABLE_NAMES } from "../../../store/tables.js";
import type { Address, SweepEntry } from "../../api.js";
import { censusAt, fileNameOf, trialsAt, viewOf } from "../../explore.js";
import { withLeadingRules } from "../../leading-rules.js";
import { inWorker } from "../worker-link.js";
import { dropSweep, keepSweep, keptSweeps } from "./browser-store.js";
import { EXPORTED, unpack } from "./exported.js";
import { sourceOf } from "./held.js";
import type { HeldSweep, Shelved } from "./held.js";
import type { OpenSweep } from "./shelf.js";

const sweeps = new Map<string, Shelved>();
const add = (shelved: Shelved): void => void sweeps.set(shelved.manifest.name, shelved);

for (const each of EXPORTED ?? []) add({ manifest: each.manifest, load: () => unpack(each) });

// A browser that keeps nothing is no reason to stop. Running a sweep there says so.
const restored = keptSweeps()
  .catch(() => [])
  .then((kept) => kept.forEach(add));

export const isInPage = (name: string): boolean => sweeps.has(name);

export async function listInPage(): Promise<SweepEntry[]> {
  await restored;
  return Array.from(sweeps, ([name, { manifest }]) => ({
    name,
    title: manifest.title,
    version: manifest.timing.finishedAt,
  }));
}

export async function shelve(held: HeldSweep, setup: Address): Promise<void> {
  await restored;
  add({ manifest: held.manifest, setup, load: async () => held });
  await keepSweep(held, setup);
}

export async function forget(name: string): Promise<void> {
  const { manifest } = sweeps.get(name)!;
  sweeps.delete(name);
  await dropSweep(manifest);
}

/** A large summary takes seconds to read, and one of very many rules is opened with each choice. */
let latest: { shelved: Shelved; sweep: OpenSweep } | undefined;

export async function openInPage(name: string, address: Address): Promise<OpenSweep> {
  const shelved = sweeps.get(name)!;
  if (latest?.shelved !== shelved) latest = { shelved, sweep: await openWhole(shelved) };
  return withLeadingRules(latest.sweep, address);
}

async function openWhole({ manifest, setup, load }: Shelved): Promise<OpenSweep> {
  const held = await load();
  const source = sourceOf(held);
  return {
    ...(await viewOf(source, manifest.timing.finishedAt)),
    setup,
    trials: async (point, first, count) => trialsAt(source, pointOf(point), first, count),
    census: async (point) => censusAt(source, pointOf(point)),
    file(file) {
      const table = TABLE_NAMES.find((each) => fileNameOf(manifest.name, each) === file);
      return new Blob([table ? held.tables[table]! : `${JSON.stringify(manifest, null, 2)}\n`]);
    },
    make: (kind) => inWorker((worker) => worker.call("make", held, kind)),
  };
}
