import { subtext } from 'discord.js';
import type { Bout } from '../../src/app/opponents/watch.js';
import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, dotted, lines, panel, type View, withPicture } from '../../src/discord/ui/view.js';
import { characterName } from '../match/characters.js';
import { rulesText } from '../match/names.js';
import type { LeadPicture } from './picture.js';

export function watchView(t: Translator, { names, rules, rounds, tally, leads }: Bout, canAttach: boolean): View {
  const [first = '', second = ''] = names.map((ai, index) =>
    names[0] === names[1] ? t('watch.twin', { name: characterName(t, ai), number: index + 1 }) : characterName(t, ai),
  );
  const { win, loss, draw } = tally;
  const score = `${Math.max(win, loss)}–${Math.min(win, loss)}`;
  const [winner, loser] = win > loss ? [first, second] : [second, first];
  const heading =
    win === loss ? t('watch.level', { first, second, score }) : t('watch.headline', { winner, loser, score });
  const summary = dotted(t('watch.summary', { rounds, draws: draw }), rulesText(rules));
  const view = panel(COLOURS.gold, lines(`### ${heading}`, subtext(summary)));
  if (!canAttach) return view;
  const [above, below] = [t('watch.ahead', { name: first }), t('watch.ahead', { name: second })];
  const final = t('watch.final', { name: winner, lead: Math.abs(win - loss) });
  const data: LeadPicture = {
    leads,
    captions: { above, below, final, lead: t('watch.lead'), round: t('watch.round') },
  };
  const alt = t('watch.alt', { name: first, rounds, final: t.signed(win - loss) });
  return withPicture(view, { module: '#commands/rps-watch/picture.js', data, language: t.language }, alt);
}
