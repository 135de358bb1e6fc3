import type { ClickHandlers } from '../request.js';
import { matchClicks } from './match.js';
import { recordClicks } from './records.js';
import { settingClicks } from './settings.js';
import { tournamentClicks } from './tournament.js';

export const clickHandlers: ClickHandlers = { ...matchClicks, ...recordClicks, ...settingClicks, ...tournamentClicks };
