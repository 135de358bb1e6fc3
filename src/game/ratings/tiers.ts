import { isProvisional, type Rating } from './rating.js';

export const TIERS = ['bronze', 'silver', 'gold', 'platinum', 'diamond'] as const;
export type Tier = (typeof TIERS)[number];

/** The least rating of each. `npm run bench -- tiers` shows how many players of a simulated server end in each. */
export const TIER_FLOORS: Readonly<Record<Tier, number>> = {
  bronze: -Infinity,
  silver: 1400,
  gold: 1500,
  platinum: 1600,
  diamond: 1750,
};

export const tierAt = (rating: number): Tier =>
  TIERS.findLast((tier) => Math.round(rating) >= TIER_FLOORS[tier]) ?? 'bronze';

/** Undefined for a player in placement. */
export const tierOf = (rating: Rating): Tier | undefined => (isProvisional(rating) ? undefined : tierAt(rating.value));

/** What a role can be given for. */
export const RANKS = [...TIERS, 'season-champion', 'tournament-champion'] as const;
export type Rank = (typeof RANKS)[number];
