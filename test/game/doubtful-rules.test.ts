import { expect, test } from 'vitest';
import { moveFinder } from '../../src/game/rules/move-names.js';
import { checkRuleset, parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { judge, printRuleset } from '../../src/game/rules/ruleset.js';

const pairsOf = ({ moves }) => moves.flatMap(({ id, beats }) => beats.map((beaten) => `${id}>${beaten.id}`)).sort();

const CYCLE = ['fire>ice', 'ice>mud', 'mud>fire'];
const written = (form) =>
  [
    ['Fire', 'Ice'],
    ['Ice', 'Mud'],
    ['Mud', 'Fire'],
  ]
    .map(([winner, loser]) => form.replace('$W', winner).replace('$L', loser))
    .join('\n');

test.each([
  ...['dreads', 'looses to', 'melts in', 'breaks against', 'fürchtet', '|'].map((verb) => [`$L ${verb} $W`, 'last']),
  ...['is feared by', 'humbles', 'exploits the weakness of'].map((verb) => [`$W ${verb} $L`, 'first']),
])('%j is refused with its line until we are told that the %s wins', (form, winner) => {
  const text = written(form);
  expect(checkRuleset(text).doubts).toMatchObject([{ line: 1, text: text.split('\n')[0] }]);
  expect(() => parseRuleset(text)).toThrow(/Line 1: I do not know who wins[\s\S]*winner: 'last'/);
  expect(pairsOf(parseRuleset(text, { winner }))).toEqual(CYCLE);
});

test('the answer changes no line whose verb is known, and a verb that would now say the opposite goes', () => {
  const rules = parseRuleset('Fire melts Ice\nMud dreads Ice\nFire loses to Mud', { winner: 'last' });
  expect(printRuleset(rules)).toBe('Fire beats Ice (melts)\nMud beats Fire\nIce beats Mud');
});

test.each([
  ...[
    'verliert gegen',
    'pierde contra',
    'perd contre',
    'przegrywa z',
    'perde para',
    'проигрывает',
    'is cut by',
    'gets dried by',
  ].map((verb) => `$L ${verb} $W`),
  "$L, $W'e yenilir",
  '$Lは$Wに負ける',
  '$L은 $W에게 진다',
  '$L输给$W',
  '$L被$W克制',
  ...['cuts', 'dries', 'CRUSH', 'puts out', 'wygrywa z', 'schneidet'].map((verb) => `$W ${verb} $L`),
  ...[
    '. (as always)',
    ' (as always)',
    '. It is only natural.',
    ' - a classic',
    ' // why not',
    ' because it can',
    ' [1]',
  ].map((remark) => `$W melts $L${remark}`),
])('%j needs no question', (form) => {
  const rules = parseRuleset(written(form));
  expect(pairsOf(rules)).toEqual(CYCLE);
  if (form.includes('melts')) expect(rules.moves[0].beats[0].verb).toBe('melts');
});

const GRID = ',Fire,Ice,Mud\nFire,draw,win,lose\nIce,lose,draw,win\nMud,win,lose,draw';
test.each([
  GRID,
  ...[';', '\t', ' | ', '   ', ' '].map((separator) => GRID.replaceAll(',', separator)),
  GRID.slice(1),
  GRID.replaceAll('\n', ',note\n'),
  `My rules,,,\r\n\r\nYou / them${GRID.replaceAll('\n', ',\r\n')}\r\n,,,`,
  GRID.replace(/\w+/g, '"$&"').toUpperCase(),
  '| | Fire | Ice | Mud |\n|---|---|---|---|\n| **Mud** | W | L | - |\n| **Fire** | - | W | L |\n| **Ice** | L | - | W |',
  ',Fire,Ice,Mud\nFire,,win,lose\nIce,,,win\nMud,,,',
])('the grid %j is read by its rows', (text) => {
  expect(pairsOf(parseRuleset(text))).toEqual(CYCLE);
});

test.each([
  [GRID.replace('Ice,lose', 'Ice,win'), /Lines 2 and 3: "Fire" and "Ice" beat each other/],
  [GRID.replace('Ice,lose', 'Ice,draw'), /"Ice" and "Fire" are undecided/],
  [GRID.replace('Ice,lose', 'Ice,maybe'), /Line 3: "maybe" should be win, lose or draw/],
  [GRID.replace('\nIce', '\nIse'), /Line 3: "Ise" has a row in the grid, but no column/],
  [`Computer \\ You${GRID}`, /I do not know who wins/],
])('the grid %j is refused', (text, problem) => {
  expect(() => parseRuleset(text)).toThrow(problem);
});

test.each([
  'Fire beats Ice (melts)\nIce beats Mud\nMud beats Fire',
  'Ice loses to Fire\nMud is beaten by Ice\nMud wins against Fire',
  'Fire > Ice > Mud > Fire',
  'Feuer schlägt Eis\nEis schlägt Wasser\nWasser schlägt Feuer',
  '| Winner | Loser |\n|--|--|\n| A | B |\n| B | C |\n| C | A |',
])('%j leaves no doubt', (text) => {
  expect(Object.keys(checkRuleset(text))).toEqual(['rules']);
});

const FIVE = [
  [0, 2, 3],
  [1, 0, 4],
  [2, 1, 3],
  [3, 1, 4],
  [4, 0, 2],
];
const NAMES = 'Stein,Papier,Schere,Echse,Vitamin E';
test.each([
  ['$0 schlägt $1 und $2', NAMES],
  ['$0 zerschlägt $1 und $2', NAMES],
  ['$0 vence a $1 y a $2', NAMES],
  ['$0 bat $1 et $2.', NAMES],
  ['- $0 bije $1 i $2', NAMES],
  ['$0 vence $1 e $2', NAMES],
  ['$0 VENCE $1 E $2', 'PEDRA,PAPEL,TESOURA,LAGARTO,SPOCK'],
  ['$0 бьёт $1 и $2', 'Огонь,Лёд,Ветер,Песок,Дым'],
  ['$0, $1 ve $2 yener', 'Taş,Kağıt,Makas,Kertenkele,Spock'],
  ['・$0は$1と$2に勝つ', '火,氷,草,水,風'],
  ['$0은 $1과 $2을 이긴다', '불,얼음,풀,물,바람'],
  ['$0克$1和$2。', '金,木,水,火,土'],
  ['・$0＞$1、$2', '火,氷,草,水,風'],
  ['１．$0＞$1、$2', '火,氷,草,水,風'],
  ['●$0 > $1, $2', NAMES],
])('lists written as %j are read', (form, list) => {
  const names = list.split(',');
  const text = FIVE.map((row) => form.replace(/\$(\d)/g, (_, at) => names[row[at]])).join('\n');
  const { moves } = parseRuleset(text, { winner: form.includes('zerschlägt') ? 'first' : undefined });
  const nameOf = (id) => moves.find((move) => move.id === id).name;
  expect(moves.map(({ name, beats }) => [name, ...beats.map(({ id }) => nameOf(id))])).toEqual(
    FIVE.map((row) => row.map((at) => names[at])),
  );
});

test('a mistake in another language is named as it would be in English', () => {
  const text = FIVE.map(([a, b, c]) => `M${a} schlägt M${b}${a === 0 ? '' : ` und M${c}`}`).join('\n');
  expect(checkRuleset(text).problems).toMatchObject([{ kind: 'undecided', text: 'M0', other: 'M3' }]);
});

test('capitals throughout read as mixed case does', () => {
  const text = `Rock pounds out Fire, crushes Scissors & Sponge.
Fire melts Scissors, burns Paper & Sponge.
Scissors swish through Air, cut Paper & Sponge.
Sponge soaks Paper, uses Air, absorbs Water.
Paper fans Air, covers Rock, floats on Water.
Air blows out Fire, erodes Rock, evaporates Water.
Water erodes Rock, puts out Fire, rusts Scissors.`;
  const FIRST = { winner: 'first' };
  for (const variant of [
    text,
    text.replace('swish through Air, cut Paper & Sponge', 'cut Paper & Sponge, swish through Air'),
  ])
    expect(pairsOf(parseRuleset(variant.toUpperCase(), FIRST))).toEqual(pairsOf(parseRuleset(text, FIRST)));
});

test.each([
  ['İğne', 'iğne'],
  ['Işık', 'ışık'],
  ['Straße', 'STRASSE'],
  ['Λίθος', 'ΛΊΘΟΣ'],
  ['グー', 'ｸﾞｰ'],
])('%s and %s are one name, in the rules and when played', (name, typed) => {
  const rules = parseRuleset(`${name} beats Bee\nBee beats Cow\nCow beats ${typed}`);
  expect(moveFinder(rules)(typed)).toEqual(rules.moves[0].id);
  expect(judge(rules, 'cow', rules.moves[0].id)).toBe('win');
});

test('a pair a line may spell one name in two ways', () => {
  expect(parseRuleset('İğne > Bee\niğne > Cow\nBee > Cow').moves.map(({ name }) => name)).toEqual([
    'İğne',
    'Bee',
    'Cow',
  ]);
});

test('names that differ only by a dot can still be two moves', () => {
  const find = moveFinder(parseRuleset('Kır > Kir\nKir > Cow\nCow > Kır'));
  expect(find('kır')).toBe('kır');
  expect(find('Kir')).toBe('kir');
});

test('a subject that is far too long is named once, and not for each item of its list', () => {
  const { problems } = checkRuleset(`${'x'.repeat(500)} beats ${Array.from({ length: 500 }, (_, item) => `m${item}`)}`);
  expect(problems.map(({ kind }) => kind)).toEqual(['long-word', 'count']);
});

test.each([
  ...[', obviously', ', always', ', of course'].map((remark) => written(`$W beats $L${remark}`)),
  `My rules\n${written('$W beats $L')}\nSame move is a draw.\nTies are replayed.`,
  `Winner,Loser\n${written('$W,$L')}`,
  `Our game\n\nWinner\tLoser\tNotes\n${written('$W\t$L\tas agreed')}\n\t\t`,
  `Move;Loses to\n${written('$L;$W')}`,
])('%j has three moves', (text) => {
  expect(pairsOf(parseRuleset(text))).toEqual(CYCLE);
});

test('words that follow every rule do not become a move', () => {
  expect(() => parseRuleset(written('$W beats $L, 1 point'))).toThrow('1 point');
});

test.each([
  `| Move | Counter |\n| --- | --- |\n${written('| $L | $W |')}`,
  'Columns are your move\n,Fire,Ice,Mud\nFire,draw,lose,win\nIce,win,draw,lose\nMud,lose,win,draw',
])('the heading of %j makes it a question', (text) => {
  expect(checkRuleset(text)).toHaveProperty('doubts');
  expect(pairsOf(parseRuleset(text, { winner: 'last' }))).toEqual(CYCLE);
});
