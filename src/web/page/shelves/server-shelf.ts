import type { Point } from "../../../axes/axes.js";
import type { Address, Made, PointCensus, SweepEntry, SweepView, TrialsPage } from "../../api.js";
import { formatAddress } from "../address.js";
import { pointAddress } from "../results/point-address.js";
import { Abandoned } from "../worker-link.js";
import type { Shelf } from "./shelf.js";

/** The sweeps in the folder that `lifesweep serve` was given. */
export class ServerShelf implements Shelf {
  constructor() {
    // The server's secret path moves from the address to the browser's storage, which is kept for each
    // port. So a link can be passed on without it, and open tabs follow a server that is started again.
    if (location.pathname === "/") return;
    localStorage.setItem("path", location.pathname);
    history.replaceState(history.state, "", `/${location.hash}`);
  }

  list(): Promise<SweepEntry[]> {
    return request("sweeps", "");
  }

  open(name: string, address: Address): Promise<SweepView> {
    return request("sweeps", name, address);
  }

  trials(sweep: SweepView, point: Point, first: number, count: number): Promise<TrialsPage> {
    return rowsOf("trials", sweep, {
      ...pointAddress(point),
      trial: String(first),
      count: String(count),
    });
  }

  census(sweep: SweepView, point: Point): Promise<PointCensus> {
    return rowsOf("census", sweep, pointAddress(point));
  }

  async file(_sweep: SweepView, file: string): Promise<string> {
    return onServer("results", file);
  }

  make({ name }: SweepView, kind: Made): Promise<string> {
    return request(kind, name);
  }

  /** A command that would give it its first sweep. */
  firstCommand(): Promise<string> {
    return request("first-command");
  }
}

const onServer = (route: string, name?: string): string =>
  `${localStorage.getItem("path") ?? "/"}${route}${name === undefined ? "" : `/${encodeURIComponent(name)}`}`;

async function request<Reply>(route: string, name?: string, query: Address = {}): Promise<Reply> {
  const response = await fetch(`${onServer(route, name)}?${formatAddress(query).slice(1)}`).catch(
    () => {
      throw new Error(
        "The server has stopped. Start it again, and open the address that it prints.",
      );
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response.json() as Promise<Reply>;
}

/** Rows of a later version are never given. The page will soon see that version, and start again. */
async function rowsOf<Rows>(
  table: string,
  { name, version }: SweepView,
  query: Address,
): Promise<Rows> {
  const rows = await request<Rows | null>(table, name, { ...query, version });
  if (rows === null) throw new Abandoned();
  return rows;
}
