// Holds a table of survivors against chance to the same experiment, run here.
import { AXIS, BOARD_AXES, groupAlong } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { isBounded } from "../cells/surface.js";
import { evenlyChosen } from "../charts/levels.js";
import { InputError, OptionError, formatCount } from "../input/input-error.js";
import { hasOneCourse } from "../measures/mean.js";
import { LIFE, formatRule, parseRule } from "../rules/rule.js";
import { checkSpace, sizeUnder } from "../rules/space.js";
import { drawSoup } from "../starts/soup.js";
import { chanceOfScores, scoreOf } from "../stats/agreement.js";
import type { ClaimedMean } from "../stats/agreement.js";
import { highestBy } from "../stats/curve.js";
import { seededRandom } from "../stats/resample.js";
import { sumOf } from "../stats/tally.js";
import type { ChanceTable } from "../store/read/chance-table.js";
import { spaceOf } from "../trials/recipe.js";
import { chartOfBoth, sayVerdict } from "./describe-table.js";
import { mistakesIn } from "./mistakes.js";
import type { Mistake } from "./mistakes.js";
import { TRIALS_A_WORD, isPossible, runProgram } from "./program.js";
import type { Program } from "./program.js";
import { verdictOf } from "./verdict.js";
import type { Given, Verdict } from "./verdict.js";

/** A table is called wrong if a right program would give one so far from ours less often than this. */
export const WRONG_BELOW = 0.005;
const USUAL_GENERATIONS = 1000;
/** Not 1, since a table may itself come from a sweep with the usual seed. */
const SEED = 1970;
/** In cell updates: for our own trials, for a mistake with quirks, and for one trial of each point at most. */
const WORK = { usual: 1e11, quirks: 8e7, most: 2e11 };
const TRIALS = { least: 64, usual: 400, most: 2000 };
const MOST_POINTS = 2000;
/** A mistake that fits so well is the answer, and rarer ones are not tried. */
const FITS_WELL = 0.05;
/** Under a rule that empties nearly every grid, a rare trial may still leave so many cells. */
const RARELY_LEFT = 100;

/** One point of the table, with all that it takes to run it. */
export interface Entry extends ClaimedMean {
  readonly point: Point;
  readonly values: readonly number[];
  readonly mean: number;
}

export function checkTable(table: ChanceTable, given: Given): Verdict {
  const entries = entriesOf(table, given);
  const work = entries.reduce((sum, each) => sum + workOf(each), 0);
  if (work > WORK.most || entries.length > MOST_POINTS) {
    throw new InputError(
      `a table may have ${formatCount(MOST_POINTS)} points, and ${WORK.most.toExponential(0)} cells times generations in all. Check a part of it.`,
    );
  }
  const wanted = Math.max(TRIALS.usual, ...entries.map(({ trials }) => 2 * trials));
  const affordable = Math.min(wanted, TRIALS.most, Math.floor(WORK.usual / work));
  const ours = survivorsOf(entries, (program) => program, Math.max(TRIALS.least, affordable));
  const { p, scores } = agreementOf(entries, ours);
  const agrees = p >= WRONG_BELOW;
  const compared = entries.map((entry, at) => ({ ...entry, ours: ours[at], score: scores[at] }));
  const furthest = compared.toSorted((a, b) => Math.abs(b.score) - Math.abs(a.score) || 0);

  // A mistake is tried first where the table is furthest from ours, and at a middling chance. That rules most out.
  const middling = highestBy(compared, ({ point }) => -Math.abs(point.chance - 0.35));
  const first = [middling, ...furthest.slice(0, agrees ? 0 : 2), ...evenlyChosen(compared, 7)];
  const inOrder = [...new Set([...first, ...furthest])];
  const tried = mistakesIn(programOf(entries[0])).filter(({ inTable }) =>
    agrees ? inTable === "expected" : inTable,
  );
  const found: { mistake: Mistake; p: number }[] = [];
  for (const mistake of tried) {
    if (mistake.inTable !== "expected" && found.some((each) => each.p >= FITS_WELL)) break;
    found.push({ mistake, p: chanceWith(mistake, inOrder) });
  }
  // One soup for all trials makes each mean that of a single trial.
  const couldBeOneTrial = ({ values, mean }: Entry): boolean =>
    values.every((value) => value === mean) && (table.isDensity || Number.isInteger(mean));
  if (!agrees && entries.every(couldBeOneTrial)) {
    const single = entries.map((entry) => ({ ...entry, trials: 1 }));
    found.unshift({ mistake: SAME_SOUP, p: agreementOf(single, ours).p });
  }
  const best = Math.max(...found.map((each) => each.p));
  const fitting = found
    .filter((each) => each.p >= Math.max(WRONG_BELOW, agrees ? 0 : best / 50))
    .map(({ mistake }) => mistake);
  return {
    ...verdictOf(agrees, fitting),
    p: Number(p.toPrecision(3)),
    text: sayVerdict(compared, { agrees, furthest, fitting }, given),
    spec: chartOfBoth(compared, seededRandom(SEED)),
  };
}

const SAME_SOUP: Mistake = {
  name: "same-soup",
  says: "every trial at a chance starts from the same soup",
  make: (program) => program,
};

const workOf = ({ point }: Entry): number => point.rows * point.cols * (point.generations + 10);

const programOf = ({ point }: Entry): Program => ({
  ...spaceOf(point),
  generations: point.generations,
});

