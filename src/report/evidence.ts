import type { TopLevelSpec } from "vega-lite";
import type { AxisName } from "../axes/axes.js";
import { FILE_ORDER, levelsOf } from "../charts/levels.js";
import type { Levels } from "../charts/levels.js";
import type { ChartOptions } from "../charts/sweep-chart.js";
import type { Measure, Row } from "../measures/measure.js";
import type { Trials } from "../store/compare.js";
import type { Manifest } from "../store/manifest.js";
import type { SummaryRow } from "../store/rows.js";
import type { WriteUp } from "../store/write-up.js";
import { focusOf } from "./selection.js";

/** The rows that findings are made from: those of a sweep, or of several side by side. */
export interface Evidence {
  readonly rows: readonly SummaryRow[];
  readonly levels: Levels;
  /** The axes with more than one value. */
  readonly varied: readonly AxisName[];
  readonly focus: SummaryRow;
  /** The rows of the focus's generations. The others are measured on the same trials. */
  readonly final: readonly SummaryRow[];
  /** Undefined unless the trials are at hand, as the sweep wrote them. */
  readonly trials: Trials | undefined;
  readonly seed: number | undefined;
  readonly writeUp: WriteUp;
  /** Whether trials were added until an interval was narrow. */
  readonly isSequential?: boolean;
  /** Only the headlines are wanted, so there need be no charts, and no curves but the focus's. */
  readonly isBrief?: boolean;
  /** Ranks or maps many rules. It comes with the evidence, since headlines alone must not load Vega. */
  readonly drawRules?: (rows: readonly Row[], options: ChartOptions) => TopLevelSpec;
}

/** A sweep with a row for each of its points. */
export interface FinishedSweep extends Evidence {
  readonly name: string;
  readonly manifest: Pick<Manifest, "spec" | "longestLived">;
}

export const hasSpread = (row: SummaryRow, measure: Measure): boolean => measure.mean.sd in row;

type Outline = Pick<Evidence, "rows" | "levels" | "varied" | "focus" | "final">;

export function outlineOf(rows: readonly SummaryRow[], focus: SummaryRow = focusOf(rows)): Outline {
  const levels = levelsOf(rows);
  const varied = FILE_ORDER.filter((axis) => levels[axis].length > 1);
  const final = rows.filter(({ generations }) => generations === focus.generations);
  return { rows, levels, varied, focus, final };
}
