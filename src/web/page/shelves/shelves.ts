// All the sweeps that the page can show.
import type { Address, SweepEntry } from "../../api.js";
import { EXPORTED } from "./exported.js";
import { isInPage, listInPage, openInPage } from "./page-shelf.js";
import { listServed, openServed } from "./server-shelf.js";
import type { OpenSweep } from "./shelf.js";

/** The page's own sweeps need no server, so only another one that is wanted fails without it. */
export async function listSweeps(wanted: string = ""): Promise<SweepEntry[]> {
  const own = await listInPage();
  if (EXPORTED) return own;
  const served = await listServed().catch((error: unknown) => {
    if (isInPage(wanted)) return [];
    throw error;
  });
  return [...served.filter(({ name }) => !isInPage(name)), ...own];
}

/** Of very many rules, only those come that the address needs. */
export const openSweep = (name: string, address: Address): Promise<OpenSweep> =>
  isInPage(name) ? openInPage(name, address) : openServed(name, address);
