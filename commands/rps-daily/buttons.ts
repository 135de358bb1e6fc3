import { readMatch } from '../../src/app/active-games/games.js';
import { pickAgainstAi } from '../../src/app/matches/play-ai.js';
import { atPuzzle, noteIfSpoiled, openDaily, openResult, setPuzzleShared } from '../../src/app/solo/daily.js';
import { defineButton, defineMove, snowflake, startingMatch } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { releasePickers, rememberPicker } from '../../src/discord/delivery/remember.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply, tokenOf, update } from '../../src/discord/reply.js';
import { PUZZLE_ROUNDS } from '../../src/game/solo/puzzle.js';
import { showPicker } from '../match/answers.js';
import { NEXT_STEP_IDS } from '../match/next-step.js';
import { refuseToOpen } from '../rps/resume.js';
import { sharedPuzzle, solvedView } from './views.js';

export async function showPuzzle(interaction: Repliable, context: Context): Promise<unknown> {
  const { app, caller, t } = context;
  const found = await openDaily(app, caller);
  if (!found.ok) return refuseToOpen(interaction, context, found.reason);
  if ('isShared' in found.value) return reply(interaction, solvedView(t, found.value));
  return showPicker(interaction, context, found.value, reply);
}

export const playPuzzle = startingMatch(defineButton(NEXT_STEP_IDS.puzzle, [], showPuzzle));

/** An attempt can be carried on anywhere, so this first finds where its match is. */
export const puzzleMove = defineMove('daily-move', async (interaction, context, matchId, round, position) => {
  const { app, caller, t, messages } = context;
  const atHome = await atPuzzle(app, caller, matchId);
  await noteIfSpoiled(app, atHome, matchId);
  // The result says more than the match knows, so the match must not draw over it.
  const remember =
    round === PUZZLE_ROUNDS - 1 ? releasePickers : rememberPicker(caller.person.id, tokenOf(interaction));
  const picked = await pickAgainstAi(app, atHome, { matchId, round, position, remember });
  // On a message that has fallen behind, it shows where the puzzle stands.
  const stored = picked.ok ? picked.value : await readMatch(app, atHome.place, matchId);
  if (stored?.match.phase === 'playing') {
    await update(interaction, messages.views.pickerOf(t, stored, caller.person.id));
    return picked.ok ? messages.update(picked.changed) : refuse(interaction, picked.reason);
  }
  context.presses.note(interaction, { endedOn: interaction.message.id });
  const solved = await openResult(app, caller, matchId);
  return solved.ok ? update(interaction, solvedView(t, solved.value)) : refuse(interaction, solved.reason);
});

export const sharePuzzle = defineButton('daily-share', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  if (whyNotPublic(interaction, context) === 'forced-private') return refuse(interaction, 'forced-private');
  const solved = await openResult(app, caller, matchId);
  if (!solved.ok) return refuse(interaction, solved.reason);
  const claimed = await setPuzzleShared(app, caller, matchId, true);
  if (!claimed.ok) return refuse(interaction, claimed.reason);
  await update(interaction, solvedView(t, { ...solved.value, isShared: true }));
  if (await reply(interaction, sharedPuzzle(context.tPublic, solved.value), 'public')) return undefined;
  await setPuzzleShared(app, caller, matchId, false);
  await update(interaction, solvedView(t, solved.value));
  return refuse(interaction, 'fault');
});
