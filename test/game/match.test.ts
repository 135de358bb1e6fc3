import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance } from '../../src/game/match/advance.js';
import { createMatch, roundsWon } from '../../src/game/match/match.js';
import { viewOf } from '../../src/game/match/match-view.js';
import { judge, moveIds } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';

const person = (id) => ({ kind: 'person', id: `${id}`, name: `P${id}`, username: `p${id}` });
const terms = (kind, more = {}) => ({ id: '1', mode: { kind }, rules: 'classic', firstTo: 2, pickMs: 1000, ...more });
const MOVES = ['rock', 'paper', 'scissors'];

const by = fc.nat(3).map(person);
const anyAction = fc.oneof(
  {
    weight: 20,
    arbitrary: fc.record({
      type: fc.constant('pick'),
      by,
      move: fc.constantFrom(...MOVES, 'spock'),
      lag: fc.constantFrom(0, 0, 0, 1),
    }),
  },
  { weight: 6, arbitrary: fc.record({ type: fc.constantFrom('join', 'start'), by }) },
  {
    weight: 1,
    arbitrary: fc.record({ type: fc.constantFrom('decline', 'cancel', 'leave', 'forfeit', 'timeout'), by }),
  },
);

test.each(['duel', 'party'])(
  'in a %s, any actions by anyone keep the score, end at most once and reveal nothing early',
  (kind) => {
    const endings = new Set();
    const property = fc.property(fc.array(anyAction, { maxLength: 150, size: 'max' }), (actions) => {
      let match = createMatch(terms(kind), [person(0)], 0);
      for (const [step, action] of actions.entries()) {
        const before = structuredClone(match);
        const {
          ok,
          reason,
          value: next,
        } = advance(match, { ...action, round: match.rounds.length - action.lag }, step * 400);
        expect(match).toEqual(before);
        if (match.phase === 'over') expect(reason).toBe('match-over');
        if (!ok) continue;

        expect(next.rounds.slice(0, match.rounds.length)).toEqual(match.rounds);
        const revealed = next.rounds.slice(match.rounds.length);
        expect(revealed.length).toBeLessThanOrEqual(1);
        expect(JSON.stringify({ ...viewOf(next), rounds: [] })).not.toMatch(/rock|paper|scissors/);
        for (const round of revealed) {
          const quitter = action.type === 'forfeit' ? action.by.id : undefined;
          for (const [seat, pick] of match.picks.entries())
            if (pick && match.seats[seat].id !== quitter) expect(round[seat]).toBe(pick);
        }
        match = next;
      }
      endings.add(match.reason);
      if (kind === 'party') return;
      const wins = [0, 1].map(
        (seat) =>
          match.rounds.filter((round) => judge(rulesets.classic, round[seat], round[1 - seat]) === 'win').length,
      );
      expect([roundsWon(match, 0), roundsWon(match, 1)]).toEqual(wins);
      expect(Math.max(...wins) === 2).toBe(match.reason === 'score');
      if (match.reason === 'score') expect(match.leaders).toEqual([wins.indexOf(2)]);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
    expect([...endings]).toEqual(expect.arrayContaining(['score', 'timeout', 'cancelled']));
  },
);

test('no seat, order of joining or order of picking has an advantage in a party', () => {
  const party = fc.integer({ min: 3, max: 25 }).chain((size) => {
    const people = Array.from({ length: size }, (_, index) => index);
    const order = fc.shuffledSubarray(people, { minLength: size });
    const plans = fc.array(fc.array(fc.nat(4), { minLength: 8, maxLength: 8 }), { minLength: size, maxLength: size });
    return fc.record({
      name: fc.constantFrom('classic', 'lizard-spock', 'extended'),
      plans,
      first: order,
      second: order,
    });
  });
  const property = fc.property(party, ({ name, plans, first, second }) => {
    const moves = moveIds(rulesets[name]);
    const whoIsLeft = (joining, picking) => {
      let match = createMatch(terms('party', { rules: name }), [person(joining[0])], 0);
      for (const id of joining.slice(1)) match = advance(match, { type: 'join', by: person(id) }, 0).value;
      match = advance(match, { type: 'start', by: person(joining[0]) }, 0).value;
      for (let round = 0; round < 8; round++) {
        for (const id of picking) {
          const next = advance(
            match,
            { type: 'pick', by: person(id), round, move: moves[plans[id][round] % moves.length] },
            0,
          );
          if (next.ok) match = next.value;
        }
      }
      return [
        match.rounds.length,
        match.seats
          .filter((_, seat) => match.leaders?.includes(seat) ?? !match.out.includes(seat))
          .map(({ id }) => id)
          .sort(),
      ];
    };
    expect(whoIsLeft(first, second)).toEqual(whoIsLeft(second, first));
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test('in a party each pick scores wins minus losses against all the others', () => {
  const picks = ['rock', 'rock', 'rock', 'paper', 'scissors', 'scissors'];
  let match = createMatch(
    terms('party'),
    picks.map((_, id) => person(id)),
    0,
  );
  for (const [id, move] of picks.entries())
    match = advance(match, { type: 'pick', by: person(id), round: 0, move }, 0).value;
  // Rock scores 2 - 1, Paper 3 - 2 and Scissors 1 - 3.
  expect(match.out).toEqual([4, 5]);
});

test('after 200 rounds a match ends on the score', () => {
  let match = createMatch(terms('duel'), [person(0), person(1)], 0);
  for (let round = 0; round < 200; round++) {
    match = advance(match, { type: 'pick', by: person(0), round, move: 'rock' }, 0).value;
    match = advance(match, { type: 'pick', by: person(1), round, move: round === 0 ? 'paper' : 'rock' }, 0).value;
  }
  expect(match).toMatchObject({ reason: 'round-limit', leaders: [1] });
});

test('a pick cannot be changed or made for another round, and time runs out only at the deadline', () => {
  const { value: started } = advance(createMatch(terms('duel'), [person(0)], 0), { type: 'join', by: person(1) }, 0);
  const pick = (id, round) => ({ type: 'pick', by: person(id), move: 'rock', round });
  const { value: match } = advance(started, pick(0, 0), 0);
  expect(advance(match, { ...pick(0, 0), move: 'paper' }, 0)).toMatchObject({ ok: false, reason: 'already-picked' });
  expect([0, 1].map((round) => advance(match, pick(1, round), 0).ok)).toEqual([true, false]);
  expect([999, 1000].map((now) => advance(match, { type: 'timeout' }, now).ok)).toEqual([false, true]);
});
