import { counted, formatCount } from "../../../input/input-error.js";
import { byId, element, setText } from "../elements.js";
import { objectTile } from "../object-tile.js";
import type { Census } from "../worker/objects.js";
import type { LookedAhead } from "../worker/simulation.js";

/** A wild grid has more kinds of object than anyone would scroll through. */
const MOST_KINDS = 90;

/** The census that the card shows. */
let shown: Census | undefined;

export function clearObjects(): void {
  shown = undefined;
  byId("outlook").textContent = byId("census-caption").textContent = "";
  byId("census").replaceChildren();
}

export function showOutlook({ from, until, settling, isGivenUp }: LookedAhead): void {
  const say = (text: string): void => {
    byId("outlook").textContent = text;
    byId("outlook").scrollIntoView({ block: "nearest" });
  };
  const growth = isGivenUp ? ", and growing too fast to follow" : "";
  if (!settling) return say(`Not settled by generation ${formatCount(until)}${growth}.`);
  const at = `generation ${formatCount(from + settling.settledAt)}`;
  const when = settling.settledAt === 0 && from > 0 ? `Settled by ${at}` : `Settles at ${at}`;
  say(`${when}, with period ${formatCount(settling.period)}.`);
}

/** `onPick` hears a click on an object, and how many clicks on it came before. */
export function showCensus(census: Census, onPick: (object: string, turn: number) => void): void {
  if (census.generation === shown?.generation) return;
  const tiles = census.objects.slice(0, MOST_KINDS).map((entry) => {
    let turn = 0;
    const onclick = (): void => onPick(entry.object, turn++);
    return element("button", { onclick }, ...objectTile(entry, ""));
  });
  byId("census").replaceChildren(...tiles);
  shown = census;
  showInView(undefined);
  (tiles[0] ?? byId("census-caption")).scrollIntoView({ block: "nearest" });
}

/** Writes the counts. How many are in view is known only while the census's generation is on screen. */
export function showInView(inView: readonly number[] | undefined): void {
  if (!shown) return;
  const { generation, objects } = shown;
  const counts = objects.map(({ count }) => count);
  const seen = inView ?? counts;
  const [total, totalSeen] = [counts, seen].map((list) => list.reduce((sum, n) => sum + n, 0));
  const part = totalSeen < total ? `, with ${formatCount(totalSeen)} in view` : "";
  const cut = objects.length > MOST_KINDS ? ` The ${MOST_KINDS} commonest kinds:` : "";
  setText(
    byId("census-caption"),
    `${counted(total, "object")} at generation ${formatCount(generation)}${part}.${cut}`,
  );
  for (const [at, hint] of byId("census").querySelectorAll(".hint").entries()) {
    const some = seen[at] < counts[at] ? `\n${formatCount(seen[at])} in view` : "";
    setText(hint, formatCount(counts[at]) + some);
  }
}
