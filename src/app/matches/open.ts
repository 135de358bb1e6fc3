import {
  createMatch,
  type Match,
  type MatchTerms,
  matchTermsOf,
  type OpenMatch,
  termsOf,
  turnLength,
  WAITING_MS,
} from '../../game/match/match.js';
import { isPrivate, type Mode, modeRules } from '../../game/match/modes.js';
import { isUnanswered } from '../../game/match/outcome.js';
import { type AiName, isUser, type Person } from '../../game/match/seat.js';
import { firstTurn } from '../../game/match/turn.js';
import { utcDay } from '../../game/time/calendar.js';
import { matchKey, openedKey, partiesKey, placeKey, playerNumberKey, preferencesKey } from '../../store/keys.js';
import {
  type Change,
  type GameTransaction,
  newGame,
  openGame,
  type StoredMatch,
  saveGame,
  type Where,
} from '../active-games/games.js';
import { countUnfinished, gamesOpenedBy, noteOpened, OPEN_MATCHES_PER_USER } from '../active-games/opened.js';
import type { App, Caller } from '../app.js';
import { prefetchPlayers, rivalryBetween } from '../records/players.js';
import { isBanned } from '../records/restrictions.js';
import { throwsIn } from '../records/throws.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import type { Chosen } from '../settings/settings.js';
import { withAiMove } from './proof.js';
import { unfinishedMatches } from './resume.js';
import { whyUnrated } from './unrated.js';

export const SLOW_DUELS_PER_USER = 20;
export const PARTIES_PER_PLACE = 5;
export const SOLO_PICK_MS = 10 * 60_000;

export interface Opened {
  stored: StoredMatch;
  /** False when the same challenge was made a moment ago. */
  shouldPing: boolean;
  /** Another process handled the same request, or the match is a rematch that was on offer. */
  wasOpen: boolean;
}

export const newMatch = (where: Where, match: OpenMatch, now: number): StoredMatch => ({
  ...newGame(where),
  match,
  turn: firstTurn(match, now),
});

async function open(tx: GameTransaction, { place, person }: Caller, stored: StoredMatch): Promise<Result<Opened>> {
  if (!isPrivate(stored.match) && (await isBanned(tx, place, person.id, tx.now))) return refused('banned');
  const games = await gamesOpenedBy(tx, place, person.id);
  const earlier = games.matches.filter(({ match }) => match.phase !== 'over' || !isUnanswered(match));
  const same = earlier.find(({ match }) => match.id === stored.match.id);
  if (same) return ok({ stored: same, shouldPing: true, wasOpen: true });
  const { pace, mode } = stored.match;
  const { isLimited } = modeRules(mode);
  if (isLimited && countUnfinished(games, pace) >= (pace ? SLOW_DUELS_PER_USER : OPEN_MATCHES_PER_USER))
    return refused(pace ? 'too-many-slow' : 'too-many-open');
  if (isLimited && !tx.app.openingRate.take(person.id)) return refused('too-fast');

  noteOpened(tx, place, person.id, { ...games, matches: earlier }, stored.match.id);
  const { invited } = stored.match;
  const isRecent = (match: Match): boolean =>
    match.phase === 'over' || tx.now < match.deadline - turnLength(match) + WAITING_MS;
  const shouldPing =
    invited?.kind === 'person' && !earlier.some(({ match }) => isUser(match.invited, invited.id) && isRecent(match));
  return ok({ stored: saveGame(tx, { ...stored, opener: person.id }), shouldPing, wasOpen: false });
}

export interface SoloTerms extends Omit<MatchTerms, 'id' | 'pace'> {
  ai: AiName;
}

/** Gets the AI ready, which can be slow, and returns the part that belongs in a transaction. */
export async function prepareSolo(
  app: App,
  caller: Caller,
  { ai, ...given }: SoloTerms,
  more: Pick<StoredMatch, 'ignored' | 'puzzle' | 'earlier'> = {},
): Promise<(tx: GameTransaction) => Promise<Result<Opened>>> {
  const terms = matchTermsOf({ ...given, id: caller.requestId, pace: undefined });
  const seed = app.aiPlayers.seedFor(ai);
  const player = await app.aiPlayers.ready(ai, caller, { ...terms, rounds: [] }, { puzzle: more.puzzle, seed });
  return async (tx) => {
    if (!player.ok) return player;
    const match = createMatch(terms, [caller.person, { kind: 'ai', name: ai }], tx.now);
    const opened = await open(
      tx,
      caller,
      withAiMove(
        { ...newMatch(caller, match, tx.now), ...more, seed, isRemembered: player.value.remembers || undefined },
        player.value,
        tx.now,
      ),
    );
    if (!opened.ok) app.aiPlayers.forget(match.id);
    return opened;
  };
}

