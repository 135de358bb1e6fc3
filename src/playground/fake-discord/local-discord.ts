import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Actions } from './actions.js';
import { ApiError, RateLimited } from './api-error.js';
import { Gateway } from './gateway.js';
import { Interactions } from './interactions.js';
import { type ApiRequest, restRoutes } from './routes.js';
import { World } from './world.js';

export interface ApiResponse {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** Stands between a request and its answer, to watch it, delay it or fail it. */
export type Interceptor = (request: ApiRequest, proceed: () => ApiResponse) => ApiResponse | Promise<ApiResponse>;

async function readBody(incoming: IncomingMessage): Promise<Pick<ApiRequest, 'body' | 'uploads'>> {
  const chunks: Buffer[] = [];
  await once(
    incoming.on('data', (chunk) => chunks.push(chunk)),
    'end',
  );
  const bytes = Buffer.concat(chunks);
  const type = incoming.headers['content-type'] ?? '';
  if (bytes.length === 0) return { body: undefined, uploads: [] };
  if (type.startsWith('application/json')) return { body: JSON.parse(`${bytes}`), uploads: [] };
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData();
  const files = [...form.values()].filter((part) => typeof part !== 'string');
  const uploads = await Promise.all(
    files.map(async (file) => ({ name: file.name, data: Buffer.from(await file.arrayBuffer()) })),
  );
  return { body: JSON.parse(`${form.get('payload_json')}`), uploads };
}

/** A stand-in for Discord on 127.0.0.1: a gateway and the REST routes, as strict as Discord's documentation. */
export class LocalDiscord {
  /** The fixed start matters: discord.js strips a leading "bot" from a token. */
  readonly token = `local.${randomBytes(24).toString('base64url')}`;
  readonly world: World;
  readonly gateway: Gateway;
  readonly actions: Actions;
  readonly interactions: Interactions;
  intercept: Interceptor = (_request, proceed) => proceed();
  private readonly server = createServer(
    { keepAliveTimeout: 60_000 },
    (incoming, outgoing) => void this.serve(incoming, outgoing),
  );
  private readonly route: (request: ApiRequest) => unknown;

  /** `now` ages tokens. The 3 seconds for a callback are always real. */
  static async start(now: () => number = Date.now): Promise<LocalDiscord> {
    const discord = new LocalDiscord(now);
    await once(discord.server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
    return discord;
  }

  private constructor(now: () => number) {
    this.world = new World(now);
    this.gateway = new Gateway(this.server, this.world, this.token);
    this.interactions = new Interactions(this.world);
    this.actions = new Actions(this.world, this.interactions, this.gateway);
    this.route = restRoutes(this.world, this.interactions, this.gateway);
  }

  /** The value for `DISCORD_API_URL`. */
  get apiUrl(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/api`;
  }

  close(): void {
    this.gateway.disconnect();
    this.server.close().closeAllConnections();
  }

  private async serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { status, body, headers } = await this.answer(incoming);
    outgoing
      .writeHead(status, { ...(body !== undefined && { 'Content-Type': 'application/json' }), ...headers })
      .end(JSON.stringify(body));
  }

  private async answer(incoming: IncomingMessage): Promise<ApiResponse> {
    const [address = '', query] = (incoming.url ?? '').split('?');
    const path = /^\/api\/v10(\/.*)/.exec(address.replaceAll('%40', '@'))?.[1];
    const content = await readBody(incoming).catch(() => undefined);
    if (!path || !content) return refusal(new ApiError(path ? 'invalidJson' : 'notFound'));
    const request = {
      method: incoming.method ?? '',
      path,
      query: new URLSearchParams(query),
      authorization: incoming.headers.authorization,
      reason: decodeURIComponent(`${incoming.headers['x-audit-log-reason'] ?? ''}`) || undefined,
      ...content,
    };
    return this.intercept(request, () => {
      try {
        const body = this.route(request);
        return { status: body === undefined ? 204 : 200, body };
      } catch (error) {
        if (error instanceof ApiError) return refusal(error);
        if (error instanceof RateLimited) return { status: error.status, body: error.body, headers: error.headers };
        throw error;
      }
    });
  }
}

const refusal = ({ status, body }: ApiError): ApiResponse => ({ status, body });
