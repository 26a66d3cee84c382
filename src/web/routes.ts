import { readdirSync } from "node:fs";

import { join } from "node:path";
import { unescape } from "node:querystring";
import { AXES } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { prefixErrors, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseWhole } from "../input/values.js";
import { resultsFolder } from "../store/disk/paths.js";
import { MOST_ROWS, TRIALS_PER_PAGE } from "./api.js";
import { firstSweepCommand } from "./commands.js";
import { censusAt, textOf, trialsAt } from "./explore.js";
import { withLeadingRules } from "./leading-rules.js";
import { servedView, storedSweep } from "./open-sweep.js";
import { PAGE } from "./page-folder.js";
import { ResultsFolder } from "./results-folder.js";

export class NotFound extends Error {}

export type Reply = { readonly file: string } | { readonly json: unknown };

type SweepRoute = (folder: ResultsFolder, name: string, query: URLSearchParams) => unknown;

/** What can be asked of one finished sweep. */
const SWEEP_ROUTES: ReadonlyMap<string, SweepRoute> = new Map<string, SweepRoute>([
  ["sweeps", viewFor],
  ["trials", ofVersion(trialsOf)],
  [
    "census",
    ofVersion((folder, name, query) => censusAt(storedSweep(folder, name), pointIn(query))),
  ],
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
  const [path, query = ""] = target.split("?", 2);
  const [, first, name, ...rest] = path.split("/").map((part) => unescape(part));
  if (first === "first-command" && name === undefined) return { json: firstSweepCommand(out) };
  if (name !== undefined && rest.length === 0) {
    const folder = new ResultsFolder(out);
    if (first === "sweeps" && name === "") return { json: folder.list() };
    if (first === "results" && folder.offers(name)) return { file: join(resultsFolder(out), name) };
    const route = SWEEP_ROUTES.get(first);
    if (route) {
      if (!folder.names.includes(name)) throw new NotFound(`There is no sweep ${quoted(name)}.`);
      return { json: await route(folder, name, new URLSearchParams(query)) };
    }
  }
  throw new NotFound("Not found.");
}

/** The page sends its address along, and gets no more rules than it can show. */
async function viewFor(
  folder: ResultsFolder,
  name: string,
  query: URLSearchParams,
): Promise<unknown> {
  const view = await servedView(folder, name);
  return query.has("view") ? withLeadingRules(view, Object.fromEntries(query)) : view;
}

function trialsOf(folder: ResultsFolder, name: string, query: URLSearchParams): unknown {
  const point = pointIn(query);
  const trial = valueIn(query, "trial", (text) => parseWhole(text, 1, LIMITS.trials));
  const most = query.has("count")
    ? valueIn(query, "count", (text) => parseWhole(text, 1, MOST_ROWS))
    : TRIALS_PER_PAGE;
  return trialsAt(storedSweep(folder, name), point, trial, most);
}

/** Answers null to a request for a version that has gone, even if it went during the reading. */
function ofVersion(route: SweepRoute): SweepRoute {
  return (folder, name, query) => {
    const isGone = (): boolean =>
      query.has("version") && query.get("version") !== folder.versionOf(name);
    if (isGone()) return null;
    const found = route(folder, name, query);
    return isGone() ? null : found;
  };
}

const valueIn = <T>(query: URLSearchParams, name: string, parse: (text: string) => T): T =>
  prefixErrors(name, () => parse(query.get(name) ?? ""));

function pointIn(query: URLSearchParams): Point {
  const fields = AXES.filter(({ name, entry }) => !entry.onlyIfSwept || query.has(name)).map(
    (axis) => axis.fieldsOf(valueIn(query, axis.name, (text) => axis.entry.parse(text))),
  );
  return Object.assign({}, ...fields) as Point;
}
