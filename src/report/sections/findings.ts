import { capitalised, listed, lowered } from "../../stats/wording.js";
import { heading, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";
import { openingChart } from "./opening.js";
import type { Report } from "../read-sweep.js";

export function findings(
  { sweep, findings: all }: Report<Evidence>,
  shownAbove: Passage | null | undefined = openingChart(all),
): Passage[] {
  const reading =
    sweep.focus.trials > 1
      ? "Brackets hold 95% confidence intervals. A difference is called clear where luck is an unlikely cause of it."
      : "One trial at a point shows nothing of the uncertainty. Sweep with more --trials to get intervals and comparisons.";
  return [
    heading(2, "Findings"),
    paragraph(reading, "aside"),
    ...all.flatMap(({ heading: title, statements, figures }): Passage[] => [
      heading(3, title),
      {
        kind: "list",
        items: statements.map(({ subject, text }) => ({ lead: capitalised(subject), text })),
      },
      ...figures.filter((figure) => figure !== shownAbove),
    ]),
  ];
}

/** Each method once, under the findings that used it. */
export function statisticalMethod({ sweep, findings: all }: Report<Evidence>): Passage[] {
  if (sweep.focus.trials === 1) return [];
  const items = [...new Set(all.map(({ method }) => method))].map((text) => ({
    lead: listed(
      all
        .filter(({ method }) => method === text)
        .map(({ heading: title }, index) => (index > 0 ? lowered(title) : title)),
      4,
    ),
    text,
  }));
  const general =
    "Figures are rounded to the digits that their intervals support. The interval of a mean is Student's, " +
    "lengthened on one side for skew, so it is a little wider than that in the CSV file. It is still too narrow " +
    "where hardly any trials of a point differ from the rest." +
    (sweep.isSequential
      ? " Stopping once an interval is narrow makes it a little too narrow as well."
      : "");
  return [heading(2, "Appendix: statistical method"), paragraph(general), { kind: "list", items }];
}
