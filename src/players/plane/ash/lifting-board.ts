import { boxAround, liesWithin, union } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import { SparseCells, changesBetween } from "../../../cells/sparse-cells.js";
import { phaseAt, startingAt } from "../../../objects/cycle.js";
import type { Cycle } from "../../../objects/cycle.js";
import type { View } from "../../player.js";
import type { PlaneBoard } from "../plane-board.js";
import { findEscapes } from "./escapes.js";
import { LiftedShips } from "./lifted-ships.js";
import type { ShipFinder } from "./ships.js";
import { SIDES, farEdge } from "./sides.js";
import type { Side } from "./sides.js";

// These numbers affect only speed.

/** A ship is lifted once it is this far beyond the rest. Each time that ships land, it doubles. */
const FIRST_GAP = 24;
/** With less room than this they land, or the room would be measured at every few steps. */
const LEAST_ROOM = 4;
/** A side is searched if the cells have gone out at this speed. Hardly anything but a ship does. */
const SUSPECT_SPEED = 1 / 5;
/** Slower ships are found by searching every side here, and again whenever this has doubled. */
const FIRST_FULL_SEARCH_AT = 2000;
/** A search reads every tile, so the next waits for so many generations a tile. */
const WAIT_FOR_EACH_TILE = { found: 1 / 2, notFound: 4 };

interface Sighting {
  readonly box: Rect | undefined;
  readonly generation: number;
}

/**
 * One trial on a board, whose escaped ships are lifted off and no longer stepped. They are put back
 * before anything could reach them, so the cells are always those of the whole plane.
 */
export class LiftingBoard implements View {
  generation = 0;
  lifted: LiftedShips = LiftedShips.NONE;
  /** The box around all the change that `liftEscapes` has seen, and all ships that have landed. */
  visited: Rect | undefined;
  /** Up to this generation, nothing on the board can pass a fence. */
  private safeUntil = Infinity;
  /** When the board's cells last changed by anything but a step. */
  private editedAt = 0;
  private readonly slots: { generation: number; lifted: LiftedShips; safeUntil: number }[] = [];
  private gap = FIRST_GAP;
  private sightings: Sighting[] = [];
  private searchAt = 0;
  private fullSearchAt = FIRST_FULL_SEARCH_AT;

  constructor(
    /** What is not lifted. */
    readonly rest: PlaneBoard,
    private readonly finder: ShipFinder,
  ) {}

  /** With the present as their generation 0. */
  liftedShips(): Cycle[] {
    return this.lifted.ships.map((ship) => startingAt(ship, this.generation));
  }

  /** Whether the rest is as it was two generations ago, and so will never pass a fence. */
  get isAsleep(): boolean {
    return this.generation >= this.editedAt + 2 && this.rest.sameAsAgo(1, 2) !== 0;
  }

  stepTo(generation: number): void {
    while (this.generation < generation) {
      if (this.generation === this.safeUntil) this.makeRoom();
      const stop = Math.min(generation, this.safeUntil);
      this.rest.step(stop - this.generation);
      this.generation = stop;
    }
  }

  population(): number {
    return this.rest.population() + this.lifted.populationAt(this.generation);
  }

  activity(): number {
    const [now, next] = [0, 1].map((ahead) =>
      new SparseCells().toggle(this.lifted.cellsAt(this.generation + ahead)),
    );
    return this.rest.activity() + changesBetween(now, next);
  }

  cells(): SparseCells {
    return this.rest.read().toggle(this.lifted.cellsAt(this.generation));
  }

  save(slot: number): void {
    const { generation, lifted, safeUntil } = this;
    this.rest.save(0, slot);
    this.slots[slot] = { generation, lifted, safeUntil };
  }

  restore(slot: number): void {
    this.rest.restore(0, slot);
    ({
      generation: this.generation,
      lifted: this.lifted,
      safeUntil: this.safeUntil,
    } = this.slots[slot]);
    this.editedAt = this.generation;
  }

  /** Looks for ships that have escaped. It is meant to be called every few tens of generations. */
  liftEscapes(): void {
    const { generation, lifted: before, finder } = this;
    const box = this.rest.reader.activeBox();
    if (box) this.visit(box);
    if (generation < this.searchAt) return;
    this.safeUntil = Math.max(this.safeUntil, generation + before.roomAround(box, generation));
    const sides = this.suspectSides(box);
    if (sides.length === 0) return;

    const boxes = this.rest.reader.tileBoxes();
    const search = { board: this.rest.reader, finder, generation, gap: this.gap };
    const { lifted, rest: others } = findEscapes(search, sides, { lifted: before, rest: boxes });
    const wait = WAIT_FOR_EACH_TILE[lifted === before ? "notFound" : "found"];
    this.searchAt = generation + Math.floor(wait * boxes.length);
    if (lifted === before) return;
    const rest = others.length > 0 ? boxAround(others) : undefined;
    const escaped = lifted.ships.slice(before.ships.length);
    this.rest.toggle(escaped.map((ship) => phaseAt(ship, generation)));
    this.lifted = lifted;
    this.editedAt = generation;
    this.safeUntil = generation + Math.max(0, lifted.roomAround(rest, generation));
    this.sightings = [{ box: rest, generation }];
  }

  private suspectSides(box: Rect | undefined): readonly Side[] {
    const { generation, sightings } = this;
    sightings.push({ box, generation });
    const earlier = sightings.length > 2 ? sightings.shift() : undefined;
    if (generation >= this.fullSearchAt) {
      this.fullSearchAt = 2 * generation;
      return SIDES;
    }
    if (!box || !earlier?.box) return [];
    const [from, least] = [earlier.box, SUSPECT_SPEED * (generation - earlier.generation)];
    return SIDES.filter((side) => farEdge(side, box) - farEdge(side, from) >= least);
  }

  private visit(box: Rect): void {
    if (!this.visited || !liesWithin(box, this.visited)) this.visited = union(box, this.visited);
  }

  /** Moves `safeUntil` on, if need be by putting the ships back. */
  private makeRoom(): void {
    const { generation, lifted, rest } = this;
    const room = lifted.roomAround(rest.reader.activeBox(), generation);
    this.safeUntil = generation + room;
    if (room >= LEAST_ROOM) return;
    const ships = lifted.cellsAt(generation);
    rest.toggle(ships);
    for (const ship of ships) this.visit(ship);
    this.lifted = LiftedShips.NONE;
    this.editedAt = generation;
    this.safeUntil = Infinity;
    this.gap *= 2;
  }
}
