import { byId } from "../elements.js";
import { attempt, report } from "../messages.js";
import { cellUnder, panned, zoomed } from "./camera.js";
import type { Camera, Offset } from "./camera.js";
import type { Stage } from "./stage.js";

/** A wheel that counts in lines turns about this many pixels a line. */
const PIXELS_PER_LINE = 32;
const PIXELS_PER_DOUBLING = 300;

/** One pointer draws or pans, two pinch, and the wheel zooms. */
export function listenToPointers(stage: Stage): void {
  const { screen } = stage;
  const { canvas } = screen;
  const pointers = new Map<number, Offset>();
  // A finger's stroke is held back until it moves or lifts, because a second finger may follow.
  let stroke: "held" | "drawing" | undefined;

  const offset = ({ clientX, clientY }: MouseEvent): Offset => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  };
  const look = (camera: Camera): void => attempt(() => screen.look(camera));
  const drawTo = (at: Offset): void => {
    stroke = "drawing";
    attempt(() => stage.drawTo(cellUnder(screen.camera, at)));
  };
  const finish = (how: "endStroke" | "dropStroke"): void => {
    if (stroke === "drawing") stage[how]().catch(report);
    stroke = undefined;
  };

  // A finger on the grid is more often meant to scroll or to look than to draw.
  if (matchMedia("(any-pointer: coarse)").matches)
    byId<HTMLInputElement>("tool-move").checked = true;

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, offset(event));
    // The fingers of a pinch seldom land together, and the first may have drawn by now.
    finish("dropStroke");
    const drawing = byId<HTMLInputElement>("tool-draw").checked;
    if (!drawing || pointers.size > 1 || event.button !== 0 || event.shiftKey) return;
    if (event.pointerType === "touch") stroke = "held";
    else drawTo(offset(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), offset(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    if (stroke === "held") drawTo(from);
    if (stroke) return drawTo(to);
    const other = [...pointers.values()].find((each) => each !== to);
    if (!other) return look(panned(screen.camera, { x: to.x - from.x, y: to.y - from.y }));
    const gap = (at: Offset): number => Math.max(1, Math.hypot(at.x - other.x, at.y - other.y));
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    const moved = panned(screen.camera, { x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
    look(zoomed(moved, gap(to) / gap(from), middle));
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => {
      if (stroke === "held" && type === "pointerup") drawTo(offset(event));
      pointers.delete(event.pointerId);
      finish(type === "pointerup" ? "endStroke" : "dropStroke");
    });
  }

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
      look(zoomed(screen.camera, 2 ** (-pixels / PIXELS_PER_DOUBLING), offset(event)));
    },
    { passive: false },
  );
}
