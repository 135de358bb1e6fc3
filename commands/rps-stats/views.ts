import type { Stats } from '../../src/app/records/stats.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  panel,
  row,
  small,
  type View,
  withPicture,
} from '../../src/discord/ui/view.js';
import { type MoveCount, moveName, type Tally } from '../../src/game/lifetime-stats.js';
import { sum } from '../../src/game/lists.js';
import { NEW_RATING } from '../../src/game/rating.js';
import { OPPONENT_NAMES } from '../../src/game/seat.js';
import { nameOf, ratingText, rawName } from '../rps/parts.js';
import type { StatsPicture } from './picture.js';
import { tells } from './tells.js';

const MOVES_SHOWN = 5;

const hasAny = (tally: Tally | undefined): tally is Tally => !!tally && tally.win + tally.loss + tally.draw > 0;

function moveShares(t: Translator, moves: MoveCount[]): StatsPicture['moves'] {
  const total = sum(moves.map(({ count }) => count));
  const shares = moves.map((move) => ({ name: oneLine(moveName(move)), share: move.count / total }));
  if (shares.length <= MOVES_SHOWN) return shares;
  const rest = shares.splice(MOVES_SHOWN - 1);
  return [...shares, { name: t('stats.otherMoves'), share: sum(rest.map(({ share }) => share)) }];
}

export function statsView(
  t: Translator,
  { person, lifetime, streak, rating, headToHead }: Stats,
  canAttach: boolean,
): View {
  const moves = moveShares(t, lifetime.moves);
  const shares = (escaped: (name: string) => string): string[] =>
    moves.map(({ name, share }) => t('stats.share', { move: escaped(name), share }));
  const record = (
    key: 'people' | 'ai' | 'parties' | 'headToHead',
    tally: Tally | undefined,
    name = '',
  ): string | false => hasAny(tally) && t(`stats.${key}`, { name, record: t('stats.record', tally) });
  const shown = rating && ratingText(rating.value, rating.provisional);
  const rank = rating?.rank !== undefined && t('stats.rank', { rank: rating.rank, ranked: rating.ranked });
  const text = lines(
    `### ${nameOf(t, person)}`,
    small(t('stats.thisSeason')),
    rating && shown
      ? dotted(t('stats.rating', { rating: shown, deviation: rating.deviation }), rank)
      : t('stats.unrated'),
    hasAny(lifetime.people) && t('stats.streak', { ...streak }),
    small(t('stats.allTime')),
    record('people', lifetime.people),
    lifetime.streak.best > 0 && t('stats.bestStreak', { best: lifetime.streak.best }),
    record('headToHead', headToHead),
    ...OPPONENT_NAMES.map((name) => record('ai', lifetime.ais[name], name)),
    record('parties', lifetime.parties),
    lifetime.titles > 0 && t('stats.titles', { titles: lifetime.titles }),
    moves.length > 0 && t('stats.moves', { shares: dotted(...shares(plain)) }),
  );
  const view = panel(COLOURS.open, text, row(button(t('buttons.tells'), tells.id(person.id))));
  if (!canAttach) return view;
  const name = rawName(t, person);
  const data: StatsPicture = {
    player: { name, fallback: person.username },
    subtitle: dotted(t('stats.matches', { matches: lifetime.matches }), rank),
    rating: shown,
    trail: lifetime.trail.length > 0 ? [[0, NEW_RATING.value], ...lifetime.trail] : [],
    moves,
    captions: { rating: t('stats.ratingChart'), noRating: t('stats.noChart'), moves: t('stats.movesChart') },
  };
  const alt = t('stats.alt', {
    name,
    rating: shown ?? 'none',
    count: moves.length,
    shares: shares(oneLine).join(', '),
  });
  return withPicture(view, { module: '#commands/rps-stats/picture.js', data }, alt);
}
