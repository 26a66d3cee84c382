import type { Entry } from "../address.js";
import { byId } from "../elements.js";
import type { Setup } from "../setup.js";
import type { Loaded } from "../worker/simulation.js";
import type { Place } from "./camera.js";
import { EngineLink } from "./engine-link.js";
import { Framing } from "./framing.js";
import { Moments, newName, setupIn, wasShown } from "./moments.js";
import type { Moment } from "./moments.js";
import { clearObjects, showInView } from "./objects-card.js";
import { Player } from "./player.js";
import { showReadings } from "./readings.js";
import { GIVEN_UP, replayIn, showReplay } from "./replay.js";
import { Screen } from "./screen.js";

/** The run that is on screen, and the ways from one run to another. */
export class Stage {
  readonly engine = new EngineLink((busy) => (byId("busy").hidden = !busy));
  readonly player = new Player((most) => this.advance(most));
  readonly screen = new Screen(this.engine, (frame) => {
    const { present } = this.moments;
    if (present) present.generation = frame.generation;
    showReadings(frame);
    showInView(frame.inView);
    showReplay(present?.replay, frame);
  });
  readonly framing = new Framing(this.engine, this.screen);
  readonly moments = new Moments(() => ({
    speed: this.player.speed,
    counts: this.counts.checked ? "1" : undefined,
  }));
  private readonly counts = byId<HTMLInputElement>("counts");
  /** Starts take turns, so that each builds on the one before. This is the end of the last. */
  private starts: Promise<unknown> = Promise.resolve();
  private startsWaiting = 0;
  private drawing = false;
  private visits = 0;
  private undos: Promise<unknown> = Promise.resolve();

  /** `onLoaded` hears each set-up as it was used, or its problems, and the user's own cells so far. */
  constructor(private readonly onLoaded: (loaded: Loaded, own: Setup | undefined) => void) {}

  /** Resolves when every change that was asked for has been made. */
  get settled(): Promise<unknown> {
    return this.starts;
  }

  /** Each waits for the one before, so that none is lost however quickly they come. */
  undo(): Promise<unknown> {
    // A change that is stuck behind a long job is not waited for, since Undo is to stop that job.
    return (this.undos = this.undos
      .then(() => byId("busy").hidden && this.starts)
      .then(() => this.moments.goBack()));
  }

  /** Shows a step of the browser's history: as it was left, or else from its address. */
  async visit(entry: Entry): Promise<void> {
    this.player.pause();
    this.visits++;
    const known = this.moments.arrive(entry);
    if (known) return this.returnTo(known);
    const { address } = entry;
    let replay = replayIn(address);
    this.player.setSpeed(address.speed, replay?.until);
    this.counts.checked = address.counts === "1";
    // A link, such as a trial's replay, can be undone like any other change.
    const replaced = wasShown(entry) ? undefined : this.moments.present?.name;
    const moment = { name: newName(), setup: setupIn(entry), replay, replaced, generation: 0 };
    if (!(await this.start(() => moment, "replace"))) {
      throw new Error("This address holds a value that cannot be used.");
    }
    if (replay?.survivors === GIVEN_UP) {
      // The rule that gave the soup up does so at the same generation on every machine.
      const { until } = await this.engine.call("outlook", replay.until);
      this.moments.present!.replay = replay = { ...replay, until };
    }
    // A replay starts before the first frame, or it would undo a Pause or a Skip that came between.
    const plays = replay && replay.until > 0 && !byId("landscape").hidden;
    await Promise.all([this.framing.open(), plays && this.player.play()]);
    if (replay?.until === 0) await this.endReplay();
  }

  /** Goes to generation 0 of another set-up, as a step that can be undone. */
  async change(setup: Setup): Promise<void> {
    const before = this.moments.present?.setup;
    const moment = { name: newName(), setup, generation: 0 };
    if (!(await this.start(() => moment, "push"))) return;
    // Another seed, chance or rule on the same grid keeps the view.
    const after = this.moments.present!.setup;
    const same = (["pattern", "size", "cells"] as const).every(
      (key) => before?.[key] === after[key],
    );
    await (before && same ? this.framing.keep() : this.framing.open());
  }

