/**
 * The score and rounds of a match between two. A match in play always takes the same number of lines, so that its
 * buttons stay under the player's thumb. Views take a `MatchView`, which cannot hold an unrevealed pick.
 */

import { bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import { type Moves, roundOutcome, roundsWon } from '../../src/game/match/match.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import { LONG_RUN, momentOf, outcomesFor, runAtEnd } from '../../src/game/match/moments.js';
import type { Tally } from '../../src/game/ratings/lifetime-stats.js';
import { rulesOf } from '../../src/game/rules/rulesets.js';
import { emojiOf, goalText, moveName, nameOf, termsText, throwText } from './names.js';

/** Whose side a message is told from. That seat is on the left, and in its own private message it is "you". */
export interface Side {
  seat: number;
  isYou?: boolean;
}

export const MARKS = { win: '✅', loss: '❌', draw: '➖' } as const;
const SIGNS = { win: '›', loss: '‹', draw: '=' } as const;
/** Past this target, large pips would leave a phone no room for a call beside them. */
const MOST_LARGE_PIPS = 3;
/** Past this one small pips would not either, so each stands for a share of the way. */
const MOST_PIPS = 5;

export const scoreFor = (view: MatchView, seat: number): string =>
  `${roundsWon(view, seat)}–${roundsWon(view, 1 - seat)}`;

export function scoreline(t: Translator, view: MatchView, { seat, isYou }: Side): string {
  const other = view.seats[1 - seat] ?? view.invited;
  if (!other) return t('match.ownOpenChallenge');
  const values = { first: nameOf(t, view.seats[seat]), score: scoreFor(view, seat), second: nameOf(t, other) };
  return t(isYou ? 'match.ownScore' : 'match.score', values);
}

/** Both sides' pips fill towards the flag between them. */
export function pipsLine(t: Translator, view: MatchView, { seat }: Side): string {
  const [full, empty] = view.firstTo > MOST_LARGE_PIPS ? ['•', '◦'] : ['●', '○'];
  const count = Math.min(view.firstTo, MOST_PIPS);
  const filled = (own: number): string => full.repeat(Math.floor((roundsWon(view, own) * count) / view.firstTo));
  const [left, right] = [filled(seat).padEnd(count, empty), filled(1 - seat).padStart(count, empty)];
  const moment = momentOf(view);
  return `${left} 🏁 ${right} ${moment ? bold(t(`match.moments.${moment}`)) : ''}`.trim();
}

const symbolsOf = (t: Translator, { rules }: MatchView, round: Moves, { seat }: Side): string[] =>
  [round[seat] ?? '', round[1 - seat] ?? ''].map((move) => emojiOf(rules, move) ?? moveName(t, rules, move));

const hasEmoji = ({ rules }: MatchView): boolean => rulesOf(rules).moves.every(({ emoji }) => emoji);

/** Who took a round, and the words for how. */
function verdictOf(t: Translator, { rules }: MatchView, round: Moves): { winner?: number; text: string } {
  const [first, second] = [round[0] ?? '', round[1] ?? ''];
  const outcome = roundOutcome(rulesOf(rules), round, 0);
  if (outcome === 'draw') return { text: t('match.bothPicked', { move: moveName(t, rules, first) }) };
  return outcome === 'win'
    ? { winner: 0, text: throwText(t, rules, first, second) }
    : { winner: 1, text: throwText(t, rules, second, first) };
}

/** The last round in three parts: its throws, the words for them, and whose point it was. */
export function lastRoundParts(
  t: Translator,
  view: MatchView,
  side: Side,
): { throws: string; text: string; point: string } | undefined {
  const round = view.rounds.at(-1);
  if (!round) return undefined;
  const { winner, text } = verdictOf(t, view, round);
  const draws = winner === undefined ? runAtEnd(outcomesFor(view, 0)) : 0;
  const point =
    winner === undefined
      ? t(draws < LONG_RUN ? 'match.noPoint' : 'match.drawRun', { draws })
      : t(side.isYou && winner === side.seat ? 'match.yourPoint' : 'match.point', {
          name: nameOf(t, view.seats[winner]),
        });
  return { throws: symbolsOf(t, view, round, side).join(draws ? ' 🤝 ' : ' 💥 '), text, point };
}

export function lastRound(t: Translator, view: MatchView, side: Side): string | false {
  const heading = hasEmoji(view) ? '#' : '###';
  const last = lastRoundParts(t, view, side);
  if (last) return lines(`${heading} ${last.throws}`, last.text, bold(last.point));
  return view.phase !== 'over' && lines(`${heading} ❔ ⚔️ ❔`, t('match.secret'), bold(t('match.shoot')));
}

/** The rounds before the last, as far as they fit on a line. */
export function strip(t: Translator, view: MatchView, side: Side): string | false {
  const earlier = view.rounds.slice(0, -1);
  if (earlier.length === 0) return view.phase !== 'over' && subtext(termsText(t, view));
  const shown = earlier
    .slice(hasEmoji(view) ? -4 : -2)
    .map((round) => symbolsOf(t, view, round, side).join(SIGNS[roundOutcome(rulesOf(view.rules), round, side.seat)]));
  return subtext(dotted(shown.length < earlier.length && '…', ...shown));
}

export const scoreboard = (t: Translator, view: MatchView, side: Side): string =>
  lines(`### ${scoreline(t, view, side)}`, pipsLine(t, view, side), lastRound(t, view, side), strip(t, view, side));

/** The score and the target, as the player in that seat reads them. */
export const ownScore = (t: Translator, view: MatchView, seat: number): string =>
  lines(
    `### ${scoreline(t, view, { seat, isYou: true })}`,
    `${pipsLine(t, view, { seat })} ${momentOf(view) ? '' : goalText(t, view)}`.trim(),
  );

/** "Ann leads 7–5" */
export function headToHeadLine(
  t: Translator,
  { seats, invited }: MatchView,
  tally: Tally | undefined,
): string | undefined {
  if (!tally) return undefined;
  const { win, loss } = tally;
  const name = nameOf(t, win > loss ? seats[0] : (seats[1] ?? invited));
  return t(win === loss ? 'match.level' : 'match.leads', {
    name,
    score: `${Math.max(win, loss)}–${Math.min(win, loss)}`,
  });
}

/** One round in a list of them all. */
export function roundLine(t: Translator, view: MatchView, round: Moves, index: number): string {
  const { winner, text } = verdictOf(t, view, round);
  const throws = hasEmoji(view) && symbolsOf(t, view, round, { seat: winner ?? 0 }).join(' ');
  const point = winner !== undefined && bold(nameOf(t, view.seats[winner]));
  return dotted(bold(`${index + 1}`), throws ? `${throws} ${text}` : text, point);
}
