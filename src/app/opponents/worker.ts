/** The AI's slow work. It runs on a thread of its own, so that no click waits for it. */

import { getPriority, setPriority } from 'node:os';
import { createOpponent } from '../../ai/create-opponent.js';
import { secureRandom as random } from '../../ai/secure-random.js';
import type { OpponentName } from '../../game/match/seat.js';
import { rulesOf } from '../../game/rules/rulesets.js';
import { type Bout, type BoutTask, playBout } from './bout.js';

// Clicks come first when the cores are busy. Only Linux applies this to the one thread.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), 10));

export function playBuiltInBout(task: BoutTask<OpponentName>): Bout {
  const setup = { rules: rulesOf(task.rules), random };
  return playBout(task, createOpponent(task.names[0], setup), createOpponent(task.names[1], setup));
}
