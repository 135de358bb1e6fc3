/** A whole match against the AI, in one private message. */

import { subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, panel, row, rowOf, type View } from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import { type EndedMatch, isForfeit, matchOutcome } from '../../src/game/match.js';
import type { OpenView } from '../../src/game/match-view.js';
import type { ModeOf } from '../../src/game/modes.js';
import { outcomesFor } from '../../src/game/moments.js';
import { isOpponentName } from '../../src/game/seat.js';
import { giveUp, soloMove } from '../match/buttons.js';
import { remarkOf } from '../match/characters.js';
import { colourFor, finalRounds, headline, highlight } from '../match/ending.js';
import type { ModeViews } from '../match/mode-views.js';
import { nameOf, stakeText, termsText } from '../match/names.js';
import { moveRows, prompt, rulesButton } from '../match/picker.js';
import { openProof } from '../match/proof.js';
import { MARKS, pipsLine, scoreboard, scoreFor } from '../match/score.js';
import { playAi } from './new-match-buttons.js';
import { share, soloRematch } from './rematch-buttons.js';
import { resumeEarlier } from './resume.js';

const SEAL_DIGITS = 24;
const YOU = { seat: 0, isYou: true };

export const sealLine = (hash = ''): string => subtext(`🔒 ${hash.slice(0, SEAL_DIGITS)}`);

const soloView = (t: Translator, view: OpenView, hash?: string, earlierMatch?: string): View =>
  panel(
    COLOURS.open,
    lines(scoreboard(t, view, YOU), stakeText(t, view), remarkOf(t, view)),
    lines(prompt(t, view), sealLine(hash)),
    ...moveRows(t, view, soloMove),
    rowOf(
      button(t('buttons.proof'), openProof.id(view.id)),
      button(t('buttons.forfeit'), giveUp.id(view.id)),
      rulesButton(t, view),
      !!earlierMatch &&
        view.rounds.length === 0 &&
        button(t('buttons.resume'), resumeEarlier.id(earlierMatch, view.id)),
    ),
  );

export function endedSoloView(t: Translator, match: EndedMatch, isShared = false): View {
  const ai = match.seats[1];
  const next =
    match.leaders.length > 0
      ? rowOf(
          button(t('buttons.rematch'), soloRematch.id(match.id), 'main'),
          button(t('buttons.share'), share.id(match.id)).setDisabled(isShared),
          match.rounds.length > 0 && button(t('buttons.proof'), openProof.id(match.id)),
        )
      : ai?.kind === 'ai' && isOpponentName(ai.name) && row(button(t('buttons.playAgain'), playAi.id(ai.name), 'main'));
  return panel(
    colourFor(match, 0),
    lines(headline(t, match, 0), stakeText(t, match), finalRounds(t, match, YOU), remarkOf(t, match)),
    highlight(t, match, 0),
    next,
  );
}

/** Wins, losses and draws, ten to a line. */
export const outcomeGrid = (match: EndedMatch): string =>
  lines(...chunks(outcomesFor(match, 0).slice(-50), 10).map((ten) => ten.map((outcome) => MARKS[outcome]).join('')));

export function sharedResult(t: Translator, match: EndedMatch): View {
  const [player, ai] = match.seats;
  const outcome = isForfeit(match) ? 'forfeit' : matchOutcome(match, 0);
  const values = { outcome, name: nameOf(t, player), score: scoreFor(match, 0), ai: nameOf(t, ai) };
  return panel(
    colourFor(match, 0),
    lines(`### ${t('solo.shared', values)}`, stakeText(t, match), pipsLine(t, match, { seat: 0 }), outcomeGrid(match)),
    lines(remarkOf(t, match), subtext(dotted(termsText(t, match), t('solo.canYou')))),
    ai?.kind === 'ai' && isOpponentName(ai.name) && row(button(t('buttons.tryIt'), playAi.id(ai.name), 'main')),
  );
}

export const soloViews: ModeViews<ModeOf<'solo'>> = {
  picker: (t, { view, mode, hash, isShared }) =>
    view.phase === 'over' ? endedSoloView(t, view, isShared) : soloView(t, view, hash, mode.resumes),
};
