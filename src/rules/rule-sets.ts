// Sets of rules, such as B3/S*, B3[678]/S23[8] and W*. A spec holds them as they are spelled here.
import { InputError, quoted } from "../input/input-error.js";
import { splitList } from "../input/lists.js";
import type { TypedList } from "../input/lists.js";
import { ELEMENTARY_RULES } from "./line-rule.js";
import { ruleNamed } from "./names.js";
import { wordsOfRangeRule } from "./range-rule.js";
import { formatRule, parseRule } from "./rule.js";

/** Counts of neighbours, with bit `n` for the count `n`. */
type Counts = number;

const ALL_COUNTS: Counts = 0x1ff;

/** The births or the survivals of a set. No count is in both fields. */
interface Half {
  readonly always: Counts;
  readonly optional: Counts;
}

type RuleSet = readonly [birth: Half, survival: Half];

/** The same orders as a single rule may have. */
const SPELLINGS = [
  /^b(?<birth>[^s/]*)\/?s(?<survival>[^/]*)$/i,
  /^s(?<survival>[^b/]*)\/?b(?<birth>[^/]*)$/i,
  /^(?<survival>[^/]*)\/(?<birth>[^/]*)$/,
];

const EXAMPLES = "Write a set as B3/S*, B*/S*, B3[678]/S23[8] or W*.";

