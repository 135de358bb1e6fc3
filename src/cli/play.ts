import type { Round } from '../ai/face-off.js';
import { StrategyError } from '../app/opponents/strategy-module.js';
import { MAX_ROUNDS } from '../game/match/match.js';
import { NO_MATCHES, type Tally } from '../game/ratings/lifetime-stats.js';
import { judge, moveOf, type Ruleset, verbFor } from '../game/rules/ruleset.js';
import { DiceCup } from './dice.js';
import { faultText, loadEntrant, splitLabel } from './entrants.js';
import { loadRules, type RulesOptions } from './load-rules.js';
import { fileMoves } from './logs/file-moves.js';
import { Skipped } from './logs/moves-file.js';
import { Output, paint, warn } from './output.js';
import { menuOf, typedMoves } from './typed-moves.js';
import { UserError } from './user-error.js';

const DEFAULT_FIRST_TO = 20;

export interface PlayOptions extends RulesOptions {
  ai: string;
  name?: string;
  firstTo?: number;
  moves?: string;
  column?: string;
  player?: string;
  onInvalid: 'ask' | 'random';
  seed?: number;
  json?: boolean;
}

/** Undefined for a side that has not been given one. */
interface Names {
  player?: string;
  ai?: string;
}

function roundText(rules: Ruleset, { own, other, outcome }: Round, { win, loss, draw }: Tally, names: Names): string {
  const [yours, mine] = [moveOf(rules, own), moveOf(rules, other)];
  const { player: name, ai = 'Computer' } = names;
  const result = {
    win: () =>
      `${yours.name} ${verbFor(yours, mine)} ${mine.name}: ${paint('green', name ? `${name} wins` : 'you win')}`,
    loss: () =>
      `${mine.name} ${verbFor(mine, yours)} ${yours.name}: ${paint('red', name ? `${name} loses` : 'you lose')}`,
    draw: () => `Both picked ${yours.name}: ${paint('yellow', 'a draw')}`,
  }[outcome]();
  const player = name ?? 'You';
  return `Round ${win + loss + draw}. ${player}: ${yours.name}, ${ai}: ${mine.name}. ${result}. ${player} ${win}–${loss} ${ai}\n`;
}

function closingText({ win, loss, draw }: Tally, { player, ai = 'The computer' }: Names): string {
  if (win + loss + draw === 0) return '\nWins: 0, losses: 0, draws: 0\nNo rounds were played, so there is no winner.\n';
  const victory = player ? `${player} wins the game!` : 'You win the game!';
  const winner = win === loss ? 'The game is a draw.' : win > loss ? victory : `${ai} wins the game.`;
  return `\nWins: ${win}, losses: ${loss}, draws: ${draw}\n${paint('bold', winner)}\n`;
}

const tidyName = (name: string | undefined): string | undefined => name?.replace(/\p{Cc}/gu, '').trim() || undefined;

export async function play(options: PlayOptions): Promise<void> {
  const { json, moves: file, firstTo = file === undefined ? DEFAULT_FIRST_TO : Infinity } = options;
  for (const flag of ['column', 'player'] as const)
    if (options[flag] !== undefined && file === undefined)
      throw new UserError(`--${flag} needs a file: add --moves FILE.`);
  const { name: ai, label } = splitLabel(options.ai);
  const names = { player: tidyName(options.name), ai: tidyName(label) };
  const rules = loadRules(options);
  const dice = new DiceCup(options.seed);
  const strategy = await loadEntrant(ai, dice.seed);
  const skipped = new Skipped();
  const isWatched = file === undefined;
  // Two players who only ever draw must still come to an end.
  const maxRounds = Math.max(MAX_ROUNDS, 10 * firstTo);

  const output = new Output();
  const tally = { ...NO_MATCHES };
  let rounds = 0;
  try {
    const opponent = strategy({ rules, random: dice.next() });
    const moves = isWatched
      ? typedMoves(rules, options.onInvalid === 'random' ? dice.next() : undefined)
      : fileMoves(file, rules, options, skipped);
    if (json) await output.write('{"rounds":[');
    else if (isWatched)
      await output.write(`First to ${firstTo} against ${names.ai ?? ai}. Type ${menuOf(rules)}, or finish.\n`);
    if (!json) await output.flush();

    for await (const own of moves) {
      const other = opponent.choose();
      opponent.observe(other, own);
      const round = { own, other, outcome: judge(rules, own, other) };
      tally[round.outcome] += 1;
      await output.write(
        json ? `${rounds > 0 ? ',' : ''}${JSON.stringify(round)}` : roundText(rules, round, tally, names),
      );
      if (isWatched && !json) await output.flush();
      if (isWatched && json && process.stdin.isTTY) warn(roundText(rules, round, tally, names).trim());
      if (Math.max(tally.win, tally.loss) >= firstTo || ++rounds >= maxRounds) break;
    }
  } catch (error) {
    if (!json) await output.flush();
    throw error instanceof StrategyError
      ? new UserError(faultText(error, rounds + 1, names.player ?? 'you', dice.seed))
      : error;
  }
  await output.write(
    json
      ? `],"wins":${tally.win},"losses":${tally.loss},"draws":${tally.draw},${isWatched ? '' : `"skipped":${skipped.count},`}"seed":${dice.seed}}\n`
      : closingText(tally, names),
  );
  await output.flush();
  if (!json) dice.announce();
}
