import { pointOf } from "../../../axes/axes.js";
import type { Point } from "../../../axes/axes.js";
import type { Manifest } from "../../../store/manifest.js";
import { TABLE_NAMES } from "../../../store/tables.js";
import type { Address, Made, PointCensus, SweepEntry, SweepView, TrialsPage } from "../../api.js";
import { censusAt, fileNameOf, trialsAt, viewOf } from "../../explore.js";
import type { StoredSweep } from "../../explore.js";
import { withLeadingRules } from "../../leading-rules.js";
import { inWorker } from "../worker-link.js";
import { sourceOf } from "./held.js";
import type { HeldSweep } from "./held.js";
import type { Shelf } from "./shelf.js";

/** A sweep whose tables are read only when it is opened. */
export interface Shelved {
  readonly manifest: Manifest;
  readonly setup?: Address;
  load(): Promise<HeldSweep>;
}

interface Opened {
  readonly held: HeldSweep;
  readonly source: StoredSweep;
  readonly view: SweepView;
}

/** The sweeps that the page holds itself: those that were exported with it, and those that it ran. */
export class PageShelf implements Shelf {
  readonly sweeps: Map<string, Shelved> = new Map();
  private latest: { shelved: Shelved; opened: Promise<Opened> } | undefined;

  async list(): Promise<SweepEntry[]> {
    return Array.from(this.sweeps, ([name, { manifest }]) => ({
      name,
      title: manifest.title,
      version: manifest.timing.finishedAt,
    }));
  }

  async open(name: string, address: Address): Promise<SweepView> {
    return withLeadingRules((await this.opened(name)).view, address);
  }

  async trials(
    { name }: SweepView,
    point: Point,
    first: number,
    count: number,
  ): Promise<TrialsPage> {
    return trialsAt((await this.opened(name)).source, pointOf(point), first, count);
  }

  async census({ name }: SweepView, point: Point): Promise<PointCensus> {
    return censusAt((await this.opened(name)).source, pointOf(point));
  }

  async file({ name }: SweepView, file: string): Promise<Blob> {
    const { manifest, tables } = (await this.opened(name)).held;
    const table = TABLE_NAMES.find((each) => fileNameOf(name, each) === file);
    return new Blob([table ? tables[table]! : `${JSON.stringify(manifest, null, 2)}\n`]);
  }

  async make({ name }: SweepView, kind: Made): Promise<string> {
    const { held } = await this.opened(name);
    return inWorker((worker) => worker.call("make", held, kind));
  }

  private opened(name: string): Promise<Opened> {
    const shelved = this.sweeps.get(name)!;
    if (this.latest?.shelved === shelved) return this.latest.opened;
    const opened = shelved.load().then(async (held) => {
      const source = sourceOf(held);
      const view = await viewOf(source, held.manifest.timing.finishedAt);
      return { held, source, view: { ...view, setup: shelved.setup } };
    });
    opened.catch(() => (this.latest = undefined));
    this.latest = { shelved, opened };
    return opened;
  }
}
