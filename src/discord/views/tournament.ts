import { type APIComponentInContainer, ComponentType } from 'discord.js';
import type { Seat } from '../../game/seat.js';
import { entrantsOf, isUnderway, MAX_ENTRANTS, type Tournament } from '../../game/tournament.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { type Button, button, COLOURS, lines, type Message, panel, relativeTime, row, small } from '../message.js';
import { plain } from '../plain.js';
import { dotted, nameOf, termsText } from './parts.js';

const NAMES_SHOWN = 40;

const titleOf = ({ title }: Tournament): string => (title ? plain(title) : words.tournament.name);

export const headingOf = (tournament: Tournament): string =>
  lines(
    `### 🏟️ ${titleOf(tournament)}`,
    small(dotted(words.tournament.formats[tournament.format], termsText({ ...tournament, seats: [] }))),
  );

export function endingOf({ phase, champion, entrants }: Tournament, name: (seat: Seat | undefined) => string): string {
  if (phase === 'cancelled' || phase === 'expired') return words.tournament[phase];
  return champion === undefined
    ? words.tournament.noChampion
    : `🏆 ${words.tournament.champion(name(entrants[champion]))}`;
}

const endedCard = (tournament: Tournament): Message =>
  panel(
    tournament.champion === undefined ? COLOURS.closed : COLOURS.gold,
    lines(`### ${endingOf(tournament, nameOf)}`, small(titleOf(tournament))),
  );

const playButton = ({ id }: Tournament): Button => button(words.buttons.play, controlId('cup-play', id), 'main');

export const runningControls = (tournament: Tournament): APIComponentInContainer =>
  row(
    playButton(tournament),
    button(words.buttons.leave, controlId('cup-ask', tournament.id, 'leave')),
    button(words.buttons.cancel, controlId('cup-ask', tournament.id, 'cancel')),
  );

export const removeRow = ({ id }: Tournament): APIComponentInContainer =>
  row({
    type: ComponentType.UserSelect,
    custom_id: controlId('cup-remove', id),
    placeholder: words.tournament.removePrompt,
  });

export function signUpCard(tournament: Tournament): Message {
  const { id, entrants, format, phase, host, deadline } = tournament;
  const say = words.tournament;
  if (!isUnderway(tournament)) return endedCard(tournament);
  if (phase === 'running')
    return panel(
      COLOURS.closed,
      lines(headingOf(tournament), say.underway(entrants.length)),
      runningControls(tournament),
    );
  // The newest are the ones shown, so that whoever joins sees their name.
  const names = entrants.slice(-NAMES_SHOWN).map(nameOf).join(', ');
  const more = entrants.length > NAMES_SHOWN ? ` ${say.more(entrants.length - NAMES_SHOWN)}` : '';
  return panel(
    COLOURS.open,
    headingOf(tournament),
    lines(`**${say.players(entrants.length, MAX_ENTRANTS[format])}**`, names + more || say.nobody),
    small(dotted(say.host(nameOf(host)), words.match.expires(relativeTime(deadline)))),
    row(
      button(words.buttons.join, controlId('cup-join', id), 'yes'),
      button(words.buttons.leave, controlId('cup-leave', id)),
      button(words.buttons.start, controlId('cup-start', id), 'main'),
      button(words.buttons.cancel, controlId('cup-cancel', id)),
    ),
    removeRow(tournament),
  );
}

/** The one message of a round, which pings those who are due to play. */
export function callView(tournament: Tournament): Message {
  if (!isUnderway(tournament)) return endedCard(tournament);
  const due = tournament.games.filter(({ wave, result }) => wave === tournament.wave && !result);
  const pairs = due.map((game) => entrantsOf(game).map((entrant) => tournament.entrants[entrant]));
  const mention = (seat: Seat | undefined): string => (seat?.kind === 'person' ? `<@${seat.id}>` : nameOf(seat));
  const message = panel(
    COLOURS.open,
    `### ${dotted(titleOf(tournament), words.tournament.round(tournament.wave))}`,
    lines(...pairs.map(([first, second]) => words.tournament.versus(mention(first), mention(second)))),
    small(words.tournament.call(relativeTime(tournament.deadline))),
    row(playButton(tournament)),
  );
  return { ...message, ping: pairs.flat().flatMap((seat) => (seat?.kind === 'person' ? seat.id : [])) };
}
