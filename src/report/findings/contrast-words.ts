// The sentences that hold one curve against another.
import { AXIS } from "../../axes/axes.js";
import type { AxisName } from "../../axes/axes.js";
import { counted } from "../../input/input-error.js";
import type { Quantity } from "../../measures/quantity.js";
import { highestBy } from "../../stats/curve.js";
import { average, interval95 } from "../../stats/estimate.js";
import { signChanges, signOf } from "../../stats/paired.js";
import { capitalised, listed, plain, sentences, withInterval } from "../../stats/wording.js";
import type { SummaryRow } from "../../store/rows.js";
import { at, atAll, between } from "../places.js";
import { rowsOf } from "../samples.js";
import type { Gap } from "./difference.js";
import { said } from "./finding.js";
import type { Said } from "./finding.js";

export interface Contrast {
  readonly name: string;
  readonly baseName: string;
  readonly along: AxisName;
  /** The points of the first of the two, and how far it lies above the base wherever that is known. */
  readonly curve: readonly SummaryRow[];
  readonly gaps: readonly Gap[];
  /** The chances over which to average the difference. */
  readonly top: readonly number[];
  readonly quantity: Quantity;
}

/** The headline starts in lower case, since it may follow another. */
type Words = Required<Said>;

export function sayContrast(contrast: Contrast): Words {
  const { along, curve, gaps } = contrast;
  const isUntested = gaps.some(({ estimate }) => Number.isNaN(estimate.variance));
  const isClear = gaps.some((gap) => signOf(gap) !== 0);
  const { headline, text } = (isUntested ? saySingleTrials : isClear ? sayClear : sayUnclear)(
    contrast,
  );
  const compared = new Set(rowsOf(gaps));
  const missing = curve.filter((row) => !compared.has(row));
  const unknown =
    missing.length > 0 &&
    `They could not be compared ${atAll(along, missing, curve)}, where a mean is unknown.`;
  return {
    headline,
    text: sentences(capitalised(text), !isUntested && sayAverage(contrast), unknown),
  };
}

const comparative = ({ measure }: Quantity, sign: number): string =>
  measure.ranks[sign > 0 ? "more" : "less"];

const placesOf = (some: readonly Gap[], { along, curve }: Contrast): string =>
  atAll(along, rowsOf(some), curve);

function saySingleTrials({ name, baseName, gaps, quantity }: Contrast): Words {
  const [above, below] = [1, -1].map(
    (sign) => gaps.filter(({ value }) => Math.sign(value) === sign).length,
  );
  const part = (count: number): string =>
    gaps.length === 1 ? "" : ` at ${plain(count)} of the ${counted(gaps.length, "point")}`;
  const sides = [
    ...(above > 0 ? [[comparative(quantity, 1), part(above)]] : []),
    ...(below > 0 ? [[comparative(quantity, -1), part(below)]] : []),
  ].map(([words, where], index) => `${words}${index === 0 ? ` than ${baseName}` : ""}${where}`);
  if (sides.length === 0)
    return said(`${name} and ${baseName} gave the same ${quantity.measure.noun}`);
  return said(`${name} gave ${listed(sides)}, which without intervals may be luck`);
}

function sayUnclear({ name, baseName, along, curve, gaps, quantity }: Contrast): Words {
  const [both, what] = [`${name} and ${baseName}`, `average ${quantity.measure.noun}`];
  if (gaps.every(({ low, high }) => low === 0 && high === 0))
    return said(`${both} gave the same ${what}`);
  const headline = `${both} showed no clear difference in ${what}`;
  if (curve.length === 1) {
    return {
      headline,
      text: `${headline}. ${capitalised(name)} minus ${baseName} came to ${withInterval(gaps[0])}.`,
    };
  }
  const scoped = `${headline} at any of the ${AXIS[along].entry.plural}`;
  return {
    headline: scoped,
    text: `${scoped}${gaps.length < curve.length ? " with known means" : ""}.`,
  };
}

function sayClear(contrast: Contrast): Words {
  const { name, baseName, along, curve, gaps, quantity } = contrast;
  const sides = [1, -1]
    .map((sign) => ({ sign, clear: gaps.filter((gap) => signOf(gap) === sign) }))
    .filter(({ clear }) => clear.length > 0);
  const claim = (withSizes: boolean): string => {
    const clauses = sides.map(({ sign, clear }, index) => {
      const words = sentences(
        comparative(quantity, sign),
        index === 0 && `than ${baseName}`,
        curve.length > 1 && placesOf(clear, contrast),
      );
      return withSizes ? `${words}, ${sayWidest(clear, sign, along)}` : words;
    });
    return `${name} gave ${clauses.join(", but ")}`;
  };
  const changes = signChanges(gaps).map(([from, to]) => between(along, from.row, to.row));
  return {
    headline: claim(curve.length === 1),
    text: sentences(
      `${claim(true)}.`,
      changes.length > 0 && `The sign changed ${listed(changes)}.`,
      gaps.some((gap) => signOf(gap) === 0) && "Elsewhere there was no clear difference.",
    ),
  };
}

function sayWidest(clear: readonly Gap[], sign: number, along: AxisName): string {
  const gap = highestBy(clear, ({ value }) => sign * value);
  const [low, high] = [sign * gap.low, sign * gap.high].sort((a, b) => a - b);
  const size = withInterval({ value: sign * gap.value, low, high });
  return clear.length === 1 ? `by ${size}` : `by up to ${size} ${at(along, gap.row)}`;
}

function sayAverage(contrast: Contrast): string | false {
  const { name, baseName, gaps, top } = contrast;
  const chances = new Set(top);
  const averaged = gaps.filter(({ row }) => chances.has(row.chance));
  if (averaged.length < Math.max(2, top.length)) return false;
  const mean = withInterval(interval95(average(averaged.map(({ estimate }) => estimate))));
  return `${capitalised(placesOf(averaged, contrast))}, ${name} minus ${baseName} averaged ${mean}.`;
}
