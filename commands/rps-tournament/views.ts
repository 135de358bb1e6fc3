import { ComponentType } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import type { Seat } from '../../src/game/seat.js';
import { entrantsOf, isUnderway, MAX_ENTRANTS, type Tournament } from '../../src/game/tournament.js';
import { nameOf, termsText } from '../rps/parts.js';
import { ask, cancel, join, leave, play, remove, start } from './buttons.js';

const NAMES_SHOWN = 40;

const titleOf = (t: Translator, { title }: Tournament): string => (title ? plain(title) : t('tournament.name'));

export const headingOf = (t: Translator, tournament: Tournament): string =>
  lines(
    `### 🏟️ ${titleOf(t, tournament)}`,
    small(dotted(t(`tournament.formats.${tournament.format}`), termsText(t, { ...tournament, seats: [] }))),
  );

export function endingOf(t: Translator, { phase, champion, entrants }: Tournament, name = nameOf): string {
  if (phase === 'cancelled' || phase === 'expired') return t(`tournament.${phase}`);
  if (champion === undefined) return t('tournament.noChampion');
  return `🏆 ${t('tournament.champion', { name: name(t, entrants[champion]) })}`;
}

const endedCard = (t: Translator, tournament: Tournament): View =>
  panel(
    tournament.champion === undefined ? COLOURS.closed : COLOURS.gold,
    lines(`### ${endingOf(t, tournament)}`, small(titleOf(t, tournament))),
  );

export const runningControls = (t: Translator, { id }: Tournament): Part =>
  row(
    button(t('buttons.play'), play.id(id), 'main'),
    button(t('buttons.leave'), ask.id(id, 'leave')),
    button(t('buttons.cancel'), ask.id(id, 'cancel')),
  );

export const removeRow = (t: Translator, { id }: Tournament): Part =>
  row({ type: ComponentType.UserSelect, custom_id: remove.id(id), placeholder: t('tournament.removePrompt') });

export function signUpCard(t: Translator, tournament: Tournament): View {
  const { id, entrants, format, phase, host, deadline } = tournament;
  if (!isUnderway(tournament)) return endedCard(t, tournament);
  if (phase === 'running') {
    const status = t('tournament.underway', { players: entrants.length });
    return panel(COLOURS.closed, lines(headingOf(t, tournament), status), runningControls(t, tournament));
  }
  // The newest are the ones shown, so that whoever joins sees their name.
  const shown = entrants.slice(-NAMES_SHOWN).map((seat) => nameOf(t, seat));
  const names = shown.join(', ') || t('tournament.nobody');
  const more = entrants.length - shown.length;
  return panel(
    COLOURS.open,
    headingOf(t, tournament),
    lines(
      `**${t('players', { count: entrants.length, max: MAX_ENTRANTS[format] })}**`,
      more > 0 ? t('tournament.andMore', { names, count: more }) : names,
    ),
    small(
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

/** The one message of a round, which pings those who are due to play. */
export function callView(t: Translator, tournament: Tournament): View {
  if (!isUnderway(tournament)) return endedCard(t, tournament);
  const due = tournament.games.filter(({ wave, result }) => wave === tournament.wave && !result);
  const pairs = due.map((game) => entrantsOf(game).map((entrant) => tournament.entrants[entrant]));
  const mention = (seat: Seat | undefined): string => (seat?.kind === 'person' ? `<@${seat.id}>` : nameOf(t, seat));
  const view = panel(
    COLOURS.open,
    `### ${dotted(titleOf(t, tournament), t('match.round', { round: tournament.wave }))}`,
    lines(...pairs.map(([first, second]) => t('versus', { first: mention(first), second: mention(second) }))),
    small(t('tournament.call', { time: relativeTime(tournament.deadline) })),
    row(button(t('buttons.play'), play.id(tournament.id), 'main')),
  );
  return { ...view, ping: pairs.flat().flatMap((seat) => (seat?.kind === 'person' ? seat.id : [])) };
}
