import { subtext } from 'discord.js';
import { ownTells } from '../../src/app/records/stats.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, lines, notice, panel, type View } from '../../src/discord/ui/view.js';
import type { Tell } from '../../src/game/ratings/tells.js';
import { moveText } from '../match/names.js';

const TELLS_SHOWN = 5;

export const tells = defineButton('tells', [snowflake], async (interaction, { app, caller, t }, userId) => {
  if (userId !== caller.person.id) return refuse(interaction, 'not-your-tells');
  return reply(interaction, tellsView(t, await ownTells(app, caller)));
});

function tellsView(t: Translator, found: Tell[]): View {
  if (found.length === 0) return notice(t('stats.noTells'));
  const line = (tell: Tell): string => {
    const habit =
      'move' in tell ? { habit: 'move', move: moveText(t, 'classic', tell.move) } : { habit: tell.shift, move: '' };
    return `- ${t('stats.tell', { ...tell, ...habit })}`;
  };
  return panel(
    COLOURS.open,
    lines(`### 🔍 ${t('stats.tellsTitle')}`, ...found.slice(0, TELLS_SHOWN).map(line), subtext(t('stats.tellsNote'))),
  );
}
