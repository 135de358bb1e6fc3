/** Buttons that start something new, on the place's default terms. */
import { z } from 'zod';
import { defineButton } from '../../src/discord/button.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, type Part, row } from '../../src/discord/ui/view.js';
import { OPPONENT_NAMES } from '../../src/game/seat.js';
import { startMatch } from './start.js';

export const playBot = defineButton('new-solo', [], (interaction, context) =>
  startMatch(interaction, context, 'bot', {}),
);

export const playAi = defineButton('new-solo-against', [z.enum(OPPONENT_NAMES)], (interaction, context, ai) =>
  startMatch(interaction, context, 'bot', { ai }),
);

export const challengeAnyone = defineButton('new-challenge', [], (interaction, context) =>
  startMatch(interaction, context, 'anyone', {}),
);

/** For an ending that has no rematch. */
export const nextSteps = (t: Translator): Part =>
  row(button(t('buttons.challengeAnyone'), challengeAnyone.id(), 'main'), button(t('buttons.playBot'), playBot.id()));
