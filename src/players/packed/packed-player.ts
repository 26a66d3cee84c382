// Plays bounded grids and lines with many cells packed into each vector. Its layouts know nothing of
// each other: this file picks the one in which trials begin. The sizes below affect only speed.
import { fitsIn } from "../../cells/rect.js";
import { edgesOf, isBounded } from "../../cells/surface.js";
import type { Kernels } from "../../kernels/kernels.js";
import { isCountRule } from "../../rules/grid-rule.js";
import { LIFE } from "../../rules/rule.js";
import { hasGridRule } from "../../rules/space.js";
import type { GridSpace, Space } from "../../rules/space.js";
import { isRandom } from "../../rules/updates.js";
import { BoardCache } from "../board-cache.js";
import type { Board, Handover } from "../board.js";
import { scheduleTrials } from "../course/scheduler.js";
import type { Player } from "../player.js";
import { handoverToRibbons } from "./handover.js";
import { BandBoard } from "./lanes/band-board.js";
import { GenerationsBoard } from "./lanes/generations-board.js";
import { LaneBoard } from "./lanes/lane-board.js";
import { MOST_LANES } from "./lanes/layout.js";
import { MaskBoard } from "./lanes/mask-board.js";
import { JoinedRibbons } from "./ribbons/joined-ribbons.js";
import { fitsRibbons } from "./ribbons/layout.js";
import { RibbonBoard } from "./ribbons/ribbon-board.js";

/** Beyond this, a grid in every lane would outgrow the processor's cache. */
const MOST_CELLS_IN_LANES = 512 * 512;
/** With fewer trials than this, so many lanes would be empty that ribbons are faster. */
const LEAST_TRIALS_IN_LANES = 8;
/** In a smaller grid, too much of each band would be copies of its neighbours' rows. */
const LEAST_SIZE_IN_BANDS = { rows: 512, cols: 256 };

export function chooseLayout(space: Space, trials: number): "lanes" | "bands" | "ribbons" {
  if (!hasGridRule(space) || !fitsRibbons(space)) return "lanes";
  if (edgesOf(space) !== "joined" && fitsIn(LEAST_SIZE_IN_BANDS, space)) return "bands";
  const fillsLanes =
    space.rows * space.cols <= MOST_CELLS_IN_LANES && trials >= LEAST_TRIALS_IN_LANES;
  return fillsLanes ? "lanes" : "ribbons";
}

/** Whether trials of this space can share a board with those of other rules. */
export const mayMixRules = (space: Space): boolean =>
  packedPlayer.accepts(space) &&
  hasGridRule(space) &&
  isCountRule(space.rule) &&
  space.rows * space.cols <= MOST_CELLS_IN_LANES;

interface Boards {
  readonly board: Board;
  readonly handover?: Handover | undefined;
}

function build(layout: string, anySpace: Space, kernels: Kernels): Boards {
  const { rule } = anySpace;
  if (rule.kind === "generations") return { board: new GenerationsBoard(anySpace, rule, kernels) };
  const space = anySpace as GridSpace;
  if (layout === "masks") return { board: new MaskBoard(space, kernels) };
  const Ribbons = edgesOf(space) === "joined" ? JoinedRibbons : RibbonBoard;
  if (layout === "ribbons") return { board: new Ribbons(space, kernels) };
  const board = new (layout === "bands" ? BandBoard : LaneBoard)(space, kernels);
  return { board, handover: handoverToRibbons(board, space, kernels) };
}

function isPacked({ rule, rows, cols }: Space): boolean {
  // Generations have only lanes.
  return rule.kind === "generations" ? rows * cols <= MOST_CELLS_IN_LANES : rule.kind !== "range";
}

const cache = new BoardCache<Boards>();

export const packedPlayer: Player = {
  accepts: (space) => !isRandom(space) && isBounded(space) && isPacked(space),

  lanes: (space) => (chooseLayout(space, Infinity) === "lanes" ? MOST_LANES : 1),

  play(job, next) {
    const { kernels, mixesRules, expected } = job;
    // One board with masks serves every rule, so it is kept under the same one each time.
    const space = mixesRules ? { ...job.space, rule: LIFE } : job.space;
    const layout = mixesRules ? "masks" : chooseLayout(space, expected.trials);
    cache.borrow(
      { space, kernels },
      layout,
      () => build(layout, space, kernels),
      ({ board, handover }) => scheduleTrials(board, job, next, handover),
    );
  },
};
