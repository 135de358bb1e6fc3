import { expect, test } from 'vitest';
import { parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { printRuleset } from '../../src/game/rules/ruleset.js';

const PLAIN = 'Fire beats Ice\nIce beats Mud\nMud beats Fire';
const VERBS = 'Fire beats Ice (melts)\nIce beats Mud (chills)\nMud beats Fire (smothers)';
const FOUR = 'Fire beats Ice, Mud\nIce beats Mud, Wet Sand\nMud beats Wet Sand\nWet Sand beats Fire';
const each = (text, change) => text.split('\n').map(change).join('\n');

test.each([
  ...['- ', '* ', '• ', '+ ', '> ', '– ', '-', '*', '- [ ] ', '# '].map((bullet) => [
    each(PLAIN, (line) => bullet + line),
    PLAIN,
  ]),
  [each(PLAIN, (line, index) => `${index + 1}. ${line};`), PLAIN],
  [each(PLAIN, (line, index) => `${index + 1}) ${line}!`), PLAIN],
  [`# Elements\nThe rules:\n\`\`\`\n${PLAIN}\n\`\`\`\n---`, PLAIN],
  ["**Fire** beats _Ice_\n[[Ice]] beats `Mud`\n'''Mud''' beats \"Fire\"", PLAIN],
  ['| Move | Beats |\n|---|:--|\n| Fire | Ice |\n| Ice | Mud |\n| Mud | Fire |', PLAIN],
  [
    '| Move | Beats | Loses to |\n|---|---|---|\n| Fire | Ice | Mud |\n| Ice | Mud | Fire |\n| Mud | Fire | Ice |',
    PLAIN,
  ],
  ['| Loser | Winner |\n|---|---|\n| Fire | Mud |\n| Ice | Fire |\n| Mud | Ice |', PLAIN],
  ...[
    'will lose to',
    'always loses against',
    'is weak vs',
    'is vulnerable to',
    'is afraid of',
    'weakness:',
    '<-',
    '←',
  ].map((verb) => [`Fire ${verb} Mud\nIce ${verb} Fire\nMud ${verb} Ice`, PLAIN]),
  ...[' – beats', ' - beats', ' always beats'].map((verb) => [PLAIN.replaceAll(' beats', verb), PLAIN]),
  [each(PLAIN, (line, index) => `${index + 1}.${line}`), PLAIN],
  ['Fire Ice Mud\n\nFire melts Ice\nIce chills Mud\nMud smothers Fire', VERBS],
  ['Fire loses to Mud (smothers)\nIce loses to Fire (melts)\nMud loses to Ice (chills)', VERBS],
  ['Fire < Ice < Mud < Fire', 'Fire beats Mud\nIce beats Fire\nMud beats Ice'],
  ['Fire > Ice > Mud > Fire', PLAIN],
  ['Fire -> Ice, Ice → Mud, Mud=>Fire', PLAIN],
  ['Rules: Fire beats Ice, Ice beats Mud and Mud beats Fire.', PLAIN],
  ['Fire beats Ice but loses to Mud\nIce wins against Mud and is beaten by Fire\nMud ties with Mud', PLAIN],
  ['Fire is smothered by Mud\nIce is weak to Fire\nMud < Ice', PLAIN],
  ['Fire beats Ice\nFire beats Mud\nIce beats Mud\nIce beats Wet Sand\nMud beats WET_SAND\nWet Sand beats Fire', FOUR],
  ['Fire beats:\n- Ice\n- Mud\nIce beats:\n* Mud\n* Wet Sand\nMud beats: Wet Sand\nWet Sand: beats Fire', FOUR],
  ['Fire beats Ice & Mud\nIce beats Mud', 'Fire beats Ice, Mud\nIce beats Mud\nMud beats nothing'],
  ['Fire melts Ice\nIce chills Mud\nMud smothers Fire', VERBS],
  ['Fire melts Ice, Ice chills Mud, and Mud smothers Fire.', VERBS],
  ['Fire melts Ice. Ice chills Mud; Mud smothers Fire.', VERBS],
  ['| Fire | melts | Ice |\n| Ice | chills | Mud |\n| Mud | smothers | Fire |', VERBS],
  ['🔥 Fire melts 🧊 Ice\nIce 🧊 chills Mud 🟤\nMud smothers Fire', `🔥 ${VERBS.replace('\nIce', '\n🧊 Ice')}`],
  [
    'Wet Sand puts out Fire\nFire melts Ice\nIce freezes over Wet Sand',
    'Wet Sand beats Fire (puts out)\nFire beats Ice (melts)\nIce beats Wet Sand (freezes over)',
  ],
  [
    'Fire melts Ice and bakes Mud. Ice chills Mud and Wet Sand. Mud soaks through Wet Sand. Wet Sand puts out Fire.',
    'Fire beats Ice (melts), Mud (bakes)\nIce beats Mud (chills), Wet Sand (chills)\nMud beats Wet Sand (soaks through)\nWet Sand beats Fire (puts out)',
  ],
  [
    'Rock bends Blunt Scissors\nBlunt Scissors outlast Scissors\nScissors chip Rock',
    'Rock beats Blunt Scissors (bends)\nBlunt Scissors beats Scissors (outlast)\nScissors beats Rock (chip)',
  ],
  [
    '火＞草、冰。草＞水，冰。水＞火（浇灭）、冰。',
    '火 beats 草, 冰\n草 beats 水, 冰\n水 beats 火 (浇灭), 冰\n冰 beats nothing',
  ],
  ['🔥 火 > 草\n🌿 草 > 水\n💧 水 > 火', '🔥 火 beats 草\n🌿 草 beats 水\n💧 水 beats 火'],
  [
    'Scissors cuts Paper, Paper covers Rock, Rock crushes Lizard, Lizard poisons Spock, Spock smashes Scissors, Scissors decapitates Lizard, Lizard eats Paper, Paper disproves Spock, Spock vaporizes Rock, and as it always has, Rock crushes Scissors.',
    'Scissors beats Paper (cuts), Lizard (decapitates)\nPaper beats Rock (covers), Spock (disproves)\nRock beats Lizard (crushes), Scissors (crushes)\nLizard beats Spock (poisons), Paper (eats)\nSpock beats Scissors (smashes), Rock (vaporizes)',
  ],
])('%j is the same game as its clean form', (text, clean) => {
  expect(printRuleset(parseRuleset(text))).toBe(clean);
  expect(parseRuleset(text)).toEqual(parseRuleset(clean));
});

test.each([
  [
    'Big Fire melts Ice\nBig Fire dries Mud\nIce chills Mud',
    /Line 1: "Big Fire melts Ice" could be split in more than one way/,
  ],
  ['Fire melts Ice\nIce does not beat Mud\nMud smothers Fire', /Line 2: .* should read like/],
  ['Fire melts Ice\nIce ties with Mud\nMud smothers Fire', /Line 2: .* should read like/],
  ...['vs', '='].map((verb) => [PLAIN.replaceAll('beats', verb), /Line 1: .* should read like/]),
  ...['Weaknesses:', '## Weaknesses'].map((title) => [
    `${title}\nFire -> Mud\nIce -> Fire\nMud -> Ice`,
    /Line 1: .* should read like/,
  ]),
  ['Fire\tIce\tMud\nIce\tMud\tFire\nMud\tFire\tIce', /Line 2: .* should read like/],
  [
    '| A | B | Winner |\n|---|---|---|\n| Fire | Ice | Fire |\n| Ice | Mud | Ice |\n| Mud | Fire | Mud |',
    /Line 4: .* should read like/,
  ],
  ['Fire melts Ise\nIce chills Mud\nMud smothers Fire', /Line 1: "Ise" is an unknown move/],
  [`${PLAIN}\nIce douses Fire`, /Lines 1 and 4: "Fire" and "Ice" beat each other/],
])('%j is refused with its line', (text, problem) => {
  expect(() => parseRuleset(text)).toThrow(problem);
});

test('a name that looks like markup keeps its meaning in the clean form', () => {
  const text = '- A beats 1. B\n1. B beats C > D\nC > D beats - A';
  expect(printRuleset(parseRuleset(text))).toBe(text);
});
