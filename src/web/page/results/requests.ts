import type { Point } from "../../../axes/axes.js";
import type { Address, PointCensus, SweepEntry, SweepView, TrialsPage } from "../../api.js";
import { formatAddress } from "../address.js";
import { Abandoned } from "../worker-link.js";
import { pointAddress } from "./point-address.js";

// The server's secret path moves from the address to the browser's storage, which is kept for each
// port. So a link can be passed on without it, and open tabs follow a server that is started again.
if (location.pathname !== "/") {
  localStorage.setItem("path", location.pathname);
  history.replaceState(history.state, "", `/${location.hash}`);
}

export const onServer = (path: string): string => (localStorage.getItem("path") ?? "/") + path;

async function request<Reply>(path: string, query: Address = {}): Promise<Reply> {
  const response = await fetch(`${onServer(path)}?${formatAddress(query).slice(1)}`).catch(() => {
    throw new Error("The server has stopped. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json() as Promise<Reply>;
}

export const listSweeps = (): Promise<SweepEntry[]> => request("sweeps/");

export const fetchFirstCommand = (): Promise<string> => request("first-command");

/** Of very many rules, only those come that the address needs. */
export const openSweep = (name: string, address: Address): Promise<SweepView> =>
  request(`sweeps/${encodeURIComponent(name)}`, address);

/** Rows of a later version are never given. The page will soon see that version, and start again. */
async function rowsOf<Rows>(
  table: string,
  { name, version }: SweepView,
  query: Address,
): Promise<Rows> {
  const rows = await request<Rows | null>(`${table}/${encodeURIComponent(name)}`, {
    ...query,
    version,
  });
  if (rows === null) throw new Abandoned();
  return rows;
}

export const fetchTrials = (
  sweep: SweepView,
  point: Point,
  first: number,
  count: number,
): Promise<TrialsPage> =>
  rowsOf("trials", sweep, { ...pointAddress(point), trial: String(first), count: String(count) });

export const fetchCensus = (sweep: SweepView, point: Point): Promise<PointCensus> =>
  rowsOf("census", sweep, pointAddress(point));
