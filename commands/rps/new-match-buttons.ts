/** Buttons that start something new. */

import { UserSelectMenuBuilder } from 'discord.js';
import { z } from 'zod';
import { rulesId, rulesNamedBy } from '../../src/app/settings/custom-rules.js';
import { count, defineButton, defineSelect } from '../../src/discord/button.js';
import { personOf } from '../../src/discord/caller.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { type Button, button, COLOURS, type Part, panel, row } from '../../src/discord/ui/view.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import { chosenAi, isOpponentName, isStrategy, optionValueOf } from '../../src/game/match/seat.js';
import { NEXT_STEP_IDS } from '../match/next-step.js';
import { startMatch } from './start.js';

export const playBot = defineButton('new-solo', [], (interaction, context) =>
  startMatch(interaction, context, 'bot', {}),
);

/** Release 1.1's buttons name only the opponent. */
const playAi = defineButton(
  'new-solo-against',
  [z.string(), count.optional(), z.string().optional()],
  async (interaction, context, ai, firstTo, id) => {
    const rules = id && (await rulesNamedBy(context.app, context.caller.place, id));
    return id && !rules
      ? refuse(interaction, 'rules-removed')
      : startMatch(interaction, context, 'bot', { ai: chosenAi(ai), firstTo, rules });
  },
);

/** A button for a match like this one, against the same opponent. */
export function sameAgainButton(label: string, { seats: [, ai], firstTo, rules }: EndedMatch): Button | false {
  return (
    ai?.kind === 'ai' &&
    (isOpponentName(ai.name) || isStrategy(ai.name)) &&
    button(label, playAi.id(optionValueOf(ai.name), firstTo, rulesId(rules)), 'main')
  );
}

const chooseOpponent = defineSelect('challenge-person', [], (interaction, context) => {
  const user = interaction.isUserSelectMenu() && interaction.users.first();
  if (!user) return refuse(interaction, 'unknown-control');
  return startMatch(
    interaction,
    context,
    { user, person: personOf(user, interaction.members.get(user.id) ?? null) },
    {},
  );
});

export const challengeFriend = defineButton(NEXT_STEP_IDS.friend, [], (interaction, context) => {
  const { t } = context;
  const refusal = whyNotPublic(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const people = new UserSelectMenuBuilder().setCustomId(chooseOpponent.id()).setPlaceholder(t('home.choosePerson'));
  return reply(
    interaction,
    panel(
      COLOURS.open,
      `### ⚔️ ${t('home.whom')}`,
      row(people),
      row(button(t('buttons.challengeAnyone'), challengeAnyone.id())),
    ),
  );
});

export const challengeAnyone = defineButton('new-challenge', [], (interaction, context) =>
  startMatch(interaction, context, 'anyone', {}),
);

/** For an ending that has no rematch. */
export const newMatchRow = (t: Translator): Part =>
  row(button(t('buttons.challengeAnyone'), challengeAnyone.id(), 'main'), button(t('buttons.playBot'), playBot.id()));

export const newMatchButtons = [playBot, playAi, challengeAnyone, challengeFriend, chooseOpponent];
