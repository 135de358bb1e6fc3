/** The lines that several of a tournament's messages have. */

import { subtext } from 'discord.js';
import type { StoredTournament } from '../../src/app/active-games/games.js';
import type { Translator } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import { whoCameTop } from '../../src/game/tournament/standings.js';
import { MOST_MISSES, type Tournament, type whySeriesEnds } from '../../src/game/tournament/tournament.js';
import { nameOf, termsText } from '../match/names.js';

export const titleOf = (t: Translator, { title }: Tournament): string => (title ? plain(title) : t('tournament.name'));

export const headingOf = (t: Translator, tournament: Tournament): string =>
  lines(
    `### 🏟️ ${titleOf(t, tournament)}`,
    subtext(dotted(t(`tournament.formats.${tournament.format}`), termsText(t, tournament))),
  );

export const prizeText = (t: Translator, { prize }: Tournament): string | false =>
  !!prize && `🎁 ${t('tournament.prize', { stake: plain(prize) })}`;

export function endingOf(t: Translator, tournament: Tournament, name = nameOf): string {
  const { phase, champion, entrants, startsAt } = tournament;
  if (phase === 'expired' && startsAt) return t('tournament.tooFew');
  if (phase === 'cancelled' || phase === 'expired') return t(`tournament.${phase}`);
  if (champion !== undefined) return `🏆 ${t('tournament.champion', { name: name(t, entrants[champion]) })}`;
  const { top = -1, bar } = whoCameTop(tournament);
  if (bar === 'removed-rival') return t('tournament.removedRival', { name: name(t, entrants[top]) });
  return t(bar === 'left' ? 'tournament.winnerLeft' : 'tournament.noChampion');
}

export const seriesEndText = (t: Translator, why: ReturnType<typeof whySeriesEnds>): string | undefined =>
  why && `${t(`tournament.stopped.${why}`, { times: MOST_MISSES })} ${t('tournament.startAgain')}`;

export const shutOutText = (t: Translator, { tournament, delivery }: StoredTournament): string | false =>
  tournament.phase === 'running' && !delivery.canPost && t('refusals.call-stuck');
