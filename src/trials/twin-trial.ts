import type { Cells } from "../cells/cells.js";
import type { Size } from "../input/values.js";
import type { Twin } from "../measures/measure.js";
import type { Trial, View } from "../players/player.js";

/** A twin and its trial are played in any order, so the cells of whichever is ahead wait for the other's. */
export class TwinTrial {
  private readonly waiting = new Map<number, Cells>();

  constructor(
    private readonly twin: Twin,
    private readonly record: (index: number, value: number) => void,
  ) {}

  /** Is shown each of the two at each generations value. */
  see(view: View, index: number): void {
    const other = this.waiting.get(index);
    if (this.waiting.delete(index)) this.record(index, this.twin.compare(other!, view.cells()));
    else this.waiting.set(index, view.cells());
  }

  trial(original: Pick<Trial, "key" | "rule" | "start" | "ended">, grid: Size): Trial {
    return {
      ...original,
      start: () => {
        const cells = original.start();
        this.twin.change(cells, grid);
        return cells;
      },
      measure: (view, index) => this.see(view, index),
      // Its later values stay empty.
      givenUp: () => {},
    };
  }
}
