import { AXES, pointsIn } from "../../../axes/axes.js";
import { usualChart } from "../../../charts/usual-chart.js";
import { InputError, counted, formatCount } from "../../../input/input-error.js";
import { randomSeed } from "../../../input/values.js";
import { BUILT_IN } from "../../../measures/built-in.js";
import { capitalised } from "../../../stats/wording.js";
import { byWriteUpKey } from "../../../store/write-up.js";
import type { Progress } from "../../../sweep/control.js";
import { FIELDS } from "../../../sweep/request/options.js";
import type { Field } from "../../../sweep/request/options.js";
import type { Spec } from "../../../trials/spec.js";
import { goTo, writeEntry } from "../address.js";
import type { Entry } from "../address.js";
import { byId, setText } from "../elements.js";
import { Fields } from "../fields.js";
import { attempt, sentence, warn } from "../messages.js";
import { ChartBox } from "../results/chart-box.js";
import { copyLink } from "../sharing.js";
import { shelve } from "../shelves/page-shelf.js";
import { Abandoned } from "../worker-link.js";
import { NOT_KEPT, PageSweep } from "./page-sweep.js";
import { readExperiment } from "./read-experiment.js";
import type { Experiment } from "./read-experiment.js";

/** These are in plain view. The other axes and options are under "More settings". */
const FIRST = ["sizes", "chances", "trials", "generations"];

const LABELS: Readonly<Partial<Record<keyof typeof FIELDS, string>>> = {
  ...Object.fromEntries(AXES.map(({ option }) => [option, capitalised(option)])),
  trials: "Trials",
  seed: "Seed",
  settle: "Settling times",
  census: "Census",
  measure: "Measures",
  find: "Find",
  precision: "Precision",
  precisionOf: "Precision of",
  maxTrials: "Most trials",
  csvStyle: "CSV style",
  ...byWriteUpKey(capitalised),
};

/** Where the command's help speaks of what a page lacks. */
const IN_A_PAGE: Readonly<Record<string, Partial<Field>>> = {
  chances: { describe: "The chance that a cell starts alive: a list, or from:to:step" },
  generations: { describe: "When to count the survivors: a number, a list, or settled" },
  pattern: { describe: "Built-in names or apgcodes, to lay over the middle of the soup" },
  measure: {
    describe: `What else to measure: ${BUILT_IN.slice(1)
      .map(({ name }) => name)
      .join(", ")}`,
  },
  csvStyle: { fallback: "comma" },
};

/** The chart waits at least so long between drawings, and so many times as long as the last one took. */
const REDRAW = { ms: 400, timesLast: 5 };
const MOST_POINTS_DRAWN = 3000;

/** Sets a sweep up and runs it. Its results then open in the explorer. */
export class ExperimentView {
  private readonly fields = new Fields("ask");
  private readonly chart = new ChartBox(byId("growing-chart"));
  private running: AbortController | undefined;

  constructor() {
    const others = Object.keys(LABELS).filter((key) => !FIRST.includes(key));
    for (const key of [...FIRST, ...others] as (keyof typeof FIELDS)[]) {
      const place = byId(FIRST.includes(key) ? "first-settings" : "more-settings");
      this.fields.add(place, key, LABELS[key]!, { ...FIELDS[key], ...IN_A_PAGE[key] });
    }
    byId("experiment-form").addEventListener("change", () => this.read());
    byId("experiment-form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.running) this.running.abort(new Abandoned());
      else attempt(() => this.run());
    });
    byId("copy-experiment-link").addEventListener("click", () => {
      attempt(() => copyLink("It opens this experiment, ready to run."));
    });
  }

  get entry(): Entry {
    return { address: { view: "experiment", ...this.fields.address } };
  }

  show({ address }: Entry): void {
    if (!this.running) this.fields.fill(address);
    this.read();
  }

  /** A sweep goes on behind the other views. */
  leave(): void {}

  /** Checks the form, and brings the address and the command up to date. */
  private read(): Experiment | undefined {
    const { fields } = this;
    // A seed is drawn at once, so that the link and the command give the same trials.
    if (String(fields.options.seed).toLowerCase() === "random")
      fields.fill({ ...fields.address, seed: String(randomSeed()) });
    writeEntry(this.entry, "replace");
    let experiment: Experiment | undefined;
    let problem: string | undefined;
    try {
      experiment = readExperiment(fields.options);
      problem = experiment.refusal;
      fields.explain();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!fields.explain(error)) problem = sentence(error.message);
    }
    setText(byId("experiment-problem"), problem ?? "");
    setText(byId("experiment-command"), experiment?.command ?? "");
    byId("experiment-command").parentElement!.hidden = !experiment;
    if (!this.running)
      setText(byId("progress-text"), experiment && !problem ? extentOf(experiment.spec) : "");
    warn(experiment?.warnings ?? []);
    return problem ? undefined : experiment;
  }

  private async run(): Promise<void> {
    const experiment = this.read();
    if (!experiment)
      return byId("experiment-form").querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    const [setup, { signal }] = [this.entry.address, this.setRunning(new AbortController())!];
    const warnings = new Set<string>();
    const onWarning = (warning: string): void => warn([...warnings.add(warning)]);
    const sweep = new PageSweep(experiment, { signal, onProgress: showProgress, onWarning });
    this.chart.clear();
    void this.keepDrawing(sweep, experiment);
    try {
      const held = await sweep.run();
      await shelve(held, setup).catch(() => onWarning(NOT_KEPT));
      setText(byId("progress-text"), "");
      this.chart.clear();
      if (byId("experiment").hidden)
        warnings.add(`The sweep has finished. It is ${held.manifest.name} in Results.`);
      else goTo({ address: { view: "results", sweep: held.manifest.name } });
      warn([...warnings]);
    } catch (error) {
      setText(byId("progress-text"), "Stopped. Run goes on from the trials that are finished.");
      throw error;
    } finally {
      this.setRunning(undefined);
    }
  }

  private setRunning(running: AbortController | undefined): AbortController | undefined {
    byId("run").textContent = running ? "Stop" : "Run";
    byId<HTMLFieldSetElement>("settings").disabled = running !== undefined;
    byId("progress").hidden = !running;
    return (this.running = running);
  }

  private async keepDrawing(sweep: PageSweep, { spec, presentation }: Experiment): Promise<void> {
    const { running } = this;
    for (let wait = REDRAW.ms; pointsIn(spec) <= MOST_POINTS_DRAWN;) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (this.running !== running) return;
      const startedAt = performance.now();
      const rows = await sweep.summarySoFar();
      const options = { title: presentation.title, seed: spec.seed };
      if (rows.length > 0)
        await this.chart.draw((room) => usualChart(rows, { ...options, room }), true);
      wait = Math.max(REDRAW.ms, REDRAW.timesLast * (performance.now() - startedAt));
    }
  }
}

function extentOf(spec: Spec): string {
  const more = spec.precision === undefined ? "" : " at first";
  return `${counted(spec.trials, "trial")}${more} at ${pointsIn(spec) > 1 ? "each of " : ""}${counted(pointsIn(spec), "point")}.`;
}

function showProgress({ done, total, fraction, secondsLeft = 0 }: Progress): void {
  byId<HTMLProgressElement>("progress").value = fraction;
  const left =
    secondsLeft < 120
      ? counted(Math.round(secondsLeft), "second")
      : counted(Math.round(secondsLeft / 60), "minute");
  setText(
    byId("progress-text"),
    `${formatCount(done)} of ${counted(total, "trial")}${secondsLeft >= 2 ? `, about ${left} to go` : ""}.`,
  );
}
