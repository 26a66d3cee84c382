import { AXIS } from "../../../axes/axes.js";
import type { AxisName } from "../../../axes/axes.js";
import { CHART_ORDER, levelsOf } from "../../../charts/levels.js";
import type { SummaryRow } from "../../../store/rows.js";
import type { SweepView } from "../../api.js";
import type { Address } from "../address.js";
import { byId, element } from "../elements.js";
import { pointAddress } from "./point-address.js";

/** A list for each axis that varies: the keyboard's way to any point of the chart. */
export class PointPicker {
  private readonly lists = new Map<AxisName, HTMLSelectElement>();
  private readonly anyRule = byId<HTMLInputElement>("any-rule");
  private rows: readonly SummaryRow[] = [];

  constructor(private readonly onPick: (point: Address) => void) {
    this.anyRule.addEventListener("change", () => {
      const typed = this.anyRule.value.trim();
      if (typed) onPick({ rule: typed });
    });
  }

  list({ summary, cut }: SweepView): void {
    const focused = document.activeElement?.id;
    const levels = levelsOf((this.rows = summary));
    this.lists.clear();
    const fields = CHART_ORDER.filter((axis) => levels[axis].length > 1).map((axis) => {
      const list = element("select", { id: `point-${axis}` });
      for (const label of levels[axis]) list.add(new Option(label, label));
      list.addEventListener("change", () => this.onPick(pointAddress(this.nearest(axis))));
      this.lists.set(axis, list);
      const label = element("label", { htmlFor: list.id }, AXIS[axis].entry.title);
      return element("div", { className: "field" }, label, list);
    });
    byId("point-lists").replaceChildren(...fields);
    [...this.lists.values()].find(({ id }) => id === focused)?.focus();
    this.anyRule.parentElement!.hidden = !cut;
  }

  show(row: SummaryRow): void {
    for (const [axis, list] of this.lists) list.value = AXIS[axis].label(row);
  }

  /** Not every combination exists, since a line rule has sizes of its own. */
  private nearest(changed: AxisName): SummaryRow {
    const chosen = new Map(Array.from(this.lists, ([axis, list]) => [axis, list.value]));
    const agrees = (row: SummaryRow, axis: AxisName): boolean =>
      AXIS[axis].label(row) === chosen.get(axis);
    const score = (row: SummaryRow): number =>
      [...chosen.keys()].filter((axis) => agrees(row, axis)).length;
    return this.rows
      .filter((row) => agrees(row, changed))
      .reduce((best, row) => (score(row) > score(best) ? row : best));
  }
}
