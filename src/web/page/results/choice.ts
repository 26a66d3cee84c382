import type { Statistic } from "../../../measures/measure.js";
import type { SummaryRow } from "../../../store/rows.js";
import type { TableName } from "../../../store/tables.js";
import { fileNameOf } from "../../explore.js";
import type { OpenSweep } from "../shelves/shelf.js";

/** What is being looked at. All of it is of one version of the sweep. */
export interface Choice {
  readonly sweep: OpenSweep;
  readonly point: SummaryRow;
  readonly statistic: Statistic;
}

/** Why a table cannot be used, if it cannot. */
export function faultOf({ name, tables }: OpenSweep, table: TableName): string | undefined {
  if (tables[table] === "intact") return undefined;
  const fault = tables[table] === "changed" ? "is not as this sweep wrote it" : "is not here";
  return `${fileNameOf(name, table)} ${fault}`;
}
