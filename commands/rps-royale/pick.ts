/** A move's button, and the private answer to it. That answer is never edited, so it says only what stays true. */

import { bold, subtext } from 'discord.js';
import { type Picked, pickInRoyale } from '../../src/app/royales/pick.js';
import { defineMove } from '../../src/discord/button.js';
import { refuse, reply } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, dotted, lines, panel, type View } from '../../src/discord/ui/view.js';
import { isSafe, isUnplayed, outBefore, type Standing, standingOf } from '../../src/game/royale/standing.js';
import { moveText } from '../match/names.js';

export const pick = {
  ...defineMove('royale-pick', async (interaction, { app, caller, t }, id, round, position) => {
    const picked = await pickInRoyale(app, caller, id, round, position);
    return picked.ok ? reply(interaction, pickedView(t, picked.value)) : refuse(interaction, picked.reason);
  }),
  isForCrowd: true,
};

function lastRoundText(t: Translator, { royale, player }: Picked, { outIn = Infinity }: Standing): string | false {
  const last = royale.rounds.length - 1;
  const [round, move] = [royale.rounds[last], player.picks[last]];
  if (!round || isUnplayed(round)) return false;
  const hadHeart = outIn >= last;
  const isNew = player.picks.findIndex(Boolean) > last;
  if (!move) return hadHeart && t(isNew ? 'royale.you.joinedLate' : 'royale.you.missed');
  const values = { move: moveText(t, royale.rules, move) };
  if (isSafe(round, move)) return t(hadHeart ? 'royale.you.wereSafe' : 'royale.you.wouldBeSafe', values);
  return t(hadHeart ? 'royale.you.lostHeart' : 'royale.you.wereNotSafe', values);
}

function pickedView(t: Translator, picked: Picked): View {
  const { royale, player, isRepeat } = picked;
  const standing = standingOf(royale, player);
  const { hearts, outIn, hadHearts } = standing;
  const round = royale.rounds.length;
  const move = moveText(t, royale.rules, player.picks[round] ?? '');
  const heading = dotted(t('match.round', { round: round + 1 }), bold(t('match.picked', { move })));
  const status =
    outIn === undefined
      ? '❤️'.repeat(hearts) + '🖤'.repeat(royale.hearts - hearts)
      : hadHearts
        ? t('royale.you.areOut', { count: outBefore(royale, outIn) })
        : t('royale.you.haveNoHearts');
  const notes = [
    hadHearts || player.picks[round - 1] ? lastRoundText(t, picked, standing) : false,
    hearts === 0 && t('royale.you.canRead'),
    isRepeat && t('refusals.already-picked'),
  ];
  return panel(
    hearts > 0 ? COLOURS.open : COLOURS.closed,
    lines(heading, status, ...notes.map((note) => note && subtext(note))),
  );
}
