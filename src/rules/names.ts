/**
 * Rules by the names that people give them, as Golly's help, LifeWiki's list of Life-like rules and
 * Mirek Wójtowicz's MCell lexicon record them. Each rule is in its standard spelling.
 */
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
  ["B37/S23", "DryLife"],
  ["B38/S23", "Pedestrian Life"],
  ["B3/S238", "EightLife"],
  ["B38/S238", "HoneyLife"],
  ["B368/S238", "LowDeath"],
  ["B357/S238", "Pseudo Life"],
  ["B3/S13", "LowLife"],
  ["B3/S023", "DotLife"],
  ["B3/S12", "Flock"],
  ["B3/S1234", "Mazectric"],
  ["B3/S45678", "Coral"],
  ["B345/S5", "LongLife"],
  ["B345/S4567", "Assimilation"],
  ["B34/S456", "Bacteria"],
  ["B357/S1358", "Amoeba"],
  ["B3678/S235678", "Stains"],
  ["B378/S235678", "Coagulations"],
  ["B45678/S2345", "Walled Cities"],
  ["B4678/S35678", "Anneal"],
  ["B5678/S45678", "Vote"],
  ["B1357/S02468", "Fredkin"],
  ["B1/S1", "Gnarl"],
  ["B2/S0", "Live Free or Die"],
  ["B234/S", "Serviettes", "Persian Rug"],
  ["B25678/S5678", "Iceballs"],
  ["B0123478/S01234678", "AntiLife"],
  ["B2/S/C3", "Brian's Brain"],
  ["B2/S345/C4", "Star Wars"],
  ["B3457/S2367/C5", "Banners"],
  ["B34678/S234/C24", "Bloomerang"],
  ["B378/S124567/C4", "Caterpillars"],
  ["B2/S23/C8", "Cooties"],
  ["B13/S2/C21", "Fireworks"],
  ["B34/S12/C3", "Frogs"],
  ["B45678/S12345/C8", "Lava"],
  ["B458/S012345/C3", "Lines"],
  ["B2/S3456/C6", "Sticks"],
  ["B26/S345/C5", "Transers"],
  ["B2356/S1456/C16", "Xtasy"],
  ["R5,C0,M1,S34..58,B34..45,NM", "Bosco's rule", "Bosco", "Bugs"],
  ["R10,C0,M1,S123..212,B123..170,NM", "Bugsmovie"],
  ["R8,C0,M0,S163..223,B74..252,NM", "Globe"],
  ["R4,C0,M1,S41..81,B41..81,NM", "Majority"],
  ["R7,C0,M1,S113..225,B113..225,NM", "Majorly"],
  ["R10,C255,M1,S2..3,B3..3,NM", "ModernArt"],
  ["R7,C0,M1,S100..200,B75..170,NM", "Waffle"],
];

const keyOf = (name: string): string => name.toLowerCase().replace(/[\s&_'’-]/g, "");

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
