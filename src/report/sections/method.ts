import { AXIS, axesOf, isLine } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { isUntilSettled } from "../../axes/entries.js";
import { isBounded, partsOfBoundary } from "../../cells/surface.js";
import { formatCount } from "../../input/input-error.js";
import { isOwn, measuresOf } from "../../measures/measures.js";
import { knowsShips } from "../../rules/background.js";
import { expandRules, isRuleSet } from "../../rules/rule-sets.js";
import { hasB0, parseRule } from "../../rules/rule.js";
import { listed, plain, sentences } from "../../stats/wording.js";
import { IN_BROWSER } from "../../store/manifest.js";
import { trialsAmong } from "../../store/rows.js";
import { shortOfPrecision } from "../../sweep/precision.js";
import { formatFind } from "../../trials/spec.js";
import { commands, heading, paragraph } from "../document.js";
import type { Item, Passage } from "../document.js";
import { cellOf } from "../places.js";
import type { Report, ReportedSweep } from "../read-sweep.js";
import { ruleInWords } from "../rule-words.js";
import { positionOf } from "../samples.js";
import { groupedBy } from "../selection.js";

const MOST = { rules: 12, values: 30, evenValues: 6 };

const ON_THE_PLANE =
  "On the plane, survivors count wherever they are, and density is still over the area of the soup.";

const AGAINST_BACKGROUND =
  "Under a rule with B0 the endless background comes alive there, and the cells that count as alive are those that differ from it.";

const SETTLING_ON_THE_PLANE =
  "Ships fly off there and never repeat in place, so a soup has settled once its cells are, for ever, just their final still lifes, oscillators and spaceships.";

const SETTLING_IN_PLACE =
  "Under Generations, Larger than Life and a flashing background, ships are not recognised, so a soup that sends one off there never counts as settled.";

export function method({ sweep }: Report): Passage[] {
  const { spec, command } = sweep.manifest;
  const functions = (spec.measures ?? [])
    .filter((each) => isOwn(each) && !each.module)
    .map(({ name }) => name);
  const hasPlane = spec.boundaries.some((boundary) => !isBounded({ boundary }));
  const onPlane = hasPlane ? expandRules(spec.rules).map(parseRule) : [];
  const procedure = sentences(
    "Each trial begins with a random soup, in which every cell is alive with the initial chance,",
    "independently of the others. The rule is then applied to all cells at once for the given",
    "generations, and the cells alive at the end are the survivors.",
    ...axesOf(spec).map(({ entry }) => entry.meaning),
    ...measuresOf(spec).map(({ meaning }) => meaning),
    spec.generations.length > 1 && "The same trials are counted at each number of generations.",
    ...spec.boundaries.map((boundary) =>
      boundary === "torus" && sweep.rows.every(isLine)
        ? "With boundary torus, the line is a ring."
        : `With boundary ${boundary}, the grid is ${partsOfBoundary(boundary).entry.meaning}.`,
    ),
    hasPlane && ON_THE_PLANE,
    onPlane.some(hasB0) && AGAINST_BACKGROUND,
    spec.settle && onPlane.some(knowsShips) && SETTLING_ON_THE_PLANE,
    spec.settle && !onPlane.every(knowsShips) && SETTLING_IN_PLACE,
  );
  return [
    heading(2, "Method"),
    paragraph(procedure),
    ...rulesInWords(sweep),
    { kind: "facts", items: factsOf(sweep) },
    paragraph(
      `This command gives the same results on any machine${functions.length > 0 ? `, apart from ${listed(functions)}, which a program measured` : ""}:`,
    ),
    commands(command),
  ];
}

function rulesInWords({ rows, focus, levels }: ReportedSweep): Passage[] {
  const isFew = levels.rule.length <= MOST.rules;
  const examples = isFew ? groupedBy(rows, "rule").map(([first]) => first) : [focus];
  const items = examples.map((row) => ({
    lead: `Rule ${cellOf("rule", row)}`,
    text: ruleInWords(row.rule),
  }));
  const rest = levels.rule.every((rule) => rule.startsWith("W"))
    ? "The other rules read alike: the binary digits of the number say which of the eight readings give a live cell."
    : "In the other rules, B lists the counts at which a cell is born, and S those at which it stays alive.";
  const marks =
    " Letters after a count say how those neighbours must lie, in Hensel's notation. A final H or V means 6 or 4 neighbours.";
  const hasMarks = rows.some(({ rule }) => /^B.*[a-zHV]/.test(rule));
  return [{ kind: "list", items }, ...(isFew ? [] : [paragraph(rest + (hasMarks ? marks : ""))])];
}

