import { createOpponent } from '../ai/create-opponent.js';
import type { Round } from '../ai/face-off.js';
import { NO_MATCHES, type Tally } from '../game/lifetime-stats.js';
import { MAX_ROUNDS } from '../game/match.js';
import { judge, type MoveId, moveOf, type Ruleset, verbFor } from '../game/ruleset.js';
import type { OpponentName } from '../game/seat.js';
import { diceCup } from './dice.js';
import { loadRules } from './load-rules.js';
import { MAX_MOVES_BYTES, readMoves } from './moves-file.js';
import { Output, paint, warn } from './output.js';
import { readText } from './read-text.js';
import { menuOf, typedMoves } from './typed-moves.js';

const DEFAULT_FIRST_TO = 20;

export interface PlayOptions {
  ai: OpponentName;
  firstTo?: number;
  moves?: string;
  onInvalid: 'ask' | 'random';
  rules?: string;
  seed?: number;
  json?: boolean;
}

function roundText(rules: Ruleset, { own, other, outcome }: Round, { win, loss, draw }: Tally): string {
  const [yours, mine] = [moveOf(rules, own), moveOf(rules, other)];
  const result = {
    win: () => `${yours.name} ${verbFor(yours, mine)} ${mine.name}: ${paint('green', 'you win')}`,
    loss: () => `${mine.name} ${verbFor(mine, yours)} ${yours.name}: ${paint('red', 'you lose')}`,
    draw: () => `Both picked ${yours.name}: ${paint('yellow', 'a draw')}`,
  }[outcome]();
  return `Round ${win + loss + draw}. ${result}. You ${win}–${loss} Computer\n`;
}

function closingText({ win, loss, draw }: Tally): string {
  if (win + loss + draw === 0) return '\nWins: 0, losses: 0, draws: 0\nNo rounds were played, so there is no winner.\n';
  const winner =
    win === loss ? 'The game is a draw.' : win > loss ? 'You win the game!' : 'The computer wins the game.';
  return `\nWins: ${win}, losses: ${loss}, draws: ${draw}\n${paint('bold', winner)}\n`;
}

function movesIn(file: string, rules: Ruleset): MoveId[] {
  const { moves, warning } = readMoves(readText(file, MAX_MOVES_BYTES), rules, file);
  if (warning) warn(warning);
  return moves;
}

export async function play(options: PlayOptions): Promise<void> {
  const { ai, json, moves: file, firstTo = file === undefined ? DEFAULT_FIRST_TO : Infinity } = options;
  const rules = loadRules(options.rules);
  const dice = diceCup(options.seed);
  const opponent = createOpponent(ai, { rules, random: dice() });
  const moves =
    file === undefined ? typedMoves(rules, options.onInvalid === 'random' ? dice() : undefined) : movesIn(file, rules);
  const isWatched = file === undefined;
  // Two players who only ever draw must still come to an end.
  const maxRounds = Math.max(MAX_ROUNDS, 10 * firstTo);

  const output = new Output();
  if (json) await output.write('{"rounds":[');
  else if (isWatched) await output.write(`First to ${firstTo} against ${ai}. Type ${menuOf(rules)}, or finish.\n`);
  if (!json) await output.flush();

  const tally = { ...NO_MATCHES };
  let rounds = 0;
  for await (const own of moves) {
    const other = opponent.choose();
    opponent.observe(other, own);
    const round = { own, other, outcome: judge(rules, own, other) };
    tally[round.outcome] += 1;
    await output.write(json ? `${rounds > 0 ? ',' : ''}${JSON.stringify(round)}` : roundText(rules, round, tally));
    if (isWatched && !json) await output.flush();
    if (isWatched && json && process.stdin.isTTY) warn(roundText(rules, round, tally).trim());
    if (Math.max(tally.win, tally.loss) >= firstTo || ++rounds >= maxRounds) break;
  }
  await output.write(
    json ? `],"wins":${tally.win},"losses":${tally.loss},"draws":${tally.draw}}\n` : closingText(tally),
  );
  await output.flush();
}
