/** The buttons on a challenge. */

import { defineButton, snowflake } from '../../src/discord/button.js';
import { actOnCard } from '../match/clicks.js';

export const accept = defineButton('accept', [snowflake], actOnCard('join'));
export const decline = defineButton('decline', [snowflake], actOnCard('decline'));
export const cancel = defineButton('cancel', [snowflake], actOnCard('cancel'));
