import { prefixErrors } from "../input/input-error.js";
import { parseWhole } from "../input/values.js";
import { LIFE, nextState } from "../rules/rule.js";
import { checkArgument, isArrayWith } from "./arguments.js";

/** One cell, dead unless made alive. */
export class Cell {
  constructor(private alive: boolean = false) {}

  getAlive(): boolean {
    return this.alive;
  }

  setAlive(alive: boolean): void {
    this.alive = alive;
  }

  /** 0 is dead and 1 alive. A landscape's cell may have higher states, in which it is dying. */
  getState(): number {
    return Number(this.getAlive());
  }

  setState(state: number): void {
    this.setAlive(parseState(state, 2) === 1);
  }

  /** Makes the cell dead. */
  reset(): void {
    this.setAlive(false);
  }

  /** Conway's rule: alive next if three neighbours are alive, or two and the cell itself. */
  updateState(neighbors: readonly Cell[]): void {
    checkArgument("neighbors", neighbors, "an array of Cells", isArrayWith(neighbors, "getAlive"));
    const liveNeighbors = neighbors.filter((neighbor) => neighbor.getAlive()).length;
    this.setAlive(nextState(LIFE, this.getAlive(), liveNeighbors));
  }

  /** "1" if alive and "0" if dead. */
  toString(): string {
    return this.getAlive() ? "1" : "0";
  }
}

export const parseState = (state: number, states: number): number =>
  prefixErrors("state", () => parseWhole(state, 0, states - 1));
