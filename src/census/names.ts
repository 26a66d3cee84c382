import { fillsEmptySpace } from "../rules/grid-rule.js";
import { follow } from "../objects/cycle.js";
import { bitmapOfCells, sameCells } from "../cells/bitmap.js";
import { stepOnPlane } from "../objects/step.js";
import { LIFE, parseRule } from "../rules/rule.js";
import { cellsOfApgcode } from "./apgcode.js";

/** The commonest objects of Life, by the names that LifeWiki and Catagolue give them. */
export const COMMON_NAMES: Readonly<Record<string, string>> = {
  // Spaceships
  xq4_153: "glider",
  xq4_6frc: "lightweight spaceship",
  xq4_27dee6: "middleweight spaceship",
  xq4_27deee6: "heavyweight spaceship",
  // Oscillators
  xp2_7: "blinker",
  xp2_7e: "toad",
  xp2_318c: "beacon",
  xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: "pulsar",
  xp15_4r4z4r4: "pentadecathlon",
  xp2_2a54: "clock",
  xp2_31ago: "bipole",
  xp2_0g0k053z32: "quadpole",
  xp2_g0k053z11: "tripole",
  xp2_rhewehr: "spark coil",
  xp4_37bkic: "mold",
  xp8_gk2gb3z11: "figure eight",
  xp30_w33z8kqrqk8zzzx33: "trans-queen bee shuttle",
  xp30_w33z8kqrqk8zzzw33: "cis-queen bee shuttle",
  xp5_idiidiz01w1: "octagon 2",
  // Still lifes
  xs4_33: "block",
  xs6_696: "beehive",
  xs7_2596: "loaf",
  xs5_253: "boat",
  xs6_356: "ship",
  xs4_252: "tub",
  xs8_6996: "pond",
  xs7_25ac: "long boat",
  xs12_g8o653z11: "ship-tie",
  xs6_25a4: "barge",
  xs14_g88m952z121: "half-bakery",
  xs8_69ic: "mango",
  xs7_178c: "eater 1",
  xs8_25ak8: "long barge",
  xs6_39c: "aircraft carrier",
  xs14_69bqic: "paperclip",
  xs8_35ac: "long ship",
  xs9_31ego: "integral sign",
  xs8_3pm: "shillelagh",
  xs10_g8o652z01: "boat-tie",
  xs6_bd: "snake",
  xs14_g88b96z123: "big S",
  xs16_g88m996z1221: "bi-pond",
  xs9_178ko: "trans-boat with tail",
  xs11_g8o652z11: "boat tie ship",
  xs9_4aar: "hat",
  xs10_35ako: "very long ship",
  xs9_25ako: "very long boat",
  xs8_178k8: "tub with tail",
  xs12_raar: "mirrored table",
  xs18_rhe0ehr: "dead spark coil",
  xs8_312ko: "canoe",
  xs16_j1u0696z11: "beehive on dock",
  xs14_6970796: "cis-mirrored bun",
  xs15_354cgc453: "moose antlers",
  xs10_32qr: "block on table",
  xs14_j1u066z11: "block on dock",
  xs16_69egmiczx1: "scorpion",
  xs10_178kk8: "beehive with tail",
  xs17_2ege1ege2: "twin hat",
  xs10_69ar: "loop",
  xs7_3lo: "long snake",
  xs14_69bo8a6: "fourteener",
  xs14_39e0e93: "cis-mirrored bookend",
  xs9_178kc: "cis-boat with tail",
  xs14_6is079c: "cis-rotated bookend",
  xs11_g0s453z11: "elevener",
  xs20_3lkkl3z32w23: "mirrored dock",
  xs12_330f96: "block on cap",
  xs11_ggm952z1: "trans-loaf with tail",
  xs10_358gkc: "cis-shillelagh",
  xs14_69e0eic: "trans-mirrored bun",
  xs12_330fho: "trans-block on long bookend",
  xs10_g0s252z11: "tub with nine",
  xs10_0drz32: "broken snake",
  xs14_39e0eic: "trans-bookend and bun",
  xs12_178c453: "eater head siamese eater tail",
  xs12_178br: "block on cover",
  xs15_j1u06a4z11: "cis-boat on dock",
  xs12_3hu066: "cis-block on long bookend",
  xs8_31248c: "very long snake",
  xs10_3215ac: "boat with long tail",
  xs9_312453: "long shillelagh",
  xs13_g88m96z121: "beehive at loaf",
  xs15_259e0eic: "trans-bun and wing",
  xs10_3542ac: "long integral",
  xs9_25a84c: "tub with long tail",
  xs14_39e0e96: "cis-bookend and bun",
  xs8_32qk: "hook with tail",
  xs11_69lic: "loaf siamese loaf",
  xs9_g0g853z11: "long canoe",
  xs11_178jd: "eleven loop",
  xs13_4a960ui: "cis-loaf on table",
  xs11_178kic: "cis-loaf with tail",
  xs16_69bob96: "symmetric scorpion",
  xs10_1784ko: "claw with tail",
  xs15_3lkm96z01: "bee hat",
  xs18_69is0si96: "cis-mirrored dove",
  xs14_g8o0e96z121: "trans-rotated bun",
  xs16_259e0e952: "cis-mirrored wing",
  xs13_69e0mq: "trans-snake on bun",
  xs12_256o8a6: "boat tie eater tail",
  xs12_2egm93: "snorkel loop",
  xs12_6960ui: "beehive on table",
  xs11_2530f9: "cis-boat on table",
  xs10_ggka52z1: "trans-barge with tail",
  xs15_3lk453z121: "trans-boat on dock",
  xs14_6960uic: "beehive on cap",
  xs12_o4q552z01: "beehive at beehive",
  xs13_0g8o653z121: "long boat tie ship",
};

/** No named object has a longer period. */
const LONGEST_NAMED_PERIOD = 30;

/**
 * The name of an object under a rule such as `B3/S23`. A name is Life's, so under another rule it
 * is given only if the object goes through the same phases there.
 */
export function commonName(code: string, rule: string): string | undefined {
  if (!Object.hasOwn(COMMON_NAMES, code)) return undefined;
  const parsed = parseRule(rule);
  if (parsed.kind !== "grid" || fillsEmptySpace(parsed)) return undefined;
  const start = bitmapOfCells(cellsOfApgcode(code)!.flatMap(({ row, col }) => [row, col]));
  const [inLife, here] = [LIFE, parsed].map(
    (each) => follow(start, stepOnPlane(each), LONGEST_NAMED_PERIOD).cycle,
  );
  const isSame =
    here?.phases.length === inLife!.phases.length &&
    here.phases.every((phase, age) => sameCells(phase, inLife!.phases[age]));
  return isSame ? COMMON_NAMES[code] : undefined;
}

interface Counted {
  readonly object: string;
  readonly count: number;
}

/** The order of every list of objects. Equals go by their codes, so that files have fixed bytes. */
export const commonestFirst = (a: Counted, b: Counted): number =>
  b.count - a.count || (a.object < b.object ? -1 : 1);
