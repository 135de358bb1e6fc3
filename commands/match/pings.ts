/** The ping that tells a player that it is their pick. It is deleted once it is spent. */

import { subtext } from 'discord.js';
import type { Ping, StoredMatch } from '../../src/app/active-games/games.js';
import { isAwaited, isSamePing, stillToPing } from '../../src/app/matches/pings.js';
import { findOwnMatch } from '../../src/app/matches/play.js';
import { onceTold, pingPost } from '../../src/app/matches/turns.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { renewPost } from '../../src/discord/delivery/remember.js';
import { type PostView, showPost } from '../../src/discord/delivery/views.js';
import { deferUpdate, refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, mentions, panel, row, type View } from '../../src/discord/ui/view.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { userIds } from '../../src/game/match/seat.js';
import { showPicker } from './answers.js';
import { clockText } from './card.js';
import { canStillEdit, pastView } from './clicks.js';
import { type MatchViews, viewFor } from './mode-views.js';
import { nameOf } from './names.js';
import { scoreline } from './score.js';

export const pickFromPing = defineButton('nudge-pick', [snowflake], async (interaction, context, matchId) => {
  const found = await findOwnMatch(context.app, context.caller, matchId);
  const ending = !found.ok && found.reason === 'match-over' && (await pastView(context, matchId, false));
  if (!found.ok) return ending ? update(interaction, ending) : refuse(interaction, found.reason);
  // Without the bot, this click's token may be the only one that can delete the ping once the pick is made.
  const ping = found.value.delivery.posts.find(({ messageId }) => messageId === interaction.message.id);
  const clicked = ping && !canStillEdit(context, ping) && (await deferUpdate(interaction));
  return showPicker(interaction, context, found.value, reply, clicked ? renewPost(clicked.token) : undefined);
});

export const pingText = (t: Translator, users: string[], game: string, pings: Ping[]): string =>
  t(pings.every(({ isReminder }) => isReminder) ? 'match.reminder' : 'match.nudge', {
    names: t.list(mentions(users)),
    game,
  });

/** A reminder takes the place of the ping before it. */
export const notRepeated = (pings: Ping[], later: Ping[]): Ping[] =>
  pings.filter((ping) => !later.some((other) => isSamePing(other, ping)));

export function pingMessage(
  t: Translator,
  { titleOf }: Pick<MatchViews, 'titleOf'>,
  stored: StoredMatch,
  users: string[],
  pings: Ping[],
): View {
  const view = viewFor(stored, users[0]) as OpenView;
  const [first = '', second = ''] = view.seats.map((seat) => nameOf(t, seat));
  const score = !!view.pace && view.rounds.length > 0 && scoreline(t, view, { seat: 0 });
  return panel(
    COLOURS.open,
    lines(
      pingText(t, users, titleOf(t, view) ?? t('versus', { first, second }), pings),
      subtext(dotted(score, clockText(t, view))),
    ),
    row(button(t('buttons.pick'), pickFromPing.id(view.id), 'main')),
  );
}

export function pingView(views: MatchViews): PostView {
  return showPost(pingPost, {
    render({ t, now }, stored: StoredMatch, ...pings) {
      const ping = stillToPing(stored, pings);
      return ping.length > 0 ? { ...pingMessage(t, views, onceTold(stored, ping, now), ping, pings), ping } : undefined;
    },
    follow(t, stored, pings, later) {
      const waiting = notRepeated(pings, later).filter((ping) => isAwaited(stored, ping));
      const users = userIds(waiting.map(({ seat }) => stored.match.seats[seat]));
      if (waiting.length === 0) return { view: 'deleted' };
      return { view: { ...pingMessage(t, views, stored, users, waiting), awaited: users } };
    },
  });
}
