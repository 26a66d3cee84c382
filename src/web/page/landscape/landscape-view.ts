import type { Entry } from "../address.js";
import { byId } from "../elements.js";
import { readFile } from "../files.js";
import { attempt, explain, report } from "../messages.js";
import { copyLink, download } from "../sharing.js";
import type { FileKind } from "../worker/files.js";
import { zoomed } from "./camera.js";
import { listenToPointers } from "./gestures.js";
import { listenToKeys } from "./keys.js";
import { fitsAddress } from "./moments.js";
import { showCensus, showOutlook } from "./objects-card.js";
import { listenForPatterns } from "./pattern-input.js";
import { SetupForm } from "./setup-form.js";
import { Stage } from "./stage.js";

const ZOOM_STEP = 1.5;

/** Ties the form, the buttons, the pointer and the keys to the stage. */
export class LandscapeView {
  private readonly form = new SetupForm((setup) => attempt(() => this.stage.change(setup)));
  private readonly stage: Stage = new Stage((loaded, own) => this.form.show(loaded, own));

  constructor() {
    const { stage } = this;
    const { screen } = stage;
    for (const [id, act] of Object.entries(this.buttons())) {
      byId(id).addEventListener("click", () => (this.form.finishTyping(), attempt(act)));
    }
    listenToPointers(stage);
    listenToKeys(stage);
    listenForPatterns((pattern) => this.open(pattern));
    byId("speed").addEventListener("change", () => stage.moments.record());
    const repaint = (): void => void screen.refresh().catch(report);
    new ResizeObserver(repaint).observe(screen.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  }

  get entry(): Entry {
    return this.stage.moments.entry;
  }

  show(entry: Entry): void {
    attempt(() => this.stage.visit(entry));
    this.form.explainProblems();
  }

  /** Starts from a pattern file, or from the text of one. */
  open(pattern: File | string): void {
    (typeof pattern === "string" ? Promise.resolve(pattern) : readFile(pattern)).then(
      (text) =>
        attempt(() => this.stage.change({ cells: text || "\n", carried: this.form.updates })),
      (error: Error) => explain("pattern", error.message),
    );
  }

  leave(): void {
    this.stage.player.pause();
  }

  /** What each button does, by its id. */
  private buttons(): Record<string, () => Promise<unknown>> {
    const { stage } = this;
    const { engine, framing, moments, player, screen } = stage;
    const save = (kind: FileKind) => () =>
      engine.call("save", kind, screen.viewport).then((file) => download(file.name, file));
    const showObject = (object: string, turn: number): void =>
      attempt(async () => {
        player.pause();
        // The cells may have moved on since they were counted.
        await takeCensus();
        await framing.showObject(object, turn);
      });
    const takeCensus = async (): Promise<void> =>
      showCensus(await engine.call("census"), showObject);
    return {
      play: async () => (player.playing ? player.pause() : player.play()),
      step: () => (player.pause(), stage.advance(1)),
      reset: () => stage.reset(),
      skip: () => stage.skip(),
      fit: () => framing.fit(),
      "zoom-in": () => screen.look(zoomed(screen.camera, ZOOM_STEP)),
      "zoom-out": () => screen.look(zoomed(screen.camera, 1 / ZOOM_STEP)),
      counts: () => (moments.record(), framing.zoomForCounts()),
      "counts-hidden": () => framing.zoomForCounts(),
      "take-census": async () => {
        await takeCensus();
        await screen.refresh();
      },
      "find-settling": () => engine.call("outlook").then(showOutlook),
      "save-png": save("png"),
      "save-gif": save("gif"),
      "save-rle": save("rle"),
      undo: () => stage.undo(),
      "copy-link": async () => {
        await stage.settled;
        if (!fitsAddress(moments.present?.setup ?? {}))
          throw new Error("These cells are too many for a link to hold. Save them as RLE instead.");
        await copyLink("It opens this set-up wherever the page is at this address.");
      },
    };
  }
}
