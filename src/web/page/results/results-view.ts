import { quoted } from "../../../input/input-error.js";
import type { SweepEntry } from "../../api.js";
import { formatAddress, goTo, writeEntry } from "../address.js";
import type { Address, Entry } from "../address.js";
import { byId, setText } from "../elements.js";
import { attempt, warn } from "../messages.js";
import { copyLink } from "../sharing.js";
import { EXPORTED } from "../shelves/exported.js";
import { forget } from "../shelves/page-shelf.js";
import { firstCommand } from "../shelves/server-shelf.js";
import type { OpenSweep } from "../shelves/shelf.js";
import { listSweeps, openSweep } from "../shelves/shelves.js";
import { showList } from "./sweep-list.js";
import { SweepPanel } from "./sweep-panel.js";

const LOOK_EVERY_MS = 1500;

/** Keeps the page in step with the address and with the folder of results. */
export class ResultsView {
  private address: Address = { view: "results" };
  /** The address's point as it was understood, which every further choice starts from. */
  private point: Address = {};
  private sweep: OpenSweep | undefined;
  private isOnShow = false;
  /** Counts the looks at the folder, so that a slow answer cannot replace a later one. */
  private looks = 0;
  private nextLook: ReturnType<typeof setTimeout> | undefined;
  private readonly panel = new SweepPanel((change) => this.choose(change));

  constructor() {
    const list = byId<HTMLSelectElement>("sweeps");
    list.addEventListener("change", () => {
      location.hash = formatAddress({ view: "results", sweep: list.value });
    });
    byId("copy-results-link").addEventListener("click", () => {
      // The measure that a sweep opens on may change when the sweep is extended.
      this.record({ ...this.point, measure: byId<HTMLSelectElement>("measure").value });
      attempt(() =>
        copyLink(
          this.sweep!.setup
            ? "It opens this point in any browser that has run this experiment."
            : "It opens this point.",
        ),
      );
    });
    byId("forget").addEventListener("click", () => {
      attempt(() => forget(this.sweep!.name).finally(() => goTo({ address: { view: "results" } })));
    });
  }

  get entry(): Entry {
    return { address: this.address };
  }

  show({ address }: Entry): void {
    // A step between the points of one sweep leaves the rest in place.
    const isSameSweep = this.isOnShow && address.sweep === this.sweep!.name;
    if (!isSameSweep) this.leave();
    this.address = address;
    void this.look(isSameSweep);
  }

  leave(): void {
    this.looks++;
    clearTimeout(this.nextLook);
    this.hideSweep();
  }

  private choose(change: Address): void {
    this.record({ ...this.point, ...change }, "push");
    // Which of very many rules lead depends on the measure and on the point.
    if (this.sweep!.cut && ("measure" in change || "rule" in change)) void this.look(true);
    else this.showSweep();
  }

  private async look(reopen: boolean = false): Promise<void> {
    const look = ++this.looks;
    clearTimeout(this.nextLook);
    const isLatest = (): boolean => look === this.looks;
    const problem = await this.catchUp(isLatest, reopen).catch((error: Error) => error.message);
    if (!isLatest()) return;
    byId("results-problem").textContent = problem ?? "";
    if (problem) this.hideSweep();
    this.nextLook = setTimeout(() => void this.look(), LOOK_EVERY_MS);
  }

  /** Gives what stands in the way of showing a sweep, if anything does. */
  private async catchUp(isLatest: () => boolean, reopen: boolean): Promise<string | undefined> {
    const entries = await listSweeps(this.address.sweep);
    const command = entries.length === 0 && !EXPORTED ? await firstCommand() : "";
    if (!isLatest()) return;
    const { sweep: name = usualOf(entries)?.name } = this.address;
    const entry = entries.find((each) => each.name === name);
    showList(entries, entry);
    byId("no-results").hidden = entries.length > 0;
    setText(byId("first-command"), command);
    byId("first-command").parentElement!.hidden = !command;
    if (!entry?.version) {
      this.hideSweep();
      return name && !entry
        ? `There is no sweep ${quoted(name)} ${EXPORTED ? "in this page" : "in results/"}.`
        : entry?.problem;
    }
    const before = this.sweep?.name === name ? this.sweep : undefined;
    const isCurrent = before?.version === entry.version;
    if (isCurrent && this.isOnShow && !reopen) return;
    if (!isCurrent || before.cut) {
      this.setOpening(true);
      const sweep = await openSweep(entry.name, this.address);
      if (!isLatest()) return;
      this.sweep = sweep;
    }
    const news = "This sweep has changed. These are its new results.";
    const figuresOf = ({ seed, summary }: OpenSweep): string => JSON.stringify([seed, summary]);
    this.showSweep(
      before && !isCurrent && figuresOf(before) !== figuresOf(this.sweep!) ? [news] : [],
    );
  }

  private showSweep(news: readonly string[] = []): void {
    const { point, isAsAsked, notes } = this.panel.show(this.sweep!, this.address);
    [this.point, this.isOnShow] = [point, true];
    this.setOpening(false);
    // A point that the sweep lacks stays in the address, since an extension may yet bring it.
    this.record({ sweep: this.sweep!.name, ...(isAsAsked && point) });
    warn([...news, ...notes]);
  }

  private hideSweep(): void {
    this.isOnShow = false;
    this.panel.hide();
    this.setOpening(false);
  }

  /** What is still on show meanwhile is dimmed, since it is about to be replaced. */
  private setOpening(opening: boolean): void {
    byId("opening").hidden = !opening || this.isOnShow;
    byId("sweep").ariaBusy = String(opening);
  }

  private record(change: Address, how: "push" | "replace" = "replace"): void {
    const before = formatAddress(this.address);
    this.address = { ...this.address, ...change };
    writeEntry(this.entry, formatAddress(this.address) === before ? "replace" : how);
  }
}

/** The first that has results to show. */
function usualOf(entries: readonly SweepEntry[]): SweepEntry | undefined {
  return entries.find(({ version }) => version) ?? entries[0];
}
