import { AXES } from "../../../axes/axes.js";
import { quoted } from "../../../input/input-error.js";
import { measuresOf, statisticsOf } from "../../../measures/measures.js";
import { findPoint, statisticFor } from "../../find-point.js";
import { formatAddress } from "../address.js";
import type { Address } from "../address.js";
import { byId, element } from "../elements.js";
import { attempt } from "../messages.js";
import { download } from "../sharing.js";
import type { OpenSweep } from "../shelves/shelf.js";
import { pointAddress } from "./point-address.js";
import { PointPanel } from "./point-panel.js";
import { PointPicker } from "./point-picker.js";
import { SweepFigure } from "./sweep-figure.js";

/** Laid over an address, this takes out its point and its page of trials. */
const NO_POINT: Address = Object.fromEntries(
  [...AXES.map(({ name }) => name), "from"].map((key) => [key, undefined]),
);

/** How an address was understood. */
export interface Shown {
  /** Laid over the address, this names the point that is shown. */
  readonly point: Address;
  readonly isAsAsked: boolean;
  readonly notes: readonly string[];
}

/** One version of a sweep, as an address asks to see it. */
export class SweepPanel {
  private sweep: OpenSweep | undefined;
  private readonly measure = byId<HTMLSelectElement>("measure");
  private readonly picker: PointPicker;
  private readonly figure: SweepFigure;
  private readonly pointPanel: PointPanel;

  /** `onChange` hears each choice of the user's, as a change to the address. */
  constructor(onChange: (change: Address) => void) {
    this.measure.addEventListener("change", () => onChange({ measure: this.measure.value }));
    this.picker = new PointPicker((point) => onChange({ ...point, from: undefined }));
    this.figure = new SweepFigure((point) => {
      onChange({ ...pointAddress(point), from: undefined });
      byId("point-figure").scrollIntoView({ block: "nearest" });
    });
    this.pointPanel = new PointPanel(onChange);
  }

  show(sweep: OpenSweep, address: Address): Shown {
    byId("sweep").hidden = false;
    if (sweep !== this.sweep) {
      const statistics = statisticsOf(measuresOf(sweep.measured)).filter(({ name }) =>
        sweep.statistics.includes(name),
      );
      this.sweep = sweep;
      showHeadings(sweep);
      this.picker.list(sweep);
      this.measure.replaceChildren(...statistics.map(({ label, name }) => new Option(label, name)));
    }
    const { statistic, isAsAsked } = statisticFor(sweep, address);
    const { point, unknown } = findPoint(sweep.summary, address, statistic);
    this.measure.value = statistic.name;
    this.picker.show(point);
    this.figure.show({ sweep, point, statistic });
    this.pointPanel.show({ sweep, point, statistic }, address);

    const notes = [
      !isAsAsked && `This sweep has no values of ${quoted(address.measure ?? "")}.`,
      unknown && `This sweep has no point with ${unknown}, so another is shown.`,
    ].filter((note) => typeof note === "string");
    const named = { ...NO_POINT, ...pointAddress(point), from: address.from };
    return { point: named, isAsAsked: !unknown, notes };
  }

  hide(): void {
    byId("sweep").hidden = true;
    this.pointPanel.stop();
  }
}

function showHeadings(sweep: OpenSweep): void {
  const { name, title, hypothesis, command, files, tables, setup } = sweep;
  byId("sweep-title").textContent = title ?? name;
  byId("hypothesis").textContent = hypothesis ? `Hypothesis: ${hypothesis}` : "";
  byId("sweep-note").textContent =
    tables.summary === "changed"
      ? `${name}.csv is not as the sweep wrote it. It is shown as it is now, and may not agree with the trials.`
      : "";
  byId("command").textContent = command;
  byId("downloads").replaceChildren(
    "Download",
    ...files.map((file) => downloadButton(file, file, async () => sweep.file(file))),
    downloadButton("Chart", `${name}.svg`, async () => new Blob([await sweep.make("chart")])),
    downloadButton("Report", `${name}.html`, async () => new Blob([await sweep.make("report")])),
  );
  byId("own-sweep").hidden = !setup;
  byId<HTMLAnchorElement>("to-setup").href = formatAddress(setup ?? {});
}

function downloadButton(label: string, file: string, get: () => Promise<Blob | string>): Element {
  const onclick = (): void => attempt(async () => download(file, await get()));
  return element("button", { title: file, onclick }, label);
}
