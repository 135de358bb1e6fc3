/** A round's public message. The first round's is the lobby. */

import { bold, inlineCode, subtext } from 'discord.js';
import { deadlineIfPosted, notePosted } from '../../src/app/royales/message-notes.js';
import type { StoredRoyale } from '../../src/app/royales/stored-royale.js';
import type { MessageSync } from '../../src/discord/delivery/message-sync.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { button, COLOURS, dotted, lines, panel, relativeTime, rowOf, type View } from '../../src/discord/ui/view.js';
import { sum } from '../../src/game/lists.js';
import { isInLobby, type Royale, type RoyaleRound } from '../../src/game/royale/royale.js';
import { isSafe, isUnplayed } from '../../src/game/royale/standing.js';
import { judge, moveIds, type Outcome } from '../../src/game/rules/ruleset.js';
import { type MatchRules, rulesOf } from '../../src/game/rules/rulesets.js';
import { moveName, moveText, nameOf } from '../match/names.js';
import { moveRows } from '../match/picker.js';
import { cancel, showRules, start } from './buttons.js';
import { pick } from './pick.js';

const BAR_LENGTH = 8;
/** With more moves than this, those that nobody picked get no bar. */
const MOST_BARS = 5;

export const titleOf = (t: Translator, { title }: Royale): string => (title ? plain(title) : t('royale.name'));

/** The longest bar is full, and a move that anyone picked has some of one. */
function barOf(count: number, most: number): string {
  const filled = Math.ceil((BAR_LENGTH * count) / most - 0.5) || Math.sign(count);
  return inlineCode('█'.repeat(filled).padEnd(BAR_LENGTH, '░'));
}

/** The counts alone do not show why a move was safe. Where several were, there is no room to say. */
function whySafeText(t: Translator, rules: MatchRules, round: RoyaleRound): string | false {
  const [safe, ...others] = round.counts.map(([move]) => move).filter((move) => isSafe(round, move));
  if (!safe || others.length > 0) return false;
  const total = (outcome: Outcome): number =>
    sum(round.counts.filter(([other]) => judge(rulesOf(rules), safe, other) === outcome).map(([, count]) => count));
  return t('royale.whySafe', { move: moveName(t, rules, safe), wins: total('win'), losses: total('loss') });
}

function resultText(t: Translator, { rules }: Royale, round: RoyaleRound): string {
  if (isUnplayed(round)) return t('royale.unplayed');
  const counts = new Map(round.counts);
  const most = Math.max(...counts.values());
  const moves = moveIds(rulesOf(rules));
  const bars = moves
    .filter((move) => counts.has(move) || moves.length <= MOST_BARS)
    .map((move) => {
      const count = counts.get(move) ?? 0;
      const text = `${moveText(t, rules, move)} ${t.number(count)}`;
      if (count === 0) return `➖ ${barOf(count, most)} ${text}`;
      return isSafe(round, move) ? `✅ ${barOf(count, most)} ${bold(text)}` : `💔 ${barOf(count, most)} ${text}`;
    });
  return lines(subtext(dotted(t('royale.lastRound'), whySafeText(t, rules, round))), ...bars);
}

function lobbyText(t: Translator, { royale, organiser }: StoredRoyale, deadline: number): string[] {
  const time = relativeTime(deadline);
  const starts = organiser ? t('royale.startsBy', { name: nameOf(t, organiser), time }) : t('royale.starts', { time });
  return [
    lines(`### ⚡ ${titleOf(t, royale)}`, t('royale.invitation', { hearts: '❤️'.repeat(royale.hearts) })),
    lines(bold(t('royale.joined', { count: royale.headcount.joined })), subtext(starts)),
  ];
}

function roundText(t: Translator, royale: Royale, last: RoyaleRound, deadline: number): string[] {
  const { left, picked, lastFew } = royale.headcount;
  const names = [...new Set(lastFew.map(({ hearts }) => hearts))]
    .sort((a, b) => b - a)
    .map((hearts) => {
      const people = lastFew.filter((player) => player.hearts === hearts).map(({ person }) => nameOf(t, person));
      return `${'❤️'.repeat(hearts)} ${t.items(people)}`;
    });
  const heading = dotted(t('match.round', { round: royale.rounds.length + 1 }), t('royale.left', { count: left }));
  return [
    lines(`### ⚡ ${heading}`, resultText(t, royale, last)),
    lines(...names),
    `⏱️ ${dotted(t('royale.closes', { time: relativeTime(deadline) }), t('royale.picked', { count: picked }))}`,
  ];
}

export function roundView(stored: StoredRoyale, deadline: number): View {
  const { id, royale } = stored;
  const t = translatorFor(stored.language);
  const last = royale.rounds.at(-1);
  return panel(
    COLOURS.open,
    ...(last ? roundText(t, royale, last, deadline) : lobbyText(t, stored, deadline)),
    ...moveRows(t, { id, ...royale }, pick),
    rowOf(
      isInLobby(royale) && button(t('buttons.start'), start.id(id), 'yes'),
      royale.rules !== 'classic' && button(t('buttons.rules'), showRules.id(id)),
      button(t('buttons.cancel'), cancel.id(id)),
    ),
  );
}

/** Each of a royale's messages has its own nonce, so that neither a retry nor a restart posts it twice. */
export async function postNewMessage(messages: MessageSync, stored: StoredRoyale, view: View): Promise<string> {
  const { id } = await messages.routes.post(stored, view, `${stored.id}-${stored.messageNumber}`);
  messages.contents.note(id, view);
  await notePosted(messages.app, stored, id);
  return id;
}

/** Only the lobby's first message notifies those who follow the channel. */
export function postRound(messages: MessageSync, stored: StoredRoyale): Promise<string> {
  const view = roundView(stored, deadlineIfPosted(stored, messages.app.clock.now()));
  return postNewMessage(messages, stored, { ...view, isSilent: stored.messageNumber > 0 });
}
