import { populationOf } from "../../../cells/bitmap.js";
import { boxAround } from "../../../cells/rect.js";
import type { Rect } from "../../../cells/rect.js";
import type { SparseCells } from "../../../cells/sparse-cells.js";
import { boxOfTile } from "../../../cells/tiles.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { Cycle } from "../../../objects/cycle.js";
import type { GridSpace } from "../../../rules/space.js";
import { TileBoard } from "../tiles/tile-board.js";
import { Ash } from "./ash.js";
import type { LiftingBoard } from "./lifting-board.js";
import { FROM_NOW_ON, isEmpty, pathOf, standing, whileOverlapping } from "./paths.js";
import { shipFinderFor } from "./ships.js";
import type { ShipFinder } from "./ships.js";
import { StationaryAsh } from "./stationary.js";

/**
 * Proves that the plane has settled: some cells are ships, the others repeat without them, and no
 * ship ever meets anything. Which cells to call ships is a guess, but a wrong one only fails.
 *
 * An Ash lives on the finder's board, so it is good only until the next search.
 */
export class AshFinder {
  readonly ships: ShipFinder;
  private tiles: TileBoard | undefined;

  constructor(
    private readonly space: GridSpace,
    private readonly kernels: Kernels,
  ) {
    this.ships = shipFinderFor(space.rule);
  }

  /** Looks only for plain ships, and only in the tiles that are awake. */
  quickly(board: LiftingBoard, longest: number): Ash | undefined {
    const rest = board.rest.reader;
    const lifted = board.liftedShips();
    if (board.isAsleep)
      return new Ash(StationaryAsh.ofSleeping(rest, this.board), lifted, this.ships.step);
    const cells = rest.read();
    const ships = this.ships.plainShips(cells, rest.awakeKeys());
    return this.prove(withoutShips(cells, ships), ships.concat(lifted), longest);
  }

  /** It gives up if the cells without their ships spread beyond the box around them and `visited`. */
  thoroughly(cells: SparseCells, longest: number, visited: Rect | undefined): Ash | undefined {
    const tried = new Set<number>();
    for (const ships of this.guesses(cells)) {
      const population = ships.reduce((sum, { phases }) => sum + populationOf(phases[0]), 0);
      const ash = tried.has(population)
        ? undefined
        : this.prove(withoutShips(cells, ships), ships, longest, visited);
      if (ash) return ash;
      tried.add(population);
    }
    return undefined;
  }

  private *guesses(cells: SparseCells): Generator<Cycle[]> {
    const plain = this.ships.plainShips(cells);
    yield plain;
    const loose = this.ships.looseShips(cells);
    yield loose;
    // A glider that goes round a loop, or from a gun to an eater, is part of an oscillator.
    for (const ships of [plain, loose]) {
      const tiles = withoutShips(cells, ships).keys.map(boxOfTile);
      const rest = tiles.length > 0 && boxAround(tiles);
      yield ships.filter(
        (ship) => !rest || isEmpty(whileOverlapping(pathOf(ship), standing(rest), FROM_NOW_ON)),
      );
    }
    yield [];
  }

  private get board(): TileBoard {
    return (this.tiles ??= new TileBoard(this.space, this.kernels));
  }

  private prove(
    rest: SparseCells,
    ships: readonly Cycle[],
    longest: number,
    visited?: Rect,
  ): Ash | undefined {
    const stationary = StationaryAsh.of(rest, this.board, longest, visited);
    const ash = stationary && new Ash(stationary, ships, this.ships.step);
    return ash?.collisions.happenIn(FROM_NOW_ON) ? undefined : ash;
  }
}

const withoutShips = (cells: SparseCells, ships: readonly Cycle[]): SparseCells =>
  cells
    .clone()
    .toggle(ships.map(({ phases }) => phases[0]))
    .withoutEmptyTiles();
