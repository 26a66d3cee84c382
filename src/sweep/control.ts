import * as v from "valibot";
import { InputError } from "../input/input-error.js";

export interface Progress {
  readonly name: string;
  readonly seed: number;
  /** Trials in hand, whether computed now or before. */
  readonly done: number;
  /** With a precision, this grows round by round. */
  readonly total: number;
  /** The share of the work done, from 0 to 1, with large grids counting for more. */
  readonly fraction: number;
  /** Unknown until some work has been done. */
  readonly secondsLeft: number | undefined;
}

/** How a program follows a sweep, and stops it. */
export interface SweepControl {
  /** Stops the sweep, which rejects with the signal's reason. Finished trials are kept. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Hears each of the result's `warnings` as it arises. */
  readonly onWarning?: (warning: string) => void;
}

const callback = (name: string): v.GenericSchema =>
  v.nullish(v.function(`${name} must be a function.`));

const controlSchema = v.strictObject(
  {
    signal: v.nullish(v.instance(AbortSignal, "signal must be an AbortSignal.")),
    onProgress: callback("onProgress"),
    onWarning: callback("onWarning"),
  },
  "the second argument of sweep must be an object with only signal, onProgress and onWarning.",
);

export function checkControl(control: unknown): void {
  const [issue] = v.safeParse(controlSchema, control).issues ?? [];
  if (issue) throw new InputError(issue.message);
}

/** Keeps a run's warnings for its result, and passes each one on at once. */
export class Warnings {
  readonly all: string[] = [];

  constructor(private readonly control: SweepControl) {}

  add(warning: string): void {
    this.all.push(warning);
    this.control.onWarning?.(warning);
  }
}
