// The soups of a sweep that took longest to settle, and the commands that replay them.
import { AXIS, pointOf } from "../../axes/axes.js";
import { formatCount } from "../../input/input-error.js";
import { hasGivenUp } from "../../measures/given-up.js";
import type { LongestLived } from "../../measures/settling.js";
import { cycleCommand } from "../../sweep/command-line.js";
import { commands, paragraph, table } from "../document.js";
import type { Passage, TableColumn } from "../document.js";
import type { FinishedSweep } from "../evidence.js";
import { cellOf } from "../places.js";
import { withoutTime } from "../selection.js";

const MOST = 10;
const COLUMNS = ["trial", "settled_at", "period"];

/** The longest first, and the earlier of equals. Without the trials file, the manifest knows the first. */
export function longestLived({ trials, manifest, final }: FinishedSweep): LongestLived[] {
  // A soup that was given up might have outlived them all.
  if (final.some(hasGivenUp)) return [];
  if (!trials) return manifest.longestLived ? [manifest.longestLived] : [];
  const found: LongestLived[] = [];
  for (const row of final.filter((each) => each.settled_fraction !== 0)) {
    for (const [trial, settledAt, period] of trials.trialsAt(row, COLUMNS)) {
      if (!(settledAt > (found[MOST - 1]?.settledAt ?? 0))) continue;
      const place = found.findLastIndex((each) => each.settledAt >= settledAt) + 1;
      found.splice(place, 0, { ...pointOf(row), trial, settledAt, period });
      found.length = Math.min(found.length, MOST);
    }
  }
  return found;
}

export function longestPassages(
  sweep: FinishedSweep,
  longest: readonly LongestLived[],
  hasUnsettled: boolean,
): Passage[] {
  const { varied, manifest, trials } = sweep;
  const columns: TableColumn<LongestLived>[] = [
    ["Settled at", ({ settledAt }) => formatCount(settledAt)],
    ["Period", ({ period }) => formatCount(period)],
    ...withoutTime(varied).map((axis): TableColumn<LongestLived> => [
      AXIS[axis].entry.title,
      (each) => cellOf(axis, { ...each, generations: 0 }),
    ]),
    ["Trial", ({ trial }) => formatCount(trial)],
  ];
  const [soups, them] =
    longest.length > 1
      ? [`${longest.length} longest-lived soups`, "them, in the same order"]
      : ["longest-lived soup", "it"];
  const lacking =
    "The distribution, the periods and the other long-lived soups need the trials file, which the command under Method writes again.";
  return [
    paragraph(`The ${soups} of the sweep${hasUnsettled ? ", among those that settled" : ""}:`),
    table(longest, columns),
    paragraph(`To replay ${them}:`),
    commands(...longest.map((each) => cycleCommand(each, manifest.spec))),
    ...(trials ? [] : [paragraph(lacking, "aside")]),
  ];
}
