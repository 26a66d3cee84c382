import { AXIS } from "../../axes/axes.js";
import { formatCount } from "../../input/input-error.js";
import { figureOf, valuesBehind } from "../../measures/measure.js";
import type { Measure, Statistic } from "../../measures/measure.js";
import { measuresOf } from "../../measures/measures.js";
import { DENSITY, meanOf } from "../../measures/quantity.js";
import { percent, plain, rounded, sentences } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { heading, paragraph, table } from "../document.js";
import type { Passage, TableColumn } from "../document.js";
import { cellOf } from "../places.js";
import { shown } from "../samples.js";
import { slicesOf } from "../selection.js";
import type { Report } from "../read-sweep.js";

/** About a printed page. The summary holds the rest. */
const MOST_ROWS = 66;
const MOST_FIGURES = 6;
const UNKNOWN = "–";

/** A column for each axis that varies; the method names the others. */
export function resultsTable({ sweep }: Report): Passage[] {
  const { focus, varied, name, manifest } = sweep;
  const rows = slicesOf(sweep.rows, focus, { along: [], most: MOST_ROWS }).flat();
  const axes: TableColumn<SummaryRow>[] = varied.map((axis) => [
    AXIS[axis].entry.title,
    (row) => cellOf(axis, row),
  ]);
  if (manifest.spec.precision) axes.push(["Trials", (row) => formatCount(row.trials)]);
  // Many measures would not fit across a page, so they go on in further tables.
  const tables: TableColumn<SummaryRow>[][] = [[]];
  for (const columns of measuresOf(manifest.spec).map(columnsOf)) {
    if (tables.at(-1)!.length + columns.length > MOST_FIGURES) tables.push([]);
    tables.at(-1)!.push(...columns);
  }
  const note = sentences(
    rows.length < sweep.rows.length &&
      `These are ${formatCount(rows.length)} of the ${formatCount(sweep.rows.length)} points, evenly spread.`,
    `${name}.csv holds every figure in full.`,
  );
  return [
    heading(2, "Appendix: results"),
    paragraph(note, "aside"),
    ...tables.map((columns) => table(rows, [...axes, ...columns])),
  ];
}

function columnsOf(measure: Measure): TableColumn<SummaryRow>[] {
  const quantity = meanOf(measure);
  const mean = (row: SummaryRow): string => {
    const estimate = quantity.at(row);
    return estimate ? shown(estimate, quantity) : UNKNOWN;
  };
  const { count } = quantity.statistic;
  const values: TableColumn<SummaryRow> = [
    "Values",
    (row) => valuesBehind(row, quantity.statistic)?.toLocaleString("en") ?? UNKNOWN,
  ];
  return [
    [quantity.statistic.label, mean],
    ...(count ? [values] : []),
    ...measure.statistics.slice(1).map(otherColumn),
  ];
}

function otherColumn(statistic: Statistic): TableColumn<SummaryRow> {
  const { column, label, heading: title = label, isShare } = statistic;
  const cell = (row: SummaryRow): string => {
    const value = figureOf(row, column);
    if (value === null) return UNKNOWN;
    if (statistic === DENSITY.statistic) return rounded(DENSITY.at(row)!);
    return (isShare ? percent : plain)(value);
  };
  return [title, cell];
}
