// Prints a kernel's WebAssembly text as C, instruction by instruction.
import parse from "watr/parse";
import { textOf } from "../kernels/code.js";
import type { Routine } from "../kernels/code.js";
import type { Processor } from "../kernels/kernels.js";
import { instructionInC } from "./instructions.js";
import { vectorPrelude } from "./prelude.js";

/** A kernel as a board asks for it. Its `vectorBytes` are its own, and may be below the processor's. */
export interface KernelText extends Processor {
  readonly routines: readonly Routine[];
  /** The names of the constants, in the order in which a mailbox holds them. */
  readonly constants: readonly string[];
}

/**
 * A mailbox is all that passes between a started kernel and its caller. After the address of its
 * memory, it holds these 32-bit words.
 */
export const MAILBOX = { result: 2, arguments: 3, constants: 9 } as const;

/** An instruction: its name, then words such as `offset=16`, then its operands. */
type Tree = [name: string, ...parts: (string | Tree)[]];

const TYPES: Readonly<Record<string, string>> = { i32: "u32", i64: "u64", v128: "vector" };

/**
 * C that needs no header. For each routine it has a function `enter_NAME(mailbox)`, and the macro
 * `EACH_ROUTINE(DO)` applies `DO` to all the names in order.
 */
export function printC({ routines, constants, vectorBytes, hasTernary }: KernelText): string {
  const signatureOf = ({ name, parameters }: Routine): string => {
    const rest = parameters.map((parameter) => `, u32 local_${parameter}`).join("");
    return `static u32 run_${name}(u8 *memory, const u32 *constants${rest})`;
  };
  // Copies of the constants can stay in registers, since no store could change them.
  const copies = constants.map((name, index) => `const u32 ${name}_ = constants[${index}];`);
  const functionOf = (routine: Routine): string => {
    const [, , ...body] = parse(textOf(routine, hasTernary)) as Tree;
    const statements = new Printer(vectorBytes).statements(body);
    return [`${signatureOf(routine)} {`, ...copies, statements, "return 0;", "}"].join("\n");
  };
  const entryOf = ({ name, parameters }: Routine): string => {
    if (MAILBOX.arguments + parameters.length > MAILBOX.constants)
      throw new Error(`a mailbox has no room for the arguments of ${name}`);
    const values = parameters.map((_, index) => `, mailbox[${MAILBOX.arguments + index}]`).join("");
    return `static void enter_${name}(u32 *mailbox) {
  mailbox[${MAILBOX.result}] = run_${name}(*(u8 **)mailbox, mailbox + ${MAILBOX.constants}${values});
}`;
  };
  const entries = routines.map(({ name }) => `DO(${name})`).join(" ");
  return [
    vectorPrelude(vectorBytes),
    ...routines.map((routine) => `${signatureOf(routine)};`),
    ...routines.map(functionOf),
    ...routines.map(entryOf),
    `#define EACH_ROUTINE(DO) ${entries}\n`,
  ].join("\n");
}

class Printer {
  constructor(private readonly vectorBytes: number) {}

  statements(trees: readonly (string | Tree)[]): string {
    return trees.flatMap((tree) => this.statement(tree as Tree)).join("\n");
  }

  private statement(tree: Tree): string | [] {
    const [name, first, second] = tree;
    switch (name) {
      // These are in the function's signature already.
      case "export":
      case "param":
      case "result":
        return [];
      case "local":
        return `${TYPES[second as string]} local_${first.slice(1) as string};`;
      case "if": {
        const [, ...body] = second as Tree;
        return `if (${this.expression(first as Tree)}) {\n${this.statements(body)}\n}`;
      }
      // A loop of ours always ends with the branch that repeats it.
      case "loop": {
        const [, , condition] = tree.at(-1) as Tree;
        const body = this.statements(tree.slice(1, -1));
        return `do {\n${body}\n} while (${this.expression(condition as Tree)});`;
      }
      default:
        return `${this.expression(tree)};`;
    }
  }

  private expression([name, ...parts]: Tree): string {
    const words = parts.filter((part) => typeof part === "string");
    const operands = parts
      .filter((part) => typeof part !== "string")
      .map((part) => this.expression(part));
    const target = words.at(0)?.slice(1);
    switch (name) {
      case "local.get":
        return `local_${target}`;
      case "local.set":
        return `local_${target} = ${operands[0]}`;
      case "global.get":
        return `${target}_`;
      case "call":
        return `run_${target}(${["memory", "constants", ...operands].join(", ")})`;
      case "return":
        return `return ${operands.at(0) ?? 0}`;
      case "drop":
        return operands[0];
      case "select":
        return `(${operands[2]} ? ${operands[0]} : ${operands[1]})`;
      default:
        return instructionInC(name, words, operands, this.vectorBytes);
    }
  }
}
