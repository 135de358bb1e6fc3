import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Export } from '../../app/privacy/export.js';
import { chunks } from '../../game/lists.js';
import { words } from '../catalogue/index.js';
import { type Attachment, type Message, notice, withFiles } from '../message.js';

const FILES_PER_MESSAGE = 10;

/** Each part is a whole JSON document with a share of the matches. */
async function gzippedParts(data: Export, limit: number): Promise<Buffer[]> {
  const packed = await promisify(gzip)(JSON.stringify(data));
  if (packed.length <= limit || data.matches.length < 2) return [packed];
  const halves = chunks(data.matches, Math.ceil(data.matches.length / 2));
  return (await Promise.all(halves.map((matches) => gzippedParts({ ...data, matches }, limit)))).flat();
}

async function filesOf(data: Export, limit: number): Promise<Attachment[]> {
  const json = Buffer.from(JSON.stringify(data, null, 1));
  if (json.length <= limit) return [{ name: 'rps-export.json', data: json }];
  const parts = await gzippedParts(data, limit);
  return parts.map((part, index) => ({
    name: `rps-export${parts.length > 1 ? `-${index + 1}` : ''}.json.gz`,
    data: part,
  }));
}

/** Plain JSON if it fits in `limit` bytes, else compressed, and else split too. */
export async function exportMessages(data: Export, limit: number): Promise<Message[]> {
  const lots = chunks(await filesOf(data, limit), FILES_PER_MESSAGE);
  return lots.map((files) => withFiles(notice(words.me.exported(data.matches.length)), files));
}
