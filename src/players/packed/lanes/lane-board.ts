import type { BitGrid } from "../../../cells/bit-grid.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { Space } from "../../../rules/space.js";
import type { Board, LaneSet } from "../../board.js";
import { LaneMemory } from "./lane-memory.js";
import type { Extras } from "./lane-memory.js";

/** 16 or 32 small grids or lines side by side. Every cell of every lane is stepped. */
export class LaneBoard extends LaneMemory implements Board {
  readonly lanes: number = this.shape.lanes;

  constructor(space: Space, kernels: Kernels, extras?: Extras) {
    super(space, space, kernels, extras);
  }

  load(lane: number, grid: BitGrid): void {
    this.lanesKnownAhead &= ~(1 << lane);
    this.pack(grid, this.now, lane);
  }

  protected pack(grid: BitGrid, buffer: number, lane: number): void {
    this.plain.words.set(grid.words);
    this.packing.pack(this.laneIn(buffer, lane), this.plainAt, 0, this.layout.rows);
  }

  protected unpack(buffer: number, lane: number): void {
    this.packing.unpack(this.laneIn(buffer, lane), this.plainAt, 0, this.layout.rows);
  }

  population(lane: number): number {
    return this.tools.population(this.laneIn(this.now, lane), this.toolRows);
  }

  activity(lane: number): number {
    return this.tools.countDifferences(
      this.laneIn(this.now, lane),
      this.toolRows,
      this.laneIn(this.lookAhead(1 << lane), lane),
    );
  }

  protected copy(lane: number, from: number, to: number): void {
    this.tools.copy(this.laneIn(from, lane), this.laneIn(to, lane));
  }

  protected sameAs(lanes: LaneSet, buffer: number): LaneSet {
    return this.tools.same(this.now, buffer, lanes);
  }
}
