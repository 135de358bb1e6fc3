#!/usr/bin/env node
import { Command } from 'commander';
import { addGameCommands } from './cli/commands.js';
import { UserError } from './cli/user-error.js';
import { description, version } from './program/version.js';

const program = new Command('rps-bot').description(description).version(version).showSuggestionAfterError(false);

// Each command imports what it needs, so that `play` loads neither discord.js nor a database.
program
  .command('start')
  .description('serve Discord if DISCORD_TOKEN is set, and run the playground if not')
  .action(async () => (await import('./program/start.js')).start());
program
  .command('serve')
  .description('run the bot on Discord')
  .action(async () => (await import('./program/serve.js')).serve());
program
  .command('playground')
  .description('try the bot in a browser, with no Discord account')
  .action(async () => (await import('./program/playground.js')).playground());
program
  .command('doctor')
  .description('check the setup, and say how to fix it')
  .action(async () => (await import('./program/doctor.js')).doctor());
addGameCommands(program);
program
  .command('backup')
  .argument('<file>')
  .description('copy the store to a file, even while the bot runs')
  .action(async (file: string) => (await import('./program/backup.js')).backup(file));
program
  .command('restore')
  .argument('<file>')
  .description('load a backup into an empty store')
  .action(async (file: string) => (await import('./program/backup.js')).restore(file));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`${error.message}\n`, () => process.exit(1));
}
