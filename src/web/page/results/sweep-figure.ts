import { AXIS, samePoint } from "../../../axes/axes.js";
import type { AxisName, Point } from "../../../axes/axes.js";
import { planLayout } from "../../../charts/layout.js";
import { FILE_ORDER, levelsOf } from "../../../charts/levels.js";
import { hasManyRules, rankedBy } from "../../../charts/many-rules.js";
import { ruleRanking } from "../../../charts/rule-ranking.js";
import { sweepChart } from "../../../charts/sweep-chart.js";
import { InputError, counted } from "../../../input/input-error.js";
import { listed } from "../../../stats/wording.js";
import type { SummaryRow } from "../../../store/rows.js";
import { LEADING_RULES } from "../../api.js";
import { byId } from "../elements.js";
import { ChartBox } from "./chart-box.js";
import { listenToMarks, marksIn } from "./chart-marks.js";
import type { Choice } from "./choice.js";

/** Past these, a chart is slow to draw and too long to take in. */
const MOST = { points: 3000, panels: 12 };

/** The sweep's chart, with the chosen point marked. */
export class SweepFigure {
  private readonly box = new ChartBox(byId("chart"), () => this.markPoint());
  private choice: Choice | undefined;
  /** The axes along which the chart shows only the chosen point's value. */
  private held: readonly AxisName[] = [];

  constructor(onPoint: (point: Point) => void) {
    listenToMarks(byId("chart"), ({ datum }) => onPoint(datum as Point));
  }

  show(choice: Choice): void {
    const { sweep, point, statistic } = choice;
    const before = this.choice;
    this.choice = choice;
    const isDrawn =
      before?.sweep === sweep &&
      before.statistic.name === statistic.name &&
      this.held.every((axis) => AXIS[axis].compare(before.point, point) === 0);
    if (isDrawn) return this.markPoint();
    const { rows, held } = partToDraw(sweep.summary, point);
    this.held = held;
    const titles = listed(held.map((axis) => AXIS[axis].entry.title));
    const notes = [
      sweep.cut && `These are the highest of ${counted(sweep.cut.rules, "rule")}.`,
      titles && `The chart follows your choice of ${titles.toLowerCase()}.`,
    ];
    const options = { y: statistic, seed: sweep.seed, note: notes.filter(Boolean).join(" ") };
    // A rule that was only asked for is left out, since its place among these would not be its rank.
    const leading = (): SummaryRow[] =>
      rankedBy(rows, statistic)
        .slice(0, LEADING_RULES)
        .map(({ row }) => row);
    const chart = hasManyRules(sweep.summary) ? ruleRanking : sweepChart;
    void this.box.draw((room) => chart(sweep.cut ? leading() : rows, { ...options, room }));
  }

  private markPoint(): void {
    for (const { shape, datum } of marksIn(byId("chart"))) {
      shape.classList.toggle("chosen", samePoint(datum as Point, this.choice!.point));
    }
  }
}

/**
 * Holds one axis after another at the point's value, until the rest fits. The longest stays. Many
 * rules are ranked, with all else held.
 */
function partToDraw(
  all: readonly SummaryRow[],
  point: Point,
): { rows: readonly SummaryRow[]; held: AxisName[] } {
  const levels = levelsOf(all);
  const varied = FILE_ORDER.filter((axis) => levels[axis].length > 1);
  const isRanked = hasManyRules(all);
  const [longest] = isRanked
    ? ["rule"]
    : varied.sort((a, b) => levels[b].length - levels[a].length);
  const shorter = varied.filter((axis) => axis !== longest);
  const held: AxisName[] = [];
  let rows = all;
  for (const axis of shorter.toReversed()) {
    if (!isRanked && fits(rows)) break;
    rows = rows.filter((row) => AXIS[axis].compare(row, point) === 0);
    held.push(axis);
  }
  return { rows, held };
}

function fits(rows: readonly SummaryRow[]): boolean {
  try {
    return rows.length <= MOST.points && planLayout(rows, "lines", {}).panels.length <= MOST.panels;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
