import { subtext, userMention } from 'discord.js';
import type { StoredTournament } from '../../src/app/active-games/games.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  fullTime,
  lines,
  notice,
  type Part,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import { type Seat, seatOf } from '../../src/game/match/seat.js';
import {
  entrantsOf,
  type Game,
  hasCheckIn,
  isUnderway,
  sizeOf,
  type Tournament,
  whySeriesEnds,
  willRepeat,
} from '../../src/game/tournament/tournament.js';
import { nameOf } from '../match/names.js';
import { ask, cancel, join, leave, newTournament, play, start } from './buttons.js';
import { manage, removeRow } from './manage.js';
import { myMatches } from './my-matches.js';
import { endingOf, headingOf, prizeText, seriesEndText, shutOutText, titleOf } from './texts.js';

const NAMES_SHOWN = 40;
const WAITING_SHOWN = 5;

export const againRow = (t: Translator, { format }: Tournament): Part =>
  row(button(t('buttons.newTournament'), newTournament.id(format), 'main'));

export const endedCard = (t: Translator, tournament: Tournament): View =>
  panel(
    tournament.champion === undefined ? COLOURS.closed : COLOURS.gold,
    lines(`### ${endingOf(t, tournament)}`, subtext(titleOf(t, tournament))),
    willRepeat(tournament) ? t('tournament.repeatsNext') : seriesEndText(t, whySeriesEnds(tournament)),
    !willRepeat(tournament) && againRow(t, tournament),
  );

/** They stand under the bracket. Play is on the round's call, unless that cannot be posted. */
export const runningControls = (t: Translator, { id }: Tournament, hasPlay = false): Part =>
  rowOf(
    hasPlay && button(t('buttons.play'), play.id(id), 'main'),
    button(t('buttons.myMatches'), myMatches.id(id)),
    button(t('buttons.leave'), ask.id(id, 'leave')),
    button(t('buttons.manage'), manage.id(id)),
  );

const startText = (t: Translator, tournament: Tournament, isCheckingIn: boolean): string =>
  lines(
    `🕒 ${t('tournament.starts', { time: fullTime(tournament.deadline), countdown: relativeTime(tournament.deadline) })}`,
    hasCheckIn(tournament) && subtext(t(isCheckingIn ? 'tournament.checkInOpen' : 'tournament.willCheckIn')),
    tournament.weekly && subtext(t('tournament.weekly')),
  );

function waitingNames(t: Translator, waiting: Seat[]): string {
  const names = t.items(waiting.slice(0, WAITING_SHOWN).map((seat) => nameOf(t, seat)));
  const count = waiting.length - WAITING_SHOWN;
  return count > 0 ? t('tournament.andMore', { names, count }) : names;
}

export function signUpCard(stored: StoredTournament): View {
  const { tournament, checkedIn, language, waiting = [] } = stored;
  const t = translatorFor(language);
  const { id, entrants, format, phase, host, deadline } = tournament;
  if (!isUnderway(tournament)) return endedCard(t, tournament);
  if (phase === 'running') {
    const status =
      shutOutText(t, stored) ||
      t(format === 'round-robin' ? 'tournament.leagueUnderway' : 'tournament.underway', { players: entrants.length });
    return panel(
      COLOURS.closed,
      lines(headingOf(t, tournament), status),
      !!shutOutText(t, stored) && runningControls(t, tournament, true),
    );
  }
  // The newest are the ones shown, so that whoever joins sees their name.
  const shown = entrants
    .slice(-NAMES_SHOWN)
    .map((seat) =>
      seat.kind === 'person' && checkedIn?.includes(seat.id) ? `✅ ${nameOf(t, seat)}` : nameOf(t, seat),
    );
  const names = t.items(shown) || t('tournament.nobody');
  const more = entrants.length - shown.length;
  return panel(
    COLOURS.open,
    lines(headingOf(t, tournament), prizeText(t, tournament)),
    lines(
      `**${t('players', { count: entrants.length, max: sizeOf(tournament) })}**`,
      more > 0 ? t('tournament.andMore', { names, count: more }) : names,
    ),
    waiting.length > 0 && subtext(t('tournament.waiting', { names: waitingNames(t, waiting) })),
    tournament.startsAt
      ? startText(t, tournament, !!checkedIn)
      : subtext(
          dotted(t('tournament.host', { name: nameOf(t, host) }), t('match.expires', { time: relativeTime(deadline) })),
        ),
    row(
      button(t('buttons.join'), join.id(id), 'yes'),
      button(t('buttons.leave'), leave.id(id)),
      button(t('buttons.start'), start.id(id), 'main'),
      button(t('buttons.cancel'), cancel.id(id)),
    ),
    removeRow(t, tournament),
  );
}

/** Tells a player that they have been removed, and whoever they were playing that they go through. */
export function removalView(t: Translator, tournament: Tournament, userId: string): View {
  const entrant = seatOf(tournament.entrants, userId);
  const isWalkover = ({ sides, result }: Game): boolean => result?.by === 'walkover' && sides.includes(entrant);
  const rivals = tournament.games
    .filter(isWalkover)
    .flatMap(entrantsOf)
    .filter((other) => !tournament.withdrawn.includes(other));
  const ids = rivals
    .map((rival) => tournament.entrants[rival])
    .flatMap((seat) => (seat?.kind === 'person' ? seat.id : []));
  const text = lines(
    t('tournament.removal', { name: userMention(userId), title: titleOf(t, tournament) }),
    ...ids.map((id) => t('tournament.walkover', { name: userMention(id) })),
  );
  return { ...notice(text), ping: [userId, ...ids] };
}
