import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equilibrium, neverWorthPlaying } from '../../src/game/rules/equilibrium.js';
import { checkRuleset, parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { judge, moveIds, payoffTable, printRuleset } from '../../src/game/rules/ruleset.js';
import { inEnglish } from '../../src/game/rules/ruleset-problems.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { cycleText } from '../support/cycle.js';
import { anyRulesetText } from '../support/rulesets.js';

const forAll = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 5, numRuns: 100 });
const CLASSIC = 'Rock beats Scissors\nPaper beats Rock\nScissors beats Paper';

describe('the judge', () => {
  test.each([
    ['classic', { rock: 'scissors', paper: 'rock', scissors: 'paper' }],
    [
      'lizard-spock',
      {
        rock: 'scissors lizard',
        paper: 'rock spock',
        scissors: 'paper lizard',
        lizard: 'paper spock',
        spock: 'rock scissors',
      },
    ],
    [
      'extended',
      {
        rock: 'scissors blunt-scissors crumbling-rock',
        paper: 'rock blunt-scissors',
        scissors: 'paper blunt-scissors crumbling-rock',
        'blunt-scissors': 'crumbling-rock',
        'crumbling-rock': 'paper',
      },
    ],
  ])('knows who beats whom in %s', (name, expected) => {
    const ids = moveIds(rulesets[name]);
    const beaten = (own) => ids.filter((other) => judge(rulesets[name], own, other) === 'win').join(' ');
    expect(ids.map((id) => [id, beaten(id)])).toEqual(Object.entries(expected));
  });

  test('in any ruleset, swapping seats mirrors the outcome and only the same move draws', () => {
    forAll(anyRulesetText(8), (text) => {
      const rules = parseRuleset(text);
      for (const a of moveIds(rules)) {
        for (const b of moveIds(rules))
          expect([judge(rules, a, b), judge(rules, b, a)].sort()).toEqual(a === b ? ['draw', 'draw'] : ['loss', 'win']);
      }
    });
  });
});

describe('the parser', () => {
  test('minds neither case, spaces, blank lines, "and", full stops, CRLF nor a BOM', () => {
    const messy =
      '\uFEFF  Rock  BEATS scissors AND lizard.\r\n\r\nPaper beats ROCK, and Lizard\r\nScissors beats paper .\r\nLizard beats scissors';
    const clean = 'Rock beats Scissors, Lizard\nPaper beats Rock, Lizard\nScissors beats Paper\nLizard beats Scissors';
    expect(parseRuleset(messy)).toEqual(parseRuleset(clean));
  });

  test.each([
    [
      'Rock beats Scissors\nPaper beats nothing\n\nScissors beats Paper',
      ['Lines 1 and 2: "Rock" and "Paper" are undecided'],
    ],
    [`${CLASSIC}, Rock`, ['Lines 1 and 3: "Rock" and "Scissors" beat each other']],
    [`${CLASSIC}, Scissors, Well`, ['Line 3: "Scissors" cannot beat itself', 'Line 3: "Well" is an unknown move']],
    [`${CLASSIC}, PAPER`, ['Line 3: "PAPER" is a duplicate in this list']],
    [`${CLASSIC}\nhello`, ['Line 4: "hello" should read like']],
    [CLASSIC.replaceAll('Rock', 'R'.repeat(33)), ['longer than 32']],
    ['A beats B\nB beats nothing', ['3 to 25 moves']],
    [cycleText(27), ['3 to 25 moves']],
    ['x'.repeat(1_000_000), ['longer than 32000']],
  ])('lists every problem with its line (%#)', (text, problems) => {
    expect(checkRuleset(text).problems.map(inEnglish)).toEqual(
      problems.map((problem) => expect.stringContaining(problem)),
    );
  });

  test('reads back what it prints', () => {
    forAll(anyRulesetText(25), (text) => {
      expect(parseRuleset(printRuleset(parseRuleset(text)))).toEqual(parseRuleset(text));
    });
  });

  test('gives any text a ruleset that prints back, or problems', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom(' beats ', ',', '(', ')', '\n', ' and ', '.', '🪨', 'nothing', ':x:'),
    );
    forAll(fc.array(fc.tuple(fc.nat(CLASSIC.length), piece), { maxLength: 3 }), (edits) => {
      const { rules, problems, doubts } = checkRuleset(
        edits.reduce((text, [at, extra]) => text.slice(0, at) + extra + text.slice(at), CLASSIC),
      );
      if (rules) expect(parseRuleset(printRuleset(rules))).toEqual(rules);
      else expect((problems ?? doubts).length).toBeGreaterThan(0);
    });
  });
});

describe('the equilibrium', () => {
  test('of extended is a third each on Rock, Paper and Scissors', () => {
    expect(equilibrium(rulesets.extended)).toEqual(
      [1 / 3, 1 / 3, 1 / 3, 0, 0].map((share) => expect.closeTo(share, 9)),
    );
    expect(neverWorthPlaying(rulesets.extended).map(({ id }) => id)).toEqual(['blunt-scissors', 'crumbling-rock']);
  });

  test('of any ruleset is beaten by no move', () => {
    forAll(anyRulesetText(25), (text) => {
      const shares = equilibrium(parseRuleset(text));
      expect(shares.reduce((total, share) => total + share)).toBeCloseTo(1);
      for (const row of payoffTable(parseRuleset(text))) {
        expect(row.reduce((total, payoff, other) => total + payoff * shares[other], 0)).toBeLessThan(1e-7);
      }
    });
  });
});
