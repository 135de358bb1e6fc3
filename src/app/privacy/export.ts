import { setTimeout } from 'node:timers/promises';
import { chunks } from '../../game/lists.js';
import { type Match, roundOutcome } from '../../game/match/match.js';
import { isGroup, type Mode } from '../../game/match/modes.js';
import { matchOutcome } from '../../game/match/outcome.js';
import { FORMER, isUser, optionValueOf, type Seat, seatOf, userIds } from '../../game/match/seat.js';
import { type MoveCount, moveName } from '../../game/ratings/lifetime-stats.js';
import { rulesName, rulesOf } from '../../game/rules/rulesets.js';
import { puzzleNumber } from '../../game/solo/puzzle.js';
import {
  historyKey,
  keysOwnedBy,
  playerNumberKey,
  profileKey,
  resultKey,
  rivalryKey,
  seasonKey,
  seasonStatsKey,
  titledKey,
} from '../../store/keys.js';
import type { Profile } from '../../store/records.js';
import { asDamaged, DAMAGED, type Reader } from '../../store/store.js';
import { type ActiveGame, gameKey, isMatch } from '../active-games/games.js';
import type { App } from '../app.js';
import type { Requester } from '../jobs/fair-queue.js';
import { notesToExport } from '../records/backup-notes.js';
import { matchesAt, type PastMatch } from '../records/history.js';
import { tournamentsToExport } from '../records/past-tournaments.js';
import { restrictionsToExport } from '../records/restrictions.js';
import { standingsToExport } from '../records/standings.js';
import { ignoreDamage, type Result } from '../result.js';
import { royalesToExport } from './export-royales.js';
import { gamesOf, placesOf } from './user-data.js';

/** An export reads this many matches and then pauses, so that other people's clicks do not wait for it. */
const MATCHES_PER_STEP = 20;

export interface Export {
  userId: string;
  exportedAt: string;
  challenges: boolean;
  /** Bans, and what an earlier erasure left behind. */
  holds: object[];
  /** Their latest erasure and block, while a backup from before those exists. */
  notesForBackups?: object[];
  places: { place: string; titlesTyped: string[] }[];
  inPlay: object[];
  /** Games that have ended and left no result of theirs, whose records stay for a few minutes. */
  justEnded: object[];
  matches: object[];
}

const label = (seat: Seat): string =>
  seat.kind === 'former' ? 'a former player' : seat.kind === 'ai' ? optionValueOf(seat.name) : seat.name;

function modeFields(mode: Mode): object {
  switch (mode.kind) {
    case 'duel':
    case 'solo':
    case 'bracket':
      return { kind: mode.kind };
    case 'party':
      return { kind: 'party', find: mode.find === 'loser' ? 'loser' : undefined };
    case 'daily':
      return { kind: 'solo', puzzle: puzzleNumber(mode.day) };
    case 'rung':
      return { kind: 'solo', ladder: { rung: mode.rung, attempt: mode.attempt } };
  }
}

function describe(match: Match, place: string, seat: number): object {
  const rounds = match.rounds
    .filter((round) => round[seat])
    .map((round) => ({
      own: round[seat],
      ...(isGroup(match) ? { others: round.toSpliced(seat, 1) } : { other: round[1 - seat] }),
      outcome: roundOutcome(rulesOf(match.rules), round, seat),
    }));
  const { id, mode, title, firstTo, pace } = match;
  const opponents = match.seats.filter((_, other) => other !== seat).map(label);
  return { id, place, ...modeFields(mode), title, rules: rulesName(match.rules), firstTo, pace, opponents, rounds };
}

function finished({ match, result }: PastMatch, place: string, player: number): object {
  const seat = result.seats.indexOf(player);
  return {
    ...describe(match, place, seat),
    result: matchOutcome(match, seat),
    reason: match.reason,
    endedAt: new Date(result.endedAt).toISOString(),
    season: result.season,
    language: result.language,
    counted: result.settlement.counted,
    rating: result.settlement.ratings?.[seat],
    seals: result.seals,
  };
}

/** An open game, with the user's own secret pick, and nobody else's. */
function inPlay(game: ActiveGame, userId: string): object {
  const { place, channelId, language } = game;
  if (!isMatch(game)) {
    const { id, title, prize, format, phase, host, entrants } = game.tournament;
    return {
      id,
      place,
      channelId,
      language,
      kind: 'tournament',
      isWaiting: game.waiting?.some((seat) => seat.id === userId) || undefined,
      wasRemoved: game.removed?.includes(userId) || undefined,
      title,
      prize,
      format,
      phase,
      isHost: isUser(host, userId),
      isEntered: seatOf(entrants, userId) >= 0,
    };
  }
  const { match } = game;
  const seat = seatOf(match.seats, userId);
  return {
    ...describe(match, place, seat),
    channelId,
    language,
    ownLanguage: game.delivery.pickers[userId]?.language,
    phase: match.phase,
    pick: match.phase === 'over' ? undefined : match.picks[seat],
  };
}

