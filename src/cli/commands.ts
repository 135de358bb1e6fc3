import { type Command, InvalidArgumentError, Option } from 'commander';
import { OPPONENT_NAMES } from '../game/match/seat.js';
import type { AnalyseOptions } from './analyse.js';
import type { ArenaOptions } from './arena.js';
import type { RulesOptions } from './load-rules.js';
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
      .addOption(
        new Option('--winner <which>', 'which move wins in a rule whose verb is unknown').choices(['first', 'last']),
      )
      .option('--json', 'print JSON');
  const seed = (): Option =>
    new Option('--seed <number>', 'make the dice repeatable').argParser(
      wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    );

  gameCommand('play', 'play in the terminal')
    .option(
      '--ai <name|file>',
      `who to play: ${OPPONENT_NAMES.join(', ')}, or a JavaScript module, perhaps after LABEL=`,
      'mix',
    )
    .option('--name <name>', 'what to call you')
    .option('--first-to <wins>', 'round wins that end the game (default: 20, or every move of --moves)', count)
    .option('--moves <file>', 'play the moves in a CSV file')
    .option('--column <name|number>', 'play only this column of the file, or all for every cell')
    .option('--player <name>', 'play only the rows of this player')
    .addOption(
      new Option('--on-invalid <what>', 'when the input is not a move').choices(['ask', 'random']).default('ask'),
    )
    .addOption(seed())
    .action(async (options: PlayOptions) => (await import('./play.js')).play(options));

  gameCommand('arena', 'play computer against computer')
    .argument('<entrants...>', "each an opponent's name or the path of a JavaScript module, perhaps after LABEL=")
    .option('--all', 'play one entrant against every built-in opponent')
    .option('--trace <file>', 'write every round to a CSV file')
    .option('--rounds <count>', 'rounds in a match', count, 1000)
    .option('--matches <count>', 'matches for each pair (default: 1, or 10 for a cross-table)', count)
    .addOption(seed())
    .action(async (entrants: string[], options: ArenaOptions) => (await import('./arena.js')).arena(entrants, options));

  gameCommand('analyse', 'see how predictable you were, from a log or an export')
    .alias('analyze')
    .argument('<file>')
    .option('--column <name|number>', 'the column with your moves, or all for every cell')
    .option('--player <name>', 'read only the rows of this player')
    .option('--against <name|number>', "the column with your opponent's")
    .option('--numbers <moves>', 'the order of moves that are written as numbers, such as rock,paper,scissors')
    .addOption(seed())
    .action(async (file: string, options: AnalyseOptions) => (await import('./analyse.js')).analyse(file, options));

  gameCommand('rules', 'check a ruleset, and print its table and equilibrium')
    .argument('[name|file]')
    .action(async (given: string | undefined, options: RulesOptions) =>
      (await import('./rules.js')).showRules({ ...options, rules: given ?? options.rules }),
    );
}
