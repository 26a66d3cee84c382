// npm run bench [-- --turns N] [CASE...]. docs/internals/performance.md explains the figures.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { renderSvg } from "#dist/charts/render.js";
import { parseWhole } from "#dist/input/values.js";
import { Tally } from "#dist/stats/tally.js";
import { CASES as TIMED, ratioOf } from "./cases.js";
import { falseAlarms, mistakesFound } from "./check.js";
import type { Case, Figures } from "./cases.js";
import { benchmarkChart } from "./chart.js";
import type { Bar } from "./chart.js";
import { FAR_FUTURE } from "./far-future.js";
import { AUTO, ENGINES } from "./engines.js";
import { hasBaseline, hasGolly } from "./runners.js";

const CASES = [...TIMED, ...FAR_FUTURE, falseAlarms, mistakesFound];
const CHART = "charts/benchmark.svg";

const { values, positionals } = parseArgs({
  options: { turns: { type: "string", default: "5" } },
  allowPositionals: true,
});
const turns = parseWhole(values.turns, 1, 1000);
const ids = CASES.map(({ id }) => id);
if (positionals.some((id) => !ids.includes(id))) {
  console.error(`The cases are: ${ids.join(", ")}`);
  process.exit(2);
}

const short = (figure: number): string => String(Number(figure.toPrecision(3)));

async function measure(each: Case): Promise<Figures> {
  const tallies = new Map<string, Tally>();
  for (let index = 0; index < Math.min(turns, each.mostTurns ?? turns); index++) {
    for (const [name, figure] of Object.entries(await each.turn(index))) {
      if (figure === undefined) continue;
      if (!tallies.has(name)) tallies.set(name, new Tally());
      tallies.get(name)?.add(figure);
    }
  }
  console.log(`\n${each.title} (${each.id})`);
  const medians: Figures = {};
  for (const [name, tally] of tallies) {
    const { median, min, max } = tally.describe();
    const [most, least] = [each.atMost?.[name], each.atLeast?.[name]];
    const met = median <= (most ?? Infinity) && median >= (least ?? -Infinity);
    const verdict =
      (most ?? least) === undefined ? "" : `target ${most ?? least}: ${met ? "met" : "MISSED"}`;
    console.log(
      `  ${name.padEnd(44)}${short(median).padStart(6)}  ${`(${short(min)} to ${short(max)})`.padEnd(20)}${verdict}`,
    );
    medians[name] = median;
  }
  return medians;
}

/** A virtual machine may call its processor just "AMD EPYC", so Linux's numbers for it are added. */
function processorName(): string {
  const facts = existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "";
  const [, family, model] = /^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m.exec(facts) ?? [];
  return cpus()[0].model.trim() + (family ? ` (family ${family}, model ${model})` : "");
}

const hardware = `${processorName()}, ${availableParallelism()} cores, Node ${process.versions.node}`;
console.log(`${hardware}. Medians of ${turns} alternating turns, with their range.`);
if (!hasBaseline) console.log("cc could not build the baseline, so there are no ratios to it.");
if (ENGINES.length === 1) console.log("There is no C compiler for the native engine.");
if (!hasGolly) console.log("bgolly is not installed, so Golly is left out.");

const bars: Bar[] = [];
for (const each of CASES.filter(({ id }) => positionals.length === 0 || positionals.includes(id))) {
  const medians = await measure(each);
  for (const { name: engine } of [...ENGINES, AUTO]) {
    const [ratio, target] = [medians[ratioOf(engine)], each.atMost?.[ratioOf(engine)]];
    if (ratio !== undefined && !each.leftOffChart)
      bars.push({ title: each.title, engine, ratio, target });
  }
}
if (bars.length > 0) {
  mkdirSync("charts", { recursive: true });
  writeFileSync(CHART, await renderSvg(benchmarkChart(bars, hardware)));
  console.log(`\nChart: ${CHART}`);
}
