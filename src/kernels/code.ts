import type { Gates, Ternary } from "./circuits/gates.js";

// Kernels are written as WebAssembly text, which is then either assembled or printed as C. In C a
// kernel may ask for vectors of 32 or 64 bytes. `v128` then means such a vector, and `i16x8.add`
// adds however many 16-bit parts it has.

/** WebAssembly text for a vector. Gates work on all its bits at once. */
export type Bits = string;

/** WebAssembly text for a 32-bit integer, or the integer itself. */
export type Int = string | number;

/** The size of a vector, unless a kernel asks for wider ones. */
export const VECTOR_BYTES = 16;

export const NONE: Bits = "(v128.const i32x4 0 0 0 0)";
export const ALL: Bits = "(v128.const i32x4 -1 -1 -1 -1)";

export const and = (a: Bits, b: Bits): Bits => `(v128.and ${a} ${b})`;
export const or = (a: Bits, b: Bits): Bits => `(v128.or ${a} ${b})`;
export const xor = (a: Bits, b: Bits): Bits => `(v128.xor ${a} ${b})`;
export const not = (a: Bits): Bits => `(v128.not ${a})`;
export const andNot = (a: Bits, b: Bits): Bits => `(v128.andnot ${a} ${b})`;
export const choose = (where: Bits, then: Bits, otherwise: Bits): Bits =>
  `(v128.bitselect ${then} ${otherwise} ${where})`;

/** WebAssembly has no such instruction, so it is written only for processors that do. */
const ternary: Ternary<Bits> = (table, a, b, c) => `(v128.ternary ${table} ${a} ${b} ${c})`;

/** Any instruction, such as `op("i32.add", at, 16)`. */
export function op(instruction: string, ...operands: Int[]): string {
  const texts = operands.map((each) => (typeof each === "number" ? `(i32.const ${each})` : each));
  return `(${instruction} ${texts.join(" ")})`;
}

const get = (local: string): string => `(local.get $${local})`;
/** One of the `constants` that the module is started with. */
export const constant = (name: string): string => `(global.get $${name})`;
export const add = (a: Int, b: Int): string => op("i32.add", a, b);
export const subtract = (a: Int, b: Int): string => op("i32.sub", a, b);
export const multiply = (a: Int, b: Int): string => op("i32.mul", a, b);
export const least = (a: Int, b: Int): string => op("select", a, b, op("i32.lt_s", a, b));
export const most = (a: Int, b: Int): string => op("select", a, b, op("i32.gt_s", a, b));
/** Widens an integer to 64 bits. */
export const long = (value: Int): string => op("i64.extend_i32_u", value);
/** A 64-bit integer whose lowest `count` bits are set, for a count from 0 to 63. */
export const lowLongBits = (count: Int): string =>
  op("i64.sub", op("i64.shl", long(1), long(count)), long(1));
export const load = (address: Int, offset: number = 0): Bits =>
  op(`v128.load offset=${offset}`, address);

/** Picks each byte of a vector: 0 to 15 from `left`, 16 to 31 from `right`. */
export function shuffleBytes(left: Bits, right: Bits, sourceOf: (byte: number) => number): Bits {
  const bytes = Array.from({ length: VECTOR_BYTES }, (_, byte) => sourceOf(byte));
  return op(`i8x16.shuffle ${bytes.join(" ")}`, left, right);
}

/** Picks four 32-bit words: 0 to 3 from `left`, 4 to 7 from `right`. */
export const shuffleWords = (left: Bits, right: Bits, words: readonly number[]): Bits =>
  shuffleBytes(left, right, (byte) => 4 * words[byte >> 2] + (byte % 4));

/** A local that can be assigned again. */
export interface Variable {
  readonly value: string;
  set(value: Int): void;
}

/**
 * The body of one WebAssembly function, written statement by statement. Circuits use it as gates.
 */
export class Code implements Gates<Bits> {
  readonly none = NONE;
  readonly all = ALL;
  readonly not = not;
  readonly and = and;
  readonly or = or;
  readonly xor = xor;
  readonly andNot = andNot;
  readonly choose = choose;
  readonly ternary: Ternary<Bits> | undefined;
  private readonly locals: string[] = [];
  private readonly statements: string[] = [];

  constructor(hasTernary: boolean) {
    this.ternary = hasTernary ? ternary : undefined;
  }

  emit(instruction: string, ...operands: Int[]): void {
    this.statements.push(op(instruction, ...operands));
  }

  variable(initial: Int, type: "v128" | "i32" | "i64" = "v128"): Variable {
    const name = `$${this.locals.length}`;
    this.locals.push(`(local ${name} ${type})`);
    const set = (value: Int): void => this.emit(`local.set ${name}`, value);
    set(initial);
    return { value: `(local.get ${name})`, set };
  }

  /** Computes a vector here and now, so that it can be used many times. */
  keep(value: Bits): Bits {
    return this.variable(value).value;
  }

  keepInt(value: Int): string {
    return this.variable(value, "i32").value;
  }

  keepLong(value: string): string {
    return this.variable(value, "i64").value;
  }

  store(address: Int, value: Bits, offset: number = 0): void {
    this.emit(`v128.store offset=${offset}`, address, value);
  }

  when(condition: Int, body: () => void): void {
    this.statements.push(`(if ${condition} (then`);
    body();
    this.statements.push("))");
  }

  /** Runs `body` once, and again for as long as the condition that it returns holds. */
  repeat(body: () => string): void {
    this.statements.push("(loop");
    this.emit("br_if 0", body());
    this.statements.push(")");
  }

  /** Counts from `start` to below `end`. The body runs at least once. */
  count(start: Int, end: Int, step: Int, body: (at: string) => void): void {
    const [limit, stride] = [this.keepInt(end), this.keepInt(step)];
    const at = this.variable(start, "i32");
    this.repeat(() => {
      body(at.value);
      at.set(add(at.value, stride));
      return op("i32.lt_u", at.value, limit);
    });
  }

  /** Visits the position of each set bit of an integer that is not 0, and uses it up. */
  eachBit(bits: Variable, visit: (position: string) => void): void {
    this.repeat(() => {
      visit(op("i32.ctz", bits.value));
      bits.set(op("i32.and", bits.value, subtract(bits.value, 1)));
      return bits.value;
    });
  }

  toString(): string {
    return [...this.locals, ...this.statements].join("\n");
  }
}

/** Fills in the body of a routine, given its parameters, and returns the text of its result. */
export type Writer = (code: Code, ...values: string[]) => string | void;

/** One of a kernel's functions. Its parameters, and its result if it has one, are 32-bit integers. */
export interface Routine {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly write: Writer;
}

/** Makes a routine of each function, with a parameter for each that the function has after `code`. */
export function routines(writers: Readonly<Record<string, Writer>>): Routine[] {
  return Object.entries(writers).map(([name, write]) => {
    const parameters = Array.from({ length: write.length - 1 }, (_, index) => `p${index}`);
    return { name, parameters, write };
  });
}

export function textOf({ name, parameters, write }: Routine, hasTernary: boolean): string {
  const code = new Code(hasTernary);
  const result = write(code, ...parameters.map(get));
  const signature = parameters.map((parameter) => `(param $${parameter} i32)`).join(" ");
  return `(func $${name} (export "${name}") ${signature} ${result ? "(result i32)" : ""}
    ${code.toString()} ${result ? op("return", result) : ""})`;
}
