/** Which way a verb goes. "Ice dreads Fire" and "Ice melts Fire" look alike, so only a word that we know decides. */

import { winnerInOtherLanguage } from './ruleset-languages.js';

/** Which of a sentence's two moves wins. */
export type Winner = 'first' | 'last';

/** The built-in rulesets' verbs, and everyday ones in which the doer comes off best. */
const WINNING_VERBS = `
  absorb annihilate bake bash beat behead bend best bite blast blind block blunt boil break burn bury capture catch chill
  chip choke chop conquer consume cook corrode counter cover crack crumple crush cut dampen decapitate defeat deflect
  demolish dent destroy devour disarm disintegrate disprove dissolve dominate douse drench drown dry dull eat
  electrocute engulf envelop erase erode evaporate extinguish fan flatten flood freeze fry grind hit hunt incinerate jam
  kill melt obliterate outcut outlast outrun outsmart outwit overcome overpower overwhelm pierce poison pound pulverise
  pulverize punch quench rip roast rust scare scorch scratch shatter shock shoot shred sink slash slay slice smash
  smite smother snip soak split squash squish stab stomp strangle strike suffocate swallow tear thaw top topple trample
  trap trump vanquish vaporise vaporize wet wrap wreck zap`;
/** With these after it, such a verb still goes the same way. It does not with "in" or "against": Ice melts in Fire. */
const PARTICLES = 'out|up|down|off|away|apart|over|through';
const IRREGULAR_PARTICIPLES =
  'beaten|bent|bitten|broken|burnt|caught|cut|eaten|frozen|ground|hit|outcut|overcome|put out|blown out|shot|slain|split|struck|sunk|torn';

const STEMS = WINNING_VERBS.trim().split(/\s+/);
const thirdPerson = (verb: string): string => verb.replace(/y$/, '(?:ie|y)').concat('e?s');
const participle = (verb: string): string =>
  verb
    .replace(/y$/, '[iy]')
    .replace(/e$/, '')
    .concat(`${verb.at(-1)}?ed`);
const whole = (...patterns: string[]): RegExp =>
  new RegExp(`^(?:will |always |can )?(?:${patterns.join('|')}):?$`, 'i');

/** These add nothing to "beats", so a round does not repeat them. */
export const JUST_BEATS = whole(
  'beats?',
  String.raw`wins? (?:against|over|vs\.?|to)`,
  '(?:is |are )?(?:strong (?:against|vs)|stronger than)',
);
const FIRST_WINS = whole(
  `(?:${STEMS.flatMap((verb) => [verb, thirdPerson(verb)]).join('|')})(?: (?:${PARTICLES}))?`,
  '(?:puts?|blows?|snuffs?|wipes?|knocks?) out',
  '(?:washe?s?|blows?|wears?) (?:away|down)',
  '(?:floats?|preys?|steps?) on',
);
const LAST_WINS = whole(
  String.raw`loses?(?: out)? (?:to|against|vs\.?)`,
  String.raw`(?:is |are )?(?:weak (?:to|against|vs\.?)|weaker than|vulnerable to|(?:afraid|scared) of)`,
  '(?:dies?|falls?|succumbs?|surrenders?|yields?) (?:to|against)',
  'fears?|weakness(?:es)?',
  `(?:is |are |gets? )?(?:${[...STEMS.map(participle), IRREGULAR_PARTICIPLES].join('|')})(?: (?:${PARTICLES}))? by`,
);

/** Undefined for a verb that we do not know. */
export function winnerOf(verb: string): Winner | undefined {
  if (JUST_BEATS.test(verb) || FIRST_WINS.test(verb)) return 'first';
  return LAST_WINS.test(verb) ? 'last' : winnerInOtherLanguage(verb);
}
