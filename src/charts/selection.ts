import { axesShaping } from "../axes/axes.js";
import type { Axis, AxisOption, Point } from "../axes/axes.js";
import { InputError, OptionError, inOption, quoted } from "../input/input-error.js";
import type { TypedList } from "../input/lists.js";
import { evenlyChosen } from "./levels.js";

/** The values to keep along one axis, spelled as a sweep's flags spell them. */
export interface Wanted {
  readonly axis: Axis;
  readonly values: ReadonlySet<string>;
}

/** Only these values of each axis, spelled as for `sweep`. */
export type PartChoices = Readonly<Partial<Record<AxisOption, TypedList>>>;

export const SELECTORS: readonly Axis[] = axesShaping("grid", "soup", "time", "dynamics");

export const parseSelection = (typed: PartChoices): Wanted[] =>
  SELECTORS.flatMap((axis) => {
    const list = typed[axis.option];
    if (list === undefined) return [];
    const values = inOption(axis.option, () => axis.expand(axis.parseList(list)));
    return { axis, values: new Set(values.map((value) => axis.entry.format(value))) };
  });

/** Of several tables, one that lacks an axis is kept whole. */
export function selected<P extends Point>(
  tables: readonly (readonly P[])[],
  selection: readonly Wanted[],
): P[][] {
  const applies = ({ axis }: Wanted, [first]: readonly P[]): boolean =>
    first !== undefined && axis.columns[0] in first;
  for (const wanted of selection) {
    const having = tables.filter((points) => applies(wanted, points));
    if (having.length === 0)
      throw new OptionError(wanted.axis.option, `the file has no column ${wanted.axis.name}.`);
    checkWanted(having.flat(), wanted);
  }
  return tables.map((points) => {
    const own = selection.filter((wanted) => applies(wanted, points));
    const kept = points.filter((point) => isSelected(point, own));
    if (kept.length > 0 || points.length === 0) return kept;
    throw new InputError("none of its points has all the values that were chosen.");
  });
}

export const isSelected = (point: Point, selection: readonly Wanted[]): boolean =>
  selection.every(({ axis, values }) => values.has(axis.spell(point)));

/** Refuses a value that no point has, so that a slip of the finger cannot pass for a result. */
function checkWanted(points: readonly Point[], { axis, values }: Wanted): void {
  const present = new Set(points.map((point) => axis.spell(point)));
  const absent = [...values].find((value) => !present.has(value));
  if (absent === undefined) return;
  const examples = evenlyChosen([...present], 8).join(", ");
  const others = present.size > 8 ? " and others" : "";
  throw new OptionError(
    axis.option,
    `${quoted(absent)} is not in the file, which has ${examples}${others}.`,
  );
}
