/** What the picture of a player says. */

import type { Stats } from '../../src/app/records/stats.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine } from '../../src/discord/ui/user-text.js';
import { dotted } from '../../src/discord/ui/view.js';
import { best, sum } from '../../src/game/lists.js';
import { type MoveCount, NO_MATCHES, type Tally } from '../../src/game/ratings/lifetime-stats.js';
import { NEW_RATING, PROVISIONAL_MATCHES } from '../../src/game/ratings/rating.js';
import { builtInMove } from '../../src/game/rules/rulesets.js';
import { RUNGS } from '../../src/game/solo/ladder.js';
import { builtInMoveName, rawName } from '../match/names.js';
import { TIER_EMOJI } from '../match/ratings.js';
import type { PlayerCard } from './picture.js';

export const hasAny = (tally: Tally | undefined): tally is Tally => !!tally && tally.win + tally.loss + tally.draw > 0;

/** Each ruleset's moves, the most played ruleset first. */
export const byRules = (moves: MoveCount[]): MoveCount[][] =>
  [...new Set(moves.map(({ rules }) => rules))]
    .map((rules) => moves.filter((move) => move.rules === rules))
    .sort((a, b) => throwsIn(b) - throwsIn(a));

export const throwsIn = (moves: MoveCount[]): number => sum(moves.map(({ count }) => count));

export function standingText(t: Translator, { rating }: Stats): string {
  if (!rating) return t('stats.newcomer');
  if (!rating.tier) return t('stats.placement', { matches: rating.matches, needed: PROVISIONAL_MATCHES });
  return t('stats.standing', { tier: t(`tiers.${rating.tier}`), rating: `${rating.value}` });
}

export const rankText = (t: Translator, { rating }: Stats): string | false =>
  !!rating?.tier && rating.rank !== undefined && t('stats.rank', { rank: rating.rank, ranked: rating.ranked });

export const badgeText = (t: Translator, { lifetime: { seasonsWon } }: Stats): string | false =>
  !!seasonsWon &&
  `👑 ${t('stats.seasonsWon', { count: seasonsWon.length, seasons: t.list(seasonsWon.slice(-8).map(String)) })}`;

function tilesOf(t: Translator, { lifetime, streak, rungsCleared, puzzleRun }: Stats): PlayerCard['tiles'] {
  const { seasonsWon = [], royalesWon = 0 } = lifetime;
  const hasDuelled = hasAny(lifetime.people);
  const tallies = hasDuelled ? [lifetime.people] : [lifetime.parties, ...Object.values(lifetime.ais)];
  const [won, lost] = (['win', 'loss'] as const).map((outcome) =>
    sum(tallies.map((tally = NO_MATCHES) => tally[outcome])),
  );
  const [favourite] = best(byRules(lifetime.moves)[0] ?? [], ({ count }) => count);
  const move =
    favourite &&
    (favourite.name
      ? oneLine(favourite.name)
      : `${builtInMove(favourite.id)?.emoji} ${builtInMoveName(t, favourite.id)}`);
  const tiles = [
    won || lost
      ? [`${won}–${lost}`, t(hasDuelled ? 'stats.card.duels' : 'stats.card.record')]
      : [`${lifetime.matches}`, t('stats.card.played')],
    [`🔥 ${streak.current}`, t('stats.card.streak', { best: streak.best })],
    [move ?? '–', t('stats.card.favourite')],
    [`🏆 ${lifetime.titles}`, t('stats.card.titles')],
    ...(seasonsWon.length > 0
      ? [[`👑 ${t.items(seasonsWon.slice(-3).map(String))}`, t('stats.card.seasons', { count: seasonsWon.length })]]
      : []),
    ...(royalesWon > 0 ? [[`⚡ ${royalesWon}`, t('stats.card.royales')]] : []),
    ...(puzzleRun > 0 ? [[`🔥 ${puzzleRun}`, t('stats.card.puzzleRun')]] : []),
    ...(rungsCleared > 0 ? [[`🪜 ${rungsCleared} / ${RUNGS.length}`, t('stats.card.ladder')]] : []),
  ];
  return tiles.map(([name = '', caption = '']) => ({ value: { name }, caption }));
}

export function playerCard(t: Translator, stats: Stats): PlayerCard {
  const { person, lifetime, rating } = stats;
  const [played, needed] = [rating?.matches ?? 0, PROVISIONAL_MATCHES];
  return {
    player: { name: rawName(t, person), fallback: person.username },
    tier: rating?.tier,
    emblem: rating?.tier ? TIER_EMOJI[rating.tier] : '🌱',
    standing: standingText(t, stats),
    note: dotted(rankText(t, stats), t('stats.matches', { matches: lifetime.matches })),
    trail: [[0, NEW_RATING.value], ...lifetime.trail],
    placement: rating?.tier ? undefined : { played, needed, caption: t('stats.card.toGo', { left: needed - played }) },
    tiles: tilesOf(t, stats),
  };
}
