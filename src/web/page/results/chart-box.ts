import type { EmbedOptions } from "vega-embed";
import type { TopLevelSpec } from "vega-lite";
import { element } from "../elements.js";
import { sentence } from "../messages.js";

/** A scroll bar that comes or goes is no reason to draw again. */
const LEAST_CHANGE_OF_ROOM = 20;
/** The smallest text of a chart is 11 pixels, and stays at 10 or more. A wider chart scrolls. */
const SMALLEST_SCALE = 0.92;

const OPTIONS: EmbedOptions = {
  renderer: "svg",
  actions: false,
  // The server's security policy allows no evaluated code and no styles but the page's own.
  ast: true,
  defaultStyle: false,
  // Vega's own go to the mark on top, which need not be the nearest.
  tooltip: false,
};

/** A place for a chart, which is laid out again whenever the place's width changes. */
export class ChartBox {
  private specFor: ((room: number) => TopLevelSpec) | undefined;
  private room = 0;
  private place: HTMLElement | undefined;
  private release = (): void => {};

  constructor(
    private readonly box: HTMLElement,
    private readonly onDrawn: () => void = () => {},
  ) {
    new ResizeObserver(() => {
      const changed = Math.abs(box.clientWidth - this.room) >= LEAST_CHANGE_OF_ROOM;
      // Drawing changes the box's height, which must not happen while it is being observed.
      if (changed && box.clientWidth > 0)
        setTimeout(() => this.specFor && void this.draw(this.specFor));
    }).observe(box);
  }

  /** The box keeps its height until the next chart stands, so that nothing below it jumps. */
  clear(): void {
    this.specFor = this.place = undefined;
    this.box.style.minHeight = `${this.box.offsetHeight}px`;
    this.box.replaceChildren();
    this.release();
    this.release = () => {};
  }

  /** With `grows`, the last chart is an earlier state of this one, and stays until this one stands. */
  async draw(specFor: (room: number) => TopLevelSpec, grows: boolean = false): Promise<void> {
    if (!grows) this.clear();
    [this.specFor, this.room] = [specFor, this.box.clientWidth];
    if (this.room === 0) return;
    // Each chart has an element of its own, so that a slow one cannot draw over a later one.
    const place = (this.place = element("div", {}));
    try {
      // Vega is large, so it is run only when a chart is wanted.
      const { default: embed } = await import("vega-embed");
      if (place !== this.place) return;
      const { finalize: release } = await embed(place, specFor(this.room), OPTIONS);
      if (place !== this.place) return release();
      this.release();
      this.release = release;
      this.box.replaceChildren(place);
      const picture = place.querySelector("svg")!;
      picture.style.minWidth = `${SMALLEST_SCALE * picture.width.baseVal.value}px`;
      this.onDrawn();
    } catch (error) {
      if (place !== this.place) return;
      this.box.replaceChildren(
        element("p", { className: "banner" }, sentence((error as Error).message)),
      );
    }
    this.box.style.minHeight = "";
  }
}
