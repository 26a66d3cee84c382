// Holds a table of survivors against chance to the same experiment, run here.
import type { TopLevelSpec } from "vega-lite";
import { AXIS, BOARD_AXES, axesAt, groupAlong } from "../axes/axes.js";
import type { Point } from "../axes/axes.js";
import { computed, withFigure } from "../charts/differences.js";
import { evenlyChosen, levelsOf } from "../charts/levels.js";
import { sweepChart } from "../charts/sweep-chart.js";
import { InputError, counted, formatCount, spanOfCounts } from "../input/input-error.js";
import { hasOneCourse } from "../measures/mean.js";
import { LIFE, formatRule, parseRule } from "../rules/rule.js";
import { checkSpace, sizeUnder } from "../rules/space.js";
import { drawSoup } from "../starts/soup.js";
import { chanceOfScores, meansLike, scoreOf } from "../stats/agreement.js";
import type { ClaimedMean } from "../stats/agreement.js";
import { highestBy } from "../stats/curve.js";
import { intervalAmong, seededRandom } from "../stats/resample.js";
import { plain } from "../stats/wording.js";
import type { ChanceTable } from "../store/read/chance-table.js";
import { spaceOf } from "../trials/recipe.js";
import { isPossible, mistakesIn } from "./mistakes.js";
import type { Mistake } from "./mistakes.js";
import { TRIALS_A_WORD, runProgram } from "./program.js";
import type { Program } from "./program.js";
import { listOfMistakes, verdictOf } from "./verdict.js";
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
  const wanted = Math.min(
    TRIALS.most,
    Math.max(TRIALS.usual, ...entries.map(({ trials }) => 2 * trials)),
  );
  const trials = Math.max(TRIALS.least, Math.min(wanted, Math.floor(WORK.usual / work)));
  const ours = survivorsOf(entries, (program) => program, trials);
  const { p, scores } = agreementOf(entries, ours);
  const agrees = p >= WRONG_BELOW;

  const tried = mistakesIn(programOf(entries[0])).filter(({ inTable }) =>
    agrees ? inTable === "expected" : inTable,
  );
  // A mistake is tried first where the table is furthest from ours, and at a middling chance. That rules most out.
  const furthest = [...entries.keys()]
    .sort((a, b) => Math.abs(scores[b]) - Math.abs(scores[a]) || 0)
    .map((at) => entries[at]);
  const middling = highestBy(entries, ({ point }) => -Math.abs(point.chance - 0.35));
  const inOrder = [
    ...new Set([
      middling,
      ...furthest.slice(0, agrees ? 0 : 2),
      ...evenlyChosen(entries, 7),
      ...furthest,
    ]),
  ];
  const found: { mistake: Mistake; p: number }[] = [];
  for (const mistake of tried) {
    if (!agrees && mistake.inTable !== "expected" && found.some((each) => each.p >= FITS_WELL))
      break;
    found.push({ mistake, p: chanceWith(mistake, inOrder) });
  }
  // One soup for all trials makes each mean that of a single trial.
  const single = entries.map((entry) => ({ ...entry, trials: 1 }));
  if (
    !agrees &&
    entries.every(
      ({ values, mean }) =>
        values.every((value) => value === mean) && (table.isDensity || Number.isInteger(mean)),
    )
  ) {
    found.unshift({ mistake: SAME_SOUP, p: agreementOf(single, ours).p });
  }
  const best = Math.max(...found.map((each) => each.p));
  const fitting = found
    .filter((each) => each.p >= Math.max(WRONG_BELOW, agrees ? 0 : best / 50))
    .map(({ mistake }) => mistake);
  const text = sayVerdict(entries, ours, { agrees, p, scores, fitting }, given);
  return {
    ...verdictOf(agrees, fitting),
    p: Number(p.toPrecision(3)),
    text,
    spec: chartOfBoth(entries, ours),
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
  const rule = formatRule(given.rule ?? LIFE);
  return points.map(({ point: own, trials, values }) => {
    const filled = {
      rule,
      boundary: given.boundary ?? "dead",
      ...given.size,
      generations: given.generations ?? USUAL_GENERATIONS,
      ...own,
    } as Point;
    const point = {
      ...filled,
      ...sizeUnder(parseRule(filled.rule), { rows: filled.rows, cols: filled.cols }),
    };
    checkSpace(spaceOf(point));
    const scale = isDensity ? point.rows * point.cols : 1;
    const mean = (scale * values.reduce((sum, value) => sum + value)) / values.length;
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
  for (const group of groupAlong(
    [...BOARD_AXES, AXIS.generations],
    entries,
    ({ point }) => point,
  )) {
    const size = { rows: group[0].point.rows, cols: group[0].point.cols };
    const runs = group.flatMap((entry) =>
      Array.from({ length: hasOneCourse(entry.point) ? 1 : trials }, (_, at) => ({
        entry,
        trial: at + 1,
      })),
    );
    const starts = runs.map(
      ({ entry, trial }) =>
        () =>
          drawSoup({ ...size, chance: entry.point.chance, seed: SEED, trial }),
    );
    runProgram(
      make(programOf(group[0])),
      size,
      starts,
      (cells, at) => (found.get(runs[at].entry)![runs[at].trial - 1] = cells.population),
    );
  }
  return [...found.values()];
}

export function agreementOf(
  entries: readonly Entry[],
  ours: readonly (readonly number[])[],
): { p: number; scores: number[] } {
  const random = seededRandom(SEED);
  // An empty or a full grid has one outcome, which is right or wrong.
  const scores = entries.map((entry, at) =>
    ours[at].length > 1
      ? scoreOf(entry, ours[at], random)
      : ours[at][0] < entry.least
        ? Infinity
        : ours[at][0] > entry.most
          ? -Infinity
          : 0,
  );
  return {
    p: chanceOfScores(scores.filter((score, at) => ours[at].length > 1 || score !== 0)),
    scores,
  };
}

/** The chance of the table, if the program had a mistake. It tries more and more entries until one rules it out. */
function chanceWith({ make, name }: Mistake, entries: readonly Entry[]): number {
  const wrong = make(programOf(entries[0]));
  // Each entry keeps its own generations, and is only so many steps out.
  const more = wrong.generations - entries[0].point.generations;
  const makeEach = (program: Program): Program => ({
    ...make(program),
    generations:
      name === "generations" && wrong.generations === 0
        ? 0
        : Math.max(0, program.generations + more),
  });
  if (!entries.every((entry) => isPossible(makeEach(programOf(entry)), entry.point))) return 0;
  let work = 0;
  const affordable = entries.filter(
    (entry) => !wrong.quirks || (work += workOf(entry)) <= WORK.quirks,
  );
  const theirs: number[][] = [];
  let p = 0;
  for (
    let count = 1;
    theirs.length < affordable.length && (count === 1 || p >= WRONG_BELOW);
    count *= 3
  ) {
    theirs.push(
      ...survivorsOf(
        affordable.slice(theirs.length, count),
        makeEach,
        wrong.quirks ? TRIALS_A_WORD : TRIALS.least,
      ),
    );
    p = agreementOf(affordable.slice(0, count), theirs).p;
  }
  return p;
}

interface Judgement {
  readonly agrees: boolean;
  readonly p: number;
  readonly scores: readonly number[];
  readonly fitting: readonly Mistake[];
}

function sayVerdict(
  entries: readonly Entry[],
  ours: readonly (readonly number[])[],
  { agrees, scores, fitting }: Judgement,
  given: Given,
): string {
  const levels = levelsOf(entries.map(({ point }) => point));
  const [fixed, varied] = [true, false].map((isOne) =>
    axesAt(entries[0].point).filter(({ name }) => (levels[name].length === 1) === isOne),
  );
  const reading = `Your table is read as ${counted(entries.length, "point")}, with ${spanOfCounts(
    entries.map(({ trials }) => trials),
    "trial",
  )} at each: ${fixed.map((axis) => axis.phrase(entries[0].point)).join(", ")}.`;
  if (agrees) {
    const doubt = `But the table is too small to tell for sure. It would also fit a program in which:${listOfMistakes(fitting)}\nRun more trials or more chances, or check two boards: lifesweep check BEFORE AFTER`;
    const sure =
      "The commonest mistakes would have shown. Small ones, such as a step too many, show better in two boards: lifesweep check BEFORE AFTER";
    return `${reading}\n\nIt agrees with ours, to within what luck allows. ${fitting.length > 0 ? doubt : sure}`;
  }
  const worst = [...entries.keys()]
    .sort((a, b) => Math.abs(scores[b]) - Math.abs(scores[a]) || 0)
    .slice(0, 3)
    .filter((at) => scores[at] !== 0);
  const lines = worst.map((at) => {
    const { point, mean } = entries[at];
    const usual = ours[at].reduce((sum, value) => sum + value) / ours[at].length;
    return `\n  - ${(varied.length > 0 ? varied : [AXIS.chance]).map((axis) => axis.phrase(point)).join(", ")}: yours is ${plain(mean)}, and our average ${plain(usual)}`;
  });
  const [first, ...others] = fitting;
  const rest = others.filter(({ name }) => name !== first.name);
  const cause = first
    ? `One mistake would explain it: ${first.says}.${rest.length > 0 ? ` It would also come out so if:${listOfMistakes(rest)}` : ""}`
    : `None of the usual mistakes explains it. Make sure that the table is read rightly${given.generations === undefined ? ", and give --generations if not" : ""}.`;
  return `${reading}\n\nIt does not agree with ours: the difference is more than luck allows. It is clearest at:${lines.join("")}\n\n${cause}\nTo find the very cell that goes wrong, check two boards: lifesweep check BEFORE AFTER`;
}

/** The band around ours is where 95 in 100 right tables lie, at the table's number of trials. */
function chartOfBoth(
  entries: readonly Entry[],
  ours: readonly (readonly number[])[],
): TopLevelSpec {
  const random = seededRandom(SEED);
  const rows = entries.flatMap(({ point, mean, trials }, at) => {
    const value = ours[at].reduce((sum, each) => sum + each) / ours[at].length;
    const { low, high } = intervalAmong(value, meansLike(ours[at], trials, random));
    const theirs = withFigure({ ...point, sweep: "yours" }, { value: mean, low: mean, high: mean });
    return [
      withFigure({ ...point, sweep: "lifesweep" }, { value, low: Math.max(0, low), high }),
      theirs,
    ];
  });
  const y = {
    ...computed("Survivors", "Survivors (living cells)"),
    band: "Bands show where 95 in 100 right results lie.",
  };
  return sweepChart(rows, { y, by: "sweep", title: "Your table and ours" });
}
