// The sweeps in the folder that `lifesweep serve` was given.
import type { Address, SweepEntry, SweepView } from "../../api.js";
import { formatAddress } from "../address.js";
import { pointAddress } from "../results/point-address.js";
import { Abandoned } from "../worker-link.js";
import type { OpenSweep } from "./shelf.js";

/**
 * Moves the server's secret path from the address to the browser's storage, which is kept for each
 * port. So a link can be passed on without it, and open tabs follow a server that is started again.
 */
export function hideSecretPath(): void {
  if (location.pathname === "/") return;
  localStorage.setItem("path", location.pathname);
  history.replaceState(history.state, "", `/${location.hash}`);
}

export const listServed = (): Promise<SweepEntry[]> => request("sweeps/");

/** A command that would give the folder its first sweep. */
export const firstCommand = (): Promise<string> => request("first-command");

export async function openServed(name: string, address: Address): Promise<OpenSweep> {
  const inPath = encodeURIComponent(name);
  const view = await request<SweepView>(`sweeps/${inPath}`, address);
  /** Rows of a later version are never given. The page will soon see that one, and start again. */
  const rowsOf = async <Rows>(table: string, query: Address): Promise<Rows> => {
    const { version } = view;
    const rows = await request<Rows | null>(`${table}/${inPath}`, { ...query, version });
    if (rows === null) throw new Abandoned();
    return rows;
  };
  return {
    ...view,
    trials: (point, first, count) =>
      rowsOf("trials", { ...pointAddress(point), trial: String(first), count: String(count) }),
    census: (point) => rowsOf("census", pointAddress(point)),
    file: (file) => onServer(`results/${encodeURIComponent(file)}`),
    make: (kind) => request(`${kind}/${inPath}`),
  };
}

const onServer = (path: string): string => `${localStorage.getItem("path") ?? "/"}${path}`;

async function request<Reply>(path: string, query: Address = {}): Promise<Reply> {
  const response = await fetch(`${onServer(path)}?${formatAddress(query).slice(1)}`).catch(() => {
    throw new Error("The server has stopped. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json() as Promise<Reply>;
}
