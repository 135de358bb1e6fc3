/** The private panel of a running tournament's host, and of the server's managers. */

import { subtext, UserSelectMenuBuilder } from 'discord.js';
import { z } from 'zod';
import { CLOCK_CHANGES, changeClock, extraMs, pauseMs } from '../../src/app/tournaments/clock.js';
import { findTournament } from '../../src/app/tournaments/tournaments.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { MessageKey, Translator } from '../../src/discord/translator.js';
import { type Button, button, COLOURS, lines, type Part, panel, row, type View } from '../../src/discord/ui/view.js';
import type { Tournament } from '../../src/game/tournament/tournament.js';
import { pausedText } from '../match/card.js';
import { ask, remove } from './buttons.js';
import { titleOf } from './texts.js';

function manageView(t: Translator, tournament: Tournament, done?: string): View {
  const { id, pausedUntil } = tournament;
  const control = (label: MessageKey, change: (typeof CLOCK_CHANGES)[number]): Button =>
    button(t(label), setClock.id(id, change));
  const explanation = t('tournament.manage.about', {
    duration: t.duration(pauseMs(tournament)),
    time: t.duration(extraMs(tournament)),
  });
  return panel(
    COLOURS.open,
    lines(`### ${titleOf(t, tournament)}`, done, pausedUntil ? pausedText(t, pausedUntil) : subtext(explanation)),
    pausedUntil
      ? row(control('buttons.resume', 'resume'))
      : row(control('buttons.pause', 'pause'), control('buttons.addTime', 'add-time')),
    removeRow(t, tournament),
    row(button(t('buttons.cancel'), ask.id(id, 'cancel'))),
  );
}

export const manage = defineButton('cup-manage', [snowflake], async (interaction, { app, caller, t }, id) => {
  const found = await findTournament(app, caller, id, 'organiser');
  return found.ok ? reply(interaction, manageView(t, found.value.tournament)) : refuse(interaction, found.reason);
});

export const setClock = defineButton(
  'cup-clock',
  [snowflake, z.enum(CLOCK_CHANGES)],
  async (interaction, context, id, change) => {
    const { app, caller, t, messages } = context;
    const result = await changeClock(app, caller, id, change);
    if (!result.ok) return refuse(interaction, result.reason);
    const { tournament } = result.value;
    const done =
      change === 'add-time' ? t('tournament.manage.added', { duration: t.duration(extraMs(tournament)) }) : undefined;
    await update(interaction, manageView(t, tournament, done));
    return messages.update(result.changed);
  },
);

export const removeRow = (t: Translator, { id }: Tournament): Part =>
  row(new UserSelectMenuBuilder().setCustomId(remove.id(id)).setPlaceholder(t('tournament.removePrompt')));
