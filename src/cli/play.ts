import type { Round } from '../ai/face-off.js';
import { StrategyError } from '../app/opponents/strategy-module.js';
import { NO_MATCHES, type Tally } from '../game/lifetime-stats.js';
import { MAX_ROUNDS } from '../game/match.js';
import { judge, type MoveId, moveOf, type Ruleset, verbFor } from '../game/ruleset.js';
import { DiceCup } from './dice.js';
import { faultText, loadEntrant } from './entrants.js';
import { loadRules } from './load-rules.js';
import { cellFinder, movesIn, Skipped } from './moves-file.js';
import { MAX_LOG_BYTES, openLog } from './open-log.js';
import { Output, paint, warn } from './output.js';
import { readText } from './read-text.js';
import { menuOf, typedMoves } from './typed-moves.js';
import { UserError } from './user-error.js';

const DEFAULT_FIRST_TO = 20;

export interface PlayOptions {
  ai: string;
  name?: string;
  firstTo?: number;
  moves?: string;
  column?: string;
  onInvalid: 'ask' | 'random';
  rules?: string;
  seed?: number;
  json?: boolean;
}

function roundText(rules: Ruleset, { own, other, outcome }: Round, { win, loss, draw }: Tally, name?: string): string {
  const [yours, mine] = [moveOf(rules, own), moveOf(rules, other)];
  const result = {
    win: () =>
      `${yours.name} ${verbFor(yours, mine)} ${mine.name}: ${paint('green', name ? `${name} wins` : 'you win')}`,
    loss: () =>
      `${mine.name} ${verbFor(mine, yours)} ${yours.name}: ${paint('red', name ? `${name} loses` : 'you lose')}`,
    draw: () => `Both picked ${yours.name}: ${paint('yellow', 'a draw')}`,
  }[outcome]();
  const player = name ?? 'You';
  return `Round ${win + loss + draw}. ${player}: ${yours.name}, Computer: ${mine.name}. ${result}. ${player} ${win}–${loss} Computer\n`;
}

function closingText({ win, loss, draw }: Tally, name?: string): string {
  if (win + loss + draw === 0) return '\nWins: 0, losses: 0, draws: 0\nNo rounds were played, so there is no winner.\n';
  const victory = name ? `${name} wins the game!` : 'You win the game!';
  const winner = win === loss ? 'The game is a draw.' : win > loss ? victory : 'The computer wins the game.';
  return `\nWins: ${win}, losses: ${loss}, draws: ${draw}\n${paint('bold', winner)}\n`;
}

function* fileMoves(file: string, rules: Ruleset, wanted: string | undefined): Generator<MoveId> {
  const [find, skipped] = [cellFinder(rules), new Skipped()];
  const log = openLog(readText(file, MAX_LOG_BYTES), file, find);
  const column = wanted === undefined ? undefined : log.columnFor(wanted, '--column');
  if (column === undefined && log.header && log.moveColumns.length > 1)
    warn(
      `${file} has moves in columns ${log.describe(log.moveColumns)}, and I am playing them all as one list. To play one, add --column NAME.`,
    );
  if (log.warning) warn(log.warning);
  let hasMoves = false;
  try {
    for (const moves of movesIn(log, find, skipped, column)) {
      hasMoves ||= moves.length > 0;
      yield* moves;
    }
  } finally {
    if (hasMoves && skipped.warning) warn(skipped.warning);
  }
  if (!hasMoves)
    throw skipped.noMoves(column === undefined ? file : `Column ${log.describe([column])} of ${file}`, rules);
}

export async function play(options: PlayOptions): Promise<void> {
  const { ai, json, moves: file, firstTo = file === undefined ? DEFAULT_FIRST_TO : Infinity } = options;
  if (options.column !== undefined && file === undefined)
    throw new UserError('--column needs a file: add --moves FILE.');
  const name = options.name?.replace(/\p{Cc}/gu, '').trim() || undefined;
  const rules = loadRules(options.rules);
  const strategy = await loadEntrant(ai);
  const dice = new DiceCup(options.seed);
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
      : fileMoves(file, rules, options.column);
    if (json) await output.write('{"rounds":[');
    else if (isWatched) await output.write(`First to ${firstTo} against ${ai}. Type ${menuOf(rules)}, or finish.\n`);
    if (!json) await output.flush();

    for await (const own of moves) {
      const other = opponent.choose();
      opponent.observe(other, own);
      const round = { own, other, outcome: judge(rules, own, other) };
      tally[round.outcome] += 1;
      await output.write(
        json ? `${rounds > 0 ? ',' : ''}${JSON.stringify(round)}` : roundText(rules, round, tally, name),
      );
      if (isWatched && !json) await output.flush();
      if (isWatched && json && process.stdin.isTTY) warn(roundText(rules, round, tally, name).trim());
      if (Math.max(tally.win, tally.loss) >= firstTo || ++rounds >= maxRounds) break;
    }
  } catch (error) {
    if (!json) await output.flush();
    throw error instanceof StrategyError
      ? new UserError(faultText(error, rounds + 1, name ?? 'you', dice.seed))
      : error;
  }
  await output.write(
    json
      ? `],"wins":${tally.win},"losses":${tally.loss},"draws":${tally.draw},"seed":${dice.seed}}\n`
      : closingText(tally, name),
  );
  await output.flush();
  if (!json) dice.announce();
}
