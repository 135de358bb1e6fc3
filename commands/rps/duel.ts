/** A duel's card and picker. */

import { subtext, userMention } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  type Part,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { type Mode, type ModeOf, modeRules } from '../../src/game/match/modes.js';
import { isUnanswered } from '../../src/game/match/outcome.js';
import { isBuiltIn } from '../../src/game/rules/rulesets.js';
import { giveUp } from '../match/buttons.js';
import { clockText, pingPromise, waitingParts } from '../match/card.js';
import { finalRounds, headline, highlight } from '../match/ending.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { nameOf, stakeText, termsText } from '../match/names.js';
import { nextStepButton } from '../match/next-step.js';
import { endedPicker, pickerForTwo } from '../match/picker.js';
import { settlementText, unratedText } from '../match/ratings.js';
import { headToHeadLine, scoreboard } from '../match/score.js';
import { accept, cancel, decline } from './duel-buttons.js';
import { newMatchRow } from './new-match-buttons.js';
import { rematch, slowAgain } from './rematch-buttons.js';
import { answerChallenge } from './resume.js';

const unratedIn = (mode: Mode): ModeOf<'duel'>['unrated'] => ('unrated' in mode ? mode.unrated : undefined);

function challengeCard(t: Translator, view: OpenView, { mode, headToHead }: VisibleMatch): View {
  const why = unratedIn(mode) ?? (isBuiltIn(view.rules) ? undefined : 'custom');
  const { id, invited } = view;
  const name = nameOf(t, view.seats[0]);
  const title =
    invited?.kind === 'person'
      ? t('match.challenges', { name, other: userMention(invited.id) })
      : t('match.challengesAnyone', { name });
  return panel(
    COLOURS.open,
    lines(
      `### ⚔️ ${title}`,
      headToHeadLine(t, view, headToHead),
      stakeText(t, view),
      dotted(termsText(t, view), t('match.expires', { time: relativeTime(view.deadline) })),
    ),
    view.pace && subtext(dotted(clockText(t, view), pingPromise(t, view))),
    why && unratedText(t, why),
    row(
      button(t('buttons.accept'), accept.id(id), 'yes'),
      ...(invited ? [button(t('buttons.decline'), decline.id(id))] : []),
      button(t('buttons.cancel'), cancel.id(id)),
    ),
  );
}

const slowOffer = (t: Translator, match: EndedMatch): Part =>
  isUnanswered(match) && row(button(t('buttons.sendAsSlow'), slowAgain.id(match.id), 'main'));

const rematchRow = (t: Translator, { view, next }: VisibleMatch): Part =>
  rowOf(
    modeRules(view.mode).hasRematch && button(t('buttons.rematch'), rematch.id(view.id), 'main'),
    nextStepButton(t, next),
  );

function card(t: Translator, visible: VisibleMatch): View {
  const { view, settlement, headToHead } = visible;
  const unrated = unratedIn(visible.mode);
  if (view.phase === 'waiting') return challengeCard(t, view, visible);
  if (view.phase !== 'over')
    return panel(
      COLOURS.open,
      lines(scoreboard(t, view, { seat: 0 }), stakeText(t, view), unrated === 'new-account' && unratedText(t, unrated)),
      ...waitingParts(t, view),
    );
  // The winner is on the left, as in the headline's score.
  const [seat = 0] = view.leaders;
  const other = view.seats[1 - seat] ?? view.invited;
  const first = nameOf(t, view.seats[seat]);
  const players = other ? t('versus', { first, second: nameOf(t, other) }) : first;
  if (view.leaders.length === 0)
    return panel(COLOURS.closed, lines(headline(t, view), subtext(players)), slowOffer(t, view), newMatchRow(t));
  return panel(
    COLOURS.gold,
    lines(
      headline(t, view),
      stakeText(t, view),
      subtext(dotted(players, termsText(t, view))),
      finalRounds(t, view, { seat }),
      headToHeadLine(t, view, headToHead),
    ),
    settlementText(t, view, settlement),
    rematchRow(t, visible),
  );
}

function picker(t: Translator, visible: VisibleMatch): View {
  const { view, seat, settlement } = visible;
  if (view.phase === 'over') {
    const next = settlement ? rematchRow(t, visible) : newMatchRow(t);
    return endedPicker(t, view, visible, seat >= 0 && highlight(t, view, seat), slowOffer(t, view), next);
  }
  // A slow duel's card is far away.
  const wayOut =
    view.phase === 'waiting'
      ? button(t('buttons.cancel'), answerChallenge.id(view.id, 'cancel'))
      : button(t('buttons.forfeit'), giveUp.id(view.id));
  return pickerForTwo(t, view, visible, view.pace && wayOut);
}

export const duelViews: ModeViews = { card, picker };
