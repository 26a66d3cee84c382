import { counted, formatCount, prefixErrors } from "../../../input/input-error.js";
import { parseGenerations, parseWhole } from "../../../input/values.js";
import type { Address } from "../address.js";
import { byId, setText } from "../elements.js";
import type { Sample } from "../worker/curve.js";

/** A run that plays by itself and stops at a generation, where a CSV may say how many survive. */
export interface Replay {
  readonly until: number;
  readonly survivors?: number | typeof GIVEN_UP;
  /** The code of an object to show at the end. */
  readonly object?: string;
}

/** Stands for the survivors of a soup that the sweep gave up on the way. */
export const GIVEN_UP = "unknown";

export function replayIn({ until, survivors, object }: Address): Replay | undefined {
  if (until === undefined) return undefined;
  const count = (text: string): Replay["survivors"] =>
    text === GIVEN_UP ? text : parseWhole(text, 0, Number.MAX_SAFE_INTEGER);
  return {
    until: prefixErrors("until", () => parseGenerations(until)),
    survivors: survivors ? prefixErrors("survivors", () => count(survivors)) : undefined,
    object,
  };
}

export const replayAddress = (replay: Replay | undefined): Address => ({
  until: replay?.until.toString(),
  survivors: replay?.survivors?.toString(),
  object: replay?.object,
});

export function showReplay(replay: Replay | undefined, now: Sample): void {
  byId("replay").hidden = !replay;
  if (!replay) return;
  byId("skip").hidden = now.generation >= replay.until;
  setText(byId("replay-text"), describe(replay, now));
}

function describe(
  { until, survivors, object }: Replay,
  { generation, population }: Sample,
): string {
  const end = `generation ${formatCount(until)}`;
  if (object && generation < until) return `Replaying to ${end}, to show an object of the census.`;
  if (object && generation === until) return `At ${end}, the census found the marked object.`;
  if (survivors === GIVEN_UP)
    return `This run stops at ${end}, where the sweep gave it up for growing without end.`;
  if (survivors === undefined) return `This run stops at ${end}.`;
  const recorded = counted(survivors, "survivor");
  if (generation < until) return `Replaying to ${end}, where the CSV has ${recorded}.`;
  if (generation > until) return `Past ${end}, where the CSV has ${recorded}.`;
  if (population === survivors) return `The replay ended on ${recorded} at ${end}, as in the CSV.`;
  return `The replay ended on ${formatCount(population)} at ${end}, but the CSV has ${recorded}.`;
}
