// Numbers and lists as a reader wants them.
import { interval95 } from "./estimate.js";
import type { Estimate, Interval } from "./estimate.js";

const MOST_DECIMALS = 20;
const MOST_DIGITS = 9;

/** Only a user's measure can be. Written out in full, it would be mostly zeros. */
const isExtreme = (value: number): boolean =>
  Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-15);

/** Negative decimals round to tens, hundreds and so on. */
export function withDecimals(value: number, decimals: number): string {
  // A figure smaller than its last decimal is 0, however it came about.
  if (isExtreme(value) && Math.abs(value) >= 10 ** -decimals) {
    const digits = Math.floor(Math.log10(Math.abs(value))) + decimals;
    return value.toExponential(Math.max(0, Math.min(MOST_DIGITS, digits)));
  }
  if (decimals > MOST_DECIMALS) return withDecimals(value, MOST_DECIMALS);
  if (decimals < 0) return withDecimals(Math.round(value / 10 ** -decimals) * 10 ** -decimals, 0);
  // The first use of Intl takes longer than a small sweep's findings do.
  const [units, fraction] = Math.abs(value).toFixed(decimals).split(".");
  const digits = units.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
}

/** The decimals that show `digits` significant digits of a figure of this size. */
export function decimalsFor(size: number, digits: number): number {
  if (size === 0) return 0;
  return digits - 1 - Math.floor(Math.log10(Math.abs(size)));
}

/** For a figure that has no interval: a count in full, and anything else to three digits. */
export function plain(value: number): string {
  if (isExtreme(value)) return value.toExponential(2);
  const decimals = Number.isInteger(value) ? 0 : Math.max(0, decimalsFor(value, 3));
  return withDecimals(value, decimals).replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");
}

/**
 * Rounds to the leading digit of an interval's half-width, and one more where that digit is a 1. An
 * interval that is clear of `mark` gets the digits to show it, or it would belie the words around it.
 */
export function roundingFor({ low, high }: Interval, mark: number = 0): (value: number) => string {
  if (low === high) return plain;
  const margin = Math.max(low - mark, mark - high);
  const usual = decimalsFor((high - low) / 4, 1);
  const decimals = Math.max(
    usual,
    Math.min(usual + 2, margin > 0 ? decimalsFor(2 * margin, 1) : -Infinity),
  );
  return (value) => withDecimals(value, decimals);
}

/** Such as "83.7 (83.0 to 84.4)". No value of the measure is under `least`, so no end is either. */
export function withInterval(
  interval: Interval,
  least: number = -Infinity,
  mark: number = 0,
): string {
  const [{ value, low, high }, shown] = [interval, roundingFor(interval, mark)];
  if (low === high) return shown(value);
  return `${shown(value)} (${shown(Math.max(least, low))} to ${shown(high)})`;
}

/** The value alone, with the digits that its interval supports. With no interval beside it, it keeps one at least. */
export function rounded(estimate: Estimate): string {
  const { value } = estimate;
  const interval = interval95(estimate);
  const isVague = (interval.high - interval.low) / 4 > Math.abs(value);
  return isVague ? withDecimals(value, decimalsFor(value, 1)) : roundingFor(interval)(value);
}

/** Rounding never turns a few into none, or most into all. */
export function percent(share: number): string {
  const fromEnd = Number((100 * Math.min(share, 1 - share)).toFixed(9));
  return `${withDecimals(100 * share, Math.max(0, decimalsFor(fromEnd, 1)))}%`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const lowered = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

/** To follow other words. Brackets within brackets, as of "B3/S23 (Life)", would be hard to read. */
export const inBrackets = (text: string): string => ` (${text.replace(/ \((.*?)\)/g, ", $1")})`;

export const ordinal = (place: number): string =>
  plain(place) + (/(?<!1)[123]$/.test(String(place)) ? ["st", "nd", "rd"][(place % 10) - 1] : "th");

/** Joins the sentences that apply. */
export const sentences = (...all: (string | false | undefined)[]): string =>
  all.filter(Boolean).join(" ");

/** Such as "a, b and c". A longer list than `most` is cut, and says by how much. */
export function listed(items: readonly string[], most: number = 12): string {
  if (items.length <= 2) return items.join(" and ");
  if (items.length <= most) return `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
  return `${items.slice(0, most - 1).join(", ")} and ${plain(items.length - most + 1)} more`;
}
