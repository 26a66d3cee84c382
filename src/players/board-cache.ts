import type { Kernels } from "../kernels/kernels.js";
import { formatRule } from "../rules/rule.js";
import type { Job } from "./player.js";

/**
 * Building a board takes longer than advancing a small grid, so the last one is kept for the next
 * job. It is taken out of the cache while in use, because a measure may advance a world of the very
 * space that is being played, and must then get a board of its own.
 */
export class BoardCache<Item> {
  private idle: { key: string; kernels: Kernels; item: Item } | undefined;

  /** `variant` names whatever else the item depends on. If `use` throws, the item is dropped. */
  borrow(
    { space, kernels }: Pick<Job, "space" | "kernels">,
    variant: string,
    build: () => Item,
    use: (item: Item) => void,
  ): void {
    const { rule, boundary, rows, cols, synchrony, noise } = space;
    const key = [formatRule(rule), boundary, rows, cols, synchrony, noise, variant].join();
    const item = this.idle?.key === key && this.idle.kernels === kernels ? this.idle.item : build();
    this.idle = undefined;
    use(item);
    this.idle = { key, kernels, item };
  }
}
