import { AUTO, ENGINES } from "./engines.js";
import type { Engine, EngineName } from "./engines.js";
import { ONE_CORE, baseline, freshSweep, golly, hasBaseline, hasGolly } from "./runners.js";
import { inFolder, lifesweep } from "./runners.js";
import type { Work } from "./runners.js";
import { millions, storageShare } from "./storage.js";

/** One turn's figures, by the names of a case's targets. What cannot be measured is left out. */
export type Figures = Record<string, number | undefined>;

export interface Case {
  readonly id: string;
  readonly title: string;
  /** The highest figures that will do. */
  readonly atMost?: Figures;
  readonly atLeast?: Figures;
  /** For a case that takes minutes, and whose figures hardly vary. */
  readonly mostTurns?: number;
  /** For ratios so high that they would dwarf the others. */
  readonly leftOffChart?: true;
  turn(index: number): Promise<Figures>;
}

export const ratioOf = (engine: string): string => `${engine} over the baseline`;

const standard = (trials: number): Work => ({
  sizes: [50, 100, 200],
  chances: Array.from({ length: 21 }, (_, step) => step / 20),
  trials,
  generations: 1000,
});

const square = (size: number, chance: number, trials: number, generations = 1000): Work => ({
  sizes: [size],
  chances: [chance],
  trials,
  generations,
});

const smallTori: Work = { ...square(20, 0.375, 300_000), boundary: "torus" };

/** The highest ratios that will do. An engine that is not named has the target of WebAssembly. */
type Targets = { readonly WebAssembly: number } & Partial<Record<EngineName, number>>;

interface RaceOptions {
  readonly flags?: readonly string[];
  readonly engines?: readonly Engine[];
  readonly withGolly?: boolean;
}

function race(
  id: string,
  title: string,
  targets: Targets,
  work: Work,
  { flags = ONE_CORE, engines = ENGINES, withGolly = false }: RaceOptions = {},
): Case {
  const ratios = engines.map(({ name }) => [ratioOf(name), targets[name] ?? targets.WebAssembly]);
  return {
    id,
    title,
    atMost: { ...Object.fromEntries(ratios), "peak MB": 300 },
    async turn(index) {
      const yardstick = hasBaseline ? await baseline(work) : undefined;
      const figures: Figures = {};
      let peak = 0;
      for (const engine of engines) {
        const { seconds, megabytes } = await freshSweep(work, flags, engine);
        figures[ratioOf(engine.name)] = yardstick && seconds / yardstick;
        figures[`${engine.name}, seconds`] = seconds;
        peak = Math.max(peak, megabytes);
      }
      const rival = withGolly && hasGolly ? await golly(work, index + 1) : undefined;
      return {
        ...figures,
        [ratioOf("Golly")]: yardstick && rival && rival / yardstick,
        "peak MB": peak,
      };
    },
  };
}

const disturbed = (axis: "synchrony" | "noise", value: number): Case =>
  race(
    axis,
    `512x512 torus, ${axis} ${value}`,
    { WebAssembly: 20, AVX2: 10, "AVX-512": 10 },
    { ...square(512, 0.5, 64, 2000), boundary: "torus" },
    { flags: [...ONE_CORE, `--${axis}`, String(value)] },
  );

function settling(id: string, title: string, work: Work): Case {
  const figureOf = ({ name }: Engine): string => `${name} over the plain sweep`;
  return {
    id,
    title,
    atMost: Object.fromEntries(ENGINES.map((engine) => [figureOf(engine), 2])),
    async turn() {
      const figures: Figures = {};
      for (const engine of ENGINES) {
        const plain = await freshSweep(work, ONE_CORE, engine);
        const settled = await freshSweep(work, [...ONE_CORE, "--settle"], engine);
        figures[figureOf(engine)] = settled.seconds / plain.seconds;
      }
      return figures;
    },
  };
}

/** A rule of another family against B34/S34, which has no circuit of its own and never settles. */
function tableRule(id: string, rule: string, most: number = 3): Case {
  const figureOf = ({ name }: Engine): string => `${name} over B34/S34`;
  const work = standard(100);
  return {
    id,
    title: `Standard, 100 trials, ${rule}`,
    atMost: Object.fromEntries(ENGINES.map((engine) => [figureOf(engine), most])),
    async turn() {
      const figures: Figures = {};
      for (const engine of ENGINES) {
        const plain = await freshSweep({ ...work, rule: "B34/S34" }, ONE_CORE, engine);
        const other = await freshSweep({ ...work, rule }, ONE_CORE, engine);
        figures[figureOf(engine)] = other.seconds / plain.seconds;
      }
      return figures;
    },
  };
}

