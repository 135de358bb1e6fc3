/** `doctor --channel`: real messages, through the code that sends the bot's posts. */

import { randomBytes } from 'node:crypto';
import { Client, DiscordAPIError, type REST } from 'discord.js';
import { samples } from '../../commands/samples.js';
import { systemClock } from '../app/clock.js';
import { BotCalls } from '../discord/delivery/bot-calls.js';
import { MessageRoutes } from '../discord/delivery/routes.js';
import { ImageRenderer } from '../discord/images/renderer.js';
import { withUserText } from '../discord/ui/user-text.js';
import { jsonOf, type View } from '../discord/ui/view.js';
import { type Config, tokenOf } from './config.js';
import { discordFailure } from './discord-failure.js';
import { report } from './doctor-report.js';
import { drawsPictures } from './pictures.js';

export interface ChannelCheck {
  channelId: string;
  keep: boolean;
}

/** With the picture drawn and no text marked as a user's, there is no plainer form to hide a refusal behind. */
async function withNoFallback({ picture, ...view }: View, images: ImageRenderer): Promise<View | undefined> {
  const plain = { ...view, components: JSON.parse(withUserText(jsonOf(view))) };
  if (!picture) return plain;
  const attachment = await images.draw(picture, { place: '', userId: '' });
  return attachment && { ...plain, files: [{ name: picture.name, description: picture.alt, attachment }] };
}

export async function checkChannel(
  config: Config,
  rest: REST,
  botId: string,
  { channelId, keep }: ChannelCheck,
): Promise<void> {
  const api = config.DISCORD_API_URL;
  const hasPictures = drawsPictures(config);
  // It never logs in to the gateway, so a bot that is running loses no click.
  const client = new Client({ intents: [], rest: { ...(api && { api }) } });
  client.rest.setToken(tokenOf(config));
  const images = new ImageRenderer(hasPictures, (error) => report('note', `Drawing failed with: ${error}`));
  const routes = new MessageRoutes(client, new BotCalls(rest), { images, commandIds: new Map() }, systemClock);
  const where = { place: '', channelId };
  const posted: string[] = [];
  const refusal = (error: unknown): string =>
    error instanceof DiscordAPIError && error.code
      ? `code ${error.code}, ${error.message.replaceAll('\n', '; ')}`
      : discordFailure(error, config).message;

  if (!hasPictures) report('note', 'Pictures are off, so none is tried.');
  let last: string | undefined;
  for (const { name, view: given, isEdit } of await samples(botId, hasPictures, Date.now())) {
    const view = await withNoFallback(given, images);
    const edited = last;
    last = undefined;
    try {
      if (!view) report('problem', `This machine could not draw ${name}.`);
      else if (isEdit && !edited) report('note', `With no message to edit, ${name} is not tried.`);
      else {
        if (isEdit && edited) await routes.changeInChannel(where, edited, view);
        else last = (await routes.post(where, view, randomBytes(12).toString('hex'))).id;
        if (last) posted.push(last);
        report('ok', `Discord accepted ${name}.`);
      }
    } catch (error) {
      report('problem', `Discord refused ${name}: ${refusal(error)}`);
    }
  }

  for (const id of keep ? [] : posted)
    await routes
      .changeInChannel(where, id, undefined)
      .catch((error: unknown) => report('problem', `Message ${id} could not be deleted: ${refusal(error)}`));
  await Promise.all([images.close(), client.destroy()]);
}
