import { expect, test } from 'vitest';
import { moveFinder } from '../../src/game/move-names.js';
import { checkRuleset, exampleOf, parseRuleset } from '../../src/game/parse-ruleset.js';
import { judge, printRuleset } from '../../src/game/ruleset.js';

const pairsOf = ({ moves }) => moves.flatMap(({ id, beats }) => beats.map((beaten) => `${id}>${beaten.id}`)).sort();

test.each([
  ['Eis verliert gegen Feuer\nWasser verliert gegen Eis\nFeuer verliert gegen Wasser', 'Eis Feuer'],
  ['Ice looses to Fire\nMud looses to Ice\nFire looses to Mud', 'Ice Fire'],
  ['Fire is feared by Ice\nIce is feared by Mud\nMud is feared by Fire', 'Fire Mud'],
  ['| Zug | verliert gegen |\n|--|--|\n| Eis | Feuer |\n| Feuer | Wasser |\n| Wasser | Eis |', 'Eis Feuer'],
])('who wins in %j rests on an unknown word, and can be swapped', (text, example) => {
  const { rules, swapped } = checkRuleset(text);
  expect(
    exampleOf(rules, swapped)
      .map(({ name }) => name)
      .join(' '),
  ).toBe(example);
  expect(pairsOf(swapped)).toEqual(
    pairsOf(rules)
      .map((pair) => pair.split('>').reverse().join('>'))
      .sort(),
  );
  expect(printRuleset(swapped)).not.toContain('(');
});

test.each(['Fire beats Ice (melts)', 'Fire melts Ice'])('a swap of "looses to" leaves %j alone', (plain) => {
  const { swapped } = checkRuleset(`${plain}\nMud looses to Ice\nFire looses to Mud`);
  expect(printRuleset(swapped)).toBe('Fire beats Ice (melts)\nMud beats Fire\nIce beats Mud');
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
  const { moves } = parseRuleset(FIVE.map((row) => form.replace(/\$(\d)/g, (_, at) => names[row[at]])).join('\n'));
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
  for (const written of [
    text,
    text.replace('swish through Air, cut Paper & Sponge', 'cut Paper & Sponge, swish through Air'),
  ])
    expect(pairsOf(parseRuleset(written.toUpperCase()))).toEqual(pairsOf(parseRuleset(text)));
});

test.each([
  ['İğne', 'iğne'],
  ['Işık', 'ışık'],
  ['Straße', 'STRASSE'],
  ['Λίθος', 'ΛΊΘΟΣ'],
  ['グー', 'ｸﾞｰ'],
])('%s and %s are one name, in the rules and when played', (name, typed) => {
  const rules = parseRuleset(`${name} beats Bee\nBee beats Cow\nCow beats ${typed}`);
  expect([moveFinder(rules)(typed), judge(rules, 'cow', rules.moves[0].id)]).toEqual([rules.moves[0].id, 'win']);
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
  expect([find('kır'), find('Kir')]).toEqual(['kır', 'kir']);
});

test('a subject that is far too long is named once, and not for each item of its list', () => {
  const { problems } = checkRuleset(`${'x'.repeat(500)} beats ${Array.from({ length: 500 }, (_, item) => `m${item}`)}`);
  expect(problems.map(({ kind }) => kind)).toEqual(['long-word', 'count']);
});
