import { PARTY_SIZE } from '../game/match/match.js';
import { ROYALE_SIZE } from '../game/royale/royale.js';
import { MOST_DAYS_AHEAD } from '../game/time/start-time.js';
import { MAX_ENTRANTS, MIN_ENTRANTS } from '../game/tournament/tournament.js';
import { OPEN_MATCHES_PER_USER } from './active-games/opened.js';
import { PARTIES_PER_PLACE, SLOW_DUELS_PER_USER } from './matches/open.js';
import { OPENINGS_PER_MINUTE } from './matches/opening-rate.js';
import { KEEP_TRYING_MS } from './royales/message-notes.js';
import { ROYALES_PER_PLACE } from './royales/organise.js';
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
  royales: ROYALES_PER_PLACE,
  minRoyale: ROYALE_SIZE.min,
  maxRoyale: ROYALE_SIZE.max,
  tryingMinutes: KEEP_TRYING_MS / 60_000,
  rulesets: RULESETS_PER_PLACE,
};
