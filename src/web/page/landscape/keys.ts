import { byId } from "../elements.js";
import { attempt, report } from "../messages.js";
import { panned } from "./camera.js";
import type { Offset } from "./camera.js";
import type { Stage } from "./stage.js";

const BUTTONS: Readonly<Record<string, string>> = {
  " ": "play",
  n: "step",
  r: "reset",
  f: "fit",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
};

const ARROWS: Readonly<Record<string, Offset>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const PAN_PIXELS = 60;

/** Shortcuts work wherever the key has no meaning of its own; the cursor needs the canvas focused. */
export function listenToKeys(stage: Stage): void {
  const { screen } = stage;
  // A click leaves the focus on its button, but only someone who tabbed there means Space for it.
  let tabbing = true;
  addEventListener("pointerdown", () => (tabbing = false));
  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const target = event.target as Element;
    const key = event.key.toLowerCase();
    const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    const button = isUndo ? "undo" : !isChord(event) && BUTTONS[key];
    const taken =
      key === " " && tabbing ? "input, select, button, summary" : "input:not([type]), select";
    if (!button || byId("landscape").hidden || target.matches(taken)) return;
    event.preventDefault();
    // Some browsers press the focused button when Space comes up again.
    if (key === " ") screen.canvas.focus({ preventScroll: true });
    byId(button).click();
  });

  screen.canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (isChord(event) || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    if (arrow && event.shiftKey) {
      const by = { x: -arrow.x * PAN_PIXELS, y: -arrow.y * PAN_PIXELS };
      return attempt(() => screen.look(panned(screen.camera, by)));
    }
    attempt(() => screen.moveCursor(arrow ?? { x: 0, y: 0 }));
    if (arrow) return;
    attempt(() => stage.drawTo(screen.cursor!));
    stage.endStroke().catch(report);
  });
}

const isChord = (event: KeyboardEvent): boolean => event.ctrlKey || event.metaKey || event.altKey;
