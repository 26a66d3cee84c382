import type { Kernels } from "../kernels/kernels.js";
import { formatRule } from "../rules/rule.js";
import type { Job } from "./player.js";

/**
 * Building a board takes longer than advancing a small grid, so the last two are kept: a trial's,
 * and that of its measures. One is taken out of the cache while in use, because a measure may advance a world of the very
 * space that is being played, and must then get a board of its own.
 */
export class BoardCache<Item> {
  private readonly idle: { key: string; kernels: Kernels; item: Item }[] = [];

  /** `variant` names whatever else the item depends on. If `use` throws, the item is dropped. */
  borrow(
    { space, kernels }: Pick<Job, "space" | "kernels">,
    variant: string,
    build: () => Item,
    use: (item: Item) => void,
  ): void {
    const { rule, boundary, rows, cols, synchrony, noise } = space;
    const key = [formatRule(rule), boundary, rows, cols, synchrony, noise, variant].join();
    const at = this.idle.findIndex((each) => each.key === key && each.kernels === kernels);
    const [kept] = at < 0 ? [{ key, kernels, item: build() }] : this.idle.splice(at, 1);
    use(kept.item);
    if (this.idle.push(kept) > 2) this.idle.shift();
  }
}
