import type { Source } from "../../store/source.js";
import type { WriteUp } from "../../store/write-up.js";
import type { Passage } from "../document.js";
import type { Finding } from "../findings/finding.js";
import { findingsOf } from "../findings/findings.js";
import { sweepToReport } from "../read-sweep.js";
import { conclusion, hypothesis } from "./authors-words.js";
import { census } from "./census.js";
import { findings, statisticalMethod } from "./findings.js";
import { method } from "./method.js";
import { opening } from "./opening.js";
import { resultsTable } from "./table.js";
import { trial } from "./trial.js";
import type { Report } from "../read-sweep.js";

/** In the order of the page, for HTML and Markdown alike. One that does not apply gives no passages. */
const SECTIONS: readonly ((report: Report) => Passage[] | Promise<Passage[]>)[] = [
  opening,
  hypothesis,
  method,
  findings,
  census,
  trial,
  conclusion,
  statisticalMethod,
  resultsTable,
];

export interface Written {
  readonly passages: readonly Passage[];
  readonly findings: readonly Finding[];
  /** The names of the sweeps whose summaries are not as they wrote them. */
  readonly edited: readonly string[];
}

/** What is `asked` takes the place of the sweep's own title, author, hypothesis and conclusion. */
export async function reportOf(source: Source, asked: WriteUp = {}): Promise<Written> {
  const sweep = await sweepToReport(source, asked);
  const report = { sweep, findings: findingsOf(sweep) };
  const passages: Passage[] = [];
  for (const section of SECTIONS) passages.push(...(await section(report)));
  return { passages, findings: report.findings, edited: sweep.edited ? [sweep.name] : [] };
}
