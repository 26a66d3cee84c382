import type { Passage } from "../document.js";
import { conclusion, hypothesis } from "./authors-words.js";
import { census } from "./census.js";
import { findings, statisticalMethod } from "./findings.js";
import { method } from "./method.js";
import { opening } from "./opening.js";
import type { Report, Section } from "./section.js";
import { resultsTable } from "./table.js";
import { trial } from "./trial.js";

/** In the order of the page. To add a section, write its file and name it here. */
const SECTIONS: readonly Section[] = [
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

export async function passagesOf(report: Report): Promise<Passage[]> {
  const passages: Passage[] = [];
  for (const section of SECTIONS) passages.push(...(await section(report)));
  return passages;
}
