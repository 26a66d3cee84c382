/**
 * All that a circuit may do. A wire carries one bit for each of many cells, and a gate works on all
 * of them at once. A circuit cannot look inside a wire, so the same one can be printed as
 * WebAssembly (`Code` does that), printed in another language, or computed on the spot.
 */
export interface Gates<Wire> {
  /** The wires that are 0, and 1, for every cell. */
  readonly none: Wire;
  readonly all: Wire;
  readonly not: (a: Wire) => Wire;
  readonly and: (a: Wire, b: Wire) => Wire;
  readonly or: (a: Wire, b: Wire) => Wire;
  readonly xor: (a: Wire, b: Wire) => Wire;
  /** `a` and not `b`. */
  readonly andNot: (a: Wire, b: Wire) => Wire;
  readonly choose: (where: Wire, then: Wire, otherwise: Wire) => Wire;
  /** Only some processors have this gate. Circuits are shorter with it, and do without elsewhere. */
  readonly ternary?: Ternary<Wire> | undefined;
  /** Computes a wire at this point. Without this, its gates are printed again at every use. */
  keep(wire: Wire): Wire;
}

/** Any function of three wires. The result is bit `4a + 2b + c` of `table`, as in `vpternlog`. */
export type Ternary<Wire> = (table: number, a: Wire, b: Wire, c: Wire) => Wire;

/** A small number for each cell, as a wire for each binary digit, the lowest first. */
export type Digits<Wire> = readonly Wire[];

/** Adds by ripple carry, where `a` has at least as many digits as `b`. The sum has one more. */
export function addDigits<Wire>(
  gates: Gates<Wire>,
  a: Digits<Wire>,
  b: Digits<Wire>,
): Digits<Wire> {
  let carry: Wire | undefined;
  const sum = a.map((digit, index) => {
    // The lowest digit has no carry, and those past the end of `b` have only the carry.
    const [second, third] = [b.at(index), carry].filter((each) => each !== undefined);
    const half = gates.keep(gates.xor(digit, second));
    const both = gates.and(digit, second);
    carry = gates.keep(third === undefined ? both : gates.or(both, gates.and(half, third)));
    return third === undefined ? half : gates.keep(gates.xor(half, third));
  });
  return [...sum, carry ?? gates.none];
}

/** Adds `by` to the counts of the cells that are set in `where`. The result must fit the digits. */
export function changeCount<Wire>(
  gates: Gates<Wire>,
  count: Digits<Wire>,
  by: 1 | -1,
  where: Wire,
): Digits<Wire> {
  let flips = gates.keep(where);
  return count.map((digit) => {
    const changed = gates.keep(gates.xor(digit, flips));
    // Going up, a digit that was 1 carries to the next. Going down, one that was 0 borrows from it.
    flips = gates.keep(by === 1 ? gates.and(flips, digit) : gates.andNot(flips, digit));
    return changed;
  });
}

/** A truth table, indexed by its inputs as binary digits. Undefined marks what cannot happen. */
export type TruthTable = readonly (boolean | undefined)[];

/** A wire, or its opposite. The gate that reads it can nearly always take the NOT in for nothing. */
interface Signal<Wire> {
  readonly wire: Wire;
  readonly negated: boolean;
}

const plain = <Wire>(wire: Wire): Signal<Wire> => ({ wire, negated: false });
const negate = <Wire>({ wire, negated }: Signal<Wire>): Signal<Wire> => ({
  wire,
  negated: !negated,
});

/**
 * Builds any truth table from gates. The table is split into the half where its last input is off
 * and the half where it is on, each half is built in the same way, and the input chooses between
 * them. A choice costs three gates, so halves that agree, oppose each other or are constant are
 * joined by one gate or none. Where there are ternary gates, one does the last three inputs.
 */
export function fromTruthTable<Wire>(
  gates: Gates<Wire>,
  inputs: Digits<Wire>,
  table: TruthTable,
): Wire {
  const { and, or, xor, andNot } = gates;
  const built = new Map<string, Signal<Wire>>();

  const build = (part: TruthTable): Signal<Wire> => {
    if (!part.includes(true)) return plain(gates.none);
    if (!part.includes(false)) return plain(gates.all);
    const known = built.get(part.join());
    if (known) return known;
    const { wire, negated } = split(part);
    const signal = { wire: gates.keep(wire), negated };
    built.set(part.join(), signal).set(invert(part).join(), negate(signal));
    return signal;
  };

  const onlyWhere = (input: Wire, { wire, negated }: Signal<Wire>): Signal<Wire> =>
    plain(negated ? andNot(input, wire) : and(input, wire));
  const exceptWhere = (input: Wire, { wire, negated }: Signal<Wire>): Signal<Wire> =>
    negated ? negate(plain(or(input, wire))) : plain(andNot(wire, input));
  const choose = (input: Wire, on: Signal<Wire>, off: Signal<Wire>): Signal<Wire> => ({
    wire:
      on.negated === off.negated
        ? gates.choose(input, on.wire, off.wire)
        : andNot(or(input, off.wire), and(input, on.wire)),
    negated: off.negated,
  });

  const split = (part: TruthTable): Signal<Wire> => {
    if (gates.ternary && part.length === 8) {
      const bits = part.reduce((sum, entry, index) => (entry ? sum + 2 ** index : sum), 0);
      return plain(gates.ternary(bits, inputs[2], inputs[1], inputs[0]));
    }
    const input = inputs[Math.log2(part.length) - 1];
    const [off, on] = [part.slice(0, part.length / 2), part.slice(part.length / 2)];
    const either = merge(off, on);
    if (either) return build(either);
    if (!off.includes(true) && !on.includes(false)) return plain(input);
    if (!off.includes(false) && !on.includes(true)) return negate(plain(input));
    if (!off.includes(true)) return onlyWhere(input, build(on));
    if (!on.includes(true)) return exceptWhere(input, build(off));
    if (!off.includes(false)) return negate(onlyWhere(input, negate(build(on))));
    if (!on.includes(false)) return negate(exceptWhere(input, negate(build(off))));
    const opposed = merge(off, invert(on));
    if (!opposed) return choose(input, build(on), build(off));
    const { wire, negated } = build(opposed);
    return { wire: xor(input, wire), negated };
  };

  const { wire, negated } = build(table);
  return negated ? gates.not(wire) : wire;
}

const invert = (table: TruthTable): TruthTable =>
  table.map((entry) => (entry === undefined ? undefined : !entry));

/** One table that serves for both, unless they contradict each other. */
function merge(a: TruthTable, b: TruthTable): TruthTable | undefined {
  const merged = a.map((entry, index) => entry ?? b[index]);
  return b.every((entry, index) => entry === undefined || entry === merged[index])
    ? merged
    : undefined;
}
