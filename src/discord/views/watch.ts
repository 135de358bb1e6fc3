import type { Bout } from '../../app/opponents/watch.js';
import { words } from '../catalogue/index.js';
import { COLOURS, lines, type Message, panel, small, withPicture } from '../message.js';
import { dotted, rulesText } from './parts.js';

export function watchView({ names: [first, second], rules, tally, leads }: Bout, canAttach: boolean): Message {
  const say = words.watch;
  const { win, loss } = tally;
  const score = `${Math.max(win, loss)}–${Math.min(win, loss)}`;
  const [winner, loser] = win > loss ? [first, second] : [second, first];
  const heading = win === loss ? say.level(first, second, score) : say.headline(winner, score, loser);
  const message = panel(
    COLOURS.gold,
    lines(`### 🤖 ${heading}`, small(dotted(say.summary(leads.length, tally), rulesText(rules)))),
  );
  if (!canAttach) return message;
  const captions = { title: say.chart, above: say.ahead(first), below: say.ahead(second) };
  return withPicture(message, { kind: 'lead', leads, captions }, say.alt(first, win - loss, leads.length));
}