/** Another start or surface, against plain soups on a torus. */
function variant(id: string, changes: Partial<Work>, flags: readonly string[]): Case {
  const figureOf = ({ name }: Engine): string => `${name} over the torus`;
  const work: Work = { ...standard(200), boundary: "torus" };
  return {
    id,
    title: `Standard, 200 trials, ${id}`,
    atMost: Object.fromEntries(ENGINES.map((engine) => [figureOf(engine), 1.5])),
    async turn() {
      const figures: Figures = {};
      for (const engine of ENGINES) {
        const plain = await freshSweep(work, ONE_CORE, engine);
        const other = await freshSweep({ ...work, ...changes }, [...ONE_CORE, ...flags], engine);
        figures[figureOf(engine)] = other.seconds / plain.seconds;
      }
      return figures;
    },
  };
}

function twoWorkers(id: string, trials: number): Case {
  const [work, half] = [standard(trials), standard(trials / 2)];
  const figureOf = ({ name }: Engine): string => `${name}, share of the baseline's gain`;
  return {
    id,
    title: `Two workers, standard, ${trials} trials`,
    atLeast: Object.fromEntries(ENGINES.map((engine) => [figureOf(engine), 0.9])),
    async turn() {
      const possible = hasBaseline
        ? (await baseline(work)) /
          Math.max(...(await Promise.all([baseline(half), baseline(half)])))
        : undefined;
      const figures: Figures = {};
      for (const engine of ENGINES) {
        const one = await freshSweep(work, ONE_CORE, engine);
        const two = await freshSweep(work, ["--workers", "2", "--no-chart"], engine);
        const gain = (figures[`${engine.name}, gain`] = one.seconds / two.seconds);
        figures[figureOf(engine)] = possible && gain / possible;
      }
      return figures;
    },
  };
}

/** Catagolue's soups, each run until it settles and then counted. */
function census(id: string, soups: number): Case {
  const work: Work = { ...square(16, 0.5, soups), generations: 100_000, boundary: "plane" };
  return {
    id,
    title: `Census of ${soups.toLocaleString("en")} soups of 16x16 on the plane`,
    atLeast: { "soups a yardstick": 45_000 },
    atMost: { "peak MB": 300 },
    async turn() {
      const yardstick = hasBaseline ? await baseline(standard(400)) : undefined;
      const { seconds, megabytes } = await freshSweep(work, [...ONE_CORE, "--settle", "--census"]);
      return {
        "soups a yardstick": yardstick && (soups * yardstick) / seconds,
        seconds,
        "peak MB": megabytes,
      };
    },
  };
}

const youngCensus: Case = {
  id: "census-young",
  title: "Census of 4,000 soups of 12x17 on the plane, at generations 10 and 60",
  async turn() {
    const flags =
      "--sizes 12x17 --chances 0.5 --boundaries plane --generations 10,60 --trials 4000";
    const words = ["sweep", ...flags.split(" "), "--census", ...ONE_CORE];
    const yardstick = hasBaseline ? await baseline(standard(400)) : undefined;
    const { seconds } = await inFolder((out) => lifesweep(words, out));
    return { yardsticks: yardstick && seconds / yardstick, seconds };
  },
};

const measured = (measure: string): Case => ({
  id: measure,
  title: `Standard, 200 trials, with ${measure}`,
  atMost: { "over the plain sweep": 2.5 },
  async turn() {
    const plain = await freshSweep(standard(200), ONE_CORE);
    const { seconds } = await freshSweep(standard(200), [...ONE_CORE, "--measure", measure]);
    return { "over the plain sweep": seconds / plain.seconds };
  },
});

const bosco: Case = {
  id: "bosco",
  title: "Bosco's rule, 256x256 torus, 200 trials",
  atLeast: Object.fromEntries(ENGINES.map(({ name }) => [`Golly over ${name}`, 3])),
  async turn() {
    const work: Work = { ...square(256, 0.5, 200), boundary: "torus", rule: "bosco" };
    // Some of its soups fall still and others do not, so Golly gets several.
    let rival = 0;
    for (let trial = 1; hasGolly && trial <= 20; trial++) rival += (await golly(work, trial)) / 20;
    const figures: Figures = {};
    for (const engine of ENGINES) {
      const { seconds } = await freshSweep(work, ONE_CORE, engine);
      figures[`Golly over ${engine.name}`] = hasGolly ? rival / seconds : undefined;
    }
    return figures;
  },
};

const elementary: Case = {
  id: "elementary",
  title: "All 256 elementary rules, 1000 cells, 100 trials",
  atMost: Object.fromEntries(ENGINES.map(({ name }) => [`${name}, yardsticks`, 0.5])),
  async turn() {
    const work: Work = { ...square(1000, 0.5, 100), rule: "W*" };
    const yardstick = hasBaseline ? await baseline(standard(400)) : undefined;
    const figures: Figures = {};
    for (const engine of ENGINES) {
      const { seconds } = await freshSweep(work, ONE_CORE, engine);
      figures[`${engine.name}, yardsticks`] = yardstick && seconds / yardstick;
    }
    return figures;
  },
};

const everyRule: Work = { ...square(32, 0.5, 8, 256), boundary: "torus", rule: "B*/S*" };

