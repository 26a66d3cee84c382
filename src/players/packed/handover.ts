import { lowestBit } from "../../cells/bits.js";
import { edgesOf } from "../../cells/surface.js";
import type { Kernels } from "../../kernels/kernels.js";
import { hasGridRule } from "../../rules/space.js";
import type { GridSpace, Space } from "../../rules/space.js";
import type { Board, BusyBoard, Handover, LaneSet } from "../board.js";
import { fitsRibbons, ribbonLayout } from "./ribbons/layout.js";
import { RibbonBoard } from "./ribbons/ribbon-board.js";

/**
 * Costs in ribbons, where 1 is the time that lanes take to compute one vector. Stepping as many
 * cells of a layer was measured at 2, in WebAssembly. We charge 2.4, because a quiet grid
 * often becomes busy again after it has moved. Each generation also has a fixed cost, however few
 * windows it steps.
 */
const LAYER_COST = 2.4;
const GENERATION_COST = 15;
/**
 * Below this many vectors a generation (about 70 x 70 cells), stepping a single glider in ribbons
 * costs as much as stepping the whole grid in a lane.
 */
const LEAST_VECTORS = 600;

/** A handover from lanes or bands, if ribbons support the space and could ever be faster there. */
export function handoverToRibbons(
  from: BusyBoard,
  space: Space,
  kernels: Kernels,
): Handover | undefined {
  // Where edges are joined, the windows along them never sleep.
  const canSleep = edgesOf(space) !== "joined" && fitsRibbons(space);
  return hasGridRule(space) && canSleep && from.vectors >= LEAST_VECTORS
    ? new RibbonHandover(from, space, kernels)
    : undefined;
}

class RibbonHandover implements Handover {
  /** What a generation would cost in ribbons if no part of the grid could sleep. */
  private readonly costAwake: number;
  private readonly ribbons: RibbonBoard;

  constructor(
    private readonly from: BusyBoard,
    space: GridSpace,
    kernels: Kernels,
  ) {
    this.ribbons = new RibbonBoard(space, kernels);
    const { ribbons, layers } = ribbonLayout(space, kernels.processor);
    this.costAwake = (LAYER_COST * ribbons * layers * space.cols) / kernels.processor.vectorBytes;
  }

  quiet(lanes: LaneSet, busyLanes: number): LaneSet {
    // The awake share at which ribbons cost the same as this lane's part of the board.
    const breakEven = (this.from.vectors / busyLanes - GENERATION_COST) / this.costAwake;
    const shares = this.from.awakeShares();
    let quiet = 0;
    for (let rest = lanes; rest !== 0; rest &= rest - 1) {
      if (shares[lowestBit(rest)] < breakEven) quiet |= rest & -rest;
    }
    return quiet;
  }

  /** The last two steps are made again, so that the ribbons have the same past to compare with. */
  move(lane: number, slots: readonly number[]): Board {
    const { ribbons } = this;
    for (const slot of slots) {
      ribbons.load(0, this.from.readSaved(lane, slot));
      ribbons.save(0, slot);
    }
    ribbons.load(0, this.from.readTwoAgo(lane));
    ribbons.step(2);
    return ribbons;
  }
}