  async reset(): Promise<void> {
    this.player.pause();
    const fromStart = (): Moment => {
      const { present = { setup: {} } } = this.moments;
      return { ...present, name: newName(), generation: 0 };
    };
    await this.start(fromStart, "reset");
    await this.framing.keep();
  }

  /** Takes up to so many generations, shows them, and says whether a replay has more to go. */
  async advance(most: number): Promise<boolean> {
    if (this.drawing) return new Promise(requestAnimationFrame).then(() => true);
    if (this.startsWaiting > 0) await this.starts;
    const { generation = 0, replay } = this.moments.present ?? {};
    const until = replay?.until ?? 0;
    const left = until > generation ? until - generation : Infinity;
    const reached = await this.engine.call("advance", Math.min(most, left));
    if (this.moments.present) this.moments.present.generation = reached;
    await this.screen.refresh();
    if (reached === until) await this.endReplay();
    return reached !== until;
  }

  async skip(): Promise<void> {
    this.player.pause();
    await this.engine.call("skipTo", this.moments.present!.replay!.until);
    await this.screen.refresh();
    await this.endReplay();
  }

  /** The first cell of a stroke is switched, and the rest of it takes that cell's new state. */
  async drawTo(cell: Place): Promise<void> {
    this.drawing = true;
    await this.engine.call("drawTo", cell);
    await this.screen.refresh();
  }

  /** Takes back the stroke so far, which turned out to be the start of something else. */
  async dropStroke(): Promise<void> {
    this.drawing = false;
    await this.engine.call("dropStroke");
    await this.screen.refresh();
  }

  async endStroke(): Promise<void> {
    this.drawing = false;
    const name = newName();
    const ending = this.engine.call("endStroke", name);
    const ended = this.starts.then(async () => {
      const loaded = await ending;
      if (loaded && !loaded.problems)
        this.enter({ name, setup: loaded.setup, generation: 0 }, "push");
      if (loaded) this.onLoaded(loaded, this.moments.present?.own);
    });
    this.starts = ended.catch(() => {});
    await ended;
    await this.screen.refresh();
  }

  private async returnTo(moment: Moment): Promise<void> {
    if (moment === this.moments.present && this.startsWaiting === 0) return this.screen.refresh();
    const { generation, camera } = moment;
    await this.start(() => moment, "replace");
    // This has work to do only if the worker had let the run go.
    const caughtUp = this.engine.call("skipTo", generation);
    await Promise.all([caughtUp, this.screen.look(camera!)]);
  }

  /** Has the worker start a run. A set-up with problems leaves the cells as they are. */
  private start(wanted: () => Moment, how: "push" | "replace" | "reset"): Promise<boolean> {
    this.startsWaiting++;
    const { visits } = this;
    const started = this.starts.then(async () => {
      const moment = wanted();
      const loaded = await this.engine
        .load(moment.name, moment.setup)
        .finally(() => this.startsWaiting--);
      // At generation 0, Reset leaves nothing to undo.
      const stepOfReset = this.moments.present?.generation ? "push" : "replace";
      const step = how === "reset" ? stepOfReset : how;
      if (!loaded.problems)
        this.enter({ ...moment, setup: loaded.setup }, visits === this.visits ? step : undefined);
      // The form may have moved on to a later set-up, or hold a value that is still to be mended.
      if (this.startsWaiting === 0 && how !== "reset")
        this.onLoaded(loaded, this.moments.present?.own);
      return !loaded.problems;
    });
    this.starts = started.catch(() => {});
    return started;
  }

  private enter(moment: Moment, how: "push" | "replace" | undefined): void {
    if (this.moments.present) this.moments.present.camera = this.screen.camera;
    const own = moment.setup.cells
      ? moment.setup
      : "own" in moment
        ? moment.own
        : this.moments.present?.own;
    this.moments.enter({ ...moment, own }, how);
    this.screen.marked = undefined;
    clearObjects();
  }

  private async endReplay(): Promise<void> {
    const object = this.moments.present?.replay?.object;
    if (object) await this.framing.showObject(object);
  }
}
