import { InputError, formatCount } from "../../../input/input-error.js";
import { parseWhole } from "../../../input/values.js";
import { figureOf } from "../../../measures/measure.js";
import { measuresOf, trialColumnsOf } from "../../../measures/measures.js";
import { byId, element } from "../elements.js";
import { GIVEN_UP } from "../landscape/replay.js";
import { explain } from "../messages.js";
import { faultOf } from "./choice.js";
import type { Choice } from "./choice.js";
import { replayLink } from "./point-address.js";
import { trialsOf } from "./trial-source.js";

const TRIALS_PER_PAGE = 50;

/** One point's trials, a page at a time. Each row leads to its replay. */
export class TrialsTable {
  private first = 1;
  private trials = 1;
  private readonly from = byId<HTMLInputElement>("from");

  /** `turnTo` hears the first trial of the page that is asked for. */
  constructor(turnTo: (first: number) => void) {
    const turnBy = (trials: number) => () => turnTo(Math.max(1, this.first + trials));
    byId("previous").addEventListener("click", turnBy(-TRIALS_PER_PAGE));
    byId("next").addEventListener("click", turnBy(TRIALS_PER_PAGE));
    this.from.addEventListener("change", () => {
      try {
        turnTo(parseWhole(this.from.value, 1, this.trials));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        explain("from", error.message);
      }
    });
  }

  /** The rows and the pager need only the summary, so they stand at once. The figures follow. */
  async show(choice: Choice, first: number, signal: AbortSignal): Promise<void> {
    const { sweep, point } = choice;
    [this.first, this.trials] = [first, point.trials];
    const count = Math.min(TRIALS_PER_PAGE, point.trials - first + 1);
    const fault = faultOf(sweep, "trials");
    byId("point-note").textContent =
      `Trials ${formatCount(first)} to ${formatCount(first + count - 1)} of ${formatCount(point.trials)}. ` +
      (fault ? `${fault}, so they are computed from the seed.` : "Click one to replay it.");
    this.showPager(count);

    const columns = trialColumnsOf(measuresOf(sweep.measured));
    const headings = ["Replay", ...columns.map(({ heading }) => heading)];
    byId("headings").replaceChildren(...headings.map((text) => element("th", {}, text)));
    const rows = Array.from({ length: count }, (_, at) => {
      const href = replayLink(point, sweep, first + at);
      const link = element("a", { href }, `Trial ${first + at}`);
      const cells = columns.map(() => element("td", {}, "…"));
      const row = element("tr", {}, element("td", {}, link), ...cells);
      row.addEventListener("click", ({ target }) => target === link || link.click());
      return { row, link, cells };
    });
    byId("rows").replaceChildren(...rows.map(({ row }) => row));
    byId("scroller").scrollTop = 0;

    for await (const batch of trialsOf(choice, first, count, signal)) {
      for (const trial of batch) {
        const { link, cells } = rows[trial.trial - first];
        columns.forEach(
          ({ name }, at) => (cells[at].textContent = shownNumber(figureOf(trial, name))),
        );
        // A replay compares its end with the file. A computed figure would only agree with itself.
        const alive = figureOf(trial, "survivors");
        const survivors = alive === null ? GIVEN_UP : fault ? undefined : String(alive);
        link.href = replayLink(point, sweep, trial.trial, { survivors });
      }
    }
  }

  private showPager(count: number): void {
    byId("pager").hidden = count === this.trials;
    byId<HTMLButtonElement>("previous").disabled = this.first === 1;
    byId<HTMLButtonElement>("next").disabled = this.first + count > this.trials;
    this.from.value = String(this.first);
    explain("from");
  }
}

/** A count is shown whole, and any other number to six digits. */
const shownNumber = (value: number | null): string =>
  value?.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 6 }) ??
  "–";
