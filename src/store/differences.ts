import { AXES } from "../axes/axes.js";
import type { Axis } from "../axes/axes.js";
import { formatChance } from "../input/values.js";
import { lastOf } from "../players/player.js";
import type { Measurements } from "../trials/block.js";
import { formatFind, searchedAxis } from "../trials/spec.js";
import type { Spec } from "../trials/spec.js";

const SHOWN = 5;

/** In words, what of the `stored` spec's results a sweep of `wanted` would drop or contradict. */
export function whatWouldBeLost(stored: Spec, wanted: Spec): string[] {
  return [
    stored.seed !== wanted.seed && `the seed was ${stored.seed}, not ${wanted.seed}`,
    ...AXES.map((axis) => droppedAlong(axis, stored, wanted)),
    stored.settle && !wanted.settle && "the settling times would be dropped",
    stored.census === true && !wanted.census && "the census would be dropped",
    stored.find !== undefined &&
      !isSameSearch(stored, wanted) &&
      `the points that --find ${formatFind(stored.find)} added would be dropped`,
    ...lostMeasures(stored, wanted),
    ...(stored.patterns ?? []).map(
      ({ name, rle }) =>
        wanted.patterns?.some((each) => each.name === name && each.rle !== rle) === true &&
        `the pattern ${name} had other cells`,
    ),
    !keepsTrials(stored, wanted) &&
      `trials were ${trialsOf(stored)}, not ${trialsOf(wanted)} (--trials ${mostTrials(stored)} keeps them all)`,
  ].filter((loss) => loss !== false);
}

function droppedAlong(axis: Axis, stored: Spec, wanted: Spec): string | false {
  const textsOf = (spec: Spec): string[] =>
    axis.listIn(spec).map((value) => axis.entry.format(value));
  const kept = new Set(textsOf(wanted));
  const gone = textsOf(stored).filter((text) => !kept.has(text));
  const more = gone.length > SHOWN ? ` and ${gone.length - SHOWN} more` : "";
  return (
    gone.length > 0 && `${axis.option} ${gone.slice(0, SHOWN).join(",")}${more} would be dropped`
  );
}

function lostMeasures({ measures = [] }: Spec, wanted: Spec): Set<string | false> {
  return new Set(
    measures.map(({ name, module, sha256, imports }) => {
      const successor = wanted.measures?.find((each) => each.name === name);
      if (!successor) return `the values of ${name} would be dropped`;
      const version = `another version of ${module}, with checksum ${sha256?.slice(0, 12)}`;
      if (successor.sha256 !== sha256) return `they were measured by ${version}`;
      const isSame = !imports || !successor.imports || imports === successor.imports;
      return !isSame && `they were measured with another version of what ${module} imports`;
    }),
  );
}

/** From other values to begin with, a search would add other points. */
const isSameSearch = (stored: Spec, wanted: Spec): boolean =>
  [stored, wanted]
    .map(
      (spec) =>
        spec.find &&
        JSON.stringify([spec.find, spec.trials, lastOf(spec), searchedAxis(spec).listIn(spec)]),
    )
    .every((each, _, [first]) => each === first);

const mostTrials = ({ trials, maxTrials }: Spec): number => maxTrials ?? trials;

/** With the same rounds, a tighter precision or a higher cap can only stop later. */
function keepsTrials(stored: Spec, wanted: Spec): boolean {
  if (wanted.trials >= mostTrials(stored)) return true;
  return (
    wanted.trials === stored.trials &&
    wanted.precisionOf === stored.precisionOf &&
    !wanted.find === !stored.find &&
    mostTrials(wanted) >= mostTrials(stored) &&
    (wanted.precision ?? Infinity) <= (stored.precision ?? 0)
  );
}

function trialsOf({ trials, maxTrials, precision, precisionOf }: Spec): string {
  if (precision === undefined) return String(trials);
  const of = precisionOf === undefined ? "" : ` of ${precisionOf}`;
  return `${trials} to ${maxTrials} for precision ${formatChance(precision)}${of}`;
}

/** Whether trials stored for one spec hold all that the other wants to know of them. */
export function sameMeasurements(a: Measurements, b: Measurements): boolean {
  const keyOf = ({ generations, settle, measures, census }: Measurements): string =>
    JSON.stringify([
      generations,
      settle,
      census,
      measures?.map(({ name, sha256 }) => [name, sha256]),
    ]);
  return keyOf(a) === keyOf(b);
}
