import { bold, subtext } from 'discord.js';
import type { SolvedPuzzle } from '../../src/app/solo/daily.js';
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
import type { ModeOf } from '../../src/game/match/modes.js';
import { PUZZLE_MOVES, PUZZLE_ROUNDS, type Puzzle, puzzleNumber, type Rule } from '../../src/game/solo/puzzle.js';
import { DAY_MS } from '../../src/game/time/calendar.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { moveText, nameOf } from '../match/names.js';
import { nextStepButton } from '../match/next-step.js';
import { moveRows } from '../match/picker.js';
import { recentRounds } from '../match/recent-rounds.js';
import { lastRound } from '../match/score.js';
import { outcomeGrid } from '../rps/solo.js';
import { playPuzzle, puzzleMove, sharePuzzle } from './buttons.js';

export const puzzleValues = (t: Translator, view: MatchView): { number: string; score: string } => ({
  number: `${puzzleNumber(view.mode.kind === 'daily' ? view.mode.day : 0)}`,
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

export const dailyViews: ModeViews<ModeOf<'daily'>> = { picker: puzzleView };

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
    lines(
      `### 🧩 ${t('daily.yourScore', puzzleValues(t, match))}`,
      outcomeGrid(match),
      runText(t, run),
      verdictText(t, solved),
    ),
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
