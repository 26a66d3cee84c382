/** A fault in what the user asked for. The message gives the value and the fix. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** Runs `read`, and says in any InputError where the value came from, such as "--sizes". */
export function prefixErrors<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${source}: ${error.message}`);
    throw error;
  }
}

/** A value as an error message shows it: quoted, escaped, and cut short if long. */
export function quoted(value: string | number): string {
  const text = String(value);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text);
}

/** A count for people to read, the same in every locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Such as "1 trial" or "2,000 trials". */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Such as "a, b or c". */
export const anyOf = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} or ${items.at(-1)}` : items.join();

/** A fault in one option, so that a caller can say where that option came from. */
export class OptionError extends InputError {
  constructor(
    readonly option: string,
    readonly reason: string,
  ) {
    super(`${option}: ${reason}`);
  }
}

export function inOption<T>(option: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new OptionError(option, error.message) : error;
  }
}

/** Gives a function that parses one of some options, if it is given. Its errors name the option. */
export function optionReader<Options extends object>(
  options: Options,
): <T>(key: keyof Options & string, parse: (text: string) => T) => T | undefined {
  return (key, parse) =>
    options[key] === undefined ? undefined : inOption(key, () => parse(String(options[key])));
}

/** Such as "20 trials" or "20 to 80 trials". */
export function spanOfCounts(counts: readonly number[], noun: string): string {
  const fewest = counts.reduce((a, b) => Math.min(a, b), Infinity);
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  return `${fewest < most ? `${formatCount(fewest)} to ` : ""}${counted(most, noun)}`;
}

/** What a user's function did wrong. The message goes after the function's name. */
export class MeasureFault extends InputError {}
