import { emitKeypressEvents } from "node:readline";
import type { Key } from "node:readline";
import type { Rect } from "../../cells/rect.js";
import { frameFor } from "../../display/frame.js";
import { drawScreen } from "../../display/screen.js";
import { caption } from "../../display/text-display.js";
import { worldOf } from "../../life/landscape.js";
import type { Landscape } from "../../life/landscape.js";
import { LifeSimulation } from "../../life/simulation.js";
import type { Display, Schedule } from "../../life/simulation.js";
import type { World } from "../../players/world.js";
import { print } from "../output.js";
import { stopProgress } from "../progress.js";
import { Interrupted, SIGNALS } from "../signals.js";
import type { Signal } from "../signals.js";

/** Switches to the alternate screen, hides the cursor and stops wrapping. Leaving undoes each. */
const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const [HOME, CLEAR_LINE_END, CLEAR_BELOW] = ["\x1b[H", "\x1b[K", "\x1b[J"];

/**
 * To find which part of the plane to show, a copy of the world is run ahead. That run is kept
 * short, so that the first frame appears at once.
 */
const MOST_RUN_AHEAD = { frames: 200, generations: 10_000 };

/** Plays the landscape in place on the terminal, and leaves its last frame behind. */
export async function animate(
  landscape: Landscape,
  schedule: Schedule,
  delay: number,
): Promise<void> {
  stopProgress();
  const terminal = new TerminalDisplay(worldOf(landscape), schedule, delay, () =>
    simulation.stop(),
  );
  // The display keeps its own time, because a key can cut a pause short or make it endless.
  const options = { displays: [terminal], delay: 0, every: schedule.every };
  const simulation: LifeSimulation = new LifeSimulation(landscape, options);
  await simulation.run(schedule.steps);
  if (terminal.signal) throw new Interrupted(terminal.signal);
  print(terminal.draw().lines.join("\n"));
}

class TerminalDisplay implements Display {
  signal: Signal | undefined;
  private readonly area: Rect;
  private paused = false;
  private timer: NodeJS.Timeout | undefined;
  private showNext = (): void => {};

  constructor(
    private readonly world: World,
    { steps, every }: Schedule,
    private readonly delay: number,
    private readonly stop: () => void,
  ) {
    const ahead = Math.min(steps, every * MOST_RUN_AHEAD.frames, MOST_RUN_AHEAD.generations);
    this.area = frameFor(world, ahead, every);
  }

  open(): void {
    if (process.stdin.isTTY) {
      emitKeypressEvents(process.stdin);
      process.stdin.setRawMode(true).on("keypress", this.onKey);
    }
    for (const signal of SIGNALS) process.on(signal, this.quit);
    process.stdout.on("resize", this.paint).write(ENTER_SCREEN);
  }

  show(): Promise<void> {
    this.paint();
    return new Promise((resolve) => {
      this.showNext = resolve;
      this.setTimer();
    });
  }

  close(): void {
    clearTimeout(this.timer);
    process.stdout.off("resize", this.paint).write(LEAVE_SCREEN);
    for (const signal of SIGNALS) process.off(signal, this.quit);
    if (process.stdin.isTTY) process.stdin.off("keypress", this.onKey).setRawMode(false).pause();
  }

  /** Leaves a row for the status, and the last column, where clearing would erase a character. */
  draw(): ReturnType<typeof drawScreen> {
    const rows = Math.max(1, (process.stdout.rows || 24) - 1);
    const cols = Math.max(1, (process.stdout.columns || 80) - 1);
    return drawScreen(this.world, this.area, { rows, cols });
  }

  /** One write that overprints the last frame. Clearing the screen first would flicker. */
  private readonly paint = (): void => {
    const { lines, zoom } = this.draw();
    const status = [
      caption(this.world) + (zoom > 1 ? `, 1:${zoom}` : ""),
      ...(this.paused ? ["paused"] : []),
      `space ${this.paused ? "plays" : "pauses"}, n steps, q quits`,
    ].join(" | ");
    const text = [...lines, status.slice(0, (process.stdout.columns || 80) - 1)];
    process.stdout.write(HOME + text.join(`${CLEAR_LINE_END}\r\n`) + CLEAR_BELOW);
  };

  private readonly onKey = (_text: string | undefined, key: Key): void => {
    if (key.ctrl && key.name === "c") return this.quit("SIGINT");
    if (key.name === "q" || key.name === "escape") return this.quit();
    const isStep = key.name !== "space";
    this.paused = isStep || !this.paused;
    this.setTimer();
    if (isStep) this.showNext();
    else this.paint();
  };

  private readonly quit = (signal?: Signal): void => {
    this.signal = signal;
    this.stop();
    this.showNext();
  };

  private setTimer(): void {
    clearTimeout(this.timer);
    if (!this.paused) this.timer = setTimeout(this.showNext, this.delay);
  }
}
