/**
 * Runs a host's strategy for one move or one bout, and ends. It is a process and not a thread, because only that can
 * be stopped whatever it is doing, and cannot take the bot down when it runs out of memory.
 */

import { once } from 'node:events';
import { getPriority, setPriority } from 'node:os';
import type { Strategy } from '../../ai/opponent.js';
import { secureRandom } from '../../ai/secure-random.js';
import type { Moves } from '../../game/match/match.js';
import { type ChosenAi, isStrategy, type StrategyName } from '../../game/match/seat.js';
import { seededRandom } from '../../game/random.js';
import type { MoveId } from '../../game/rules/ruleset.js';
import { type MatchRules, rulesOf } from '../../game/rules/rulesets.js';
import { type Bout, type BoutTask, playBout } from './bout.js';
import { loadStrategy } from './strategy-module.js';

export interface MoveTask {
  name: StrategyName;
  rules: MatchRules;
  seed: number;
  /** The finished rounds, with the player's move first. */
  rounds: readonly Moves[];
}

export interface Order {
  task: MoveTask | BoutTask;
  files: Partial<Record<StrategyName, string>>;
}

/** `startsAt` comes first, so that a strategy that never answers can be named by file and line. */
export type Report = { startsAt: string } | { fault: string } | { answer: MoveId | Bout };

const report = (message: Report): Promise<unknown> => new Promise((sent) => process.send?.(message, sent));

async function strategyFor(name: ChosenAi, { files, task }: Order): Promise<Strategy> {
  if (!isStrategy(name)) {
    const { createOpponent } = await import('../../ai/create-opponent.js');
    return (setup) => createOpponent(name, setup);
  }
  const { strategy, startsAt } = await loadStrategy(
    `${files[name]}`,
    'seed' in task ? task.seed : Math.floor(secureRandom() * 2 ** 32),
  );
  await report({ startsAt: startsAt() });
  return strategy;
}

async function answerTo(order: Order): Promise<MoveId | Bout> {
  const { task } = order;
  const rules = rulesOf(task.rules);
  if ('names' in task) {
    const [first, second] = [await strategyFor(task.names[0], order), await strategyFor(task.names[1], order)];
    return playBout(task, first({ rules, random: secureRandom }), second({ rules, random: secureRandom }));
  }
  const opponent = (await strategyFor(task.name, order))({ rules, random: seededRandom(task.seed) });
  // It chooses in each past round too, so that its variables and its dice come to where they were.
  for (const [player, own] of task.rounds) {
    opponent.choose();
    opponent.observe(`${own}`, `${player}`);
  }
  return opponent.choose();
}

const [order] = (await once(process, 'message')) as [Order];
// The bot has been killed.
process.on('disconnect', () => process.exit());
// Clicks come first when the cores are busy.
setPriority(Math.max(getPriority(), 10));
await report(
  await answerTo(order).then(
    (answer) => ({ answer }),
    (error: Error) => ({ fault: error.message }),
  ),
);
