import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";
import type { Finding } from "../findings/finding.js";
import type { ReportedSweep } from "../read-sweep.js";

export interface Report<Sweep extends Evidence = ReportedSweep> {
  readonly sweep: Sweep;
  readonly findings: readonly Finding[];
}

/** A part of the report, for HTML and Markdown alike. One that does not apply gives no passages. */
export type Section = (report: Report) => Passage[] | Promise<Passage[]>;