function factsOf(sweep: ReportedSweep): Item[] {
  const { manifest, final, levels } = sweep;
  const { spec, versions, timing } = manifest;
  const total = trialsAmong(final);
  const each =
    spec.precision === undefined
      ? `${formatCount(spec.trials)} at each point`
      : spec.find
        ? `${formatCount(spec.trials)} at each point, then more points and trials around each crossing of ${formatFind(spec.find)}`
        : `${formatCount(spec.trials)} at each point, then more, up to ${formatCount(spec.maxTrials ?? 0)}, ` +
          `until the 95% half-width was within ${plain(100 * spec.precision)}% of the mean` +
          (spec.precisionOf === undefined ? "" : ` of ${spec.precisionOf}`);
  const modules = new Map(
    spec.measures?.flatMap(({ module, sha256 }) => (module ? [[module, sha256]] : [])),
  );
  const axes = axesOf(spec).filter(
    ({ name }) => name !== "rule" || levels.rule.length > MOST.rules,
  );
  const facts = [
    ...axes.map(({ name, entry }) => [entry.title, valuesOf(sweep, name)]),
    [
      "Trials",
      final.length > 1 || spec.precision
        ? `${each}; ${formatCount(total)} in all`
        : formatCount(total),
    ],
    ...shortfallOf(sweep),
    ...[...modules].map(([module, sha256]) => [
      "Measures from",
      `${module}, SHA-256 ${sha256?.slice(0, 12)}…`,
    ]),
    ["Seed", String(spec.seed)],
    [
      "Run with",
      `lifesweep ${versions.lifesweep} ${versions.node === IN_BROWSER ? "in a browser" : `on Node ${versions.node}`}, ${timing.finishedAt.slice(0, 10)}`,
    ],
  ];
  return facts.map(([lead, text]) => ({ lead, text }));
}

function shortfallOf({ manifest: { spec }, rows }: ReportedSweep): string[][] {
  const short = shortOfPrecision(rows, spec)?.length;
  if (short === undefined) return [];
  const part =
    rows.length === 1
      ? "The one point"
      : `${formatCount(short)} of the ${formatCount(rows.length)} points`;
  return [["Precision", short === 0 ? "Every point reached it." : `${part} did not reach it.`]];
}

/** A reader takes "0, 1, 2, …" for even steps, so only even steps are ever abridged in that way. */
function valuesOf({ rows, levels, manifest }: ReportedSweep, axis: AxisName): string {
  const { rules } = manifest.spec;
  if (axis === "rule" && rules.some(isRuleSet)) {
    return (
      `${formatCount(levels.rule.length)} rules: ${listed(rules, MOST.values)}. ` +
      (rules.some((set) => set.includes("["))
        ? "A digit in brackets may be there or not, and "
        : "The ") +
      "* stands for any digits."
    );
  }
  const examples = groupedBy(rows, axis).map(([first]) => first);
  const labels = examples.map((row) =>
    AXIS[axis].entry.shapes === "time" && isUntilSettled(row.generations, row)
      ? AXIS[axis].phrase(row)
      : cellOf(axis, row),
  );
  const steps = examples
    .slice(1)
    .map((row, index) =>
      Number((positionOf(axis, row) - positionOf(axis, examples[index])).toPrecision(9)),
    );
  const ends = `${labels[0]} to ${labels.at(-1)}`;
  const isEven =
    !AXIS[axis].entry.columns && steps[0] > 0 && steps.every((step) => step === steps[0]);
  if (isEven && labels.length > MOST.evenValues) return `${ends} in steps of ${steps[0]}`;
  if (labels.length <= MOST.values) return listed(labels, MOST.values);
  return `${formatCount(labels.length)} ${AXIS[axis].entry.plural}, from ${ends}`;
}
