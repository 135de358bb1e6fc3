/** The puzzle's screens, with their buttons. */

import { bold, subtext } from 'discord.js';
import { readMatch } from '../../src/app/active-games/games.js';
import { pickAgainstAi } from '../../src/app/matches/play-ai.js';
import {
  atPuzzle,
  noteIfSpoiled,
  openDaily,
  openResult,
  type SolvedPuzzle,
  setPuzzleShared,
} from '../../src/app/solo/daily.js';
import { defineButton, defineMove, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { releasePickers, rememberPicker } from '../../src/discord/delivery/remember.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply, tokenOf, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  panel,
  relativeTime,
  row,
  rowOf,
  type View,
} from '../../src/discord/ui/view.js';
import { at } from '../../src/game/lists.js';
import { type EndedMatch, leadOf } from '../../src/game/match/match.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import type { Mode, ModeOf } from '../../src/game/match/modes.js';
import { PUZZLE_MOVES, PUZZLE_ROUNDS, type Puzzle, puzzleNumber, type Rule } from '../../src/game/solo/puzzle.js';
import { DAY_MS } from '../../src/game/time/calendar.js';
import { showPicker } from '../match/answers.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { moveText, nameOf } from '../match/names.js';
import { NEXT_STEP_IDS, nextStepButton } from '../match/next-step.js';
import { moveRows } from '../match/picker.js';
import { allRounds, recentRounds } from '../match/recent-rounds.js';
import { lastRound } from '../match/score.js';
import { refuseToOpen } from '../rps/resume.js';
import { outcomeGrid } from '../rps/solo.js';

const numberOf = (mode: Mode): string => `${puzzleNumber(mode.kind === 'daily' ? mode.day : 0)}`;

export const puzzleValues = (t: Translator, view: MatchView): { number: string; score: string } => ({
  number: numberOf(view.mode),
  score: t.signed(leadOf(view)),
});

const moveAt = (t: Translator, position: number): string => moveText(t, 'classic', at(PUZZLE_MOVES, position));

function ruleText(t: Translator, rule: Rule): string {
  if (rule.kind === 'cycle')
    return t('daily.rules.cycle', { moves: rule.moves.map((move) => moveAt(t, move)).join(' → ') });
  if (rule.kind === 'reaction') return t('daily.rules.reaction', { delay: rule.delay, step: rule.step });
  return lines(...Object.entries(rule.steps).map(([outcome, step]) => t('daily.rules.outcome', { outcome, step })));
}

export const ruleLines = (t: Translator, { rule, later, twist }: Puzzle): string =>
  lines(
    ruleText(t, rule),
    later && lines(bold(t('daily.secondHalf')), ruleText(t, later)),
    twist !== undefined && t('daily.rules.twist', { move: moveAt(t, twist) }),
  );

function puzzleView(t: Translator, { view, switchesRule }: VisibleMatch<ModeOf<'daily'>>): View {
  if (view.phase === 'over')
    return panel(COLOURS.closed, puzzleSummary(t, view), row(button(t('buttons.todaysPuzzle'), playPuzzle.id())));
  const values = { ...puzzleValues(t, view), round: view.rounds.length + 1, rounds: PUZZLE_ROUNDS };
  return panel(
    COLOURS.open,
    lines(
      `### 🧩 ${t('daily.title', values)}`,
      subtext(t(switchesRule ? 'daily.goalOfTwo' : 'daily.goal')),
      lastRound(t, view, { seat: 0, isYou: true }),
    ),
    recentRounds(t, view),
    bold(t('daily.yourPick', values)),
    ...moveRows(t, view, puzzleMove),
  );
}

export const dailyViews: ModeViews<ModeOf<'daily'>> = {
  picker: puzzleView,
  title: (t, { mode }) => t('daily.name', { number: numberOf(mode) }),
};

const runText = (t: Translator, run: number): string => `🔥 ${t('daily.run', { days: run })}`;

function verdictText(t: Translator, { par, standing, scoreBeforeSpoiler }: SolvedPuzzle): string {
  return lines(
    dotted(t('daily.par', { score: t.signed(par) }), standing && t('daily.rank', standing)),
    scoreBeforeSpoiler !== undefined && subtext(t('daily.spoiled', { score: t.signed(scoreBeforeSpoiler) })),
  );
}

export function solvedView(t: Translator, solved: SolvedPuzzle): View {
  const { match, puzzle, day, run, isShared, isNextOut } = solved;
  const next = button(t('buttons.todaysPuzzle'), playPuzzle.id());
  if (match.leaders.length === 0) return panel(COLOURS.closed, `### ${t('match.expired')}`, row(next));
  return panel(
    leadOf(match) > 0 ? COLOURS.won : COLOURS.closed,
    lines(`### 🧩 ${t('daily.yourScore', puzzleValues(t, match))}`, runText(t, run), verdictText(t, solved)),
    ...allRounds(t, match),
    lines(bold(t(puzzle.later ? 'daily.firstHalf' : 'daily.rule')), ruleLines(t, puzzle)),
    rowOf(
      button(t('buttons.share'), sharePuzzle.id(match.id), 'main').setDisabled(isShared),
      (!isNextOut && nextStepButton(t, solved.next)) || next,
    ),
    subtext(isNextOut ? t('daily.nextIsOut') : t('daily.next', { time: relativeTime((day + 1) * DAY_MS) })),
  );
}

/** The summary has no moves, so it gives nothing away. */
export const puzzleSummary = (t: Translator, match: EndedMatch): string =>
  lines(
    `### 🧩 ${t('daily.shared', { ...puzzleValues(t, match), name: nameOf(t, match.seats[0]) })}`,
    outcomeGrid(match),
  );

export const sharedPuzzle = (t: Translator, { match, run }: SolvedPuzzle): View =>
  panel(
    COLOURS.gold,
    lines(puzzleSummary(t, match), runText(t, run)),
    row(button(t('buttons.tryIt'), playPuzzle.id(), 'main')),
  );

export async function showPuzzle(interaction: Repliable, context: Context): Promise<unknown> {
  const { app, caller, t } = context;
  const found = await openDaily(app, caller);
  if (!found.ok) return refuseToOpen(interaction, context, found.reason);
  if ('isShared' in found.value) return reply(interaction, solvedView(t, found.value));
  return showPicker(interaction, context, found.value, reply);
}

export const playPuzzle = defineButton(NEXT_STEP_IDS.puzzle, [], showPuzzle);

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
