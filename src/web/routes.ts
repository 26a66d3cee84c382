import { readdirSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { AXES } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { prefixErrors, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseWhole } from "../input/values.js";
import { resultsFolder } from "../store/disk/paths.js";
import { MOST_ROWS } from "./api.js";
import type { Address } from "./api.js";
import { firstSweepCommand } from "./commands.js";
import { censusAt, textOf, trialsAt } from "./explore.js";
import type { StoredSweep } from "./explore.js";
import { withLeadingRules } from "./leading-rules.js";
import { servedView, storedSweep } from "./open-sweep.js";
import { PAGE } from "./page-folder.js";
import { ResultsFolder } from "./results-folder.js";

/** Ends a request with this HTTP status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export type Reply = { readonly file: string } | { readonly json: unknown };

type SweepRoute = (folder: ResultsFolder, name: string, query: Address) => unknown;

/** What can be asked of one finished sweep. */
const SWEEP_ROUTES: ReadonlyMap<string, SweepRoute> = new Map<string, SweepRoute>([
  ["sweeps", viewFor],
  ["trials", rowsOfPoint(trialsFor)],
  ["census", rowsOfPoint(censusAt)],
  ["chart", (folder, name) => textOf(storedSweep(folder, name), "chart")],
  ["report", (folder, name) => textOf(storedSweep(folder, name), "report")],
]);

/** The page's own files hold nothing of the user's. */
export function pageFile(target: string): Reply | undefined {
  const file = target.split("?")[0].slice(1) || "index.html";
  return readdirSync(PAGE).includes(file) ? { file: join(PAGE, file) } : undefined;
}

/** A requested name is only ever looked up in a folder's listing, so no path can lead elsewhere. */
export async function answer(target: string, out: string): Promise<Reply> {
  const [path, search] = target.split("?", 2);
  const [, first, name, ...rest] = path.split("/").map((part) => unescape(part));
  if (first === "first-command" && name === undefined) return { json: firstSweepCommand(out) };
  if (name === undefined || rest.length > 0) throw new Refusal(404, "Not found.");
  const folder = new ResultsFolder(out);
  if (first === "sweeps" && name === "") return { json: folder.list() };
  if (first === "results" && folder.offers(name)) return { file: join(resultsFolder(out), name) };
  const route = SWEEP_ROUTES.get(first);
  if (!route) throw new Refusal(404, "Not found.");
  if (!folder.names.includes(name)) throw new Refusal(404, `There is no sweep ${quoted(name)}.`);
  return { json: await route(folder, name, Object.fromEntries(new URLSearchParams(search))) };
}

/** The page sends its address along, and gets no more rules than it can show. */
async function viewFor(folder: ResultsFolder, name: string, address: Address): Promise<unknown> {
  return withLeadingRules(await servedView(folder, name), address);
}

function trialsFor(sweep: StoredSweep, point: Point, query: Address): unknown {
  const first = valueIn(query, "trial", (text) => parseWhole(text, 1, LIMITS.trials));
  const count = valueIn(query, "count", (text) => parseWhole(text, 1, MOST_ROWS));
  return trialsAt(sweep, point, first, count);
}

/** Answers null to a request for a version that has gone, even if it went during the reading. */
function rowsOfPoint(read: typeof trialsFor): SweepRoute {
  return (folder, name, query) => {
    const isGone = (): boolean => "version" in query && query.version !== folder.versionOf(name);
    if (isGone()) return null;
    const rows = read(storedSweep(folder, name), pointIn(query), query);
    return isGone() ? null : rows;
  };
}

const valueIn = <T>(query: Address, name: string, parse: (text: string) => T): T =>
  prefixErrors(name, () => parse(query[name] ?? ""));

function pointIn(query: Address): Point {
  const fields = AXES.filter(({ name, entry }) => !entry.onlyIfSwept || name in query).map((axis) =>
    axis.fieldsOf(valueIn(query, axis.name, (text) => axis.entry.parse(text))),
  );
  return Object.assign({}, ...fields) as Point;
}
