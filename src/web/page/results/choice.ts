import type { Statistic } from "../../../measures/measure.js";
import type { SummaryRow } from "../../../store/rows.js";
import type { SweepView } from "../../api.js";

/** What is being looked at. All of it is of one version of the sweep. */
export interface Choice {
  readonly sweep: SweepView;
  readonly point: SummaryRow;
  readonly statistic: Statistic;
}

/** Why a table cannot be used, if it cannot. */
export function faultOf(
  { name, tables }: SweepView,
  table: "trials" | "census",
): string | undefined {
  const fault = {
    intact: undefined,
    missing: "is not here",
    changed: "is not as this sweep wrote it",
  };
  const words = fault[tables[table] ?? "missing"];
  return words && `${name}-${table}.csv ${words}`;
}
