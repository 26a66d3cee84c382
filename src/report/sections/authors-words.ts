// The hypothesis and the conclusion. The report judges neither: that is the author's part.
import { heading, paragraph } from "../document.js";
import type { Passage } from "../document.js";
import type { Evidence } from "../evidence.js";
import type { Report } from "../read-sweep.js";

export function hypothesis({ sweep, findings }: Report<Evidence>): Passage[] {
  const text = sweep.writeUp.hypothesis?.trim();
  if (!text) return [];
  // The words of a hypothesis are no guide to what bears on it, so every measure and axis has its say.
  const items = findings
    .filter(({ headline }) => headline)
    .flatMap(({ heading: topic, statements, atFocus = statements }) =>
      atFocus.map(({ subject, text: said }) => ({
        lead: subject ? `${topic}; ${subject}` : topic,
        text: said,
      })),
    );
  return [
    heading(2, "Hypothesis"),
    paragraph(text, "hypothesis"),
    paragraph("To hold against it, with 95% confidence intervals in brackets:"),
    { kind: "list", items },
  ];
}

export function conclusion({ sweep }: Report<Evidence>): Passage[] {
  const text = sweep.writeUp.conclusion?.trim();
  return text ? [heading(2, "Conclusion"), paragraph(text, "conclusion")] : [];
}
