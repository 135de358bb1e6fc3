import type { Command } from '../src/discord/request.js';
import { challengeToRps } from './challenge-to-rps.js';
import { rps } from './rps.js';
import { rpsAdmin } from './rps-admin.js';
import { rpsHelp } from './rps-help.js';
import { rpsHistory } from './rps-history.js';
import { rpsLeaderboard } from './rps-leaderboard.js';
import { rpsMe } from './rps-me.js';
import { rpsParty } from './rps-party.js';
import { rpsStats } from './rps-stats.js';
import { rpsTournament } from './rps-tournament.js';
import { rpsWatch } from './rps-watch.js';

export const commands: readonly Command[] = [
  rps,
  rpsHelp,
  rpsParty,
  rpsTournament,
  rpsWatch,
  rpsLeaderboard,
  rpsStats,
  rpsHistory,
  rpsMe,
  rpsAdmin,
  challengeToRps,
];
