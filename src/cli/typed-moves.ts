import { createInterface } from 'node:readline';
import { oneOf, type Random } from '../game/random.js';
import { moveFinder, movesWithInitial } from '../game/rules/move-names.js';
import type { MoveId, Ruleset } from '../game/rules/ruleset.js';
import { quoted, warn } from './output.js';
import { UserError } from './user-error.js';

const LONGEST_LINE = 10_000;

export const menuOf = (rules: Ruleset): string =>
  rules.moves.map(({ name }, index) => `${index + 1} ${name}`).join(', ');

/** The moves that the player types or pipes in, until `finish` or the end of input. With `fallback`, invalid input gets a random move. */
export async function* typedMoves(rules: Ruleset, fallback: Random | undefined): AsyncGenerator<MoveId> {
  const find = moveFinder(rules);
  const isKeyboard = process.stdin.isTTY;
  const lines = createInterface({
    input: process.stdin,
    output: isKeyboard ? process.stderr : undefined,
    prompt: 'Your move: ',
    crlfDelay: Infinity,
  });
  let isOpen = true;
  lines.once('close', () => {
    isOpen = false;
  });
  // readline would gather an endless line until the process ran out of room.
  let lineLength = 0;
  process.stdin.on('data', (chunk: Buffer) => {
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r'));
    lineLength = end < 0 ? lineLength + chunk.length : chunk.length - end;
    if (lineLength > LONGEST_LINE)
      process.stdin.destroy(
        new UserError(`A line of input is over ${LONGEST_LINE} characters. Give one move a line, or use --moves FILE.`),
      );
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      const text = line.trim();
      const move = find(text) ?? (/^\d+$/.test(text) ? rules.moves[Number(text) - 1]?.id : undefined);
      if (move) yield move;
      else if (text.toLowerCase() === 'finish') return;
      else {
        const alike = movesWithInitial(rules, text).map(({ name }) => name);
        const problem = `${text === '' ? 'A blank line' : quoted(text)} ${alike.length > 1 ? `could be ${alike.join(' or ')}` : 'is not a move'}`;
        const picked = fallback && oneOf(rules.moves, fallback);
        warn(
          picked
            ? `${problem}, so I picked ${picked.name} for you at random.`
            : `${problem}. Try again: ${menuOf(rules)}, or finish.`,
        );
        if (picked) yield picked.id;
      }
      if (isOpen) lines.prompt();
    }
  } finally {
    lines.close();
    process.stdin.destroy();
  }
}
