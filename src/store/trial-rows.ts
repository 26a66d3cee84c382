// The rows of the trials file. There may be billions, so they are put together as bytes: joining
// strings takes three times as long, mostly in collecting the garbage.
import { formatNumber, separatorOf } from "./csv-style.js";
import type { CsvStyle } from "./csv-style.js";
import type { TrialValues } from "./trial-store.js";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const [ZERO, NEWLINE] = encoder.encode("0\n");
/** More than `formatNumber` ever writes, with its separator. */
const CELL_BYTES = 64;

let bytes = new Uint8Array(0);

/** A row for each trial: `start`, its number and its values. */
export function trialRows(
  start: string,
  { first, count, columns }: TrialValues,
  style: CsvStyle,
): string {
  const lead = encoder.encode(start);
  const separator = separatorOf(style).charCodeAt(0);
  const values = [...columns.values()];
  const most = count * (lead.length + CELL_BYTES * (1 + values.length));
  if (bytes.length < most) bytes = new Uint8Array(most);
  let at = 0;
  for (let index = 0; index < count; index++) {
    bytes.set(lead, at);
    at = putNumber(bytes, at + lead.length, first + index, style);
    for (const column of values) {
      bytes[at] = separator;
      at = putNumber(bytes, at + 1, column[index], style);
    }
    bytes[at++] = NEWLINE;
  }
  return decoder.decode(bytes.subarray(0, at));
}

/** Returns where the number ends. Most are counts, which are written digit by digit. */
function putNumber(target: Uint8Array, at: number, value: number, style: CsvStyle): number {
  if (Number.isNaN(value)) return at;
  const whole = value | 0;
  if (whole !== value || whole < 0)
    return at + encoder.encodeInto(formatNumber(value, style), target.subarray(at)).written;
  let end = at + 1;
  for (let rest = whole; rest >= 10; rest = (rest / 10) | 0) end++;
  for (let place = end - 1, rest = whole; place >= at; place--, rest = (rest / 10) | 0) {
    target[place] = ZERO + (rest % 10);
  }
  return end;
}
