// Finds a small circuit that tells two sets of cases apart, much as a decision tree is grown: split
// the cases by the wire that sorts them best, and deal with each side in the same way. Unlike in a
// tree, every gate that has been made may be used again.
import { SET_GATES, countCases, countCommon } from "./case-sets.js";
import type { CaseSet } from "./case-sets.js";
import { gatesOf } from "./network.js";
import type { GateName, Node } from "./network.js";

const { and, or, andNot } = SET_GATES;

/** A node, and the cases in which it is on. */
export interface Term {
  readonly node: Node;
  readonly on: CaseSet;
}

/** A way to split cases: by which term, and whether to begin with those in which it is on. */
interface Split {
  readonly term: Term;
  readonly side: boolean;
  /** A guess at the work that is left after it, in bits of information. */
  readonly cost: number;
}

// These were tuned on the rules of Golly's patterns. They affect only the size of the circuit.
/** The cost of a gate, in bits. */
const GATE_COST = 1.5;
/** At each split, so many of the most promising ways are followed to the end. */
const WAYS_TRIED = 4;

/**
 * A term that is on in all the cases of one set, and off in all those of the other. Which set is
 * which is left open, since the next gate can take a NOT in for nothing. Neither may be empty.
 */
export function searchCircuit(features: readonly Term[], yes: CaseSet, no: CaseSet): Term {
  const needs = features.map(({ node }) => [...gatesOf(node)]);
  const attempt = (picks: readonly number[]): { term: Term; gates: number; splits: number } => {
    const builder = new Builder(features, needs, picks);
    const term = builder.separate(yes, no);
    return { term, gates: gatesOf(term.node).size, splits: builder.splits };
  };
  const picks: number[] = [];
  let best = attempt(picks);
  while (picks.length < best.splits) {
    let bestPick = 0;
    for (let pick = 1; pick < WAYS_TRIED; pick++) {
      const other = attempt([...picks, pick]);
      if (other.gates < best.gates) [best, bestPick] = [other, pick];
    }
    picks.push(bestPick);
  }
  return best.term;
}

const N_LOG_N = Array.from({ length: 129 }, (_, n) => n && n * Math.log2(n));

/** The bits that it takes to say which of some cases are the `yes` ones: their entropy. */
const bitsToTell = (yes: number, no: number): number =>
  N_LOG_N[yes + no] - N_LOG_N[yes] - N_LOG_N[no];

const where = (cases: CaseSet, { on }: Term, isOn: boolean): CaseSet =>
  isOn ? and(cases, on) : andNot(cases, on);

/** Builds one circuit. At its first splits it takes the ways that `picks` gives, then the best. */
class Builder {
  splits = 0;
  private readonly terms: Term[];
  private readonly paidFor = new Set<Node>();

  constructor(
    features: readonly Term[],
    /** For each feature, the gates that it needs and the circuit does not have yet. */
    private needs: readonly (readonly Node[])[],
    private readonly picks: readonly number[],
  ) {
    this.terms = [...features];
  }

  separate(yes: CaseSet, no: CaseSet): Term {
    const { term, side } = this.chooseSplit(yes, no);
    const isMixed = (isOn: boolean): boolean =>
      [yes, no].every((cases) => countCases(where(cases, term, isOn)) > 0);
    if (!isMixed(side)) return term;
    const first = this.separate(where(yes, term, side), where(no, term, side));
    if (!isMixed(!side)) return this.join(term, first, yes, no);

    // The circuit for one side is right in some cases of the other, too. The rest are put right.
    const meansYes = countCommon(first.on, where(yes, term, side)) > 0;
    const [missed, extra] = [where(yes, first, !meansYes), where(no, first, meansYes)];
    if (countCases(extra) + countCases(missed) === 0) return first;
    if (countCases(extra) === 0) return this.join(first, this.separate(missed, no), yes, no);
    if (countCases(missed) === 0) return this.join(first, this.separate(extra, yes), yes, no);
    const wrong = or(missed, extra);
    const right = andNot(or(yes, no), wrong);
    const rightToo = where(right, term, !side);
    const flip =
      countCases(rightToo) === 0
        ? term
        : this.join(term, this.separate(wrong, rightToo), wrong, right);
    return this.join(first, flip, yes, no);
  }

  private chooseSplit(yes: CaseSet, no: CaseSet): Split {
    const [allYes, allNo] = [countCases(yes), countCases(no)];
    const ways: Split[] = [];
    this.terms.forEach((term, index) => {
      const [onYes, onNo] = [countCommon(term.on, yes), countCommon(term.on, no)];
      if (onYes + onNo === 0 || onYes + onNo === allYes + allNo) return;
      const [ifOn, ifOff] = [bitsToTell(onYes, onNo), bitsToTell(allYes - onYes, allNo - onNo)];
      // Each side that is still mixed takes a gate to join it to the rest.
      const gates = (this.needs[index]?.length ?? 0) + Math.sign(ifOn) + Math.sign(ifOff);
      const cost = ifOn + ifOff + GATE_COST * gates;
      ways.push({ term, side: ifOn > ifOff, cost });
      if (ifOn > 0 && ifOff > 0) ways.push({ term, side: ifOn <= ifOff, cost });
    });
    ways.sort((a, b) => a.cost - b.cost);
    if (ways[0].cost === 0) return ways[0];
    const way = ways[Math.min(this.picks[this.splits++] ?? 0, ways.length - 1)];
    this.payFor(way.term);
    return way;
  }

  private payFor(term: Term): void {
    const gates = this.needs[this.terms.indexOf(term)] ?? [];
    if (gates.length === 0) return;
    for (const gate of gates) this.paidFor.add(gate);
    this.needs = this.needs.map((nodes) => nodes.filter((node) => !this.paidFor.has(node)));
  }

  /** The one gate that separates the cases, given two terms that together tell them apart. */
  private join(one: Term, other: Term, yes: CaseSet, no: CaseSet): Term {
    const candidate = (gate: GateName, a: Term, b: Term): Term => ({
      node: { gate, a: a.node, b: b.node },
      on: SET_GATES[gate](a.on, b.on),
    });
    const term = [
      ...(["and", "or", "xor", "andNot"] as const).map((gate) => candidate(gate, one, other)),
      candidate("andNot", other, one),
    ].find(({ on }) => {
      const agreeing = countCommon(on, yes) + countCases(andNot(no, on));
      return agreeing === 0 || agreeing === countCases(yes) + countCases(no);
    })!;
    this.terms.push(term);
    return term;
  }
}
