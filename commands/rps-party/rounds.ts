/** A party's rounds: each move's score, and who went out. */

import { bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import { DROP_REASONS, type Drop, type Moves, pointsIn, roundLeaders } from '../../src/game/match/match.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import { findsLoser } from '../../src/game/match/modes.js';
import { moveIds } from '../../src/game/rules/ruleset.js';
import { rulesOf } from '../../src/game/rules/rulesets.js';
import { moveText, nameOf } from '../match/names.js';

const EARLIER_ROUNDS_SHOWN = 4;
/** An earlier round gives a count instead of more names than this. */
const NAMES_IN_BRIEF = 3;

const namesAt = (t: Translator, { seats }: MatchView, numbers: readonly number[]): string =>
  t.list(numbers.map((seat) => nameOf(t, seats[seat])));

/** Who went out of a round without picking, and why. */
export function dropsIn(t: Translator, view: MatchView, round: number): string {
  const line = (reason: Drop['reason']): string | false => {
    const seats = view.drops?.filter((drop) => drop.round === round && drop.reason === reason).map(({ seat }) => seat);
    return !!seats?.length && t(`party.dropped.${reason}`, { names: namesAt(t, view, seats) });
  };
  return lines(...DROP_REASONS.map(line));
}

/** Those who picked, and scored less than the best. */
function beatenIn({ rules }: MatchView, round: Moves): number[] {
  const leaders = roundLeaders(rulesOf(rules), round);
  return [...round.keys()].filter((seat) => round[seat] && !leaders.includes(seat));
}

/** Those for whom a round was the last: the beaten, or where a loser is to be found, those who beat them. */
function leaving(view: MatchView, round: Moves): number[] {
  const beaten = beatenIn(view, round);
  return findsLoser(view) && beaten.length > 0 ? roundLeaders(rulesOf(view.rules), round) : beaten;
}

/** One round's picks, grouped by move, the best first. */
export function partyRound(t: Translator, view: MatchView, round: Moves, index: number): string {
  const ruleset = rulesOf(view.rules);
  const beaten = beatenIn(view, round);
  const groups = moveIds(ruleset)
    .map((move) => ({ move, seats: [...round.keys()].filter((seat) => round[seat] === move) }))
    .flatMap(({ move, seats }) =>
      seats.length > 0 ? { move, seats, points: pointsIn(ruleset, round, seats[0] ?? 0) } : [],
    )
    .sort((a, b) => b.points - a.points);
  const top = groups[0]?.points ?? 0;
  return lines(
    bold(t('match.round', { round: index + 1 })),
    ...groups.map(({ move, seats, points }) => {
      const mark = beaten.length === 0 ? '➖' : points === top ? '✅' : '❌';
      return `${mark} ${bold(t.signed(points))} ${t('stats.fact', { caption: moveText(t, view.rules, move), value: namesAt(t, view, seats) })}`;
    }),
    subtext(
      t(beaten.length === 0 ? 'party.level' : findsLoser(view) ? 'party.whySafe' : 'party.whyOut', {
        count: leaving(view, round).length,
        top: t.signed(top),
      }),
    ),
    dropsIn(t, view, index),
  );
}

function inBrief(t: Translator, view: MatchView, round: Moves, index: number): string {
  const dropped = view.drops?.filter((drop) => drop.round === index).map(({ seat }) => seat) ?? [];
  const out = [...leaving(view, round), ...dropped];
  const names = out.length > NAMES_IN_BRIEF ? t('party.several', { count: out.length }) : namesAt(t, view, out);
  return subtext(
    dotted(
      t('match.round', { round: index + 1 }),
      t(findsLoser(view) ? 'party.wentSafe' : 'party.wentOut', { count: out.length, names }),
    ),
  );
}

/** The newest round in full, under a line for each of those before it. */
export function partyRounds(t: Translator, view: MatchView): string {
  const last = view.rounds.length - 1;
  const from = Math.max(0, last - EARLIER_ROUNDS_SHOWN);
  return lines(
    from > 0 && subtext(t('match.earlier', { rounds: from })),
    ...view.rounds
      .slice(from)
      .map((round, index) => (from + index === last ? partyRound : inBrief)(t, view, round, from + index)),
    dropsIn(t, view, view.rounds.length),
  );
}
