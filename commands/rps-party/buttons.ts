/** The lobby's buttons. Once a party has started, it uses those of any match. */

import { z } from 'zod';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { actOnCard } from '../match/clicks.js';
import { startParty } from './start.js';

export const join = defineButton('join', [snowflake], actOnCard('join'));
export const leave = defineButton('leave', [snowflake], actOnCard('leave'));
export const start = defineButton('start', [snowflake], actOnCard('start'));

export const newParty = defineButton('new-party', [z.enum(['winner', 'loser'])], (interaction, context, find) =>
  startParty(interaction, context, find === 'loser' ? { find } : {}),
);