export async function openSolo(app: App, caller: Caller, chosen: Chosen): Promise<Change<Opened>> {
  // The button would not say which day's it is.
  const isEarlierPuzzle = ({ mode }: Match): boolean => 'day' in mode && mode.day < utcDay(app.clock.now());
  const earlier = (await unfinishedMatches(app, caller)).find(
    ({ match }) => match.id !== caller.requestId && match.phase === 'playing' && !match.pace && !isEarlierPuzzle(match),
  );
  const others = earlier?.match.seats.filter((seat) => !isUser(seat, caller.person.id));
  const offer = earlier && {
    id: earlier.match.id,
    kind: earlier.match.mode.kind,
    against: others?.length === 1 ? others[0] : undefined,
  };
  const mode = { kind: 'solo' } as const;
  return openGame(
    app,
    caller.place,
    await prepareSolo(
      app,
      caller,
      { ...chosen, mode, pickMs: SOLO_PICK_MS },
      { ignored: chosen.ignored, earlier: offer },
    ),
  );
}

/** With nobody invited, anyone may accept. */
export async function challenge(
  tx: GameTransaction,
  caller: Caller,
  mode: Mode,
  chosen: Omit<Chosen, 'ai'>,
  invited?: Person,
): Promise<Result<Opened>> {
  if (invited?.id === caller.person.id) return refused('challenge-self');
  if (invited && (await tx.get(preferencesKey(invited.id)))?.challenges === false) return refused('challenges-off');
  const isBlocked = invited && tx.app.blocks.refusalFor({ ...caller, person: invited });
  if (isBlocked || (invited && (await isBanned(tx, tx.place, invited.id, tx.now)))) return refused('they-are-banned');
  const people = invited ? [caller.person, invited] : [caller.person];
  await prefetchPlayers(tx, tx.place, people);
  const unrated = await whyUnrated(tx, people);
  const rivalry = await rivalryBetween(tx, tx.place, people);
  const terms = { ...termsOf(chosen), id: caller.requestId, mode: mode.kind === 'duel' ? { ...mode, unrated } : mode };
  return open(tx, caller, {
    ...newMatch(caller, createMatch(terms, [caller.person], tx.now, invited), tx.now),
    ignored: chosen.ignored,
    titleBy: chosen.titleBy,
    headToHead: rivalry?.tally,
    earlierRounds: throwsIn(rivalry, chosen.rules),
  });
}

export const openDuel = (
  app: App,
  caller: Caller,
  chosen: Chosen,
  invited?: Person,
  mode: Mode = { kind: 'duel' },
): Promise<Change<Opened>> =>
  openGame(app, caller.place, (tx) => challenge(tx, caller, mode, chosen, invited), [
    openedKey(caller.person.id, caller.place),
    placeKey(caller.place),
    playerNumberKey(caller.person.id, caller.place),
    ...(invited ? [preferencesKey(invited.id), playerNumberKey(invited.id, caller.place)] : []),
  ]);

export function openParty(app: App, caller: Caller, chosen: Chosen): Promise<Change<Opened>> {
  return openGame(app, caller.place, async (tx) => {
    const key = partiesKey(caller.place);
    const ids = ((await tx.get(key).catch(ignoreDamage)) ?? []).filter((id) => id !== caller.requestId);
    const latest = await tx.getMany(ids.map((id) => matchKey(caller.place, id)));
    const openIds = latest.flatMap((party) => (party && party.match.phase !== 'over' ? party.match.id : []));
    if (openIds.length >= PARTIES_PER_PLACE) return refused('too-many-parties');
    const mode = { kind: 'party', find: chosen.find ?? 'winner' } as const;
    const terms = { ...termsOf(chosen), id: caller.requestId, mode, firstTo: 1, pace: undefined };
    const opened = await open(tx, caller, newMatch(caller, createMatch(terms, [caller.person], tx.now), tx.now));
    if (opened.ok) tx.set(key, [...openIds, terms.id]);
    return opened;
  });
}
