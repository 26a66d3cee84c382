import { anyOf, counted, formatCount } from "../input/input-error.js";
import { readHalves } from "../rules/grid-rule.js";
import type { Half } from "../rules/grid-rule.js";
import { ACTION_CODES, isElementary, tableOfElementary } from "../rules/line-rule.js";
import type { ActionRule, ElementaryRule } from "../rules/line-rule.js";
import { isMapRule } from "../rules/map-rule.js";
import { lettersFor } from "../rules/neighborhoods.js";
import type { Neighborhood } from "../rules/neighborhoods.js";
import { SHAPES, cellsInRange } from "../rules/range-rule.js";
import type { RangeRule } from "../rules/range-rule.js";
import { formatRule, parseRule } from "../rules/rule.js";
import type { GridRule } from "../rules/rule.js";
import { sentences } from "../stats/wording.js";

const MOST_RANGES = 12;

/** Such as "2 or 3", or "1 to 5 or 8". */
function anyCount(counts: readonly number[]): string {
  const runs: number[][] = [];
  for (const count of counts) {
    if (runs.at(-1)?.at(-1) === count - 1) runs.at(-1)!.push(count);
    else runs.push([count]);
  }
  const parts = runs.flatMap((run) =>
    run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.map(String),
  );
  return anyOf(
    parts.length > MOST_RANGES ? [...parts.slice(0, MOST_RANGES), "certain higher numbers"] : parts,
  );
}

/** What a rule does, for a reader who does not know its notation. */
export function ruleInWords(code: string): string {
  const rule = parseRule(code);
  switch (rule.kind) {
    case "grid":
      return gridRuleInWords(rule);
    case "line":
      return isElementary(rule) ? elementaryInWords(rule) : lineRuleInWords(rule);
    case "generations":
      return sentences(gridRuleInWords(rule.base), dyingInWords(rule.states));
    case "range":
      return sentences(rangeRuleInWords(rule), dyingInWords(rule.states));
  }
}

const dyingInWords = (states: number): string | false =>
  states > 2 &&
  `A cell takes ${counted(states - 2, "generation")} to die. Meanwhile it does not count as alive, and cannot come alive.`;

function rangeRuleInWords(rule: RangeRule): string {
  const [born, stays] = [rule.birth, rule.survival].map((spans) =>
    anyOf(spans.map(([least, most]) => (least < most ? `${least} to ${most}` : String(least)))),
  );
  return sentences(
    `Each cell counts the living among the ${formatCount(cellsInRange(rule))} cells of a ${SHAPES[rule.shape].name} that reaches ${rule.range} from it, ${rule.countsItself ? "itself included" : "leaving itself out"}.`,
    born ? `A dead cell comes alive at a count of ${born}.` : "No dead cell ever comes alive.",
    stays ? `A live cell stays alive at ${stays}, and otherwise dies.` : "Every live cell dies.",
  );
}

function elementaryInWords(rule: ElementaryRule): string {
  const ways = tableOfElementary(rule).flatMap((lives, three) =>
    lives ? three.toString(2).padStart(3, "0") : [],
  );
  return sentences(
    "The cells lie on a line.",
    ways.length > 0
      ? `A cell is alive next if its left neighbour, itself and its right neighbour read ${anyOf(ways)}, where 1 is alive.`
      : "Every cell is dead next.",
  );
}

const NEIGHBORS_IN_WORDS: Readonly<Record<Neighborhood["name"], string>> = {
  Moore: "",
  hexagonal:
    "The grid stands for one of hexagons: a cell's neighbours are the cells around it, except those to the north-east and south-west.",
  "von Neumann": "A cell's neighbours are only the four that share a side with it.",
};

function gridRuleInWords(rule: GridRule): string {
  if (isMapRule(rule))
    return "The rule's table says, for each way that a cell and its neighbours can be, whether the cell is alive next.";
  const { birth, survival, neighborhood } = readHalves(formatRule(rule))!;
  const [born, stays] = [birth, survival].map((half) => anyCount([...half.keys()]));
  const [ifBorn, ifStays] = [birth, survival].map(lettersInWords);
  return sentences(
    NEIGHBORS_IN_WORDS[neighborhood.name],
    birth.size > 0
      ? `A dead cell comes alive if exactly ${born} of its ${neighborhood.size} neighbours are alive${ifBorn}.`
      : "No dead cell ever comes alive.",
    survival.size === 0
      ? "Every live cell dies."
      : survival.size > neighborhood.size && !ifStays
        ? "A live cell never dies."
        : `A live cell stays alive with ${stays} live neighbours${ifStays}, and otherwise dies.`,
    ifBorn || ifStays
      ? "The letters are Alan Hensel's names for the ways in which so many neighbours can lie around a cell."
      : "",
  );
}

/** Such as " (2 only if they lie as 2c or 2e; 4 unless they lie as 4q)", or ", unless ...". */
function lettersInWords(half: Half): string {
  const limits = [...half].flatMap(([count, letters]) => {
    const others = lettersFor(count).filter((letter) => !letters.includes(letter));
    const [how, named] =
      others.length < letters.length ? ["unless", others] : ["only if", Array.from(letters)];
    const ways = anyOf(named.map((letter) => count + letter));
    return letters
      ? { count, limit: `${how} ${count === 1 ? "it lies" : "they lie"} as ${ways}` }
      : [];
  });
  if (limits.length === 0) return "";
  if (half.size === 1) return `, ${limits[0].limit.replace(/^only/, "and only")}`;
  return ` (${limits.map(({ count, limit }) => `${count} ${limit}`).join("; ")})`;
}

const EFFECTS: Readonly<Record<keyof typeof ACTION_CODES, string>> = {
  kill: "is dead next",
  makeAlive: "is alive next",
  stay: "stays as it is",
  switch: "switches between dead and alive",
};

function lineRuleInWords({ left, right, actions }: ActionRule): string {
  const effects = Object.entries(EFFECTS).flatMap(([action, effect]) => {
    const code = ACTION_CODES[action as keyof typeof ACTION_CODES];
    const counts = [...actions.keys()].filter((count) => actions[count] === code);
    return counts.length > 0 ? `with ${anyCount(counts)} it ${effect}` : [];
  });
  return `The cells lie on a line. Each counts the living among ${counted(left, "neighbour")} to its left and ${right} to its right: ${effects.join("; ")}.`;
}
