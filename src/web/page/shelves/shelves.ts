// All the sweeps that the page can show.
import type { Address, SweepEntry } from "../../api.js";
import { dropSweep, keepSweep, keptSweeps, keptTables } from "./browser-store.js";
import { EXPORTED, unpack } from "./exported.js";
import type { HeldSweep } from "./held.js";
import { PageShelf } from "./page-shelf.js";
import { ServerShelf } from "./server-shelf.js";
import type { Shelf } from "./shelf.js";

export const server: ServerShelf | undefined = EXPORTED ? undefined : new ServerShelf();
const inPage = new PageShelf();

for (const exported of EXPORTED ?? []) {
  inPage.sweeps.set(exported.manifest.name, {
    manifest: exported.manifest,
    load: () => unpack(exported),
  });
}

// A browser that keeps nothing is no reason to stop. Running a sweep there says so.
const restored = keptSweeps()
  .catch(() => [])
  .then((kept) => {
    for (const { manifest, setup } of kept) {
      const load = async (): Promise<HeldSweep> => ({
        manifest,
        tables: await keptTables(manifest.name),
      });
      inPage.sweeps.set(manifest.name, { manifest, setup, load });
    }
  });

export const shelfOf = (name: string): Shelf => (inPage.sweeps.has(name) ? inPage : server!);

/** The page's own sweeps need no server, so only another one that is wanted fails without it. */
export async function listSweeps(wanted: string = ""): Promise<SweepEntry[]> {
  await restored;
  const served = await server?.list().catch((error: unknown) => {
    if (!inPage.sweeps.has(wanted)) throw error;
  });
  return [
    ...(served ?? []).filter(({ name }) => !inPage.sweeps.has(name)),
    ...(await inPage.list()),
  ];
}

export async function shelve(held: HeldSweep, setup: Address): Promise<void> {
  await restored;
  inPage.sweeps.set(held.manifest.name, { manifest: held.manifest, setup, load: async () => held });
  await keepSweep(held, setup);
}

export async function forget(name: string): Promise<void> {
  const { manifest } = inPage.sweeps.get(name)!;
  inPage.sweeps.delete(name);
  await dropSweep(manifest);
}