/** Nothing else that stands for a rule has any of these. Parentheses and braces are slips. */
const looksLikeSet = (text: string): boolean => /[*[\]]|^[bs\d/]*[({?]/i.test(text);

/** Of an item of a spec. */
export const isRuleSet = (item: string): boolean => /[*[]/.test(item);

const ALL_ELEMENTARY = "W*";

const isGridSet = (item: string): boolean => isRuleSet(item) && item !== ALL_ELEMENTARY;

/** The first rule of a set. A single rule is its own. */
export const firstOfSet = (item: string): string =>
  item === ALL_ELEMENTARY ? "W0" : item.replace(/\[.*?\]|\*/g, "");

/** The digits of a B/S rule's births and survivals. A rule of another family has none. */
export const halvesOf = (rule: string): string[] | undefined =>
  /^B(\d*)\/S(\d*)$/.exec(rule)?.slice(1);

/** Rules and sets in their one spelling, sorted. One that a set of the list holds whole is dropped. */
export function parseRuleList(list: TypedList): string[] {
  const spelled = splitRules(list).map((text) => {
    if (text.toUpperCase() === ALL_ELEMENTARY) return ALL_ELEMENTARY;
    return looksLikeSet(text) ? formatSet(parseSet(text)) : formatRule(parseRule(text));
  });
  const items = [...new Set(spelled)].sort();
  const sets = new Map(items.filter(isGridSet).map((item) => [item, parseSet(item)]));
  if (sets.size > MOST_SETS) {
    throw new InputError(`${sets.size} sets are over the limit of ${MOST_SETS}. Use wider ones.`);
  }
  const all = [...sets.values()];
  return items.filter((item) => {
    if (/^W\d/.test(item)) return !items.includes(ALL_ELEMENTARY);
    if (sets.size === 0 || !(sets.has(item) || halvesOf(item))) return true;
    const own = sets.get(item) ?? parseSet(item);
    return !all.some((set) => set !== own && holds(set, own));
  });
}

/** The most words in the name of a rule. */
const LONGEST_NAME = 4;

/**
 * Commas and spaces set rules apart, except within a name or a Larger than Life rule, around a slash,
 * and between a rule's B and its S.
 */
function splitRules(list: TypedList): string[] {
  const text = [list].flat().join(" ").replace(/\s+/g, " ");
  const words = splitList(
    text
      .replace(/ \/ /g, "/")
      .replace(/\brule (?=\d+(?![^ ,;]))/gi, "W")
      .replace(/(?<![^ ,;])(b[^ ,;/s]*)[ ,;]+(?=s(?:\d[^ ,;/b]*)?(?![^ ,;]))/gi, "$1/"),
  );
  const rules: string[] = [];
  for (let at = 0, length; at < words.length; at += length) {
    length = Math.min(LONGEST_NAME, words.length - at);
    while (length > 1 && !ruleNamed(words.slice(at, at + length).join(""))) length--;
    const parts = wordsOfRangeRule(words, at);
    length = Math.max(length, parts);
    rules.push(words.slice(at, at + length).join(parts > 0 ? "," : " "));
  }
  return rules;
}

/** One for each way to be born, which is more than anyone has to type. */
const MOST_SETS = 512;

/** A sweep asks for its rules many times, and listing every rule takes a tenth of a second. */
let latest: { key: string; rules: readonly string[] } | undefined;

/** Each rule of a list once, in the order of their texts, as if the list had named them all. */
export function expandRules(items: readonly string[]): readonly string[] {
  if (!items.some(isRuleSet)) return items;
  const key = items.join();
  if (latest?.key !== key) latest = { key, rules: listRules(items) };
  return latest.rules;
}

function listRules(items: readonly string[]): string[] {
  const isWanted = new Uint8Array(2 ** 18);
  for (const [birth, survival] of items.filter(isGridSet).map(parseSet)) {
    const survivals = choicesOf(survival);
    for (const born of choicesOf(birth)) {
      for (const stays of survivals) isWanted[(born << 9) | stays] = 1;
    }
  }
  const digits = Array.from({ length: ALL_COUNTS + 1 }, (_, counts) => digitsOf(counts));
  const rules = items.filter((item) => !isRuleSet(item));
  if (items.includes(ALL_ELEMENTARY))
    rules.push(...Array.from({ length: ELEMENTARY_RULES }, (_, number) => `W${number}`));
  isWanted.forEach((wanted, rule) => {
    // Joining makes a flat string, where adding would keep its pieces too.
    if (wanted) rules.push(["B", digits[rule >> 9], "/S", digits[rule & ALL_COUNTS]].join(""));
  });
  return rules.sort().filter((rule, index) => rule !== rules[index - 1]);
}

function choicesOf({ always, optional }: Half): Counts[] {
  const all = Array.from({ length: ALL_COUNTS + 1 }, (_, counts) => counts);
  return all.filter((counts) => (counts & ~optional) === always);
}

const holds = (outer: RuleSet, inner: RuleSet): boolean =>
  outer.every(
    ({ always, optional }, half) =>
      (inner[half].always & ~optional) === always && (inner[half].optional & ~optional) === 0,
  );

function parseSet(text: string): RuleSet {
  const refuse = (reason: string): never => {
    throw new InputError(`${quoted(text)} is not a set of rules: ${reason}`);
  };
  const brackets = text.replace(/[^[\]]/g, "").replaceAll("[]", "");
  if (brackets === "[") {
    refuse("its [ is not closed. Put only digits in brackets, without commas or spaces: B3[678].");
  }
  if (brackets !== "") refuse(`its brackets do not pair up. ${EXAMPLES}`);
  const parts = SPELLINGS.map((spelling) => spelling.exec(text)?.groups).find(Boolean);
  if (!parts) return refuse(`it needs births and survivals, and nothing more. ${EXAMPLES}`);
  return [parseHalf(parts.birth, refuse), parseHalf(parts.survival, refuse)];
}

function parseHalf(text: string, refuse: (reason: string) => never): Half {
  let [always, optional] = [0, 0];
  for (const [piece, inside] of text.matchAll(/\[([^\]]*)\]|./gsu)) {
    if (inside === "") refuse("its brackets are empty. Put digits in them, or leave them out.");
    if (inside !== undefined) optional |= parseBracket(inside, refuse);
    else if (piece !== "*") always |= parseCount(piece, refuse);
  }
  if ((always & optional) !== 0) {
    refuse(`${digitsOf(always & optional)[0]} stands both in brackets and outside. Keep one.`);
  }
  return { always, optional: text.includes("*") ? ALL_COUNTS & ~always : optional };
}

/** As in a shell, 1-8 stands for all those digits. */
function parseBracket(text: string, refuse: (reason: string) => never): Counts {
  let counts = 0;
  for (const [, from, to = from] of text.matchAll(/(.)(?:-(.))?/gsu)) {
    const [lowest, highest] = [parseCount(from, refuse), parseCount(to, refuse)];
    if (lowest > highest) refuse(`the range ${from}-${to} runs backwards. Write ${to}-${from}.`);
    counts |= 2 * highest - lowest;
  }
  return counts;
}

function parseCount(letter: string, refuse: (reason: string) => never): Counts {
  if (/[0-8]/.test(letter)) return 1 << Number(letter);
  if (/[[\]]/.test(letter)) refuse("close each bracket before the survivals begin: B[36]/S[23].");
  if (/[(){}]/.test(letter)) refuse(`its brackets must be square. ${EXAMPLES}`);
  return refuse(
    `${quoted(letter)} is not a count from 0 to 8. Sets cover only plain B/S rules. ${EXAMPLES}`,
  );
}

const digitsOf = (counts: Counts): string =>
  "012345678".replace(/\d/g, (digit) => ((counts >> Number(digit)) & 1 ? digit : ""));

function formatHalf({ always, optional }: Half): string {
  if (optional === 0) return digitsOf(always);
  return digitsOf(always) + (optional === ALL_COUNTS ? "*" : `[${digitsOf(optional)}]`);
}

const formatSet = ([birth, survival]: RuleSet): string =>
  `B${formatHalf(birth)}/S${formatHalf(survival)}`;
