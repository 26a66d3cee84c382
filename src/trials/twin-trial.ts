import type { Cells } from "../cells/cells.js";
import type { Size } from "../input/values.js";
import type { Twin } from "../measures/measure.js";
import type { Trial, View } from "../players/player.js";
import type { Rule } from "../rules/rule.js";
import type { TrialKey } from "../rules/updates.js";

/** A twin and its trial are played in any order, so the cells of whichever is ahead wait for the other's. */
export class TwinTrial implements Trial {
  readonly key: TrialKey;
  readonly rule: Rule;
  private readonly waiting = new Map<number, Cells>();

  constructor(
    private readonly original: Required<Pick<Trial, "key" | "rule" | "start" | "ended">>,
    private readonly twin: Twin,
    private readonly grid: Size,
    private readonly record: (index: number, value: number) => void,
  ) {
    this.key = original.key;
    this.rule = original.rule;
  }

  start(): Cells {
    const cells = this.original.start().clone();
    this.twin.change(cells, this.grid);
    return cells;
  }

  /** Is shown each of the two at each generations value. */
  measure(view: View, index: number): void {
    const other = this.waiting.get(index);
    if (this.waiting.delete(index)) this.record(index, this.twin.compare(other!, view.cells()));
    else this.waiting.set(index, view.cells());
  }

  /** Its later values stay empty. */
  givenUp(): void {}

  ended(): void {
    this.original.ended();
  }
}
