/** The ping that tells a player that it is their pick. It is deleted once it is spent. */

import type { ActiveGame, Ping, StoredMatch, StoredTournament } from '../../src/app/games/active-games.js';
import { isMatch } from '../../src/app/games/active-games.js';
import { isAwaited, isSamePing, pingPost, stillToPing } from '../../src/app/matches/pings.js';
import { findOwnMatch } from '../../src/app/matches/play.js';
import { onceTold } from '../../src/app/matches/turns.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { renewPost } from '../../src/discord/delivery/tokens.js';
import { showPost } from '../../src/discord/delivery/views.js';
import { deferUpdate, refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, mentions, panel, row, small, type View } from '../../src/discord/ui/view.js';
import type { OpenView } from '../../src/game/match-view.js';
import { userIds } from '../../src/game/seat.js';
import { titleOf } from '../rps-party/views.js';
import { play } from '../rps-tournament/buttons.js';
import { titleOf as tournamentTitle } from '../rps-tournament/views.js';
import { clockText, viewFor } from './card.js';
import { isWithinReach, pastView } from './clicks.js';
import { nameOf } from './names.js';
import { scoreline } from './score.js';
import { showPicker } from './tokens.js';

export const pickFromPing = defineButton('nudge-pick', [snowflake], async (interaction, context, matchId) => {
  const found = await findOwnMatch(context.app, context.caller, matchId);
  const ending = !found.ok && found.reason === 'match-over' && (await pastView(context, matchId, false));
  if (!found.ok) return ending ? update(interaction, ending) : refuse(interaction, found.reason);
  // Without the bot, this click's token may be the only one that can delete the ping once the pick is made.
  const ping = found.value.delivery.posts.find(({ messageId }) => messageId === interaction.message.id);
  const clicked = ping && !isWithinReach(context, ping) && (await deferUpdate(interaction));
  return showPicker(interaction, context, found.value, reply, clicked ? renewPost(clicked.token) : undefined);
});

const callText = (t: Translator, users: string[], game: string, pings: Ping[]): string =>
  t(pings.every(({ isReminder }) => isReminder) ? 'match.reminder' : 'match.nudge', {
    names: t.list(mentions(users)),
    game,
  });

function matchPing(t: Translator, stored: StoredMatch, users: string[], pings: Ping[]): View {
  const view = viewFor(stored, users[0]) as OpenView;
  const [first = '', second = ''] = view.seats.map((seat) => nameOf(t, seat));
  const game = view.kind === 'party' ? titleOf(t, view) : t('versus', { first, second });
  const score = !!view.pace && view.rounds.length > 0 && scoreline(t, view, { seat: 0 });
  return panel(
    COLOURS.open,
    lines(callText(t, users, game, pings), small(dotted(score, clockText(t, view)))),
    row(button(t('buttons.pick'), pickFromPing.id(view.id), 'main')),
  );
}

/** Its matches have different deadlines, so it shows none. */
const tournamentPing = (t: Translator, { tournament }: StoredTournament, users: string[], pings: Ping[]): View =>
  panel(
    COLOURS.open,
    lines(callText(t, users, tournamentTitle(t, tournament), pings), small(clockText(t, tournament))),
    row(button(t('buttons.play'), play.id(tournament.id), 'main')),
  );

export const pingView = showPost<ActiveGame, Ping>(pingPost, {
  async render({ app, place, t, now }, game, ...pings) {
    const found = await stillToPing(app.store, place, pings);
    const ping = [...new Set(found.flatMap(({ users }) => users))];
    if (!found[0]) return undefined;
    const view = isMatch(game)
      ? matchPing(t, onceTold(found[0].stored, ping, now), ping, pings)
      : tournamentPing(t, game, ping, pings);
    return { ...view, ping };
  },

  follow(t, game, pings, later) {
    const waiting = pings.filter((ping) => isAwaited(game, ping) && !later.some((other) => isSamePing(other, ping)));
    if (waiting.length === 0) return { view: 'deleted' };
    if (!isMatch(game)) return { view: 'unchanged' };
    return { view: matchPing(t, game, userIds(waiting.map(({ seat }) => game.match.seats[seat])), waiting) };
  },
});