const atlas: Case = {
  id: "atlas",
  title: "All 262,144 rules, 32x32 torus, 8 trials",
  atMost: {
    ...Object.fromEntries(ENGINES.map(({ name }) => [`${name}, yardsticks`, 20])),
    "peak MB": 500,
  },
  mostTurns: 3,
  async turn() {
    const yardstick = hasBaseline ? await baseline(standard(400)) : undefined;
    const figures: Figures = {};
    let peak = 0;
    for (const engine of ENGINES) {
      const { seconds, megabytes } = await freshSweep(everyRule, ONE_CORE, engine);
      figures[`${engine.name}, yardsticks`] = yardstick && seconds / yardstick;
      figures[`${engine.name}, seconds`] = seconds;
      peak = Math.max(peak, megabytes);
    }
    return { ...figures, "peak MB": peak };
  },
};

const storage: Case = {
  id: "storage",
  title: "Safe storage, standard, 400 trials",
  atMost: { "percent of the time": 5 },
  turn: async () => ({ "percent of the time": 100 * (await storageShare(standard(400))) }),
};

const manyTrials: Case = {
  id: "millions",
  title: "5 million trials of 4x4",
  atMost: {
    "time over 1 million": 5.5,
    "peak MB": 300,
    "peak MB, resumed": 300,
    "peak MB, extended": 300,
    "peak MB, merged": 300,
  },
  async turn() {
    const { million, fresh, resumed, extended, merged } = await millions();
    return {
      seconds: fresh.seconds,
      "time over 1 million": fresh.seconds / million.seconds,
      "peak MB": fresh.megabytes,
      "peak MB, resumed": resumed.megabytes,
      "peak MB, extended": extended.megabytes,
      "peak MB, merged": merged.megabytes,
    };
  },
};

export const CASES: readonly Case[] = [
  race(
    "dead",
    "Standard, 400 trials, dead edges",
    { WebAssembly: 0.9, AVX2: 0.55, "AVX-512": 0.42 },
    standard(400),
    { withGolly: true },
  ),
  race(
    "torus",
    "Standard, 400 trials, torus",
    { WebAssembly: 1, AVX2: 0.58, "AVX-512": 0.45 },
    { ...standard(400), boundary: "torus" },
  ),
  race(
    "plane",
    "Standard, 100 trials, plane",
    { WebAssembly: 4, AVX2: 1.7, "AVX-512": 1.4 },
    { ...standard(100), boundary: "plane" },
    { withGolly: true },
  ),
  race(
    "long",
    "1008x1008 torus, 20,000 generations",
    { WebAssembly: 0.7 },
    {
      ...square(1008, 0.35, 32, 20_000),
      boundary: "torus",
    },
  ),
  race(
    "restless",
    "Standard, 200 trials, B34/S34",
    { WebAssembly: 2.5, AVX2: 0.7, "AVX-512": 0.6 },
    { ...standard(200), rule: "B34/S34" },
  ),
  race(
    "large",
    "4096x4096, 16 trials",
    { WebAssembly: 1.3, AVX2: 0.6, "AVX-512": 0.4 },
    square(4096, 0.35, 16),
  ),
  race("small", "20x20 torus, 300,000 trials, settling", { WebAssembly: 1 }, smallTori, {
    flags: [...ONE_CORE, "--settle"],
  }),
  race("chart", "Standard, 20 trials, chart, all cores", { WebAssembly: 4 }, standard(20), {
    flags: [],
    engines: [AUTO],
  }),
  { ...disturbed("synchrony", 0.85), leftOffChart: true },
  { ...disturbed("noise", 0.001), leftOffChart: true },
  tableRule("letters", "B3/S2-i34q"),
  tableRule("letters-restless", "B34/S2-i34q"),
  tableRule("hexagonal", "B2/S34H"),
  tableRule("brain", "B2/S/C3", 2),
  bosco,
  elementary,
  ...(["cylinder", "klein", "cross", "sphere"] as const).map((boundary) =>
    variant(boundary, { boundary }, []),
  ),
  variant("symmetry", {}, ["--symmetry", "D8"]),
  variant("patch", {}, ["--patch", "40"]),
  variant("pattern", {}, ["--pattern", "gosper-gun"]),
  twoWorkers("workers", 1000),
  settling("settle-dead", "Settling, standard, 100 trials", standard(100)),
  settling("settle-torus", "Settling, 20x20 torus, 300,000 trials", smallTori),
  settling("settle-line", "Settling, L2R2/00132, standard, 4000 trials", {
    ...standard(4000),
    rule: "L2R2/00132",
  }),
  settling("settle-slow-line", "Settling, L1R2/2130, standard, 2000 trials", {
    ...standard(2000),
    rule: "L1R2/2130",
  }),
  census("census", 100_000),
  { ...census("census-million", 1_000_000), mostTurns: 1 },
  youngCensus,
  atlas,
  storage,
  manyTrials,
  ...["damage", "entropy", "clusters"].map(measured),
];