export function entriesOf({ points, isDensity, isMean, unit }: ChanceTable, given: Given): Entry[] {
  const isAveraged = isMean || (!isDensity && unit < 1);
  const lacking = [
    !given.size &&
      points.some(({ point }) => !point.rows) &&
      "the size of its grid (add --size, such as --size 100 or --size 40x60)",
    !given.trials &&
      isAveraged &&
      points.some(({ trials }) => !trials) &&
      "how many trials each average is of (add --trials, such as --trials 20)",
  ].filter((each) => each !== false);
  if (lacking.length > 0) throw new InputError(`the table does not say ${lacking.join(", or ")}.`);
  const flags = {
    rule: formatRule(given.rule ?? LIFE),
    boundary: given.boundary ?? "dead",
    ...given.size,
    generations: given.generations ?? USUAL_GENERATIONS,
  };
  const refuse = (option: keyof Given, said: string | number): never => {
    throw new OptionError(option, `the table says ${said}. Leave it out, or correct the table.`);
  };
  return points.map(({ point: own, trials, values }) => {
    const [point, asked] = [{ ...flags, ...own } as Point, { ...own, ...flags } as Point].map(
      (each) => ({
        ...each,
        ...sizeUnder(parseRule(own.rule ?? flags.rule), { rows: each.rows, cols: each.cols }),
      }),
    );
    for (const name of ["rule", "boundary", "size", "generations"] as const) {
      const said = AXIS[name].spell(point);
      if (given[name] !== undefined && said !== AXIS[name].spell(asked)) refuse(name, said);
    }
    if (trials && given.trials && trials !== given.trials) refuse("trials", trials);
    checkSpace(spaceOf(point));
    const scale = isDensity ? point.rows * point.cols : 1;
    const mean = (scale * sumOf(values)) / values.length;
    // Rows that repeat a chance are its single trials, unless they are averages themselves.
    const each = values.length > 1 && !isAveraged ? 1 : (trials ?? given.trials ?? 1);
    const slack = each > 1 || isDensity ? scale * unit : 0;
    return {
      point,
      values: values.map((value) => scale * value),
      mean,
      trials: each * values.length,
      least: mean - slack / 2,
      most: mean + slack,
    };
  });
}

/** For each entry, what so many trials of a program leave. */
export function survivorsOf(
  entries: readonly Entry[],
  make: Mistake["make"],
  trials: number,
): number[][] {
  const found = new Map(entries.map((entry) => [entry, [] as number[]]));
  const groups = groupAlong([...BOARD_AXES, AXIS.generations], entries, ({ point }) => point);
  for (const group of groups) {
    const size = { rows: group[0].point.rows, cols: group[0].point.cols };
    const runs = group.flatMap((entry) => {
      const length = hasOneCourse(entry.point) ? 1 : trials;
      return Array.from({ length }, (_, at) => ({ entry, trial: at + 1 }));
    });
    const starts = runs.map(({ entry, trial }) => {
      return () => drawSoup({ ...size, chance: entry.point.chance, seed: SEED, trial });
    });
    runProgram(make(programOf(group[0])), size, starts, ({ population }, at) => {
      found.get(runs[at].entry)![runs[at].trial - 1] = population;
    });
  }
  return [...found.values()];
}

/** The most that a rare trial might leave. A seed may grow as far as soups of other chances do. */
function reachOf(entry: Entry, seen: readonly number[], mistake?: Mistake["make"]): number {
  const { point } = entry;
  const others = [0.1, 0.3, 0.5, 0.7, 0.9].map((chance) => ({
    ...entry,
    point: { ...point, chance },
  }));
  const left = survivorsOf(others, mistake ?? ((program) => program), 6).flat();
  // Only the right program has the benefit of the doubt: a mistake is not named for what it never showed.
  const reach = Math.max(2 * Math.max(...left, ...seen), mistake ? 0 : RARELY_LEFT);
  return isBounded(point) ? Math.min(reach, point.rows * point.cols) : reach;
}

/** `ours` are the trials of the right program, unless a mistake is given. */
export function agreementOf(
  entries: readonly Entry[],
  ours: readonly (readonly number[])[],
  mistake?: Mistake["make"],
): { p: number; scores: number[] } {
  const random = seededRandom(SEED);
  const scores = entries.map((entry, at) => {
    if (ours[at].length > 1)
      return scoreOf(entry, ours[at], random, () => reachOf(entry, ours[at], mistake));
    // An empty or a full grid has one outcome, which is right or wrong.
    if (ours[at][0] < entry.least) return Infinity;
    return ours[at][0] > entry.most ? -Infinity : 0;
  });
  const telling = scores.filter((score, at) => ours[at].length > 1 || score !== 0);
  return { p: chanceOfScores(telling), scores };
}

/** The chance of the table, if the program had a mistake. It tries more and more entries until one rules it out. */
function chanceWith({ make, name }: Mistake, entries: readonly Entry[]): number {
  const wrong = make(programOf(entries[0]));
  // Each entry keeps its own generations, and is only so many steps out.
  const more = wrong.generations - entries[0].point.generations;
  const neverSteps = name === "generations" && wrong.generations === 0;
  const makeEach = (program: Program): Program => ({
    ...make(program),
    generations: neverSteps ? 0 : Math.max(0, program.generations + more),
  });
  if (!entries.every((entry) => isPossible(makeEach(programOf(entry)), entry.point))) return 0;
  let work = 0;
  const affordable = entries.filter(
    (entry) => !wrong.quirks || (work += workOf(entry)) <= WORK.quirks,
  );
  const trials = wrong.quirks ? TRIALS_A_WORD : TRIALS.least;
  const theirs: number[][] = [];
  let p = 0;
  for (let count = 1; theirs.length < affordable.length; count *= 3) {
    theirs.push(...survivorsOf(affordable.slice(theirs.length, count), makeEach, trials));
    p = agreementOf(affordable.slice(0, count), theirs, makeEach).p;
    if (p < WRONG_BELOW) break;
  }
  return p;
}
