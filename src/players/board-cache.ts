import type { Kernels } from "../kernels/kernels.js";
import { formatRule } from "../rules/rule.js";
import type { Space } from "../rules/space.js";
import type { Job } from "./player.js";

/**
 * Building a board takes longer than advancing a small grid, so the last two are kept: a trial's,
 * and that of its measures. One is taken out of the cache while in use, because a measure may advance a world of the very
 * space that is being played, and must then get a board of its own.
 */
export class BoardCache<Item> {
  private readonly idle: { key: string; variant: string; kernels: Kernels; item: Item }[] = [];

  /** `variant` names whatever else the item depends on. If `use` throws, the item is dropped. */
  borrow(
    { space, kernels }: Pick<Job, "space" | "kernels">,
    variant: string,
    build: () => Item,
    use: (item: Item) => void,
  ): void {
    const key = keyOf(space);
    // A trial's board comes back after that of its measures, so taking the latest keeps each to its own.
    const at = this.idle.findLastIndex(
      (each) => each.key === key && each.variant === variant && each.kernels === kernels,
    );
    const kept = at < 0 ? { key, variant, kernels, item: build() } : this.idle.splice(at, 1)[0];
    use(kept.item);
    if (this.idle.push(kept) > 2) this.idle.shift();
  }
}

const keys = new WeakMap<Space, string>();

/** The plane's board is borrowed for each trial, which is too often to spell its space anew. */
function keyOf(space: Space): string {
  const { rule, boundary, rows, cols, synchrony, noise } = space;
  if (!keys.has(space))
    keys.set(space, [formatRule(rule), boundary, rows, cols, synchrony, noise].join());
  return keys.get(space)!;
}
