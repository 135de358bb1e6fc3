import { expect, test } from 'vitest';
import { advance } from '../../src/game/match/advance.js';
import { createMatch } from '../../src/game/match/match.js';
import { matchOutcome } from '../../src/game/match/outcome.js';
import { countdownFor, firstTurn, judgeTurn, nextEvent, withClick } from '../../src/game/match/turn.js';

const DAY = 86_400;
const person = (id) => ({ kind: 'person', id, name: id, username: id });
const KINDS = {
  duel: { mode: { kind: 'duel' } },
  brief: { mode: { kind: 'duel' }, pickMs: 15_000 },
  long: { mode: { kind: 'duel' }, pickMs: 600_000 },
  slow: { mode: { kind: 'duel' }, pace: 'slow', pickMs: DAY * 1000 },
  party: { mode: { kind: 'party' } },
  loser: { mode: { kind: 'party', find: 'loser' } },
  bracket: { mode: { kind: 'bracket' } },
  solo: { mode: { kind: 'solo' } },
};

/**
 * Plays a script of "second who does" steps. `sees` is an answer that shows the round, `mute` takes away the route
 * for that player's pings, and `down`, `pause` and `more-time` last so many seconds. Gives what the rule did, in the same form.
 */
function play(kind, script, until = Infinity) {
  const terms = { id: '1', rules: 'classic', firstTo: 2, pickMs: 120_000, ...KINDS[kind] };
  const others = { bracket: [person('B')], solo: [{ kind: 'ai', name: 'easy' }] }[kind] ?? [];
  const match = createMatch(terms, [person('A'), ...others], 0);
  let game = { match, turn: firstTurn(match, 0) };
  const [log, muted, outages] = [[], [], []];

  function judge(event, now) {
    const { toPing, action, ...next } = judgeTurn(game, event, now);
    game = next;
    if (toPing.length > 0) log.push(`${now / 1000} ping ${toPing.join('')}`);
    const users = toPing.filter((user) => !muted.includes(user));
    if (users.length > 0) judge({ type: 'told', users, drawnAt: now }, now);
    if (action) step(action, now);
  }
  function step(action, now) {
    const before = game.match;
    game = {
      match: advance(before, action, now).value,
      turn: action.by ? withClick(game.turn, action.by.id, now) : game.turn,
    };
    for (const { seat, reason } of game.match.drops?.slice(before.drops?.length) ?? [])
      log.push(`${now / 1000} ${reason} ${game.match.seats[seat].id ?? 'AI'}`);
    judge({ type: 'step', before }, now);
  }
  function waitUntil(time) {
    while (game.match.phase !== 'over' && nextEvent(game).at <= time) {
      const { type, at } = nextEvent(game);
      judge({ type, outages: outages.filter(([from]) => from <= at) }, at);
    }
  }
  for (const [second, who, ...doings] of script.split(', ').map((line) => line.split(' '))) {
    const now = second * 1000;
    waitUntil(now);
    for (const type of doings) {
      if (type === 'mute') muted.push(who);
      else if (type === 'down') outages.push([now, now + who * 1000]);
      else if (type === 'pause') judge({ type, until: now + who * 1000 }, now);
      else if (type === 'more-time') judge({ type, ms: who * 1000 }, now);
      else if (type === 'sees') judge({ type: 'told', users: [who], drawnAt: now }, now);
      else if (type === 'join' || type === 'start') step({ type, by: person(who) }, now);
      else step({ type: 'pick', by: person(who), round: game.match.rounds.length, move: type }, now);
    }
  }
  waitUntil(until * 1000);
  const { phase, leaders, seats } = game.match;
  const outcomes = phase === 'over' && leaders.length > 0 && seats.map((_, seat) => matchOutcome(game.match, seat));
  return { game, log: [...log, outcomes ? outcomes.join(' ') : 'no result'].join(', ') };
}

const PARTY = '1 B join, 2 C join';

