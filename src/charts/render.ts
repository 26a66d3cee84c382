import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import type { TopLevelSpec } from "vega-lite";
import { checksumOfText } from "../input/checksum.js";
import { textWidth } from "./text-width.js";

export interface RenderOptions {
  /** Hears what Vega and Vega-Lite find doubtful in a spec. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Equal specs give equal text. The ids inside follow from the drawing, so different charts can stand
 * in one HTML page.
 */
export async function renderSvg(spec: TopLevelSpec, options: RenderOptions = {}): Promise<string> {
  const errors: unknown[] = [];
  // Vega logs an error and draws on, which would pass half a chart off as a whole one.
  const logger = vega.logger(vega.Warn, undefined, (method, _, parts) => {
    if (method === "error") errors.push(parts[0]);
    else options.onWarning?.(parts.join(" "));
  });
  // The page allows no evaluated code, so Vega interprets its expressions.
  const view = new vega.View(vega.parse(compile(spec, { logger }).spec, undefined, { ast: true }), {
    expr: expressionInterpreter,
    renderer: "none",
    logger,
  });
  try {
    const svg = await withOwnMetrics(() => view.toSVG());
    if (errors.length > 0) throw new Error(`the chart could not be drawn: ${String(errors[0])}`);
    return `${withOwnIds(svg, spec)}\n`;
  } finally {
    view.finalize();
  }
}

type Measurer = (
  style: { fontSize?: number; fontWeight?: string; limit?: number },
  text: string,
) => number;

// Vega exports this for the purpose, but leaves it out of its types.
const { textMetrics } = vega as unknown as { textMetrics: { width: Measurer } };
const vegaWidth = textMetrics.width;
let drawing = 0;

/** Vega measures text with the canvas package where that is installed, and else guesses roughly. */
async function withOwnMetrics(draw: () => Promise<string>): Promise<string> {
  drawing++;
  textMetrics.width = ({ fontSize = 11, fontWeight, limit }, text) =>
    Math.min(limit || Infinity, textWidth(String(text ?? ""), fontSize, fontWeight === "bold"));
  try {
    return await draw();
  } finally {
    if (--drawing === 0) textMetrics.width = vegaWidth;
  }
}

/** Vega numbers its gradients and clip paths by counters that last as long as the process. */
function withOwnIds(svg: string, spec: TopLevelSpec): string {
  if (!svg.includes("<defs>")) return svg;
  const prefix = checksumOfText(JSON.stringify(spec)).slice(0, 10);
  const ids = new Map<string, string>();
  const rename = (_: string, lead: string, id: string): string => {
    if (!ids.has(id)) ids.set(id, `chart-${prefix}-${ids.size}`);
    return `${lead}${ids.get(id)}`;
  };
  return svg.replace(/<[^>]*>/g, (tag) => tag.replace(/( id="|="url\(#)([\w-]+)/g, rename));
}
