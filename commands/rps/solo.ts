/** A whole match against the AI, in one private message. */

import { subtext } from 'discord.js';
import { nextStepFor } from '../../src/app/matches/next-steps.js';
import { rematchAi, setShared } from '../../src/app/matches/rematch.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { releasePickers } from '../../src/discord/delivery/remember.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, panel, rowOf, type View } from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import type { OpenView } from '../../src/game/match/match-view.js';
import { type ModeOf, modeRules } from '../../src/game/match/modes.js';
import { outcomesFor } from '../../src/game/match/moments.js';
import type { NextStep } from '../../src/game/match/next-step.js';
import { isForfeit, matchOutcome } from '../../src/game/match/outcome.js';
import { showPicker, takeBack } from '../match/answers.js';
import { giveUp, soloMove } from '../match/buttons.js';
import { remarkOf } from '../match/characters.js';
import { colourFor, finalRounds, headline, highlight } from '../match/ending.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { buttonName, kindName, nameOf, stakeText, termsText } from '../match/names.js';
import { nextStepButton } from '../match/next-step.js';
import { moveRows, prompt, rulesButton } from '../match/picker.js';
import { openProof } from '../match/proof.js';
import { lastRound, MARKS, ownScore, pipsLine, scoreFor } from '../match/score.js';
import { playBot, sameAgainButton } from './new-match-buttons.js';
import { refuseToOpen, resumeEarlier } from './resume.js';

const YOU = { seat: 0, isYou: true };

/** "Resume: 🦉 Sensei" */
function resumeLabel(t: Translator, { kind, against }: NonNullable<VisibleMatch['earlier']>): string {
  const isNamed = against && modeRules({ kind }).isNamedByOpponent;
  return t('buttons.resumeWhat', { name: isNamed ? buttonName(t, against) : kindName(t, kind) });
}

const soloView = (t: Translator, view: OpenView, { earlier, isRemembered }: VisibleMatch): View =>
  panel(
    COLOURS.open,
    lines(ownScore(t, view, 0), lastRound(t, view, YOU), remarkOf(t, view, isRemembered)),
    prompt(t, view),
    ...moveRows(t, view, soloMove),
    rowOf(
      button(t('buttons.proof'), openProof.id(view.id)),
      button(t('buttons.forfeit'), giveUp.id(view.id)),
      rulesButton(t, view),
      // It stays, switched off, so that the move buttons do not drop a row.
      earlier &&
        button(resumeLabel(t, earlier), resumeEarlier.id(earlier.id, view.id)).setDisabled(view.rounds.length > 0),
    ),
  );

export function endedSoloView(t: Translator, match: EndedMatch, next?: NextStep, isShared = false): View {
  const rows =
    match.leaders.length > 0
      ? [
          rowOf(button(t('buttons.rematch'), soloRematch.id(match.id), 'main'), nextStepButton(t, next)),
          rowOf(
            button(t('buttons.share'), share.id(match.id)).setDisabled(isShared),
            match.rounds.length > 0 && button(t('buttons.proof'), openProof.id(match.id)),
          ),
        ]
      : [
          rowOf(
            match.reason === 'strategy-failed'
              ? button(t('buttons.playBot'), playBot.id(), 'main')
              : sameAgainButton(t('buttons.playAgain'), match),
          ),
        ];
  return panel(
    colourFor(match, 0),
    lines(headline(t, match, 0), stakeText(t, match), finalRounds(t, match, YOU), remarkOf(t, match)),
    highlight(t, match, 0),
    ...rows,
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
    rowOf(sameAgainButton(t('buttons.tryIt'), match)),
  );
}

export const soloViews: ModeViews<ModeOf<'solo'>> = {
  picker: (t, visible) =>
    visible.view.phase === 'over'
      ? endedSoloView(t, visible.view, visible.next, visible.isShared)
      : soloView(t, visible.view, visible),
};

export const soloRematch = defineButton('solo-rematch', [snowflake], async (interaction, context, matchId) => {
  const { app, caller } = context;
  const result = await rematchAi(app, caller, matchId, releasePickers);
  if (!result.ok) return refuseToOpen(interaction, context, result.reason);
  const { stored, wasOpen } = result.value;
  const picker = await showPicker(interaction, context, stored, update);
  if (!picker && !wasOpen) await takeBack(interaction, context, stored);
  return undefined;
});

export const share = defineButton('share', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  if (whyNotPublic(interaction, context) === 'forced-private') return refuse(interaction, 'forced-private');
  const past = await setShared(app, caller, matchId, true);
  if (!past.ok) return refuse(interaction, past.reason);
  const { match } = past.value;
  const next = await nextStepFor(app.store, caller, caller.person.id, 'solo', app.clock.now());
  await update(interaction, endedSoloView(t, match, next, true));
  if (await reply(interaction, sharedResult(context.tPublic, match), 'public')) return undefined;
  await setShared(app, caller, matchId, false);
  await update(interaction, endedSoloView(t, match, next));
  return refuse(interaction, 'fault');
});
