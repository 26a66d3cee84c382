import { lowestBit } from "../../../cells/bits.js";
import { DIRECTIONS, KEY_STEPS, checkReach, checkTileCount } from "../../../cells/tiles.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { GridRule } from "../../../rules/rule.js";
import { DEAD_TILE } from "./layout.js";
import { TileStore } from "./tile-store.js";

/** Fewer tiles than this are not worth searching for empty ones. */
const FEW_TILES = 512;

/**
 * Which tile lies where. Tiles exist only around live cells: they are added and dropped as needed.
 */
export class TileMap {
  readonly store: TileStore;
  private readonly tiles = new Map<number, number>();
  private readonly keys: number[] = [NaN, NaN];
  private freeTiles: number[] = [];
  private dropEmptyAt = 0;

  constructor(
    rule: GridRule,
    kernels: Kernels,
    private readonly mostTiles: number,
  ) {
    this.store = new TileStore(rule, kernels, mostTiles);
  }

  get size(): number {
    return this.tiles.size;
  }

  forEach(visit: (tile: number, key: number) => void): void {
    this.tiles.forEach(visit);
  }

  keyOf(tile: number): number {
    return this.keys[tile];
  }

  /** The tile with a key, or DEAD_TILE if there is none. */
  find(key: number): number {
    return this.tiles.get(key) ?? DEAD_TILE;
  }

  /**
   * The tile with a key, added if need be. It wakes, and so do its neighbours on the given sides.
   */
  forWriting(key: number, sides: number): number {
    const tile = this.tiles.get(key) ?? this.add(key);
    this.store.wake(tile);
    this.store.forgetPopulation(tile);
    this.growAround(tile, sides);
    return tile;
  }

  clear(): void {
    this.store.removeAll();
    this.tiles.clear();
    this.freeTiles = [];
    this.planDropping();
  }

  step(): void {
    this.store.step();
    this.store.forEachAtFrontier(this.growAround);
    if (this.tiles.size >= this.dropEmptyAt) this.dropEmptyTiles();
  }

  private readonly growAround = (tile: number, sides: number): void => {
    for (let rest = sides; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const neighbor = this.store.neighbor(tile, direction);
      this.store.wake(
        neighbor === DEAD_TILE ? this.add(this.keys[tile] + KEY_STEPS[direction]) : neighbor,
      );
    }
  };

  private add(key: number): number {
    checkTileCount(this.tiles.size + 1, this.mostTiles);
    checkReach(key);
    const tile = this.freeTiles.pop() ?? this.store.append();
    this.tiles.set(key, tile);
    this.keys[tile] = key;
    for (let direction = 0; direction < KEY_STEPS.length; direction++) {
      const neighbor = this.find(key + KEY_STEPS[direction]);
      this.store.link(tile, direction, neighbor);
      if (neighbor !== DEAD_TILE) this.store.link(neighbor, 7 - direction, tile);
    }
    return tile;
  }

  /** A tile that is asleep, and empty in both phases, can be replaced by DEAD_TILE. */
  dropEmptyTiles(): void {
    const { store } = this;
    for (const [key, tile] of this.tiles) {
      if (store.isAwake(tile) || !store.isEmpty(tile) || !store.isEmpty(tile, 1)) continue;
      DIRECTIONS.forEach((_, direction) => {
        store.link(store.neighbor(tile, direction), 7 - direction, DEAD_TILE);
      });
      this.tiles.delete(key);
      this.freeTiles.push(tile);
    }
    this.planDropping();
  }

  /** Searching only when the tiles have doubled keeps the cost for each added tile constant. */
  private planDropping(): void {
    const halfwayToLimit = (this.tiles.size + this.mostTiles) / 2;
    this.dropEmptyAt = Math.min(Math.max(FEW_TILES, 2 * this.tiles.size), halfwayToLimit);
  }
}
