import { counted, formatCount } from "../../../input/input-error.js";
import { gapIn } from "../../../measures/given-up.js";
import { figureOf, valuesBehind } from "../../../measures/measure.js";
import type { Address } from "../address.js";
import { byId } from "../elements.js";
import { sentence } from "../messages.js";
import { Abandoned } from "../worker-link.js";
import { ChartBox } from "./chart-box.js";
import { listenToMarks } from "./chart-marks.js";
import type { Choice } from "./choice.js";
import { showPointCensus } from "./point-census.js";
import { showHistogram } from "./point-histogram.js";
import { TrialsTable } from "./trials-table.js";

/** As the address's `show` spells them. The first is the default. */
const TABS = ["trials", "histogram", "objects"] as const;

/** The chosen point's figure, and one of the ways to look into its trials. */
export class PointPanel {
  private readonly table: TrialsTable;
  private readonly histogram = new ChartBox(byId("histogram"));
  private showing = new AbortController();

  constructor(onChange: (change: Address) => void) {
    this.table = new TrialsTable((first) =>
      onChange({ from: first > 1 ? String(first) : undefined }),
    );
    for (const tab of TABS) {
      const show = tab === TABS[0] ? undefined : tab;
      byId(`show-${tab}`).addEventListener("change", () => onChange({ show }));
    }
    listenToMarks(byId("histogram"));
  }

  show(choice: Choice, address: Address): void {
    this.stop();
    const { signal } = (this.showing = new AbortController());
    byId("point-figure").textContent = describe(choice);
    const hasCensus = choice.sweep.tables.census !== undefined;
    byId("show-objects").parentElement!.hidden = !hasCensus;
    const tab =
      TABS.find((each) => each === address.show && (hasCensus || each !== "objects")) ?? TABS[0];
    byId<HTMLInputElement>(`show-${tab}`).checked = true;
    for (const each of TABS) byId(each).hidden = each !== tab;

    const from = Math.floor(Number(address.from));
    const first = from >= 1 && from <= choice.point.trials ? from : 1;
    const fill = {
      trials: () => this.table.show(choice, first, signal),
      histogram: () => showHistogram(choice, this.histogram, signal),
      objects: () => showPointCensus(choice, signal),
    };
    fill[tab]().catch((error: Error) => {
      if (signal.aborted || error instanceof Abandoned) return;
      byId("point-note").textContent = sentence(error.message);
    });
  }

  /** Drops any request or computing that is under way. */
  stop(): void {
    this.showing.abort();
  }
}

function describe({ sweep: { cut }, point, statistic }: Choice): string {
  const { label, column, isShare } = statistic;
  const value = figureOf(point, column);
  if (value === null) return `${label}: none, since ${gapIn([point], statistic)}.`;
  const interval = statistic.interval?.(point);
  // Digits past the third of the interval's width would mean nothing.
  const width = interval ? (interval[1] - interval[0]) * (isShare ? 100 : 1) : 0;
  const maximumFractionDigits = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(width))));
  const digits = width > 0 ? { maximumFractionDigits } : { maximumSignificantDigits: 10 };
  const shown = (figure: number): string =>
    figure.toLocaleString("en", { style: isShare ? "percent" : "decimal", ...digits });
  // The interval of a mean lies evenly around it, unless it reached past the values that are possible.
  const isCut =
    interval &&
    !isShare &&
    !statistic.band &&
    Math.abs(interval[0] + interval[1] - 2 * value) > 0.001 * width;
  const ends =
    interval &&
    `${interval.map(shown).join(" to ")}${isCut ? ", cut off at what is possible; the CSV has all of it" : ""}`;
  const rank = cut?.rank
    ? ` That ranks ${formatCount(cut.rank)} of ${counted(cut.rules, "rule")}.`
    : "";
  const [values, trials] = [valuesBehind(point, statistic), counted(point.trials, "trial")];
  const behind =
    values === point.trials
      ? trials
      : `${trials}, of which ${values?.toLocaleString("en") ?? "some may not"} have a value`;
  return `${label} at this point of ${behind}: ${shown(value)}${ends ? ` (95% interval ${ends})` : ""}.${rank}`;
}
