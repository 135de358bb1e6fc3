import { PARTY_SIZE } from '../game/match/match.js';
import { MOST_DAYS_AHEAD } from '../game/time/start-time.js';
import { MAX_ENTRANTS, MIN_ENTRANTS } from '../game/tournament/tournament.js';
import { OPEN_MATCHES_PER_USER, PARTIES_PER_PLACE, SLOW_DUELS_PER_USER } from './matches/open.js';
import { OPENINGS_PER_MINUTE } from './matches/opening-rate.js';
import { LIVE_BOARDS_PER_PLACE } from './servers/live-boards.js';
import { RULESETS_PER_PLACE } from './settings/custom-rules.js';
import { TOURNAMENTS_PER_PLACE } from './tournaments/tournaments.js';

/** The numbers that refusals quote. */
export const LIMITS = {
  minParty: PARTY_SIZE.min,
  maxParty: PARTY_SIZE.max,
  minEntrants: MIN_ENTRANTS,
  maxLeague: MAX_ENTRANTS['round-robin'],
  openMatches: OPEN_MATCHES_PER_USER,
  slowDuels: SLOW_DUELS_PER_USER,
  perMinute: OPENINGS_PER_MINUTE,
  liveBoards: LIVE_BOARDS_PER_PLACE,
  daysAhead: MOST_DAYS_AHEAD,
  parties: PARTIES_PER_PLACE,
  tournaments: TOURNAMENTS_PER_PLACE,
  rulesets: RULESETS_PER_PLACE,
};
