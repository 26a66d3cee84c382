/** Rules by the names that people give them. Each rule is in its standard spelling. */
const NAMED: readonly (readonly [rule: string, name: string, ...others: string[]])[] = [
  ["B3/S23", "Life", "Conway"],
  ["B36/S23", "HighLife"],
  ["B2/S", "Seeds"],
  ["B3678/S34678", "Day & Night", "Day and Night"],
  ["B34/S34", "34 Life"],
  ["B36/S125", "2x2"],
  ["B35678/S5678", "Diamoeba"],
  ["B3/S012345678", "Life without Death"],
  ["B3/S12345", "Maze"],
  ["B368/S245", "Morley"],
  ["B1357/S1357", "Replicator"],
  ["B2-a/S12", "Just Friends"],
  ["B3/S2-i34q", "tlife"],
];

const keyOf = (name: string): string => name.toLowerCase().replace(/[\s&_-]/g, "");

/** By each name in lower case, without spaces and signs. */
export const NAMED_RULES: ReadonlyMap<string, string> = new Map(
  NAMED.flatMap(([rule, ...names]) => names.map((name) => [keyOf(name), rule] as const)),
);

export const ruleNamed = (name: string): string | undefined => NAMED_RULES.get(keyOf(name));

/** By the spelling of each rule that has one. */
export const RULE_NAMES: ReadonlyMap<string, string> = new Map(
  NAMED.map(([rule, name]) => [rule, name]),
);

/** Such as "B36/S23 (HighLife)". A rule without a name is just its spelling. */
export const withName = (rule: string): string =>
  RULE_NAMES.has(rule) ? `${rule} (${RULE_NAMES.get(rule)})` : rule;
