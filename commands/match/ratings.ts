/** Tiers, and what a match did to its players' ratings. */

import { subtext } from 'discord.js';
import type { RatingChange, Settlement } from '../../src/app/active-games/games.js';
import type { PastMatch } from '../../src/app/records/history.js';
import type { Translator } from '../../src/discord/translator.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import type { EndedMatch } from '../../src/game/match/match.js';
import { modeRules } from '../../src/game/match/modes.js';
import { PROVISIONAL_MATCHES } from '../../src/game/ratings/rating.js';
import { DAILY_MATCHES } from '../../src/game/ratings/season-stats.js';
import { TIERS, type Tier, tierAt } from '../../src/game/ratings/tiers.js';
import { nameOf } from './names.js';

export const TIER_EMOJI: Readonly<Record<Tier, string>> = {
  bronze: '🟤',
  silver: '🔘',
  gold: '⭐',
  platinum: '💠',
  diamond: '💎',
};

export const tierText = (t: Translator, tier: Tier): string => `${TIER_EMOJI[tier]} ${t(`tiers.${tier}`)}`;

/** After a refund, the loser's rating is as it was. */
export function asSettled({ settlement, isRefunded }: PastMatch['result']): Settlement {
  if (!isRefunded) return settlement;
  const refunded = (rating: RatingChange): RatingChange => ({ ...rating, isRefunded: rating.after < rating.before });
  return { ...settlement, ratings: settlement.ratings?.map((rating) => rating && refunded(rating)) };
}

/** For a line of history. A rating swings widely until its player is placed, so those changes are not shown. */
export function ratingNote(t: Translator, rating: RatingChange | null | undefined): string | undefined {
  if (rating?.isRefunded) return t('history.refunded');
  if (!rating || rating.provisional) return undefined;
  return t('history.rating', { change: t.signed(rating.after - rating.before) });
}

/** `name` is undefined for the reader. */
function changeText(
  t: Translator,
  { before, after, provisional, matches, isRefunded }: RatingChange,
  name?: string,
): string {
  if (isRefunded) return subtext(dotted(name, t('history.refunded')));
  const tier = tierAt(after);
  const values = {
    who: name === undefined ? 'you' : 'other',
    name: name ?? '',
    tier: tierText(t, tier),
    rating: `${after}`,
    change: t.signed(after - before),
    matches: matches ?? 0,
    needed: PROVISIONAL_MATCHES,
  };
  if (provisional) return subtext(t('ratings.placement', values));
  const isPromoted = TIERS.indexOf(tier) > TIERS.indexOf(tierAt(before));
  const event = matches === PROVISIONAL_MATCHES ? 'placed' : isPromoted && 'promoted';
  return lines(event && `### ${t(`ratings.${event}`, values)}`, subtext(t('ratings.change', values)));
}

/** With `you`, only that seat's change, and addressed to them. */
export function settlementText(
  t: Translator,
  { seats, mode }: EndedMatch,
  settlement: Settlement | undefined,
  you?: number,
): string | undefined {
  if (!settlement || !modeRules(mode).isRated) return undefined;
  const { ratings, counted, unrated = counted ? 'custom' : 'daily' } = settlement;
  if (!ratings) return unratedText(t, unrated);
  return lines(
    ...ratings.map(
      (rating, seat) =>
        rating !== null &&
        (you === undefined ? changeText(t, rating, nameOf(t, seats[seat])) : seat === you && changeText(t, rating)),
    ),
  );
}

export const unratedText = (t: Translator, why: NonNullable<Settlement['unrated']> | 'custom' | 'daily'): string =>
  subtext(t(`match.unrated.${why}`, { limit: DAILY_MATCHES }));
