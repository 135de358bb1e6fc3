import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import { playPuzzle, puzzleMove, sharePuzzle, showPuzzle } from './puzzle.js';

export const rpsDaily: Command = {
  data: new SlashCommandBuilder().setName('rps-daily').setDescription(en('commands.daily')),
  execute: showPuzzle,
  components: [playPuzzle, puzzleMove, sharePuzzle],
};
