// A feature is a fact about an arrangement that stays true when it is turned or mirrored, such as
// "an odd number of corners are alive". A table rule depends on nothing else, so its circuit is made
// from features. Only those that it uses cost any gates.
import type { Neighborhood } from "../../rules/neighborhoods.js";
import { NODE_GATES } from "./network.js";
import type { Node } from "./network.js";

const { and, or, xor, andNot } = NODE_GATES;
const [NW, N, NE, W, CELL, E, SW, S, SE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

interface Sum {
  readonly ones: Node;
  readonly twos: Node;
}

const addTwo = (a: Node, b: Node): Sum => ({ ones: xor(a, b), twos: and(a, b) });

function addThree(a: Node, b: Node, c: Node): Sum {
  const { ones, twos } = addTwo(a, b);
  return { ones: xor(ones, c), twos: or(twos, and(ones, c)) };
}

interface SumOfFour extends Sum {
  readonly fours: Node;
  /** Two are alive, and they are not opposite each other. */
  readonly bent: Node;
  /** Two that are opposite each other are alive, but not all four. */
  readonly straight: Node;
}

/** Counts the edges or the corners, given the sums of their opposite pairs. */
function addPairs(a: Sum, b: Sum): SumOfFour {
  const { ones, twos: bent } = addTwo(a.ones, b.ones);
  const { ones: straight, twos: fours } = addTwo(a.twos, b.twos);
  return { ones, twos: or(bent, straight), fours, bent, straight };
}

const anyOf = (nodes: Node[]): Node => nodes.reduce((a, b) => or(a, b));

/** Together these tell all 51 of Hensel's cases apart. */
function mooreFeatures(): Node[] {
  const [upright, level] = [addTwo(N, S), addTwo(W, E)];
  const edges = addPairs(upright, level);
  const corners = addPairs(addTwo(NW, SE), addTwo(NE, SW));

  // The count of all eight goes by rows. A row's sum serves both the cell above it and the cell
  // below, and compilers see that.
  const [top, bottom] = [addThree(NW, N, NE), addThree(SW, S, SE)];
  const low = addThree(top.ones, bottom.ones, level.ones);
  const high = addThree(top.twos, bottom.twos, level.twos);
  const middle = addTwo(low.twos, high.ones);
  const highest = addTwo(middle.twos, high.twos);
  const digits = [low.ones, middle.ones, highest.ones, highest.twos];

  // Counts leave open where the edges lie in relation to the corners.
  const byEdge = [or(NW, NE), or(NW, SW), or(NE, SE), or(SW, SE)];
  const byCorner = [or(N, W), or(N, E), or(S, W), or(S, E)];
  const loneEdge = anyOf([N, W, E, S].map((edge, at) => andNot(edge, byEdge[at])));
  const loneCorner = anyOf([NW, NE, SW, SE].map((corner, at) => andNot(corner, byCorner[at])));
  const noEmptySide = [N, W, E, S]
    .map((edge, at) => or(edge, byEdge[at]))
    .reduce((a, b) => and(a, b));
  // The XOR of all eight products of an edge and a corner beside it, multiplied out and regrouped.
  const oddContacts = xor(
    xor(and(upright.ones, xor(NW, NE)), and(level.ones, xor(NW, SW))),
    and(corners.ones, xor(S, E)),
  );

  const counts = [edges, corners].flatMap((sum): Node[] => Object.values(sum));
  return [CELL, ...digits, ...counts, loneEdge, loneCorner, noEmptySide, oddContacts];
}

function hexagonalFeatures(): Node[] {
  const [upper, lower] = [addThree(NW, N, W), addThree(E, S, SE)];
  const low = addTwo(upper.ones, lower.ones);
  const high = addThree(upper.twos, lower.twos, low.twos);
  return [CELL, low.ones, high.ones, high.twos];
}

function vonNeumannFeatures(): Node[] {
  const { ones, twos, fours } = addPairs(addTwo(N, S), addTwo(W, E));
  return [CELL, ones, twos, fours];
}

export const FEATURES: Readonly<Record<Neighborhood["name"], () => Node[]>> = {
  Moore: mooreFeatures,
  hexagonal: hexagonalFeatures,
  "von Neumann": vonNeumannFeatures,
};
