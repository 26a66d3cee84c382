import * as v from "valibot";
import { formatSize } from "../../input/values.js";
import { formatFind } from "../../trials/spec.js";
import type { Spec } from "../../trials/spec.js";
import type { SweepOptions } from "./options.js";

const LIKE_A_SPEC = v.object({
  settle: v.boolean(),
  sizes: v.array(v.object({ rows: v.number() })),
});

/**
 * A sweep's own spec may stand in for options: `sweep(result.spec)`, or a manifest as an experiment
 * file. This spells what a spec holds in another form, and leaves out the cells of its patterns.
 */
export function asOptions(typed: SweepOptions | Spec): SweepOptions {
  if (!v.is(LIKE_A_SPEC, typed)) return typed as SweepOptions;
  const { measures = [], patterns: _patterns, find, ...rest } = typed as Spec;
  return {
    measure: [...new Set(measures.map(({ name, module }) => module ?? name))],
    ...rest,
    sizes: rest.sizes.map(formatSize),
    ...(find && { find: formatFind(find) }),
  };
}
