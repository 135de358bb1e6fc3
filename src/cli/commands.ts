import { type Command, InvalidArgumentError, Option } from 'commander';
import { OPPONENT_NAMES } from '../game/seat.js';
import type { ArenaOptions } from './arena.js';
import type { PlayOptions } from './play.js';

const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(min < 0 ? 'Give a whole number.' : `Give a whole number from ${min} to ${max}.`);
  };

const count = wholeNumber(1, 100_000_000);

/** The commands that need neither a token nor a database. */
export function addGameCommands(program: Command): void {
  const gameCommand = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option('--rules <name|file>', 'classic (the default), lizard-spock, extended, or a file')
      .option('--json', 'print JSON');
  const seed = (): Option =>
    new Option('--seed <number>', 'make the dice repeatable').argParser(
      wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    );

  gameCommand('play', 'play in the terminal')
    .addOption(new Option('--ai <name>', 'who to play').choices(OPPONENT_NAMES).default('mix'))
    .option('--first-to <wins>', 'round wins that end the game (default: 20, or every move of --moves)', count)
    .option('--moves <file>', 'play the moves in a CSV file')
    .addOption(
      new Option('--on-invalid <what>', 'when the input is not a move').choices(['ask', 'random']).default('ask'),
    )
    .addOption(seed())
    .action(async (options: PlayOptions) => (await import('./play.js')).play(options));

  gameCommand('arena', 'play computer against computer')
    .argument('<entrants...>', "two or more: each an opponent's name, or the path of a JavaScript module")
    .option('--rounds <count>', 'rounds in a match', count, 1000)
    .option('--matches <count>', 'matches for each pair (default: 1, or 10 for a cross-table)', count)
    .addOption(seed())
    .action(async (entrants: string[], options: ArenaOptions) => (await import('./arena.js')).arena(entrants, options));

  gameCommand('rules', 'check a ruleset, and print its table and equilibrium')
    .argument('[name|file]')
    .action(async (given: string | undefined, options: { rules?: string; json?: boolean }) =>
      (await import('./rules.js')).showRules(given ?? options.rules, options.json),
    );
}
