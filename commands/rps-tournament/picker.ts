/** A tournament's match has no card, so its picker holds Forfeit. */

import { subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, lines, rowOf, type View } from '../../src/discord/ui/view.js';
import type { ModeOf } from '../../src/game/match/modes.js';
import { giveUp } from '../match/buttons.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { nextStepButton } from '../match/next-step.js';
import { endedPicker, pickerForTwo } from '../match/picker.js';
import { playBot } from '../rps/new-match-buttons.js';

function picker(t: Translator, visible: VisibleMatch<ModeOf<'bracket'>>): View {
  const { view, seat, mode } = visible;
  if (view.phase !== 'over') return pickerForTwo(t, view, visible, button(t('buttons.forfeit'), giveUp.id(view.id)));
  const outlook = mode.outlooks?.[seat];
  const isByRemoval = view.reason === 'cancelled' && mode.outlooks?.includes('removed');
  const isUndecided = view.leaders.length !== 1 && view.reason !== 'cancelled' && !mode.isLeague;
  const next = lines(
    isByRemoval && outlook !== 'removed' && t('tournament.opponentRemoved'),
    outlook && t(`tournament.outlook.${outlook}`),
    isUndecided && subtext(t('tournament.noWinner')),
  );
  return endedPicker(
    t,
    view,
    visible,
    next,
    rowOf(outlook !== 'more' && (nextStepButton(t, visible.next) ?? button(t('buttons.playBot'), playBot.id()))),
  );
}

export const bracketViews: ModeViews<ModeOf<'bracket'>> = { picker };
