import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { json } from 'node:stream/consumers';
import type { LocalDiscord } from '../fake-discord/local-discord.js';
import type { Introduction } from '../page/protocol.js';
import { PageRoom, pageAction } from './room.js';

const MAX_ACTION_BYTES = 100_000;
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.png': 'image/png',
};
const HEADERS = {
  'Content-Security-Policy': "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

/** Another site can make a browser send requests here, or point its own name at 127.0.0.1, but cannot forge these. */
function isFromOurPage({ headers, method, url }: IncomingMessage): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) || (origin !== undefined && origin !== `http://${host}`))
    return false;
  const isFollowingLink = method === 'GET' && url === '/' && destination === 'document';
  return site === 'none' || site === 'same-origin' || isFollowingLink;
}

export async function servePage(
  discord: LocalDiscord,
  port: number,
  introduction: Introduction,
  skip: (ms: number) => Promise<void>,
): Promise<{ url: string; close(): void }> {
  const room = new PageRoom(discord, introduction, skip);
  const watchers = new Set<ServerResponse>();
  const tell = (watcher: ServerResponse): boolean => watcher.write(`data: ${JSON.stringify(room.state)}\n\n`);
  let update: NodeJS.Immediate | undefined;
  discord.world.on('change', (message) => {
    if (message?.onlyFor?.isInCrowd) return;
    clearImmediate(update);
    update = setImmediate(() => watchers.forEach(tell));
  });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const send = (status: number, type: string, body: string | Buffer): unknown =>
      response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
    const [, first, messageId = '', fileId] = (request.url ?? '').replace(/\?.*/, '').split('/');
    if (!isFromOurPage(request)) return send(403, 'text/plain', 'The playground answers only its own page.');

    if (request.method === 'POST' && first === 'act') {
      const isSmall = Number(request.headers['content-length']) <= MAX_ACTION_BYTES;
      const action = isSmall ? pageAction.safeParse(await json(request).catch(() => undefined)).data : undefined;
      return send(
        action ? 200 : 400,
        'application/json',
        JSON.stringify(action ? await room.act(action) : { error: 'That is too long, or not understood.' }),
      );
    }
    if (first === 'events') {
      watchers.add(response.writeHead(200, { ...HEADERS, 'Content-Type': 'text/event-stream' }));
      return tell(response.on('close', () => watchers.delete(response)));
    }
    const file = first === 'files' && discord.world.messages.get(messageId)?.files.find(({ id }) => id === fileId);
    if (file) return send(200, file.name.endsWith('.png') ? 'image/png' : 'application/octet-stream', file.data);
    const name = first || 'index.html';
    const asset = /^[\w-]+\.\w+$/.test(name) ? await readAsset(name).catch(() => undefined) : undefined;
    return asset ? send(200, TYPES[extname(name)] ?? 'text/plain', asset) : send(404, 'text/plain', 'Not found.');
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

const readAsset = async (name: string): Promise<Buffer> =>
  readFile(createRequire(import.meta.url).resolve(`#page/${name}`));
