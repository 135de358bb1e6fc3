import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { ChatInputCommandInteraction } from 'discord.js';
import { type Export, exportData } from '../../src/app/privacy/export.js';
import type { Context } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { type Attachment, notice, withFiles } from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';

const USUAL_FILE_LIMIT = 10 * 2 ** 20;
const FILES_PER_MESSAGE = 10;

/** Each part is a whole JSON document with a share of the matches. */
async function gzippedParts(data: Export, limit: number): Promise<Buffer[]> {
  const packed = await promisify(gzip)(JSON.stringify(data));
  if (packed.length <= limit || data.matches.length < 2) return [packed];
  const halves = chunks(data.matches, Math.ceil(data.matches.length / 2));
  return (await Promise.all(halves.map((matches) => gzippedParts({ ...data, matches }, limit)))).flat();
}

/** Plain JSON if it fits in `limit` bytes, else compressed, and else split too. */
async function filesOf(data: Export, limit: number): Promise<Attachment[]> {
  const json = Buffer.from(JSON.stringify(data, null, 1));
  if (json.length <= limit) return [{ name: 'rps-export.json', attachment: json }];
  const parts = await gzippedParts(data, limit);
  return parts.map((part, index) => ({
    name: `rps-export${parts.length > 1 ? `-${index + 1}` : ''}.json.gz`,
    attachment: part,
  }));
}

export async function sendExport(
  interaction: ChatInputCommandInteraction,
  { app, caller, t }: Context,
): Promise<unknown> {
  const limit = interaction.attachmentSizeLimit || USUAL_FILE_LIMIT;
  const result = await exportData(app, { place: caller.place, userId: caller.person.id }, async (data) => ({
    matches: data.matches.length,
    files: await filesOf(data, limit),
  }));
  if (!result.ok) return refuse(interaction, result.reason);
  const { matches, files } = result.value;
  for (const lot of chunks(files, FILES_PER_MESSAGE)) {
    const sent = await reply(interaction, withFiles(notice(t('me.exported', { matches })), lot));
    if (!sent) return refuse(interaction, canAttach(interaction) ? 'fault' : 'cannot-attach');
  }
  return undefined;
}
