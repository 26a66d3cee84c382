import { createInterface } from "node:readline";
import { InputError } from "../../input/input-error.js";
import { LIMITS } from "../../input/limits.js";
import { parseWhole } from "../../input/values.js";
import { ACTION_WORDS, describeLineRule } from "../../life/life-game.js";
import { World } from "../../players/world.js";
import { ACTION_CODES, actionRule } from "../../rules/line-rule.js";
import { notify } from "../output.js";
import { stopProgress } from "../progress.js";

export interface LineJob {
  readonly world: World;
  readonly generations: number;
}

/** Asks for a game of one-dimensional Life, and gives the rules to `show` once they are known. */
export async function interview(show: (text: string) => void): Promise<LineJob> {
  stopProgress();
  const answers = new Answers();
  try {
    const cols = await answers.ask("Number of cells", 1, LIMITS.side);
    const mostNeighbors = Math.min(cols - 1, LIMITS.lineNeighbors);
    const left = await answers.ask("Neighbours to the left", 0, mostNeighbors);
    const right = await answers.ask("Neighbours to the right", 0, mostNeighbors - left);

    notify(`Actions: ${[...ACTION_WORDS].map(([code, word]) => `${code} ${word}`).join(", ")}`);
    const actions: number[] = [];
    for (let count = 0; count <= left + right; count++) {
      actions.push(await answers.ask(`Action for ${count} alive`, 0, ACTION_CODES.switch));
    }
    const rule = actionRule(left, right, actions);
    const world = new World({ rule, boundary: "dead", rows: 1, cols });

    for (;;) {
      const position = await answers.ask(`Live position (1 to ${cols}, or 0 to end)`, 0, cols);
      if (position === 0) break;
      world.cells.set(0, position - 1, true);
    }

    for (const text of describeLineRule(rule)) show(text);
    return { world, generations: await answers.ask("Generations", 1, LIMITS.generations) };
  } finally {
    answers.close();
  }
}

/** The words of standard input, whether typed one to a prompt or piped all at once. */
class Answers {
  private readonly input = createInterface({ input: process.stdin, terminal: false });
  private readonly replies = this.input[Symbol.asyncIterator]();
  /** The words of the latest reply that are still unused, in reverse so that pop gives the next. */
  private waiting: string[] = [];

  async ask(question: string, min: number, max: number): Promise<number> {
    for (;;) {
      const word = await this.next(question);
      try {
        return parseWhole(word, min, max);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        notify(error.message);
      }
    }
  }

  close(): void {
    this.input.close();
    // A pipe that its writer keeps open would keep the process alive.
    process.stdin.destroy();
  }

  private async next(question: string): Promise<string> {
    // A terminal shows what is typed. Otherwise the answer is shown here, to complete its prompt.
    const terminalEchoes = process.stdin.isTTY && this.waiting.length === 0;
    process.stderr.write(`${question}: `);
    while (this.waiting.length === 0) {
      const reply = await this.replies.next();
      if (reply.done) {
        notify("");
        throw new InputError(`the input ended before an answer to "${question}".`);
      }
      this.waiting = reply.value.match(/\S+/g)?.reverse() ?? [];
    }
    const word = this.waiting.pop()!;
    if (!terminalEchoes) notify(/^\d+$/.test(word) ? word : "");
    return word;
  }
}
