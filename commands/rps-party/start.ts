import { ChannelType } from 'discord.js';
import { openParty } from '../../src/app/matches/open.js';
import { type Choices, choose } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { type Repliable, refuse } from '../../src/discord/reply.js';
import { refuseToOpen } from '../rps/resume.js';
import { postCard } from '../rps/start.js';

export async function startParty(interaction: Repliable, context: Context, choices: Choices): Promise<unknown> {
  const { app, caller } = context;
  const refusal = whyNotPublic(interaction, context) ?? (context.channelType === ChannelType.DM && 'party-of-two');
  if (refusal) return refuse(interaction, refusal);
  const chosen = await choose(app, caller.place, { ...choices, pace: 'live' });
  const opened = chosen.ok ? await openParty(app, caller, chosen.value) : chosen;
  return opened.ok ? postCard(interaction, context, opened.value) : refuseToOpen(interaction, context, opened.reason);
}