function movesByName(moves: readonly MoveCount[]): [name: string, count: number][] {
  const counts = new Map<string, number>();
  for (const move of moves) counts.set(moveName(move), (counts.get(moveName(move)) ?? 0) + move.count);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Each record is read by itself, so that a damaged one takes no other out of the export. */
async function recordsOf(reader: Reader, place: string, number: number): Promise<object> {
  const [profile, standing] = await Promise.all([
    reader.get(profileKey(place, number)).catch(asDamaged),
    reader.get(seasonStatsKey(place, number)).catch(asDamaged),
  ]);
  const { person, career }: Partial<Profile> = profile === DAMAGED ? {} : (profile ?? {});
  const rivals = (await reader.list(rivalryKey.under(place, number))).map(Number);
  const rivalries = await reader.getMany(rivals.map((rival) => rivalryKey(place, number, rival)));
  const profiles = await reader.getMany(rivals.map((rival) => profileKey(place, rival)));
  const seasons = (await reader.list(seasonKey.under(place))).map(Number);
  const pastSeasons = await reader.getMany(seasons.map((season) => seasonKey(place, season)));
  return {
    player: number,
    name: person?.name,
    username: person?.username,
    career: career && { ...career, moves: movesByName(career.moves), movesByRules: career.moves },
    standing: standing === DAMAGED ? undefined : standing,
    damaged: profile === DAMAGED || standing === DAMAGED ? true : undefined,
    headToHead: rivalries.map((rivalry, index) => ({
      againstPlayer: rivals[index],
      againstName: label(profiles[index]?.person ?? FORMER),
      ...rivalry,
    })),
    tournaments: await tournamentsToExport(reader, place, number),
    finalStandings: await standingsToExport(reader, place, number),
    topTens: pastSeasons.flatMap((past, index) =>
      Object.entries(past?.boards ?? {}).flatMap(([board, rows]) =>
        rows
          .filter(({ player }) => player === number)
          .map(({ rank, value }) => ({ season: seasons[index], board, rank, value })),
      ),
    ),
  };
}

/** The fields of the records whose keys say how to export them. */
async function declaredFields(reader: Reader, owner: 'user' | 'user-in-place', ...parts: string[]): Promise<object> {
  const fields = {};
  for (const key of keysOwnedBy(owner)) {
    const { ownership } = key;
    const fieldsOf = 'export' in ownership && typeof ownership.export === 'function' && ownership.export;
    const record = fieldsOf && (await reader.get(key(...parts)).catch(ignoreDamage));
    if (record) Object.assign(fields, fieldsOf(record));
  }
  return fields;
}

async function collect({ store, clock }: App, userId: string): Promise<Export> {
  const found = await store.getMany((await gamesOf(store, userId)).map(gameKey));
  // A match can hold an id only as its title's author, or on a Resume button, and then its picks are other people's.
  const games = found
    .filter((game) => game !== undefined)
    .filter((game) => !isMatch(game) || userIds([...game.match.seats, game.match.invited]).includes(userId));
  const data: Export = {
    userId,
    exportedAt: new Date(clock.now()).toISOString(),
    challenges: true,
    ...(await declaredFields(store, 'user', userId)),
    holds: await restrictionsToExport(store, userId),
    notesForBackups: await notesToExport(store, userId),
    places: [],
    inPlay: [
      ...games.filter(({ clearAt }) => clearAt === undefined).map((game) => inPlay(game, userId)),
      ...(await royalesToExport(store, userId)),
    ],
    justEnded: games
      .filter((game) => game.clearAt !== undefined && !(isMatch(game) && game.settlement))
      .map((game) => inPlay(game, userId)),
    matches: [],
  };
  for (const place of await placesOf(store, userId)) {
    const player = await store.get(playerNumberKey(userId, place)).catch(asDamaged);
    const titled = await store.getMany(
      (await store.list(titledKey.under(userId, place))).map((id) => resultKey(place, id)),
    );
    data.places.push({
      place,
      ...(player === DAMAGED ? { damaged: true } : player !== undefined && (await recordsOf(store, place, player))),
      titlesTyped: [...new Set(titled.flatMap((result) => result?.title ?? []))],
      ...(await declaredFields(store, 'user-in-place', userId, place)),
    });
    if (typeof player !== 'number') continue;
    const history = (await store.list(historyKey.under(place, player))).map(Number).sort((a, b) => a - b);
    for (const indices of chunks(history, MATCHES_PER_STEP)) {
      const matches = await matchesAt(store, place, player, indices);
      data.matches.push(...matches.map((past) => finished(past, place, player)));
      await setTimeout(2);
    }
  }
  return data;
}

/** Everything held on a user, in every place. `pack` runs in their turn too, as packing a large export is slow. */
export const exportData = <T>(app: App, by: Requester, pack: (data: Export) => Promise<T>): Promise<Result<T>> =>
  app.load.unlessBusy(by.place, () => app.exports.run(by, async () => pack(await collect(app, by.userId))));
