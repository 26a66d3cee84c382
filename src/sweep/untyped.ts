// A default that nobody typed must never change a stored sweep. `sweep --name s --conclusion ...` may
// mean to add some words to it, but would otherwise grow it to every default size and chance.
import { resolve } from "node:path";
import { InputError } from "../input/input-error.js";
import { whatWouldBeLost } from "../store/differences.js";
import type { Spec } from "../trials/spec.js";
import { flagWords, shellLine, specFlags } from "./command-line.js";
import { flagName } from "./request/options.js";
import type { SweepRequest } from "./request/request.js";

export class UntypedChange extends InputError {}

/** Stops with a command for each thing that may be meant. */
export function refuseUntypedChanges(
  request: SweepRequest,
  name: string,
  stored: Spec | undefined,
): void {
  const { spec, untyped, force, out, presentation, shard } = request;
  if (!stored || force) return;
  const changed = untyped.filter(
    (key) => JSON.stringify(stored[key]) !== JSON.stringify(spec[key]),
  );
  if (changed.length === 0) return;
  const { csvStyle, ...writeUp } = presentation;
  const command = (wanted: Spec): string =>
    shellLine([
      "lifesweep",
      "sweep",
      ...specFlags(wanted, name, csvStyle),
      ...flagWords({
        ...writeUp,
        out: resolve(out) === resolve(".") ? undefined : out,
        shard: shard && `${shard.index}/${shard.count}`,
      }),
    ]);
  const kept = { ...spec, ...Object.fromEntries(changed.map((key) => [key, stored[key]])) };
  // A seed that was drawn by lot gives way to the stored one.
  const [asStored, asDefault] = [kept, spec].map((each) =>
    request.randomSeed ? { ...each, seed: stored.seed } : each,
  );
  const lost = whatWouldBeLost(stored, asDefault);
  const flags = [...new Set(changed.map((key) => `--${FLAGS[key] ?? flagName(key)}`))].join(", ");
  throw new UntypedChange(
    `${name} is stored with other values than the defaults for ${flags}, which were not given.\n` +
      `To keep the stored values:\n  ${command(asStored)}\n` +
      (lost.length === 0
        ? `To extend it to the defaults:\n  ${command(asDefault)}`
        : `With the defaults, ${lost.join("; ")}.\nFor that, choose another --name, or add --force to replace what is stored.`),
  );
}

const FLAGS: Partial<Record<keyof Spec, string>> = { measures: "measure", patterns: "pattern" };
