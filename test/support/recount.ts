import { expect } from 'vitest';
import { createApp } from '../../src/app/create-app.js';
import { boardPage } from '../../src/app/records/leaderboard.js';
import { historyKey, placeKey, profileKey, resultKey, seasonStatsKey } from '../../src/store/keys.js';

const BEATS = { rock: 'scissors', paper: 'rock', scissors: 'paper' };

function outcomeOf({ leaders, seats }, player) {
  if (!leaders.includes(seats.indexOf(player))) return 'loss';
  return leaders.length === 1 ? 'win' : 'draw';
}

const tallyOf = (results, player) =>
  Object.fromEntries(
    ['win', 'loss', 'draw'].map((outcome) => [
      outcome,
      results.filter((result) => outcomeOf(result, player) === outcome).length,
    ]),
  );

/** One player's scores on each board, worked out from their classic results alone. */
function scoresOf(history, player) {
  const met = new Map();
  const duels = history.filter(({ mode: { kind } }) => kind === 'duel' || kind === 'bracket');
  const counted = duels.filter((result) => {
    if (result.rounds.length === 0) {
      expect(result.settlement.counted).toBe(false);
      return false;
    }
    const key = `${Math.floor(result.endedAt / 86_400_000)} ${result.seats.find((seat) => seat !== player)}`;
    met.set(key, (met.get(key) ?? 0) + 1);
    expect(result.settlement.counted).toBe(met.get(key) <= 3);
    return met.get(key) <= 3;
  });
  let rating = 1500;
  for (const { settlement, seats } of counted) {
    const { before, after } = settlement.ratings[seats.indexOf(player)];
    expect(before).toBe(rating);
    rating = after;
  }
  const runs = duels
    .filter((result) => counted.includes(result) || (result.rounds.length > 0 && outcomeOf(result, player) === 'loss'))
    .map((result) => outcomeOf(result, player)[0])
    .join('')
    .replaceAll('d', '')
    .split('l');
  const againstMaster = history.filter(({ seats, rounds }) => seats[1] === 'master' && rounds.length > 0);
  const net = againstMaster
    .flatMap(({ rounds }) => rounds)
    .reduce((total, [own, ai]) => total + (BEATS[own] === ai) - (BEATS[ai] === own), 0);
  return {
    duels,
    isProvisional: counted.length < 5,
    ...(counted.length > 0 && {
      rating,
    }),
    ...(tallyOf(counted, player).win > 0 && {
      wins: tallyOf(counted, player).win,
      streak: Math.max(...runs.map((run) => run.length)),
    }),
    ...(againstMaster.length > 0 && { ai: net }),
  };
}

async function wholeBoard(app, place, board) {
  const caller = { place, person: { id: 'onlooker' } };
  const { value: first } = await boardPage(app, caller, board, 'all', 0);
  const pages = await Promise.all(
    Array.from({ length: first.pages }, (_, page) => boardPage(app, caller, board, 'all', page)),
  );
  return pages.flatMap(({ value: { rows } }) => rows.map(({ name, value, rank }) => ({ name, value, rank })));
}

/** Checks histories, records and boards against a plain recount of the stored results. Returns those results. */
export async function expectRecordsToAddUp(
  store,
  app = createApp(store, { now: Date.now, after: () => () => {} }, Math.random),
) {
  const all = [];
  for (const place of await store.list(placeKey.under())) {
    const results = await store.getMany((await store.list(resultKey.under(place))).map((id) => resultKey(place, id)));
    const players = [];
    for (let player = 0; player < (await store.get(placeKey(place))).players; player++) {
      const { person, career } = await store.get(profileKey(place, player));
      const ids = await store.getMany(
        Array.from({ length: career.matches }, (_, index) => historyKey(place, player, index)),
      );
      expect(ids.toSorted()).toEqual(
        results
          .filter(({ seats }) => seats.includes(player))
          .map(({ id }) => id)
          .sort(),
      );
      const history = ids.map((id) => results.find((result) => result.id === id));
      const scores = scoresOf(history, player);
      expect(career.people).toEqual(tallyOf(scores.duels, player));
      expect(career.parties).toEqual(
        tallyOf(
          history.filter(({ mode: { kind } }) => kind === 'party'),
          player,
        ),
      );
      const ais = [...new Set(history.filter(({ mode: { kind } }) => kind === 'solo').map(({ seats }) => seats[1]))];
      expect(career.ais).toEqual(
        Object.fromEntries(
          ais.map((ai) => [
            ai,
            tallyOf(
              history.filter(({ seats }) => seats[1] === ai),
              player,
            ),
          ]),
        ),
      );
      expect(Math.round((await store.get(seasonStatsKey(place, player))).rating.value)).toBe(scores.rating ?? 1500);
      players.push({ name: person.name, ...scores });
    }
    for (const board of ['rating', 'wins', 'streak', 'ai']) {
      const weight = (player) => player[board] - (board === 'rating' && player.isProvisional ? 1e6 : 0);
      const ranked = players.filter((player) => board in player).sort((a, b) => weight(b) - weight(a));
      const rows = ranked.map((player) => ({
        name: player.name,
        value: player[board],
        rank: 1 + ranked.filter((other) => weight(other) > weight(player)).length,
      }));
      expect(await wholeBoard(app, place, board)).toEqual(rows);
    }
    all.push(...results);
  }
  return all;
}
