// Vega is large, so this file is run only when a chart is wanted.
import embed from "vega-embed";
import type { TopLevelSpec } from "vega-lite";

/** Gives the function that releases the chart. */
export async function drawChart(place: HTMLElement, spec: TopLevelSpec): Promise<() => void> {
  const { finalize } = await embed(place, spec, {
    renderer: "svg",
    actions: false,
    // The server's security policy allows no evaluated code and no styles but the page's own.
    ast: true,
    defaultStyle: false,
    // Vega's own go to the mark on top, which need not be the nearest.
    tooltip: false,
  });
  return finalize;
}
