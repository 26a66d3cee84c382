import type { BitGrid } from "../../../cells/bit-grid.js";
import { edgesOf } from "../../../cells/surface.js";
import { add, and, load, or, routines } from "../../../kernels/code.js";
import type { Writer } from "../../../kernels/code.js";
import type { Kernels } from "../../../kernels/kernels.js";
import type { Space } from "../../../rules/space.js";
import type { Board, LaneSet } from "../../board.js";
import { LaneMemory } from "./lane-memory.js";
import { STRIDE, WIDTH_BYTES, LaneShape } from "./layout.js";

interface BandTools {
  /**
   * Copies a row into another. Two masks lie at `routes`: the lanes that take from the source, and
   * those that keep what they have. A lane that is in neither gets dead cells.
   */
  route(target: number, source: number, routes: number): void;
}

/**
 * A copy from one row to another, given as byte offsets. The source is some lanes out of line, so
 * that each band gets its neighbour's cells. One copy serves every band that needs those offsets.
 */
interface Exchange {
  readonly target: number;
  readonly source: number;
  readonly routesAt: number;
}

/**
 * One large grid, cut into bands of rows with a band in each lane. A band has an extra row above
 * and below, which is copied from its neighbours after every step. If the rows do not divide
 * evenly, some bands share their first row with the band above.
 */
export class BandBoard extends LaneMemory implements Board {
  readonly lanes: number = 1;
  private readonly height: number;
  private readonly tops: readonly number[];
  private readonly bandTools: BandTools;
  private readonly exchanges: readonly Exchange[];

  constructor(
    private readonly space: Space,
    kernels: Kernels,
  ) {
    const { lanes: bands, vectorBytes } = new LaneShape(kernels.processor);
    const height = Math.ceil(space.rows / bands);
    super({ ...space, rows: height + 2 }, space, kernels);
    this.height = height;
    this.tops = Array.from({ length: bands }, (_, band) =>
      Math.floor((band * (space.rows - height)) / (bands - 1)),
    );
    this.bandTools = kernels.start(
      "band tools",
      () => routines({ route: route(vectorBytes) }),
      this.memory,
      this.layout,
      vectorBytes,
    );
    this.exchanges = this.planExchanges();
  }

  load(_lane: number, grid: BitGrid): void {
    this.lanesKnownAhead = 0;
    this.plain.words.set(grid.words);
    this.tops.forEach((top, band) => {
      this.packing.pack(this.now + this.offsetOf(band, 0), this.plainAt, top, this.height);
    });
    this.exchange(this.now);
  }

  population(): number {
    return this.sumOverBands((offset, rows) => this.tools.population(this.now + offset, rows));
  }

  activity(): number {
    const ahead = this.lookAhead(this.allLanes);
    return this.sumOverBands((offset, rows) =>
      this.tools.countDifferences(this.now + offset, rows, ahead + offset),
    );
  }

  /**
   * Counts each row of the grid once, leaving out the extra rows and those that the band above has.
   */
  private sumOverBands(count: (offset: number, rows: number) => number): number {
    return this.tops.reduce((total, top, band) => {
      const shared = band === 0 ? 0 : this.tops[band - 1] + this.height - top;
      return total + count(this.offsetOf(band, shared), this.height - shared);
    }, 0);
  }

  override awakeShares(): ArrayLike<number> {
    return [Array.from(super.awakeShares()).reduce((sum, share) => sum + share) / this.tops.length];
  }

  /**
   * One band nearly always shows a difference at once. Asking for all of them goes on until each
   * has shown one, so that is left for when the first band is the same.
   */
  protected sameAs(lanes: LaneSet, other: number): LaneSet {
    const { tools, now, allLanes } = this;
    if (tools.same(now, other, 1 << (this.tops.length / 2)) === 0) return 0;
    return tools.same(now, other, allLanes) === allLanes ? lanes : 0;
  }

  /** From a buffer's origin to one of a band's own rows. Its extra rows are -1 and `height`. */
  private offsetOf(band: number, row: number): number {
    return this.laneIn((1 + row) * this.shape.vectorBytes, band);
  }

  protected copy(_lane: number, from: number, to: number): void {
    this.bytes.copyWithin(to, from, from + this.layout.width * this.layout.stride);
  }

  protected override stepInto(buffer: number): void {
    super.stepInto(buffer);
    this.exchange(buffer);
  }

  protected unpack(buffer: number): void {
    this.tops.forEach((top, band) => {
      this.packing.unpack(buffer + this.offsetOf(band, 0), this.plainAt, top, this.height);
    });
  }

  private exchange(buffer: number): void {
    for (const { target, source, routesAt } of this.exchanges) {
      this.bandTools.route(buffer + target, buffer + source, routesAt);
    }
  }

  private planExchanges(): Exchange[] {
    const { height, tops, space, bytes } = this;
    const { vectorBytes, laneBytes } = this.shape;
    const exchanges = new Map<string, Exchange>();
    const exchangeOf = (target: number, source: number): Exchange => {
      const known = exchanges.get(`${target} ${source}`);
      if (known) return known;
      const routesAt = this.routeTablesAt + exchanges.size * 2 * vectorBytes;
      bytes.fill(0xff, routesAt + vectorBytes, routesAt + 2 * vectorBytes);
      exchanges.set(`${target} ${source}`, { target, source, routesAt });
      return { target, source, routesAt };
    };
    tops.forEach((top, band) => {
      for (const extra of [-1, height]) {
        const owner = (band + Math.sign(extra) + tops.length) % tops.length;
        const row = (top + extra + space.rows) % space.rows;
        const isDead = row !== top + extra && edgesOf(space) === "dead";
        const source = this.offsetOf(owner - band, row - tops[owner]);
        const taken = this.laneIn(exchangeOf(this.offsetOf(0, extra), source).routesAt, band);
        bytes.fill(isDead ? 0 : 0xff, taken, taken + laneBytes);
        bytes.fill(0, taken + vectorBytes, taken + vectorBytes + laneBytes);
      }
    });
    return [...exchanges.values()];
  }
}

function route(vectorBytes: number): Writer {
  return (code, target, source, routes) => {
    const [taken, kept] = [0, vectorBytes].map((offset) => code.keep(load(routes, offset)));
    code.count(0, WIDTH_BYTES, STRIDE, (column) => {
      const at = code.keepInt(add(target, column));
      code.store(at, or(and(load(add(source, column)), taken), and(load(at), kept)));
    });
  };
}
