import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { unescape } from "node:querystring";
import { AXES } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { prefixErrors, quoted } from "../input/input-error.js";
import { LIMITS } from "../input/limits.js";
import { parseWhole } from "../input/values.js";
import { resultsFolder } from "../store/disk/paths.js";
import { MOST_ROWS } from "./api.js";
import { firstSweepCommand } from "./commands.js";
import { withLeadingRules } from "./leading-rules.js";
import { openSweep } from "./open-sweep.js";
import { ResultsFolder } from "./results-folder.js";

export class NotFound extends Error {}

export type Reply = { readonly file: string } | { readonly json: unknown };

const PAGE = dirname(createRequire(import.meta.url).resolve("#dist/web/page/index.html"));

type SweepRoute = (folder: ResultsFolder, name: string, query: URLSearchParams) => unknown;

/** What can be asked of one finished sweep. */
const SWEEP_ROUTES: ReadonlyMap<string, SweepRoute> = new Map<string, SweepRoute>([
  ["sweeps", viewOf],
  ["trials", ofVersion(trialsOf)],
  ["census", ofVersion((folder, name, query) => folder.census(name, pointIn(query)))],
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
async function viewOf(
  folder: ResultsFolder,
  name: string,
  query: URLSearchParams,
): Promise<unknown> {
  const view = await openSweep(folder, name);
  return query.has("view") ? withLeadingRules(view, Object.fromEntries(query)) : view;
}

function trialsOf(folder: ResultsFolder, name: string, query: URLSearchParams): unknown {
  const point = pointIn(query);
  const trial = valueIn(query, "trial", (text) => parseWhole(text, 1, LIMITS.trials));
  const most = query.has("count")
    ? valueIn(query, "count", (text) => parseWhole(text, 1, MOST_ROWS))
    : undefined;
  return folder.trials(name, point, trial, most);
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
