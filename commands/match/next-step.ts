import type { Translator } from '../../src/discord/translator.js';
import { type Button, button } from '../../src/discord/ui/view.js';
import type { NextStep } from '../../src/game/match/next-step.js';

/** The ids of the buttons that lead to each step. Their commands define them, and any ending may show them. */
export const NEXT_STEP_IDS = { puzzle: 'daily', ladder: 'ladder', friend: 'challenge' } as const;

const LABELS = { puzzle: 'buttons.todaysPuzzle', ladder: 'buttons.ladder', friend: 'buttons.challengeFriend' } as const;

export const nextStepButton = (t: Translator, step: NextStep | undefined): Button | undefined =>
  step && button(t(LABELS[step]), NEXT_STEP_IDS[step]);