test.each([
  [
    'bracket',
    'a pause ends with a ping and a whole turn',
    '1 A sees, 1 B sees, 5 A rock, 100 600 pause',
    '700 ping B, 820 timeout B, win loss',
  ],
  [
    'bracket',
    'more time moves the deadline',
    '1 A sees, 1 B sees, 5 A rock, 100 300 more-time',
    '421 timeout B, win loss',
  ],
  [
    'bracket',
    'more time outlasts the round',
    '1 A sees, 1 B sees, 5 A rock, 10 300 more-time, 20 B paper sees, 22 B paper',
    '50 ping A, 421 timeout A, loss win',
  ],
  ['duel', 'a brisk one pings nobody', '5 B join sees, 8 A rock, 9 B paper sees, 12 A rock, 13 B paper', 'loss win'],
  [
    'duel',
    'a picker from before the start tells nobody',
    '0 A sees, 5 B join sees, 6 B rock',
    '35 ping A, 155 timeout A, loss win',
  ],
  [
    'duel',
    'whoever picked first is pinged for the next round',
    '5 B join sees, 6 A rock, 10 B rock sees, 11 B rock',
    '40 ping A, 160 timeout A, loss win',
  ],
  [
    'duel',
    'at once if they are away',
    '5 B join sees, 6 A rock, 70 B rock sees, 71 B rock',
    '70 ping A, 190 timeout A, loss win',
  ],
  ['duel', 'a player is told once a turn', '5 B join sees, 6 A rock, 100 B sees', '125 timeout B, win loss'],
  [
    'duel',
    'telling one moves the deadline for both',
    '5 B join sees, 20 A sees',
    '140 timeout A, 140 timeout B, no result',
  ],
  [
    'duel',
    'telling someone who has picked moves nothing',
    '5 B join sees, 6 A rock, 100 A sees',
    '125 timeout B, win loss',
  ],
  [
    'duel',
    'away at the start gives five minutes',
    '200 B join sees, 201 B rock',
    '200 ping A, 500 timeout A, loss win',
  ],
  [
    'duel',
    'which are for their first turn',
    '1 A rock, 200 B join sees, 201 B rock sees, 202 B rock',
    '201 ping A, 501 timeout A, loss win',
  ],
  [
    'duel',
    'and not their second',
    '200 B join sees, 201 B rock, 210 A rock sees, 211 B rock',
    '200 ping A, 330 timeout A, loss win',
  ],
  [
    'duel',
    'with no route it is called off',
    '0 A mute, 5 B join sees, 6 B rock',
    '35 ping A, 155 unreached A, no result',
  ],
  ['duel', 'also if the other has not picked', '0 A mute, 5 B join sees', '35 ping A, 155 unreached A, no result'],
  [
    'duel',
    'a click still tells them',
    '0 A mute, 5 B join sees, 6 B rock, 150 A sees',
    '35 ping A, 270 timeout A, loss win',
  ],
  ['duel', 'an outage is given back', '5 B join sees, 6 A rock, 20 50 down', '175 timeout B, win loss'],
  [
    'duel',
    'also to a ping that is being tried',
    '0 A mute, 5 B join sees, 40 50 down',
    '35 ping A, 205 unreached A, no result',
  ],
  ['duel', 'a challenge pings nobody', '0 A rock', 'no result'],
  [
    'brief',
    'nobody times out before the ping, at 20 s at least',
    '5 B join sees, 6 B rock',
    '25 ping A, 40 timeout A, loss win',
  ],
  ['long', 'the ping comes after 60 s at most', '5 B join sees, 6 B rock', '65 ping A, 665 timeout A, loss win'],
  [
    'slow',
    'waiting on one player is a new turn',
    '5 B join sees, 10 A sees, 20 B rock',
    `320 ping A, ${DAY + 320} timeout A, loss win`,
  ],
  [
    'slow',
    'told earlier in the round forfeits',
    '5 B join sees, 10 A sees mute, 900 B rock',
    `900 ping A, ${DAY + 900} timeout A, loss win`,
  ],
  [
    'slow',
    'never told does not',
    '0 A mute, 5 B join sees, 6 B rock',
    `306 ping A, ${DAY + 306} unreached A, no result`,
  ],
  [
    'slow',
    'the one who was told forfeits alone',
    '0 A mute, 5 B join sees, 6 A rock, 7 B paper sees',
    `307 ping A, ${DAY + 307} timeout B, win loss`,
  ],
  [
    'party',
    'those who are away are pinged first',
    '1 B join, 70 C join, 80 A start sees, 81 A rock',
    '80 ping B, 110 ping C, 380 timeout B, 380 timeout C, win loss loss',
  ],
  [
    'party',
    'it goes on without someone unreached',
    `${PARTY} mute, 5 A start sees, 6 A paper, 7 B rock`,
    '35 ping C, 155 unreached C, win loss draw',
  ],
  [
    'party',
    'unless no game is left',
    '1 B join mute, 2 C join mute, 5 A start sees, 6 A paper',
    '35 ping BC, 155 unreached B, 155 unreached C, no result',
  ],
  [
    'loser',
    'someone unreached is not it',
    `${PARTY} mute, 5 A start sees, 6 A paper, 7 B rock`,
    '35 ping C, 155 unreached C, win loss draw',
  ],
  ['bracket', 'the call gives an ordinary turn', '900 A sees, 900 B sees, 901 B rock', '1020 timeout A, loss win'],
  ['bracket', 'a call is waited for for a day', '0 A mute', `${DAY} unreached A, ${DAY} unreached B, no result`],
  [
    'bracket',
    'and so is a ping',
    '1 A sees mute rock, 2 B sees rock sees',
    `32 ping A, ${DAY + 32} unreached A, no result`,
  ],
  [
    'solo',
    'it never pings, and runs from the start of the round',
    '100 A sees',
    '120 timeout A, 120 timeout AI, no result',
  ],
])('%s: %s', (kind, _, script, expected) => {
  expect(play(kind, script).log).toBe(expected);
});

test.each([
  ['duel', '5 B join sees', 6, [undefined, undefined, 125]],
  ['duel', '5 B join sees', 36, [155, 155, 155]],
  ['duel', '0 A mute, 5 B join sees', 36, [undefined, undefined, undefined]],
  ['brief', '5 B join sees', 6, [undefined, undefined, undefined]],
])('the countdowns of a %s after "%s", at %i s, for the card, A and B', (kind, script, until, expected) => {
  const { game } = play(kind, script, until);
  expect([undefined, 'A', 'B'].map((reader) => countdownFor(game, reader))).toEqual(
    expected.map((at) => at && at * 1000),
  );
});
