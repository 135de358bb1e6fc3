/** The one message that stays in the channel. */

import { bold, subtext } from 'discord.js';
import type { StoredRoyale } from '../../src/app/royales/stored-royale.js';
import { rulesId } from '../../src/app/settings/custom-rules.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, panel, row, type View } from '../../src/discord/ui/view.js';
import { userIds } from '../../src/game/match/seat.js';
import type { Group, Podium, Royale, RoyaleEnding } from '../../src/game/royale/royale.js';
import { isSafe } from '../../src/game/royale/standing.js';
import { moveText, nameOf } from '../match/names.js';
import { newRoyale } from './open.js';
import { titleOf } from './round.js';

const MEDALS = ['🏆', '🥈', '🥉'];

function namesOf(t: Translator, { named, count }: Group): string {
  const names = named.map((seat) => nameOf(t, seat));
  const more = count - named.length;
  return more > 0 ? t('tournament.andMore', { names: t.items(names), count: more }) : t.list(names);
}

/** The last round has no message of its own. */
function lastRoundText(t: Translator, { rules, rounds }: Royale): string | undefined {
  const round = rounds.at(-1);
  const moves = round?.counts.map(
    ([move, count]) => `${isSafe(round, move) ? '✅' : '💔'} ${moveText(t, rules, move)} ${t.number(count)}`,
  );
  return moves?.length ? subtext(dotted(t('royale.lastRound'), ...moves)) : undefined;
}

function podiumText(t: Translator, royale: Royale, { players, ranks, readers }: Podium): string[] {
  const rounds = royale.rounds.length;
  const podium = ranks.map((group) =>
    group.rank === 1
      ? `### ${MEDALS[0]} ${t('royale.wins', { names: namesOf(t, group), count: group.count })}`
      : `${MEDALS[group.rank - 1]} ${namesOf(t, group)}`,
  );
  return [
    lines(...podium),
    lines(readers && `🔮 ${t('royale.reader', { names: namesOf(t, readers), safe: readers.safeRounds, rounds })}`),
    lines(`⚡ ${dotted(bold(titleOf(t, royale)), t('royale.size', { players }))}`, lastRoundText(t, royale)),
  ];
}

/** Without `ping`, which is for the post alone. */
export function endingView({ royale, language }: StoredRoyale, ending: RoyaleEnding): View {
  const t = translatorFor(language);
  const again = row(
    button(t('buttons.newRoyale'), newRoyale.id(royale.hearts, royale.pickMs / 1000, rulesId(royale.rules)), 'main'),
  );
  if ('podium' in ending)
    return { ...panel(COLOURS.gold, ...podiumText(t, royale, ending.podium), again), awaited: winnersIn(ending) };
  const heading = `### ${dotted(titleOf(t, royale), t('match.cancelled'))}`;
  return panel(COLOURS.closed, lines(heading, t(`royale.calledOff.${ending.calledOff}`)), again);
}

export const winnersIn = (ending: RoyaleEnding): string[] =>
  'podium' in ending ? userIds(ending.podium.ranks[0]?.named ?? []) : [];
