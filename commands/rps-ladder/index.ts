import { SlashCommandBuilder } from 'discord.js';
import { unfinishedMatches } from '../../src/app/matches/resume.js';
import { isAtRung, ladderOf } from '../../src/app/solo/ladder.js';
import { defineButton } from '../../src/discord/button.js';
import type { Command, Context } from '../../src/discord/command.js';
import { type Repliable, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { NEXT_STEP_IDS } from '../match/next-step.js';
import { climb, replay } from './buttons.js';
import { ladderView } from './views.js';

async function showLadder(interaction: Repliable, { app, caller, t }: Context): Promise<unknown> {
  const [progress, open] = await Promise.all([ladderOf(app, caller.person.id), unfinishedMatches(app, caller)]);
  const isTrying = open.some((stored) => isAtRung(stored, progress.cleared));
  return reply(interaction, ladderView(t, progress, isTrying));
}

export const rpsLadder: Command = {
  data: new SlashCommandBuilder().setName('rps-ladder').setDescription(en('commands.ladder')),
  execute: showLadder,
  components: [climb, replay, defineButton(NEXT_STEP_IDS.ladder, [], showLadder)],
};
