import { goTo, writeEntry } from "../address.js";
import type { Address, Entry } from "../address.js";
import { byId } from "../elements.js";
import { SETUP_FIELDS } from "../setup.js";
import type { Setup } from "../setup.js";
import type { Camera } from "./camera.js";
import { replayAddress } from "./replay.js";
import type { Replay } from "./replay.js";

/** A run as it was last seen: all that Back needs to bring it back. */
export interface Moment {
  /** The worker keeps the run under this name. */
  readonly name: string;
  readonly setup: Setup;
  replay?: Replay;
  /** The name of the run that this one replaced. */
  readonly replaced?: string;
  /** The last set-up with cells of the user's own, up to this run. */
  readonly own?: Setup | undefined;
  generation: number;
  camera?: Camera;
}

/** What a step of the browser's history holds besides its address. It outlasts a reload. */
interface State {
  readonly name?: string;
  /** Whether the step before it is the run that this one replaced. */
  readonly undoable?: boolean;
  readonly cells?: string;
}

/** Longer addresses are cut off by some browsers and by most places where a link is shared. */
const MOST_ADDRESS_CELLS = 50_000;
/** Browsers refuse a state of many megabytes. */
const MOST_STATE_CELLS = 500_000;
/** Chromium and Firefox keep 50 steps of history. */
const MOST_MOMENTS = 50;

export const newName = (): string => String(Math.random());

export const fitsAddress = ({ cells = "" }: Setup): boolean => cells.length <= MOST_ADDRESS_CELLS;

export function setupIn({ address, state }: Entry): Setup {
  const given: Address = { ...address, cells: address.cells ?? (state as State | null)?.cells };
  return Object.fromEntries(
    [...SETUP_FIELDS, "cells"].flatMap((key) => (given[key] ? [[key, given[key]]] : [])),
  );
}

/** Whether the Landscape has shown this step before, if only before a reload. */
export const wasShown = ({ state }: Entry): boolean => !!(state as State | null)?.name;

/** The present run and the earlier ones, each tied to its step of the browser's history. */
export class Moments {
  present: Moment | undefined;
  private readonly byName = new Map<string, Moment>();
  private readonly undo = byId<HTMLButtonElement>("undo");
  private undoable = false;

  /** `settings` gives the part of the address that belongs to no run. */
  constructor(private readonly settings: () => Address) {}

  /** Goes to the run before the present one, if there is any, and resolves on arrival. */
  async goBack(): Promise<void> {
    if (this.undo.disabled) return;
    const arrival = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
    if (this.undoable) history.back();
    // Other steps lie between, such as a visit to Results, so the run returns as a new step.
    else goTo(this.entryOf(this.replaced));
    await arrival;
  }

  get entry(): Entry {
    return this.entryOf(this.present);
  }

  /** Notes that the browser has come to a step, and gives that step's run if it is known. */
  arrive({ state }: Entry): Moment | undefined {
    const { name = "", undoable = false } = (state ?? {}) as State;
    this.undoable = undoable;
    const known = this.byName.get(name);
    this.undo.disabled = !undoable && !(known === this.present && this.replaced);
    return known;
  }

  /** `how` is undefined if the browser has gone on to another step, which must not be written over. */
  enter(moment: Moment, how: "push" | "replace" | undefined): void {
    if (how === "push") this.undoable = this.present !== undefined;
    this.present = how === "push" ? { ...moment, replaced: this.present?.name } : moment;
    this.byName.delete(moment.name);
    this.byName.set(moment.name, this.present);
    for (const name of [...this.byName.keys()].slice(0, -MOST_MOMENTS)) this.byName.delete(name);
    if (how) this.record(how);
  }

  record(how: "push" | "replace" = "replace"): void {
    if (byId("landscape").hidden || !this.present) return;
    const { address, state } = this.entry;
    writeEntry({ address, state: { ...(state as State), undoable: this.undoable } }, how);
    this.undo.disabled = !this.undoable && !this.replaced;
    byId("unlinked").hidden = fitsAddress(this.present.setup);
  }

  private get replaced(): Moment | undefined {
    return this.byName.get(this.present?.replaced ?? "");
  }

  private entryOf(moment: Moment | undefined): Entry {
    const { name, setup = {}, replay } = moment ?? {};
    const { cells = "", carried: _carried, ...values } = setup;
    const address = { ...values, ...replayAddress(replay), ...this.settings() };
    if (fitsAddress(setup)) return { address: { ...address, cells }, state: { name } };
    return { address, state: { name, ...(cells.length <= MOST_STATE_CELLS && { cells }) } };
  }
}
