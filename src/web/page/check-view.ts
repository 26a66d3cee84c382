import type { NamedText } from "../../check/read-boards.js";
import { CHOICE_FIELDS } from "../../check/verdict.js";
import { capitalised } from "../../stats/wording.js";
import { bytesInMemory } from "../../store/read/bytes.js";
import { hasOwnColumns } from "../../store/read/csv-table.js";
import type { Entry } from "./address.js";
import { byId, setText } from "./elements.js";
import { Fields } from "./fields.js";
import { listenForFiles, readFile } from "./files.js";
import { report } from "./messages.js";
import { ChartBox } from "./results/chart-box.js";
import { listenToMarks } from "./results/chart-marks.js";
import { Abandoned, inWorker } from "./worker-link.js";

/** Boards are put in order by these words in their names, and then by their names. */
const [EARLY, LATE] = [
  /before|start|init|first|old|input/i,
  /after|end|final|next|last|new|output/i,
];
const rankOf = ({ name }: NamedText): number => Number(LATE.test(name)) - Number(EARLY.test(name));

/** The user's own files: a sweep's CSV is charted, and a table or boards are checked. */
export class CheckView {
  readonly entry: Entry = { address: { view: "check" } };
  private readonly fields = new Fields("check");
  private readonly chart = new ChartBox(byId("check-chart"));
  private files: NamedText[] = [];
  /** Whether there is one board so far, which the next file then follows. */
  private awaitsBoard = false;
  private working = new AbortController();

  constructor() {
    for (const [key, field] of Object.entries(CHOICE_FIELDS))
      this.fields.add(byId("check-settings"), key, capitalised(key), field);
    listenForFiles(
      byId("choose-files"),
      byId<HTMLInputElement>("check-files"),
      (files) => void this.take(files),
    );
    listenToMarks(byId("check-chart"));
    byId("check-form").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.work("check");
    });
    byId("swap").addEventListener("click", () => {
      this.files.reverse();
      void this.work("check");
    });
  }

  show(): void {}

  leave(): void {}

  async take(chosen: readonly File[]): Promise<void> {
    const read = async (file: File): Promise<NamedText> => ({
      name: file.name,
      text: await readFile(file),
    });
    const files = await Promise.all(chosen.map(read)).catch(report);
    if (!files) return;
    const { startsWithBoards } = await import("../../check/check.js");
    const isOneBoard = files.length === 1 && startsWithBoards(files[0].text);
    files.sort(
      (a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    this.files = isOneBoard && this.awaitsBoard ? [...this.files, ...files] : files;
    const head = new TextEncoder().encode(files[0].text.slice(0, 2 ** 16));
    const isAnswered = await this.work(
      files.length === 1 && !isOneBoard && hasOwnColumns(bytesInMemory(head)) ? "chart" : "check",
    );
    this.awaitsBoard = isOneBoard && this.files.length === 1 && !isAnswered;
  }

  private async work(job: "chart" | "check"): Promise<boolean> {
    const { files, fields, chart } = this;
    this.working.abort();
    const { signal } = (this.working = new AbortController());
    byId("check-names").textContent = files.map(({ name }) => name).join(", then ");
    byId<HTMLButtonElement>("check-again").disabled = false;
    byId("swap").hidden = files.length !== 2;
    say("Working…");
    fields.explain();
    chart.clear();
    try {
      const { spec, text } = await inWorker(
        (worker) =>
          job === "check" ? worker.call(job, files, fields.options) : worker.call(job, files[0]),
        signal,
      );
      say(text);
      if (spec) await chart.draw(() => spec);
      return true;
    } catch (error) {
      if (!(error instanceof Abandoned))
        say(fields.explain(error as Error) ? "" : (error as Error).message);
      return false;
    }
  }
}

const say = (text: string): void => setText(byId("verdict"), text);
