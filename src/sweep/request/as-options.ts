import * as v from "valibot";
import { formatSize } from "../../input/values.js";
import { formatFind } from "../../trials/spec.js";
import type { NamedPattern, Spec } from "../../trials/spec.js";
import type { SweepOptions } from "./options.js";

/**
 * A sweep's own spec may stand in for options: `sweep(result.spec)`, or a manifest as an experiment
 * file. This spells what a spec holds in another form, and sets aside the cells of its patterns.
 */
export function asOptions(typed: SweepOptions): {
  options: SweepOptions;
  patterns: readonly NamedPattern[];
} {
  if (
    !v.is(
      v.looseObject({ settle: v.boolean(), sizes: v.array(v.object({ rows: v.number() })) }),
      typed,
    )
  ) {
    return { options: typed, patterns: [] };
  }
  const { measures = [], patterns = [], find, ...rest } = typed as unknown as Spec;
  const measure = [...new Set(measures.map(({ name, module }) => module ?? name))];
  return {
    options: {
      measure,
      ...rest,
      sizes: rest.sizes.map(formatSize),
      ...(find && { find: formatFind(find) }),
    },
    patterns,
  };
}
