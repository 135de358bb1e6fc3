import type { Refusal } from '../../src/app/result.js';
import { changeServer, type ServerChanges } from '../../src/app/servers/change-server.js';
import type { Context } from '../../src/discord/command.js';
import { channelProblem } from '../../src/discord/errors.js';
import type { Repliable } from '../../src/discord/reply.js';
import { translatorFor } from '../../src/discord/translator.js';
import { notice } from '../../src/discord/ui/view.js';

/** Permissions can say that the bot may post where it cannot, so a channel is taken only once a post there has worked. */
export async function setUpServer(
  interaction: Repliable,
  { app, caller: { place, hasBot }, tPublic, messages }: Context,
  changes: ServerChanges,
): Promise<Refusal | undefined> {
  const { channelId } = changes;
  if (channelId) {
    if (!hasBot) return 'needs-bot';
    const greeting = notice(tPublic('admin.willAnnounce'));
    const posted = await messages.routes.post({ place, channelId }, greeting, interaction.id).catch(channelProblem);
    if (typeof posted === 'string') return `channel-${posted}`;
    messages.closed.reopen(channelId);
  }
  await changeServer(app, place, { ...changes, language: translatorFor(interaction.guildLocale).language });
  return undefined;
}
