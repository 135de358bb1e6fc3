#!/usr/bin/env node
import { Argument, Command, Option } from 'commander';
import { addGameCommands } from './cli/commands.js';
import { UserError } from './cli/user-error.js';
import { description, version } from './program/version.js';

const program = new Command('rps-bot').description(description).version(version).showSuggestionAfterError(false);

// It takes the id, so that a flag left in a service's file lets no third application in.
const moveStore = new Option('--move-to-application <id>', 'give the store to another Discord application');

// Each command imports what it needs, so that `play` loads neither discord.js nor a database.
program
  .command('start')
  .description('serve Discord if DISCORD_TOKEN is set, and run the playground if not')
  .addOption(moveStore)
  .action(async (options) => (await import('./program/start.js')).start(options));
program
  .command('serve')
  .description('run the bot on Discord')
  .addOption(moveStore)
  .action(async (options) => (await import('./program/serve.js')).serve(options));
program
  .command('playground')
  .description('try the bot in a browser, with no Discord account')
  .action(async () => (await import('./program/playground.js')).playground());
program
  .command('doctor')
  .description('check the setup, and say how to fix it')
  .option('--channel <id>', 'also post one of each kind of message there, and delete them')
  .option('--keep', 'leave those messages to look at')
  .action(async (options) => (await import('./program/doctor.js')).doctor(options));
addGameCommands(program);
program
  .command('backup')
  .argument('<file>')
  .description('copy the store to a file, even while the bot runs')
  .action(async (file: string) => (await import('./program/backups/backup-command.js')).backup(file));
program
  .command('restore')
  .argument('<file>')
  .option('--replace', 'if the store has data, back that up and replace it')
  .description('load a backup, and apply the erasures and blocks made since')
  .action(async (file: string, options) =>
    (await import('./program/backups/restore-command.js')).restore(file, options),
  );

const host = (): Promise<typeof import('./program/host-commands.js')> => import('./program/host-commands.js');
program
  .command('export')
  .argument('<id>')
  .description('print all that is stored about a user')
  .action(async (id: string) => (await host()).printExport(id));
program
  .command('erase')
  .argument('<id>')
  .option('--yes', 'do it, and do not just say what would go')
  .description('erase all that is stored about a user')
  .action(async (id: string, options) => (await host()).eraseUser(id, options));
for (const name of ['block', 'unblock'])
  program
    .command(name)
    .addArgument(new Argument('<kind>').choices(['user', 'server']))
    .argument('<id>')
    .description(`${name} a user or a server`)
    .action(async (kind: 'user' | 'server', id: string) => (await host()).setBlocked(kind, id, name === 'block'));
program
  .command('blocks')
  .description('list the blocked users and servers')
  .action(async () => (await host()).printBlocks());
program
  .command('usage')
  .option('--json', 'print JSON')
  .description('count servers, people and matches')
  .action(async (options) => (await host()).printUsage(options));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`${error.message}\n`, () => process.exit(1));
}
