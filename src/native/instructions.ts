// What each WebAssembly instruction that the kernels use is in C, with the vector extensions of gcc
// and clang. The meanings are from https://webassembly.github.io/spec/core/exec/numerics.html.
import { Unavailable } from "./unavailable.js";

/** One use of an instruction, such as `(i16x8.replace_lane 3 vector value)`. */
interface Use {
  /** The size of its integers, or of each part of its vectors. */
  readonly bits: number;
  /** What stands between its name and its operands, besides an offset. */
  readonly words: readonly string[];
  readonly offset: string;
  readonly vectorBytes: number;
}

type Table = Readonly<Record<string, (use: Use, ...operands: string[]) => string>>;

const at = (type: string, { offset }: Use, address: string): string =>
  `AT(${type}, ${address}, ${offset})`;

const operators = (
  signs: Readonly<Record<string, string>>,
  write: (use: Use, a: string, sign: string, b: string) => string,
): Table =>
  Object.fromEntries(
    Object.entries(signs).map(([name, sign]) => [name, (use, a, b) => write(use, a, sign, b)]),
  );

const ARITHMETIC = { add: "+", sub: "-", mul: "*" };
const LOGIC = { and: "&", or: "|", xor: "^" };
const SHIFTS = { shl: "<<", shr_u: ">>" };

/** `i32` and `i64`. Both are kept unsigned, so that they wrap around as WebAssembly's do. */
const INTEGERS: Table = {
  ...operators(
    { ...ARITHMETIC, ...LOGIC, div_u: "/", rem_u: "%" },
    (_, a, sign, b) => `(${a} ${sign} ${b})`,
  ),
  ...operators(SHIFTS, ({ bits }, a, sign, b) => `(${a} ${sign} (${b} & ${bits - 1}))`),
  ...operators(
    { eq: "==", ne: "!=", lt_u: "<", le_u: "<=", gt_u: ">", ge_u: ">=" },
    (_, a, sign, b) => `(u32)(${a} ${sign} ${b})`,
  ),
  ...operators(
    { lt_s: "<", le_s: "<=", gt_s: ">", ge_s: ">=" },
    ({ bits }, a, sign, b) => `(u32)((s${bits})${a} ${sign} (s${bits})${b})`,
  ),
  shr_s: ({ bits }, a, b) => `(u${bits})((s${bits})${a} >> (${b} & ${bits - 1}))`,
  const: ({ bits, words }) => `(u${bits})${words[0]}`,
  eqz: (_, a) => `(u32)!${a}`,
  rotl: ({ bits }, a, b) => `rotl${bits}(${a}, ${b})`,
  ctz: ({ bits }, a) => `ctz${bits}(${a})`,
  popcnt: ({ bits }, a) => `(u${bits})__builtin_popcountll(${a})`,
  extend_i32_u: (_, a) => `(u64)${a}`,
  wrap_i64: (_, a) => `(u32)${a}`,
  load: (use, address) => at(`u${use.bits}`, use, address),
  load8_u: (use, address) => `(u32)${at("u8", use, address)}`,
  load16_u: (use, address) => `(u32)${at("u16", use, address)}`,
  store: (use, address, value) => `${at(`u${use.bits}`, use, address)} = ${value}`,
  store8: (use, address, value) => `${at("u8", use, address)} = ${value}`,
  store16: (use, address, value) => `${at("u16", use, address)} = ${value}`,
};

const loadPart =
  (bits: number): Table[string] =>
  (use, address, vector) =>
    `replace${bits}(${vector}, ${use.words[0]}, ${at(`u${bits}`, use, address)})`;

/** `v128`: a vector as a whole. */
const VECTORS: Table = {
  ...operators(LOGIC, (_, a, sign, b) => `(${a} ${sign} ${b})`),
  not: (_, a) => `(~${a})`,
  andnot: (_, a, b) => `(${a} & ~${b})`,
  bitselect: (_, then, otherwise, where) => `choose(${where}, ${then}, ${otherwise})`,
  ternary: ({ words }, a, b, c) => `TERNARY(${a}, ${b}, ${c}, ${words[0]})`,
  any_true: (_, a) => `any_true(${a})`,
  // A wider vector has the constant in each 16 of its bytes.
  const: ({ words: [shape, ...parts], vectorBytes }) => {
    const repeated = Array<string[]>(vectorBytes / 16).fill(parts);
    return `(vector)(parts${bitsOf(shape)}){${repeated.join()}}`;
  },
  load: (use, address) => at("vector", use, address),
  store: (use, address, value) => `${at("vector", use, address)} = ${value}`,
  load32_splat: (use, address) => `splat32(${at("u32", use, address)})`,
  load8_lane: loadPart(8),
  load16_lane: loadPart(16),
  load32_lane: loadPart(32),
  store32_lane: (use, address, vector) =>
    `${at("u32", use, address)} = ((parts32)${vector})[${use.words[0]}]`,
};

const helper =
  (name: string): Table[string] =>
  ({ bits }, ...operands) =>
    `${name}${bits}(${operands.join(", ")})`;

/** `i8x16`, `i16x8` and `i32x4`: each part of a vector by itself. */
const PARTS: Table = {
  ...operators(
    { ...ARITHMETIC, eq: "==", le_u: "<=" },
    ({ bits }, a, sign, b) => `(vector)((parts${bits})${a} ${sign} (parts${bits})${b})`,
  ),
  ...operators(
    SHIFTS,
    ({ bits }, a, sign, b) => `(vector)((parts${bits})${a} ${sign} (u${bits})(${b} & ${bits - 1}))`,
  ),
  splat: helper("splat"),
  bitmask: helper("bitmask"),
  popcnt: helper("popcnt"),
  avgr_u: helper("average"),
  extract_lane: ({ bits, words }, a) => `(u32)((parts${bits})${a})[${words[0]}]`,
  replace_lane: ({ bits, words }, a, value) => `replace${bits}(${a}, ${words[0]}, ${value})`,
  // A wider vector is shuffled in the same way within each 16 of its bytes.
  shuffle: ({ words, vectorBytes }, a, b) => {
    const picks = Array.from({ length: vectorBytes }, (_, byte) => {
      const pick = Number(words[byte % 16]);
      return (pick < 16 ? 0 : vectorBytes) + (byte - (byte % 16)) + (pick % 16);
    });
    return `SHUFFLE(${a}, ${b}, ${picks.join()})`;
  },
};

const bitsOf = (shape: string): number => parseInt(shape.slice(1));

export function instructionInC(
  instruction: string,
  immediates: readonly string[],
  operands: readonly string[],
  vectorBytes: number,
): string {
  const [shape, name] = instruction.split(".");
  const table = shape === "v128" ? VECTORS : shape.includes("x") ? PARTS : INTEGERS;
  if (!Object.hasOwn(table, name))
    throw new Unavailable(`the instruction ${instruction} has no C.`);
  const offset = immediates.at(0)?.split("offset=").at(1);
  const words = offset === undefined ? immediates : immediates.slice(1);
  return table[name](
    { bits: bitsOf(shape), words, offset: offset ?? "0", vectorBytes },
    ...operands,
  );
}
