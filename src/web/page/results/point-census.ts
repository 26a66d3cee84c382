import { counted, formatCount } from "../../../input/input-error.js";
import { MOST_ROWS } from "../../api.js";
import { byId, element } from "../elements.js";
import { objectTile } from "../object-tile.js";
import { faultOf } from "./choice.js";
import type { Choice } from "./choice.js";
import { replayLink } from "./point-address.js";

const KINDS_AT_A_TIME = 200;

/** The objects that a point's trials left. Each leads to the first trial that holds it. */
export async function showPointCensus(
  { sweep, point }: Choice,
  signal: AbortSignal,
): Promise<void> {
  const [note, tiles, more] = ["point-note", "finds", "more-finds"].map(byId);
  tiles.replaceChildren();
  more.hidden = true;
  const fault = faultOf(sweep, "census");
  if (fault)
    throw new Error(
      `${fault}. The command under the chart writes it, once any such file is moved aside.`,
    );
  note.textContent = "Reading the census…";
  const finds = await sweep.census(point);
  signal.throwIfAborted();

  const total = finds.reduce((sum, { count }) => sum + count, 0);
  const found =
    finds.length < MOST_ROWS
      ? `${counted(total, "object")} of ${counted(finds.length, "kind")}`
      : `The ${formatCount(MOST_ROWS)} commonest kinds`;
  note.textContent =
    total === 0 ? "These trials left nothing." : `${found}. Click one to see it in its soup.`;
  const showMore = (): void => {
    const shown = tiles.childElementCount;
    for (const find of finds.slice(shown, shown + KINDS_AT_A_TIME)) {
      const href = replayLink(point, sweep, find.first_trial, { object: find.object });
      tiles.append(element("a", { href }, ...objectTile(find, formatCount(find.count))));
    }
    more.hidden = tiles.childElementCount === finds.length;
  };
  more.onclick = showMore;
  showMore();
}
